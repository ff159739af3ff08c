"""Write resolutions to their Docs: the clusters, the quotes, and the tables that describe them."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span

from spacy_structpred.doc.arrays.joined import by_doc
from spacy_structpred.doc.arrays.names_writer import write_names
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.keys import NOTES, QUOTES
from spacy_structpred.doc.offset_rows import DOUBTFUL, LINKS, QUOTE_HEARERS, QUOTE_SPEAKERS, TRAITS
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.tasks.coref.model import Resolution
from spacy_structpred.tasks.coref.rules.reading import Reading
from spacy_structpred.tasks.settings.coref import CorefSettings


def write_resolutions(
    words: DocWords, resolutions: Sequence[Resolution], settings: CorefSettings
) -> None:
    """There is one for each Doc."""
    # For each token: its offset, its length, and whether it is a word.
    tokens = np.column_stack([words.doc.to_array([IDX, LENGTH]).reshape(-1, 2), words.is_word])
    for (doc, own), resolution in zip(by_doc(words.doc, tokens), resolutions):
        _write(doc, own, resolution, settings)
        if resolution.characters:
            write_names(doc, own[:, 2], resolution)


class _Places:
    """Runs of words, in tokens and in characters."""

    def __init__(self, tokens: np.ndarray, extents: np.ndarray) -> None:
        positions = tokens[:, 2].nonzero()[0]
        firsts, lasts = positions[extents[:, 0]], positions[extents[:, 1] - 1]
        self.starts, self.ends = firsts.tolist(), (lasts + 1).tolist()
        ends = tokens[lasts, 0] + tokens[lasts, 1]
        self.offsets = list(zip(tokens[firsts, 0].tolist(), ends.tolist()))


def _write(doc: Doc, tokens: np.ndarray, resolution: Resolution, settings: CorefSettings) -> None:
    mentions = _Places(tokens, resolution.spans)
    starts, ends, offsets = mentions.starts, mentions.ends, mentions.offsets
    clusters = resolution.clusters(settings.keep_singletons)
    extents = ([(starts[i], ends[i]) for i in cluster] for cluster in clusters)
    set_clusters(doc, extents, settings.span_prefix)

    links = zip(offsets, resolution.antecedents.tolist(), resolution.margins.tolist())
    rows = ([*own, *offsets[other], margin] for own, other, margin in links if other >= 0)
    LINKS.set(doc, sorted(rows))

    if reading := resolution.reading:
        _write_quotes(doc, tokens, reading, mentions)
        traits = ((offsets[cluster[0]], reading.traits(cluster[0])) for cluster in clusters)
        TRAITS.set(doc, sorted([*place, *both] for place, both in traits if any(both)))
        if (margin := settings.replacement_margin) is not None:
            DOUBTFUL.set(doc, sorted(compress(offsets, (reading.certainties < margin).tolist())))
    elif settings.rules:  # The oldest models write clusters alone, and keep their results.
        doc.spans.pop(NOTES, None)


def _write_quotes(doc: Doc, tokens: np.ndarray, reading: Reading, mentions: _Places) -> None:
    spans, offsets = [], []
    if len(reading.quotes):
        quotes = _Places(tokens, reading.quotes)
        spans = [Span(doc, start, end) for start, end in zip(quotes.starts, quotes.ends)]
        offsets = quotes.offsets
    set_spans(doc, QUOTES, spans)
    for table, parties in (QUOTE_SPEAKERS, reading.speakers), (QUOTE_HEARERS, reading.hearers):
        pairs = zip(offsets, parties.tolist())
        table.set(doc, [[*quote, *mentions.offsets[party]] for quote, party in pairs if party >= 0])
