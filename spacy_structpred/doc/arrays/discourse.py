"""Read what coreference needs of a parsed Doc."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from spacy.attrs import ENT_TYPE
from spacy.tokens import Span

from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import GENRE, ROOT_LABEL, SPEAKERS
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.pipeline.upstream import Upstream
from spacy_structpred.tasks.coref.discourse import Discourse, describe_relation
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.tags import atom_value

_RELATION_ROWS = RowCache(2)
_WORD = SPELLING_COLUMNS.index("word")


def read_discourse(words: DocWords) -> Discourse:
    doc = words.doc
    heads, labels = words.arcs()
    strings = doc.vocab.strings
    return Discourse(
        words.tagged_words(),
        heads,
        _RELATION_ROWS.lookup(labels[:, None], lambda label: describe_relation(strings[label])),
        words.sentence_marks() == 1,
        _speakers(words),
        words.array(ENT_TYPE)[:, 0].astype(np.uint32),
        atom_value(str(doc.user_data.get(GENRE) or "")),
    )


def with_own_syntax(
    discourse: Discourse, upstream: Upstream, retag: bool, presets: np.ndarray | None
) -> Discourse:
    """Tag anew if asked, and with `presets` parse anew within them."""
    if retag:
        discourse = replace(discourse, words=upstream.tag(discourse.words.spelling))
    if presets is None:
        return discourse
    parse, labels = upstream.parse(discourse.words, presets)
    rows = np.array([describe_relation(label) for label in (*labels, ROOT_LABEL)], dtype=np.uint32)
    relations = rows[np.where(parse.heads == np.arange(len(discourse)), -1, parse.labels)]
    return replace(discourse, heads=parse.heads, relations=relations, starts=parse.starts)


def sentence_presets(words: DocWords) -> np.ndarray:
    """The Doc's sentences as far as it has them, and where it has none, its speaker turns."""
    marks = words.sentence_marks()
    turns = words.n_words_before[[turn.start for turn in get_spans(words.doc, SPEAKERS)]]
    turns = turns[turns < len(words)]
    marks[turns[marks[turns] == 0]] = 1
    return marks


def word_extents(words: DocWords, spans: Iterable[Span]) -> np.ndarray:
    """Rows of start and end, counted in words. Spans of only whitespace are left out."""
    tokens = np.array([(span.start, span.end) for span in spans], dtype=int).reshape(-1, 2)
    extents = words.n_words_before[tokens].astype(np.int32)
    return extents[extents[:, 0] < extents[:, 1]]


def _speakers(words: DocWords) -> np.ndarray:
    """A speaker is known by the hash of the name as a word, which a mention may then match."""
    speakers = np.zeros(len(words), dtype=np.uint32)
    turns = list(get_spans(words.doc, SPEAKERS))
    for turn, name in zip(turns, spell_words([turn.label_ for turn in turns])[:, _WORD]):
        speakers[words.n_words_before[turn.start] : words.n_words_before[turn.end]] = name
    return speakers
