"""LitBank's annotated quotes as labels: they alone show the turns that authors leave untagged."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.english.speakers_hiding import Passage
from scripts.litbank import paragraph_starts
from scripts.litbank_quotes import read_quotes
from scripts.marked_text import MarkedText, Stretch
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.tasks.coref.speakers.options import Form


class Excerpt(NamedTuple):
    marked: MarkedText
    quotes: list[tuple[Stretch, int]]  # Each with its speaker's place among the clusters.


def read_excerpts(assets: Path, novels: Mapping[str, str]) -> Iterator[Excerpt]:
    """Those of `novels`, with the paragraphs that they have there."""
    for gold, quotes in read_quotes(assets, "train"):
        if quotes and (book := gold.user_data[DOC_ID]) in novels:
            clusters = [[Stretch(m.start_char, m.end_char) for m in c] for c in get_clusters(gold)]
            marked = MarkedText(book, gold.text, [*clusters, [quote.stretch for quote in quotes]])
            marked = marked.in_paragraphs(paragraph_starts(gold, novels[book]))
            stretches = marked.clusters.pop()
            yield Excerpt(marked, list(zip(stretches, (quote.speaker for quote in quotes))))


def speakers_by_turn(passage: Passage, excerpt: Excerpt) -> dict[int, list[int]]:
    """The annotation names its speakers, and a few names have found the wrong cluster. So a
    speaker is left out if most of its quotes have a tag with another name.
    """
    clues, own_clusters = passage.clues, _own_clusters(passage, excerpt.marked)
    starts = passage.offsets[clues.scene.quote_rows[:, 0], 0].tolist()
    ends = passage.offsets[clues.scene.quote_rows[:, 1] - 1, 1].tolist()
    turn_of = [place for place, turn in enumerate(clues.layout.turns) for _ in turn.quotes]
    speakers: dict[int, int] = {}
    for stretch, speaker in excerpt.quotes:
        quote = bisect_right(starts, middle := sum(stretch) // 2) - 1
        if quote >= 0 and middle < ends[quote] and own_clusters[speaker]:
            speakers.setdefault(turn_of[quote], speaker)
    trust: Counter[int] = Counter()
    for turn, speaker in speakers.items():
        if (tag := clues.layout.tags[turn]) >= 0 and clues.figures_of.forms[tag] == Form.NAME:
            trust[speaker] += 1 if clues.scene.cast.clusters[tag] in own_clusters[speaker] else -1
    return {turn: own_clusters[who] for turn, who in speakers.items() if trust[who] >= 0}


def _own_clusters(passage: Passage, marked: MarkedText) -> dict[int, list[int]]:
    """The model's clusters of each annotated one, by the votes of their mentions.

    Of a character's clusters only the best kind counts: with a name, or else with a noun.
    """
    annotated = np.full(len(marked.text), -1)
    stretches = [(*each, n) for n, cluster in enumerate(marked.clusters) for each in cluster]
    for start, end, number in sorted(stretches, key=lambda row: row[0] - row[1]):
        annotated[start:end] = number
    figures = passage.clues.figures_of
    votes: dict[int, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for mention in figures.shown:
        cluster = passage.clues.scene.cast.clusters.item(mention)
        votes[cluster][figures.forms.item(mention)][annotated.item(passage.start_of(mention))] += 1
    found: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for cluster, by_form in votes.items():
        form = next(form for form in Form if form in by_form)
        found[by_form[form].most_common(1)[0][0]][form].append(cluster)
    return defaultdict(list, {number: by_form[min(by_form)] for number, by_form in found.items()})
