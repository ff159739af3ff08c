"""Write a resolution to its Doc: the clusters, the quotes, and the tables that describe them."""

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Span

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.keys import NOTES, QUOTES
from spacy_structpred.doc.offset_rows import DOUBTFUL, LINKS, QUOTE_SPEAKERS, TRAITS
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.tasks.coref.model import Resolution
from spacy_structpred.tasks.coref.rules.reading import Reading
from spacy_structpred.tasks.settings.coref import CorefSettings


def write_resolution(words: DocWords, resolution: Resolution, settings: CorefSettings) -> None:
    doc, places = words.doc, _Places(words)
    tokens = places.tokens(resolution.spans[:, :2])
    (starts, ends), offsets = tokens.T.tolist(), places.offsets(tokens)
    clusters = resolution.clusters(settings.keep_singletons)
    extents = ([(starts[i], ends[i]) for i in cluster] for cluster in clusters)
    set_clusters(doc, extents, settings.span_prefix)

    anaphors = np.flatnonzero(resolution.antecedents >= 0)
    links = np.hstack([offsets[anaphors], offsets[resolution.antecedents[anaphors]]]).tolist()
    for link, margin in zip(links, resolution.margins[anaphors].tolist()):
        link.append(margin)
    LINKS.set(doc, sorted(links))

    if reading := resolution.reading:
        _write_quotes(places, reading, offsets)
        firsts = [cluster[0] for cluster in clusters]
        traits = zip(offsets[firsts].tolist(), map(reading.traits, firsts))
        TRAITS.set(doc, sorted([*place, *both] for place, both in traits if any(both)))
        if (margin := settings.replacement_margin) is not None:
            DOUBTFUL.set(doc, sorted(offsets[reading.certainties < margin].tolist()))
    elif settings.rules:  # The oldest models write clusters alone, and keep their results.
        doc.spans.pop(NOTES, None)


class _Places:
    """Turns rows of start and end from words into tokens, and from tokens into characters."""

    def __init__(self, words: DocWords) -> None:
        self.doc, self._positions = words.doc, words.positions
        self._starts, self._lengths = self.doc.to_array([IDX, LENGTH]).reshape(-1, 2).T

    def tokens(self, extents: np.ndarray) -> np.ndarray:
        return self._positions[extents - [0, 1]] + [0, 1]

    def offsets(self, tokens: np.ndarray) -> np.ndarray:
        first, last = tokens[:, 0], tokens[:, 1] - 1
        return np.column_stack([self._starts[first], self._starts[last] + self._lengths[last]])


def _write_quotes(places: _Places, reading: Reading, mentions: np.ndarray) -> None:
    doc, spans, rows = places.doc, [], []
    if len(reading.quotes):
        tokens, is_spoken = places.tokens(reading.quotes), reading.speakers >= 0
        spans = [Span(doc, *extent) for extent in tokens.tolist()]
        speakers = mentions[reading.speakers[is_spoken]]
        rows = np.hstack([places.offsets(tokens[is_spoken]), speakers]).tolist()
    set_spans(doc, QUOTES, spans)
    QUOTE_SPEAKERS.set(doc, rows)
