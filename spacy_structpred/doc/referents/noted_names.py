"""The names that `latent_coref` has noted for a cluster: those of a cast's row, of a narrator, and
of anybody whom a long text names often.
"""

from typing import NamedTuple

from spacy.tokens import Span

from spacy_structpred.doc.offset_rows import NAMES

_SEPARATOR = "\t"  # No name has one.


class NotedNames(NamedTuple):
    name: str  # A narrator may have none.
    own_word: str  # For the narrator the language's `I`, and for all others nothing.
    others: list[str]

    @classmethod
    def of(cls, first_mention: Span) -> "NotedNames | None":
        row = NAMES.find(first_mention.doc, first_mention.start_char, first_mention.end_char)
        if not row:
            return None
        name, own_word, *others = "/".join(row).split(_SEPARATOR)  # Notes are cut at slashes.
        return cls(name, own_word, others)

    def to_note(self) -> str:
        return _SEPARATOR.join([self.name, self.own_word, *self.others])
