"""Prepare each training document once, however many epochs there are."""

import hashlib
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.keys import GENRE
from spacy_structpred.doc.span_groups import bring_up_to_date

_ATTRIBUTES = ["ORTH", "TAG", "POS", "MORPH", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


class GoldCache:
    """Keyed by content, because spaCy hands out a new copy of an example in every epoch."""

    def __init__(self, prepare: Callable[[Example], Any], reads_predicted: bool) -> None:
        self._prepare = prepare
        self._reads_predicted = reads_predicted
        self._prepared: dict[bytes, tuple[bytes, Any]] = {}

    def get(self, example: Example) -> Any:
        key = fingerprint(example.reference)
        version = fingerprint(example.predicted) if self._reads_predicted else b""
        if key not in self._prepared or self._prepared[key][0] != version:
            self._prepared[key] = version, self._prepare(example)
        return self._prepared[key][1]


def fingerprint(doc: Doc) -> bytes:
    """A digest of everything in `doc` that a component may learn from."""
    digest = hashlib.sha1(doc.to_array(_ATTRIBUTES).tobytes(), usedforsecurity=False)
    groups = bring_up_to_date(doc).spans
    spans = {key: [(s.start, s.end, s.label) for s in group] for key, group in groups.items()}
    digest.update(repr((spans, doc.user_data.get(GENRE))).encode())
    return digest.digest()
