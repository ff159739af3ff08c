"""Read each training document once, however many epochs there are."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc.keys import GENRE, ORIGINAL, PARTIAL
from spacy_structpred.doc.offset_rows import DISFLUENT, RESTORED
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.doc.span_groups import bring_up_to_date

_ATTRIBUTES = [
    *("ORTH", "LEMMA", "TAG", "POS", "MORPH"),
    *("HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"),
]


class GoldCache:
    """Keyed by content, because spaCy hands out a new copy of an example in every epoch."""

    def __init__(self, reads_predicted: bool) -> None:
        self._reads_predicted = reads_predicted
        self._golds: dict[bytes, tuple[bytes, Any]] = {}

    def get(self, example: AnyExample, read_gold: Callable[[AnyExample], Any]) -> Any:
        key = fingerprint(example.reference)
        version = fingerprint(example.predicted) if self._reads_predicted else b""
        if key not in self._golds or self._golds[key][0] != version:
            self._golds[key] = version, read_gold(example)
        return self._golds[key][1]


def document_of(reference: Doc) -> Hashable:
    """What a gold Doc is counted as: the text that it is a spelling of, or else itself."""
    return reference.user_data.get(ORIGINAL) or fingerprint(reference)


def fingerprint(doc: Doc) -> bytes:
    """A digest of everything in `doc` that a component may learn from."""
    digest = hashlib.sha1(doc.to_array(_ATTRIBUTES).tobytes(), usedforsecurity=False)
    groups = bring_up_to_date(doc).spans
    spans = {key: [(s.start, s.end, s.label) for s in group] for key, group in groups.items()}
    digest.update(repr((spans, doc.user_data.get(GENRE), doc.user_data.get(PARTIAL))).encode())
    digest.update(repr((RESTORED.get(doc), DISFLUENT.get(doc))).encode())
    return digest.digest()
