"""The names that `latent_coref` has noted for a cluster: those of a cast's row, of a narrator, and
of anybody whom a long text names often.
"""

from collections.abc import Sequence
from typing import NamedTuple

_SEPARATOR = "\t"  # No name has one.


class NotedNames(NamedTuple):
    name: str  # A narrator may have none.
    own_word: str  # For the narrator the language's `I`, and for all others nothing.
    others: list[str]

    @classmethod
    def of_note(cls, values: Sequence[str]) -> "NotedNames":
        name, own_word, *others = "/".join(values).split(_SEPARATOR)  # Notes are cut at slashes.
        return cls(name, own_word, others)

    def to_note(self) -> str:
        return _SEPARATOR.join([self.name, self.own_word, *self.others])
