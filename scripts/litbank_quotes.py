"""Read the quotes of LitBank's excerpts, each with the cluster of its speaker."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc, Span

from scripts.litbank import REPOSITORY, read_excerpts
from scripts.marked_text import Stretch
from scripts.repositories import read_files
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import DOC_ID

_FIRST_PERSON = ("i", "me", "my", "myself")


class Quote(NamedTuple):
    stretch: Stretch
    speaker: int  # Its place in the excerpt's clusters


class Excerpt(NamedTuple):
    gold: Doc
    quotes: list[Quote]


def read_quotes(data: Path, split: str = "dev") -> list[Excerpt]:
    files = read_files(REPOSITORY, data, "quotations/")
    return [
        Excerpt(doc, list(quotes_in(doc, files[path].decode())))
        for doc in read_excerpts(data, split, spacy.blank("en"))
        if (path := f"quotations/tsv/{doc.user_data[DOC_ID]}_brat.ann") in files
    ]


def quotes_in(gold: Doc, annotation: str) -> Iterator[Quote]:
    rows = [line.split("\t") for line in annotation.splitlines()]
    labels = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    sentences = list(gold.sents)
    spoken = defaultdict(list)
    for row in rows:
        if row[0] == "QUOTE":
            first, start, last, end = map(int, row[2:6])
            quote = gold[sentences[first].start + start : sentences[last].start + end + 1]
            spoken[labels[row[1]]].append(quote)
    for label, quotes in spoken.items():
        speaker = _cluster_of_speaker(get_clusters(gold), label, quotes)
        yield from (Quote(Stretch(quote.start_char, quote.end_char), speaker) for quote in quotes)


def _cluster_of_speaker(clusters: list[list[Span]], label: str, quotes: list[Span]) -> int:
    """The number in a label such as `Mr_Bennet-6` is not that of the coreference files.

    So the speaker is who says `I` in these quotes, or else whose mentions are most like the label.
    """
    inside = {token.i for quote in quotes for token in quote}
    name = _words(label)

    def evidence(number: int) -> tuple[int, float]:
        mentions = clusters[number]
        n_own = sum(m.start in inside and m.text.lower() in _FIRST_PERSON for m in mentions)
        return n_own, max(len(name & _words(m.text)) / len(name | _words(m.text)) for m in mentions)

    return max(range(len(clusters)), key=evidence)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()))
