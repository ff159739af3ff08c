"""How many spoken numbers the setting `numbers` writes in digits, and how many are right."""

import argparse
import re
from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language

from benchmarks.earnings import Call, bare, differences, edited_calls
from benchmarks.report import percent, table
from scripts.repositories import read_files
from spacy_structpred.doc.offset_rows import REWRITTEN
from spacy_structpred.doc.written_forms.number_reader import is_number_word
from spacy_structpred.lang import language
from spacy_structpred.lang.number_words import NumberWords
from spacy_structpred.storage.bundle import DETECTOR, PUNCTUATOR

_NUMBER = re.compile(r"(\d*\.?\d+)(?: ?([a-z]+)\b)?")


class Verdict(NamedTuple):
    """On one place where the editor's words differ from the verbatim ones."""

    said: str
    edited: str
    written: str
    n_changed: int
    n_right: int
    n_wanted: int  # Those that the editor has in digits, and the verbatim transcript has not
    n_found: int


def values_in(text: str, lang: NumberWords) -> set[Decimal]:
    """The same for "17 cents" and "$0.17", and for "2 million" and "2,000,000"."""
    text = text.replace(".", "").replace(",", ".") if lang.has_decimal_comma else text
    numbers = _NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()))
    sizes: dict[str, int | Decimal] = {**lang.scales, **dict.fromkeys(lang.cents, Decimal("0.01"))}
    return {Decimal(digits) * sizes.get(word, 1) for digits, word in numbers}


def verdicts(nlp: Language, call: Call) -> Iterator[Verdict]:
    """The pipeline gets the verbatim words bare, without their turns."""
    words, lang = list(map(bare, call.verbatim)), language("en").numbers
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    changes = {}
    for start, end, new in REWRITTEN.get(nlp(" ".join(words))):
        unit = words[bisect_right(starts, end) : bisect_right(starts, end) + 1]
        changes[bisect_right(starts, start) - 1] = " ".join([new, *unit])
    for own, edited in _with_neighbours(list(differences(*call)), words, lang):
        said = " ".join(words[own.start : own.stop])
        theirs = " ".join(map(str.strip, call.edited[edited.start : edited.stop]))
        rows = [changes[place] for place in own if place in changes]
        ours, gold = values_in(" | ".join(rows), lang), values_in(theirs, lang)
        wanted = gold - values_in(said, lang) if _has_number_words(said, lang) else set()
        judged = ours if gold else set()
        counts = judged, judged & gold, wanted, wanted & ours
        yield Verdict(said, theirs, " | ".join(rows), *map(len, counts))


def _with_neighbours(
    stretches: list[tuple[range, range]], words: list[str], lang: NumberWords
) -> Iterator[tuple[range, range]]:
    """A word such as "million" may be the same in both texts, but belongs to its number."""
    for own, edited in stretches:
        more = own.stop < len(words) and words[own.stop] in {*lang.scales, *lang.cents}
        yield range(own.start, own.stop + more), range(edited.start, edited.stop + more)


def _has_number_words(text: str, lang: NumberWords) -> bool:
    return any(word.isalpha() and is_number_word(word, lang) for word in re.split("[ -]", text))


def on_calls(nlp: Language, data: Path) -> list[str]:
    found = [verdict[3:] for call in edited_calls(data) for verdict in verdicts(nlp, call)]
    n_changed, n_right, n_wanted, n_found = map(sum, zip(*found))
    shares = map(percent, (n_right / n_changed, n_found / n_wanted))
    return ["Earnings-22", f"{n_wanted:,}", *shares]


def nemo_cases(data: Path, code: str) -> Iterator[tuple[str, str, str]]:
    for path, file in sorted(read_files("NVIDIA/NeMo-text-processing", data).items()):
        for line in file.decode().splitlines() if f"/{code}/" in path else ():
            said, _, written = line.partition("~")
            if re.search(r"\d", written):
                yield Path(path).stem.rpartition("_")[2], said, written


def has_same_digits(ours: str, theirs: str, lang: NumberWords) -> bool:
    """Style aside: NeMo writes "02:00 p.m." and "18125", and we "2 p.m." and "18,125"."""
    values = (values_in(text, lang) - {Decimal(0)} for text in (ours, theirs))
    digits = (re.sub(r"\D", "", text) for text in (ours, theirs))
    return next(values) == next(values) or next(digits) == next(digits)


def on_nemo(nlp: Language, data: Path) -> Iterator[list[str]]:
    """Each case stands alone, so nothing shows that "two thirty" is a time."""
    lang = language(nlp.vocab.lang).numbers
    counts: dict[str, list[int]] = {}
    for kind, said, written in nemo_cases(data, nlp.vocab.lang):
        ours = nlp(said)._.readable
        is_changed = bool(re.search(r"\d", ours))
        outcome = 1, is_changed, is_changed and has_same_digits(ours, written, lang)
        counts[kind] = list(map(sum, zip(counts.get(kind, (0, 0, 0)), outcome)))
    for kind, (n_cases, n_changed, n_right) in counts.items():
        shares = map(percent, (n_right / max(n_changed, 1), n_right / n_cases))
        yield [f"NeMo, {nlp.lang}: {kind}", str(n_cases), *shares]


def with_numbers(model: str) -> Language:
    nlp = spacy.load(model, exclude=["latent_coref", "ner"])
    nlp.add_pipe(PUNCTUATOR, config={"numbers": True})
    return nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--german", default="de_structpred")
    args = parser.parse_args()
    english = with_numbers("spacy_structpred")
    rows = [*on_nemo(english, args.data), *on_nemo(with_numbers(args.german), args.data)]
    english.add_pipe(DETECTOR, before=PUNCTUATOR)
    rows.insert(0, on_calls(english, args.data))
    print(table(["Text", "Numbers", "Right, of those changed", "Found"], rows))


if __name__ == "__main__":
    main()
