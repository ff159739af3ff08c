"""Make the text from which the bundled disfluency detector learns."""

import argparse
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from scripts import ami
from scripts.ami import Kind, Word
from scripts.english.text import SOURCES
from scripts.raw_text import documents_of, first_words, write_text
from spacy_structpred.lang import language

# Words of each edited source
SIZES = {
    "podcasts": 250_000,
    "briefings": 100_000,
    "speeches": 150_000,
    "biographies": 100_000,
    "news": 50_000,
    "textbooks": 100_000,
    "novels": 200_000,
}
MAX_WORDS_OF_FILE = 3_000
# Beyond those, each source gives sentences with a repeat that is meant, as in "that that".
MOST_REPEATS = 2_500
N_SCORED_FILES = 12  # Of each source. The benchmark counts what is deleted from them.
GOES = Kind.FILLER, Kind.REPARANDUM, Kind.SLIP

_SPOKEN = "podcasts", "briefings"
_BREAKS_OFF = re.compile(r"--|\.\.\.|…|—")
_SENTENCE_END = re.compile(r"(?<=[a-z][.?!])\s+(?=[A-Z])")
_REPEAT = re.compile(r"\b([a-z]+)\W+\1\b|\b([a-z]+ [a-z]+)(?:\W+\w+){0,2}\W+\2\b", re.I)
_ACRONYM = re.compile(r"\b[A-Z]{2,5}\b")
_SHARE_SPELLED = 0.3
_SAID_TWICE = language("en").said_twice


def edited_documents(name: str, assets: Path) -> Iterator[list[str]]:
    """The editors of speech mark a restart and leave it in, so those paragraphs are left out."""
    for document in documents_of(SOURCES[name], assets):
        yield [each for each in document if not (name in _SPOKEN and _BREAKS_OFF.search(each))]


def edited_text(name: str, assets: Path, rng: Random) -> Iterator[str]:
    documents = list(islice(edited_documents(name, assets), N_SCORED_FILES, None))
    paragraphs = (p for document in documents for p in first_words(document, MAX_WORDS_OF_FILE))
    for paragraph in first_words(paragraphs, SIZES[name]):
        # Some recognisers write acronyms letter by letter, which look like stutters.
        is_spelled = rng.random() < _SHARE_SPELLED
        yield _ACRONYM.sub(lambda word: " ".join(word[0]), paragraph) if is_spelled else paragraph
    paragraphs = (paragraph for document in documents for paragraph in document)
    yield from islice(filter(None, map(_around_repeat, paragraphs)), MOST_REPEATS)


def _around_repeat(paragraph: str) -> str:
    """The sentences that have its first repeat."""
    if not (repeat := _REPEAT.search(paragraph)):
        return ""
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(paragraph)), len(paragraph)]
    start = max(cut for cut in cuts if cut <= repeat.start())
    return paragraph[start : min(cut for cut in cuts if cut >= repeat.end())].strip()


def marked_turn(turn: list[Word], rng: Random) -> str:
    """Transcribers differ in how they show that a word or a sentence breaks off."""
    cut, dash = rng.choice(["", "-"]), rng.choice(["", "", ",", " --", "..."])
    parts = []
    for word, following in pairwise([*turn, Word("", False)]):
        text = word.text + cut * word.is_cut
        is_emphasis = word.text.lower() == following.text.lower() in _SAID_TWICE
        goes = word.kind in GOES and not is_emphasis
        parts.append((f"[-{text}-]" if goes else text) + (word.mark or dash * word.breaks_off))
    return " ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args, rng = parser.parse_args(), Random(0)
    for name, turns in ami.meetings(args.assets).items():
        if name not in ami.HELD_BACK:
            path = args.output / ("dev" if name in ami.DEV else "train") / f"{name}.txt"
            write_text(path, (marked_turn(turn, rng) for turn in turns))
    for name in SIZES:
        write_text(args.output / "train" / f"{name}.txt", edited_text(name, args.assets, rng))
        print(f"Wrote the {name}")


if __name__ == "__main__":
    main()
