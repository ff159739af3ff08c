"""The sentence boundaries that a Doc had before it was parsed."""

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

from spacy_structpred.doc_keys import PRESETS


def read_presets(doc: Doc) -> np.ndarray:
    """For each token: 1 must start a sentence, -1 must not, 0 is free.

    A parse sets every boundary, so those of a parsed Doc count only if they were noted earlier.
    """
    if not doc.has_annotation("DEP"):
        return doc.to_array(SENT_START).view(np.int64).astype(np.int8)
    presets = np.zeros(len(doc), dtype=np.int8)
    if PRESETS in doc.user_data:
        offsets = doc.to_array(IDX)
        starts, continuations = doc.user_data[PRESETS]
        presets[np.isin(offsets, continuations)] = -1
        presets[np.isin(offsets, starts)] = 1
    return presets


def note_presets(doc: Doc) -> None:
    """Call before writing a parse. Character offsets outlast merging and splitting tokens."""
    presets = read_presets(doc)
    if presets[1:].any():
        offsets = doc.to_array(IDX)
        doc.user_data[PRESETS] = [offsets[presets == mark].tolist() for mark in (1, -1)]
