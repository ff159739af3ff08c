"""Read and write several Docs as one, so that what each Doc costs in Python is paid once."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby, pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token

from spacy_structpred.doc.keys import LINKS, SPEAKERS
from spacy_structpred.doc.offset_rows import TABLE_KEYS

_TABLES_IN_USE = TABLE_KEYS - {LINKS}


class JoinedDocs:
    """It stands in for a Doc wherever only single tokens, and arrays of their attributes, are used.

    Heads are stored as offsets, so those too mean the same in a part as in the whole.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs, self.vocab = docs, docs[0].vocab
        self.bounds = [0, *accumulate(map(len, docs))]
        self.slices = [slice(start, end) for start, end in pairwise(self.bounds)]
        # Docs that have speakers, or tables that a component reads or clears, are not joined.
        self.spans: dict[str, Any] = {}
        self.user_data: dict[str, Any] = {}
        self._columns: dict[int, np.ndarray] = {}

    def __len__(self) -> int:
        return self.bounds[-1]

    def __getitem__(self, token: int) -> Token:
        number = bisect_right(self.bounds, token) - 1
        return self.docs[number][token - self.bounds[number]]

    def numbers_at(self, tokens: np.ndarray) -> list[int]:
        """Of the Docs that have any of these tokens."""
        return sorted(set((np.searchsorted(self.bounds, tokens, "right") - 1).tolist()))

    @contextmanager
    def read_ahead(self, attributes: Sequence[int]) -> Iterator[None]:
        """Read these with one call for each Doc. Nothing may write to the Docs meanwhile."""
        self._columns = dict(zip(attributes, self.to_array(attributes).T))
        try:
            yield
        finally:
            self._columns = {}

    def to_array(self, attributes: int | Sequence[int]) -> np.ndarray:
        if isinstance(attributes, int):
            if attributes in self._columns:
                return self._columns[attributes].copy()
        elif self._columns.keys() >= set(attributes):
            return np.column_stack([self._columns[each] for each in attributes])
        return np.concatenate([doc.to_array(attributes) for doc in self.docs])

    def from_array(self, attributes: Sequence[int], rows: np.ndarray) -> None:
        for doc, tokens in zip(self.docs, self.slices):
            doc.from_array(attributes, rows[tokens])


def docs_in(doc: Doc | JoinedDocs) -> Sequence[Doc]:
    return doc.docs if isinstance(doc, JoinedDocs) else [doc]


def docs_at(doc: Doc | JoinedDocs, tokens: np.ndarray) -> list[Doc]:
    """Those that have any of these tokens."""
    if not isinstance(doc, JoinedDocs):
        return [doc] if len(tokens) else []
    return [doc.docs[number] for number in doc.numbers_at(tokens)]


def by_doc(doc: Doc | JoinedDocs, rows: np.ndarray) -> Iterator[tuple[Doc, np.ndarray]]:
    """Each Doc with its own part of `rows`, which has one for each token."""
    if isinstance(doc, JoinedDocs):
        return zip(doc.docs, map(rows.__getitem__, doc.slices))
    return iter([(doc, rows)])


def join_runs(docs: Sequence[Doc]) -> Iterator[Doc | JoinedDocs]:
    """The same Docs in order, with neighbours joined wherever they can be."""
    for vocab, run in groupby(docs, lambda doc: doc.vocab if _is_plain(doc) else None):
        members = list(run)
        yield from [JoinedDocs(members)] if vocab is not None and len(members) > 1 else members


def _is_plain(doc: Doc) -> bool:
    """Whitespace belongs to the word before it, which must not be another Doc's."""
    has_only_tokens = SPEAKERS not in doc.spans and _TABLES_IN_USE.isdisjoint(doc.user_data)
    return has_only_tokens and len(doc) > 0 and not doc[0].text.isspace()
