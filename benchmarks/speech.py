"""Speech boundary F1: how well a pipeline finds the sentences of a bare transcript.

The pipeline gets the words as one string in lower case, with no marks and no turns. A gold boundary
follows a full stop, a question mark, an exclamation mark or the end of a turn.
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language

from benchmarks.report import percent, table
from scripts.repositories import read_files

_CLITIC = re.compile(r"'(s|re|m|ll|ve|d)|n't")
_WORD_AND_MARKS = re.compile(r"\W*(.*\w%?)(\W*)")


class Word(NamedTuple):
    text: str
    ends_sentence: bool


def talks(data: Path) -> list[Word]:
    """IWSLT's file has a word and its mark on each line, and clitics on lines of their own."""
    (file,) = read_files("xashru/punctuation-restoration", data).values()
    words: list[Word] = []
    for line in file.decode().splitlines():
        text, mark = line.split("\t")
        ends_sentence = mark in ("PERIOD", "QUESTION")
        if words and (not text or _CLITIC.fullmatch(text)):
            last = words.pop()
            text, ends_sentence = last.text + text, ends_sentence or last.ends_sentence
        words.append(Word(text, ends_sentence))
    return words


def edited_transcript(text: str) -> Iterator[Word]:
    """A turn is a paragraph."""
    for turn in text.lower().split("\n\n"):
        found = list(filter(None, map(_WORD_AND_MARKS.fullmatch, turn.split())))
        for word in found:
            yield Word(word[1], word is found[-1] or any(mark in word[2] for mark in ".?!"))


def boundary_f(nlp: Language, transcripts: Iterable[list[Word]]) -> float:
    n_right = n_gold = n_found = 0
    for words in transcripts:
        ends = accumulate(len(word.text) + 1 for word in words)
        gold = {end for word, end in zip(words[:-1], ends) if word.ends_sentence}
        text = " ".join(word.text for word in words)
        nlp.max_length = max(nlp.max_length, len(text))
        found = {sentence.start_char for sentence in nlp(text).sents} - {0}
        n_right, n_gold, n_found = (
            n_right + len(gold & found),
            n_gold + len(gold),
            n_found + len(found),
        )
    return 2 * n_right / (n_gold + n_found)


def transcripts_by_kind(data: Path, held_back: Path) -> dict[str, list[list[Word]]]:
    kinds = {"TED talks (IWSLT dev2012)": [talks(data)]}
    for name in ("calls", "podcasts"):
        texts = [path.read_text("utf-8") for path in sorted((held_back / name).iterdir())]
        kinds[f"Held-back {name}"] = [list(edited_transcript(text)) for text in texts]
    return kinds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="spacy_structpred")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--held-back", type=Path, default=Path("corpus/english-text/held-back"))
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["latent_coref"])
    rows = (
        [kind, f"{sum(map(len, transcripts)):,}", percent(boundary_f(nlp, transcripts))]
        for kind, transcripts in transcripts_by_kind(args.data, args.held_back).items()
    )
    print(table(["Speech", "Words", "Boundary F1"], rows))


if __name__ == "__main__":
    main()
