"""The sentence boundaries that a Doc had before it was parsed."""

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

from spacy_structpred.doc.offset_rows import PRESETS
from spacy_structpred.doc.span_groups import bring_up_to_date

_UNPARSED = ["LEMMA", "TAG", "POS", "MORPH", "ENT_IOB", "ENT_TYPE"]


def read_presets(doc: Doc) -> np.ndarray:
    """For each token: 1 must start a sentence, -1 must not, 0 is free.

    A parse sets every boundary, so those of a parsed Doc count only if they were noted earlier.
    """
    if not doc.has_annotation("DEP"):
        presets = doc.to_array(SENT_START).view(np.int64).astype(np.int8)
        if noted := PRESETS.get(doc):
            presets[(presets == 0) & np.isin(doc.to_array(IDX), noted[1])] = -1
        return presets
    presets = np.zeros(len(doc), dtype=np.int8)
    if noted := PRESETS.get(doc):
        offsets = doc.to_array(IDX)
        starts, continuations = noted
        presets[np.isin(offsets, continuations)] = -1
        presets[np.isin(offsets, starts)] = 1
    return presets


def forbid_starts(doc: Doc, tokens: np.ndarray) -> None:
    """Tell a later parser of this, and leave the Doc's own marks as they are."""
    presets = read_presets(doc)
    presets[(presets == 0) & tokens] = -1
    _store(doc, presets)


def note_presets(doc: Doc) -> None:
    """Call before writing a parse. Character offsets outlast merging and splitting tokens."""
    _store(doc, read_presets(doc))


def keep_sentences(doc: Doc) -> None:
    """Make the Doc's boundaries presets, also where they came with trees."""
    _store(doc, doc.to_array(SENT_START).view(np.int64))


def release_sentences(doc: Doc) -> Doc:
    """A copy without the Doc's sentences and trees."""
    copy = Doc(doc.vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])
    if len(doc):
        copy.from_array(_UNPARSED, doc.to_array(_UNPARSED))
    copy.spans.from_bytes(bring_up_to_date(doc).spans.to_bytes())
    copy.user_data = dict(doc.user_data)
    PRESETS.set(copy, [])
    return copy


def _store(doc: Doc, presets: np.ndarray) -> None:
    if np.count_nonzero(presets[1:]):
        offsets = doc.to_array(IDX)
        PRESETS.set(doc, [offsets[presets == mark].tolist() for mark in (1, -1)])
