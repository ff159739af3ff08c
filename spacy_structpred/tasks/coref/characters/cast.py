"""The characters that a user has listed, and an index of their names by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_structpred.tasks.coref.mentions.description import Referent
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

GENDERS = {"male": Referent.MALE, "female": Referent.FEMALE}
KINDS = {
    "person": Referent.PERSON,
    "people": Referent.PEOPLE,
    "organization": Referent.GROUP,
    "place": Referent.THING,
    "thing": Referent.THING | Referent.THINGS,
}

_WORD = SPELLING_COLUMNS.index("word")
# Tokenizers differ on what a word is, so a name is split both at its spaces and at its marks.
_SPLITS = re.compile(r"\S+"), re.compile(r"['’]s\b|\w+(?:['’](?!s\b)\w+)*|\S")


class CastRow(NamedTuple):
    """All but the name may be empty."""

    document: str
    name: str
    other_names: list[str]
    kind: str
    gender: str

    @property
    def referents(self) -> int:
        """0 if the row does not say."""
        may_have_gender = self.kind in ("person", "")
        return int((may_have_gender and GENDERS.get(self.gender)) or KINDS.get(self.kind, 0))


@dataclass(eq=False, slots=True)
class ListedName:
    """The words so far of one or more names. It is a name itself if it has `rows`."""

    longer: dict[int, "ListedName"] = field(default_factory=dict)  # By the next word.
    marks: set[int] = field(default_factory=set)  # Those that may come before the next word.
    rows: list[int] = field(default_factory=list)  # Those with the best claim to it, from 1.
    is_main: bool = False  # It is the name of those rows, and not only one of their other names.
    is_capitalised: bool = False
    words: list[int] = field(default_factory=list)


class Cast:
    def __init__(self, rows: Sequence[CastRow] = ()) -> None:
        self.rows = rows
        self.index = ListedName()
        self.names: list[ListedName] = []
        for number, row in enumerate(rows, start=1):
            self._claim(row.name, number, is_main=True)
        for number, row in enumerate(rows, start=1):
            for name in row.other_names:
                self._claim(name, number, is_main=False)

    def _claim(self, text: str, row: int, *, is_main: bool) -> None:
        for name in self._entries(text):
            if not name.rows:
                name.is_main = is_main
                name.is_capitalised = not text.rsplit(None, 1)[-1].islower()
                self.names.append(name)
            if name.is_main == is_main and name.rows[-1:] != [row]:
                name.rows.append(row)

    def _entries(self, text: str) -> Iterator[ListedName]:
        """`Mr. Holt` and `Mr Holt` have the same entry."""
        for split in _SPLITS:
            name, words = self.index, []
            for token in split.findall(text):
                bare = token.rstrip(".") or token
                word, with_stop = spell_words([bare, f"{bare}."])[:, _WORD].tolist()
                if any(map(str.isalnum, token)):
                    after = name.longer.setdefault(word, ListedName())
                    name.longer[with_stop] = name = after
                    words.append(word)
                else:
                    name.marks.add(word)
            if words:
                name.words = words
                yield name
