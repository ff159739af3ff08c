"""Write resolutions to their Docs: the clusters, the quotes, and the tables that describe them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span

from spacy_structpred.doc.arrays.joined import by_doc
from spacy_structpred.doc.arrays.names_writer import write_names
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.keys import NOTES, QUOTES
from spacy_structpred.doc.notes import replace_notes
from spacy_structpred.doc.offset_rows import (
    DOUBTFUL,
    LINKS,
    QUOTE_HEARERS,
    QUOTE_SPEAKERS,
    TRAITS,
    Rows,
)
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.tasks.coref.model import Resolution
from spacy_structpred.tasks.coref.rules.reading import Reading
from spacy_structpred.tasks.settings.coref import CorefSettings

# These tables are written together, because each change to the notes makes their group anew.
_NOTED_KINDS = {
    kind for table in (QUOTE_SPEAKERS, QUOTE_HEARERS, TRAITS, DOUBTFUL) for kind in table.kinds
}


def write_resolutions(
    words: DocWords, resolutions: Sequence[Resolution], settings: CorefSettings
) -> None:
    """There is one for each Doc."""
    tokens = words.doc.to_array([IDX, LENGTH]).reshape(-1, 2)
    for (doc, own), (_, is_word), resolution in zip(
        by_doc(words.doc, tokens), by_doc(words.doc, words.is_word), resolutions
    ):
        _write(_Words(doc, own, is_word.nonzero()[0]), resolution, settings)
        if resolution.characters:
            write_names(doc, is_word, resolution)


class _Words(NamedTuple):
    doc: Doc
    tokens: np.ndarray  # The offset and the length of each.
    positions: np.ndarray  # The token of each word.


class _Places:
    """Runs of words, by their first and last tokens."""

    def __init__(self, words: _Words, extents: np.ndarray) -> None:
        self._words = words
        self._firsts = words.positions.take(extents[:, 0])
        self._lasts = words.positions.take(extents[:, 1] - 1)
        self.starts, self.ends = self._firsts.tolist(), (self._lasts + 1).tolist()

    def span(self, number: int, label: str = "") -> Span:
        return Span(self._words.doc, self.starts[number], self.ends[number], label or 0)

    def offsets(self) -> tuple[list[int], list[int]]:
        offsets, lengths = self._words.tokens.T
        ends = offsets.take(self._lasts) + lengths.take(self._lasts)
        return offsets.take(self._firsts).tolist(), ends.tolist()


def _write(words: _Words, resolution: Resolution, settings: CorefSettings) -> None:
    doc, mentions = words.doc, _Places(words, resolution.spans)
    starts, ends = mentions.starts, mentions.ends
    clusters = resolution.clusters(settings.keep_singletons)
    extents = ([(starts[i], ends[i]) for i in cluster] for cluster in clusters)
    set_clusters(doc, extents, settings.span_prefix)
    LINKS.set(doc, _links(resolution, mentions))
    if reading := resolution.reading:
        notes = _write_quotes(words, reading, mentions)
        notes += _notes_of_clusters(clusters, reading, mentions, settings.replacement_margin)
        replace_notes(doc, _NOTED_KINDS, notes)
    elif settings.rules:  # The oldest models write clusters alone, and keep their results.
        doc.spans.pop(NOTES, None)


def _links(resolution: Resolution, mentions: _Places) -> Rows:
    anaphors = (resolution.antecedents >= 0).nonzero()[0]
    if not len(anaphors):
        return []
    starts, ends = mentions.offsets()
    antecedents, margins = resolution.antecedents[anaphors], resolution.margins[anaphors]
    links = zip(anaphors.tolist(), antecedents.tolist(), margins.tolist())
    return sorted([[starts[m], ends[m], starts[a], ends[a], margin] for m, a, margin in links])


def _write_quotes(words: _Words, reading: Reading, mentions: _Places) -> list[Span]:
    """Returns the notes on who speaks and hears them."""
    spans: list[Span] = []
    notes: list[Span] = []
    if len(reading.quotes):
        quotes = _Places(words, reading.quotes)
        spans = list(map(quotes.span, range(len(reading.quotes))))
        for table, parties in (QUOTE_SPEAKERS, reading.speakers), (QUOTE_HEARERS, reading.hearers):
            of_quote, of_party = table.kinds
            for quote, party in enumerate(parties.tolist()):
                if party >= 0:
                    notes += quotes.span(quote, of_quote), mentions.span(party, of_party)
    set_spans(words.doc, QUOTES, spans)
    for table in QUOTE_SPEAKERS, QUOTE_HEARERS:
        if table.key in words.doc.user_data:  # Older Docs have it there.
            table.set(words.doc, [])
    return notes


def _notes_of_clusters(
    clusters: list[list[int]], reading: Reading, mentions: _Places, margin: float | None
) -> list[Span]:
    """Their traits, and their doubtful pronouns."""

    def in_order(numbers: list[int]) -> list[int]:
        return sorted(numbers, key=lambda number: (mentions.starts[number], mentions.ends[number]))

    notes = [
        mentions.span(first, "/".join([*TRAITS.kinds, *traits]))
        for first in in_order([cluster[0] for cluster in clusters])
        if any(traits := reading.traits(first))
    ]
    if margin is not None:
        doubtful = (reading.certainties < margin).nonzero()[0].tolist()
        notes += [mentions.span(pronoun, *DOUBTFUL.kinds) for pronoun in in_order(doubtful)]
    return notes
