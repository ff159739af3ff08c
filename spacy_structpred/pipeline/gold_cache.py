"""Prepare each training document once, however many epochs there are."""

import hashlib
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc_keys import GENRE

_ATTRIBUTES = ["ORTH", "TAG", "POS", "MORPH", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


class GoldCache:
    """Keyed by content, because spaCy hands out a new copy of an example in every epoch."""

    def __init__(self) -> None:
        self._prepared: dict[bytes, Any] = {}

    def get(self, example: Example, prepare: Callable[[Example], Any]) -> Any:
        key = fingerprint(example)
        if key not in self._prepared:
            self._prepared[key] = prepare(example)
        return self._prepared[key]


def fingerprint(example: Example) -> bytes:
    """A digest of everything in `example` that a component may learn from."""
    return _fingerprint(example.reference) + _fingerprint(example.predicted)


def _fingerprint(doc: Doc) -> bytes:
    digest = hashlib.sha1(doc.to_array(_ATTRIBUTES).tobytes(), usedforsecurity=False)
    spans = {key: [(s.start, s.end, s.label) for s in group] for key, group in doc.spans.items()}
    digest.update(repr((spans, doc.user_data.get(GENRE))).encode())
    return digest.digest()
