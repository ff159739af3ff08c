"""The sentence boundaries that a Doc had before it was parsed."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import DEP, IDX, SENT_START
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import JoinedDocs, by_doc
from spacy_structpred.doc.offset_rows import PRESETS
from spacy_structpred.doc.span_groups import bring_up_to_date

_UNPARSED = ["NORM", "LEMMA", "TAG", "POS", "MORPH", "ENT_IOB", "ENT_TYPE"]


def read_presets(doc: Doc | JoinedDocs) -> np.ndarray:
    """For each token: 1 must start a sentence, -1 must not, 0 is free.

    A parse sets every boundary, so those of a parsed Doc count only if they were noted earlier.
    """
    marks, labels = doc.to_array([SENT_START, DEP]).view(np.int64).T
    if not np.count_nonzero(labels):
        presets = marks.astype(np.int8)
        if noted := PRESETS.get(doc):
            presets[(presets == 0) & are_among(doc.to_array(IDX), noted[1])] = -1
        return presets
    if isinstance(doc, JoinedDocs):
        return np.concatenate(list(map(read_presets, doc.docs)))
    presets = np.zeros(len(doc), dtype=np.int8)
    if noted := PRESETS.get(doc):
        offsets = doc.to_array(IDX)
        starts, continuations = noted
        presets[are_among(offsets, continuations)] = -1
        presets[are_among(offsets, starts)] = 1
    return presets


def are_among(offsets: np.ndarray, chosen: Sequence[int]) -> np.ndarray:
    """As `np.isin` for a Doc's IDX, which is sorted. That takes many times as long."""
    wanted, found = np.array(chosen, np.int64), np.zeros(len(offsets), bool)
    if len(offsets):
        signed = offsets.view(np.int64)
        places = signed.searchsorted(wanted).clip(max=len(offsets) - 1)
        found[places[signed[places] == wanted]] = True
    return found


def forbid_starts(doc: Doc, tokens: np.ndarray) -> None:
    """Tell a later parser of this, and leave the Doc's own marks as they are."""
    presets = read_presets(doc)
    presets[(presets == 0) & tokens] = -1
    _store(doc, presets)


def note_presets(doc: Doc | JoinedDocs, presets: np.ndarray) -> None:
    """Keep what `read_presets` gave before the parse, at offsets that outlast retokenizing."""
    starts = doc.bounds[:-1] if isinstance(doc, JoinedDocs) else [0]
    if np.count_nonzero(presets) > np.count_nonzero(presets[starts]):
        for each, own in by_doc(doc, presets):
            _store(each, own)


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
