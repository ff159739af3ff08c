"""How well a pipeline finds sentences in what recognisers write: numbers, lapses and live text."""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from spacy.language import Language

from benchmarks.report import percent, table
from benchmarks.speech import Word, load_with_punctuator, talks

PROBES = Path(__file__).with_name("spoken_numbers.txt")
WORDS_AROUND_PROBE = 20
LAPSE_LENGTHS = (15, 30, 55)
WORDS_IN_TEXT, WORDS_BETWEEN_LAPSES = 2000, 100
WORDS_BEFORE_CUT, WORDS_AFTER_DECISION, N_CUTS = 60, (1, 2, 4, 8), 12_000


def ends_sentence(word: Word) -> bool:
    return word.mark in (".", "?")


def starts_in(nlp: Language, texts: Sequence[Sequence[str]]) -> Iterator[set[int]]:
    """For each text, the numbers of the words in which a sentence starts, without the first."""
    for words, doc in zip(texts, nlp.pipe(map(" ".join, texts))):
        numbers = [number for number, word in enumerate(words) for _ in f"{word} "]
        yield {numbers[each.start_char] for each in doc.sents if each.start}


def f_score(gold: set[int], found: set[int]) -> float:
    return 2 * len(gold & found) / (len(gold) + len(found))


def probes_by_kind() -> dict[str, list[list[str]]]:
    _, *sections = PROBES.read_text("utf-8").strip().split("\n\n")
    lines = (section.splitlines() for section in sections)
    return {name.strip("[]"): [each.split() for each in probes] for name, *probes in lines}


def shares_whole(nlp: Language, probes: list[list[str]], talk: list[Word]) -> tuple[float, float]:
    """Of the probes alone, and of each between two sentences of the talks."""
    starts = [place + 1 for place, word in enumerate(talk[:-100]) if ends_sentence(word)]
    bare, n = [word.text for word in talk], WORDS_AROUND_PROBE
    places = random.Random(0).sample(starts[n:], len(probes))
    texts = [[*bare[at - n : at], *probe, *bare[at : at + n]] for probe, at in zip(probes, places)]
    inside = (set(range(n + 1, n + len(probe))) for probe in probes)
    return (
        mean(not found for found in starts_in(nlp, probes)),
        mean(not found & own for found, own in zip(starts_in(nlp, texts), inside)),
    )


def edited(talk: list[Word]) -> list[str]:
    """The talks come in lower case, so only first words and "I" get a capital."""
    are_first = [True, *map(ends_sentence, talk)]
    has_capital = (first or w.text.split("'")[0] == "i" for w, first in zip(talk, are_first))
    return [(w.text.capitalize() if has else w.text) + w.mark for w, has in zip(talk, has_capital)]


def lapses(talk: list[Word], length: int, starts_with_sentence: bool) -> Iterator[range]:
    start = WORDS_BETWEEN_LAPSES
    while start + length < len(talk):
        if starts_with_sentence and not ends_sentence(talk[start - 1]):
            start += 1
        else:
            yield range(start, start + length)
            start += length + WORDS_BETWEEN_LAPSES


def starts_in_pieces(nlp: Language, words: list[str]) -> set[int]:
    firsts = range(0, len(words), WORDS_IN_TEXT)
    found = starts_in(nlp, [words[first : first + WORDS_IN_TEXT] for first in firsts])
    return {first + place for first, places in zip(firsts, found) for place in places}


def lapse_rows(nlp: Language, talk: list[Word]) -> Iterator[list[str]]:
    """Only the places between two words of a lapse are scored."""
    gold = {place + 1 for place, word in enumerate(talk) if ends_sentence(word)}
    in_bare_text = starts_in_pieces(nlp, [word.text for word in talk])
    for name, starts_with_sentence in {"with a sentence": True, "anywhere": False}.items():
        for length in LAPSE_LENGTHS:
            words, inside = edited(talk), set[int]()
            for lapse in lapses(talk, length, starts_with_sentence):
                words[lapse.start : lapse.stop] = [talk[place].text for place in lapse]
                inside.update(lapse[1:])
            found = starts_in_pieces(nlp, words), in_bare_text
            scores = (percent(f_score(gold & inside, each & inside)) for each in found)
            yield [f"{length} words, starting {name}", *scores]


def live_scores(nlp: Language, talk: list[Word]) -> Iterator[float]:
    """Each text stops at a random word. A boundary is scored with so many words after it."""
    ends = random.Random(0).sample(range(WORDS_BEFORE_CUT, len(talk)), N_CUTS)
    texts = [[word.text for word in talk[end - WORDS_BEFORE_CUT : end]] for end in ends]
    found = list(starts_in(nlp, texts))
    for n_after in WORDS_AFTER_DECISION:
        yield f_score(
            {end for end in ends if ends_sentence(talk[end - n_after - 1])},
            {end for end, starts in zip(ends, found) if WORDS_BEFORE_CUT - n_after in starts},
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="spacy_structpred")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()
    nlp, talk = load_with_punctuator(args.model), talks(args.data)
    nlp.select_pipes(enable=["perceptron_tagger", "doc_segparser"])

    probes = probes_by_kind()
    shares = {kind: shares_whole(nlp, each, talk) for kind, each in probes.items()}
    weights = list(map(len, probes.values()))
    shares["all"] = tuple(np.average(list(shares.values()), axis=0, weights=weights))
    rows = [[kind, *map(percent, each)] for kind, each in shares.items()]
    print(table(["Sentences that stay whole, %", "Alone", "Inside a talk"], rows))
    print(table(["Boundary F1", "In a lapse", "In bare text"], list(lapse_rows(nlp, talk))))
    row = ["Boundary F1", *map(percent, live_scores(nlp, talk))]
    print(table(["Words after the boundary", *map(str, WORDS_AFTER_DECISION)], [row]))


if __name__ == "__main__":
    main()
