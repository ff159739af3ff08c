"""What has been computed from a Doc's words, kept while the Doc goes through a pipeline."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spacy.attrs import ORTH
from spacy.tokens import Doc

Value = TypeVar("Value")

# More than lie between two components of a pipeline. Twice as many take some 50 MB.
TOKENS_KEPT = 250_000
# What an entry itself costs, in tokens.
_OVERHEAD = 20


class Computed(dict[Hashable, Any]):
    """The values for one Doc. None of them may refer to it, or it would never be freed."""

    def __init__(self, tokens: bytes) -> None:
        self.tokens = tokens

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """`key` must stand for all that the value depends on, but for the Doc's words."""
        if key not in self:
            self[key] = compute()
        return self[key]


class InputCache:
    """Values go with their Doc, when it is retokenized, or when enough other Docs have come.

    There are two generations. When the recent one is full, the older one is dropped whole.
    """

    def __init__(self) -> None:
        self._recent: WeakKeyDictionary[Doc, Computed] = WeakKeyDictionary()
        self._older: WeakKeyDictionary[Doc, Computed] = WeakKeyDictionary()
        self._n_recent_tokens = 0

    def of(self, doc: Doc) -> Computed:
        tokens = doc.to_array(ORTH).tobytes()
        computed = self._recent.get(doc) or self._older.get(doc)
        if computed and computed.tokens == tokens:
            return computed
        if self._n_recent_tokens > TOKENS_KEPT:
            self._older, self._recent, self._n_recent_tokens = self._recent, WeakKeyDictionary(), 0
        self._n_recent_tokens += len(doc) + _OVERHEAD
        computed = self._recent[doc] = Computed(tokens)
        return computed
