"""Read what coreference needs of a parsed Doc."""

from collections.abc import Iterable

import numpy as np
from spacy.attrs import ENT_TYPE
from spacy.tokens import Span

from spacy_structpred.coref.discourse import Discourse, describe_relation
from spacy_structpred.doc_keys import GENRE, SPEAKERS
from spacy_structpred.pipeline.doc_words import DocWords
from spacy_structpred.row_cache import RowCache
from spacy_structpred.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.tags import atom_value

_RELATION_ROWS = RowCache(2)
_WORD = SPELLING_COLUMNS.index("word")


def read_discourse(words: DocWords, parsed: DocWords | None = None) -> Discourse:
    """Tags and trees come from `parsed`, a copy of the Doc, if there is one."""
    doc, parsed = words.doc, parsed or words
    heads, labels = parsed.arcs()
    strings = parsed.doc.vocab.strings
    relations = _RELATION_ROWS.lookup(
        labels[:, None], lambda label: describe_relation(strings[label])
    )
    return Discourse(
        parsed.tagged_words(),
        heads,
        relations,
        parsed.sentence_marks() == 1,
        _speakers(words),
        words.array(ENT_TYPE)[:, 0].astype(np.uint32),
        atom_value(str(doc.user_data.get(GENRE) or "")),
    )


def word_extents(words: DocWords, spans: Iterable[Span]) -> np.ndarray:
    """Rows of start and end, counted in words. Spans of only whitespace are left out."""
    tokens = np.array([(span.start, span.end) for span in spans], dtype=int).reshape(-1, 2)
    extents = words.n_words_before[tokens].astype(np.int32)
    return extents[extents[:, 0] < extents[:, 1]]


def _speakers(words: DocWords) -> np.ndarray:
    """A speaker is known by the hash of the name as a word, which a mention may then match."""
    speakers = np.zeros(len(words), dtype=np.uint32)
    turns = list(words.doc.spans.get(SPEAKERS, ()))
    for turn, name in zip(turns, spell_words([turn.label_ for turn in turns])[:, _WORD]):
        speakers[words.n_words_before[turn.start] : words.n_words_before[turn.end]] = name
    return speakers
