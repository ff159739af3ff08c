"""The lines of one CoNLL-U sentence."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_structpred.text.multiwords import share_letters

_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\(?:[stnr]|u[0-9A-Fa-f]{4})")


class Row(NamedTuple):
    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    @property
    def is_word(self) -> bool:
        return self.id.isdigit()

    @property
    def is_empty_node(self) -> bool:
        return "." in self.id

    @property
    def multiword_range(self) -> range:
        """The ids of the words in this multiword token; empty for any other row."""
        first, dash, last = self.id.partition("-")
        return range(int(first), int(last) + 1) if dash else range(0)

    def misc_value(self, key: str) -> str | None:
        if key in self.misc:
            for item in self.misc.split("|"):
                if item.startswith(f"{key}="):
                    return item[len(key) + 1 :]
        return None

    def with_misc(self, values: dict[str, str | None]) -> "Row":
        """Set these MISC attributes, or with None remove them, and keep the others."""
        items = [] if self.misc == "_" else self.misc.split("|")
        for key, value in values.items():
            if value != self.misc_value(key):
                items = [item for item in items if not item.startswith(f"{key}=")]
                items += [] if value is None else [f"{key}={value}"]
        return self._replace(misc="|".join(items) or "_")

    @property
    def space_after(self) -> str:
        spaces = _ESCAPE.sub(_unescape, self.misc_value("SpacesAfter") or "")
        if spaces.isspace():
            return spaces
        return "" if self.misc_value("SpaceAfter") == "No" else " "

    def with_space_after(self, spaces: str) -> "Row":
        if spaces == self.space_after:
            return self
        escaped = "".join(_ESCAPES.get(c, f"\\u{ord(c):04X}") for c in spaces)
        return self.with_misc(
            {
                "SpaceAfter": None if spaces else "No",
                "SpacesAfter": None if spaces in ("", " ") else escaped,
            }
        )


class WrittenWord(NamedTuple):
    """A word as the text has it. In a multiword token, that is its share of the letters."""

    text: str
    space_after: str
    joins_next: bool = False


@dataclass
class Sentence:
    comments: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    line: int = 0  # That of its first row, while it is being read from a file.

    @classmethod
    def from_text(cls, text: str) -> "Sentence":
        """Read back what `str` wrote."""
        lines = text.split("\n")
        return cls(
            [line for line in lines if line.startswith("#")],
            [Row(*line.split("\t")) for line in lines if not line.startswith("#")],
        )

    def __str__(self) -> str:
        return "\n".join([*self.comments, *("\t".join(row) for row in self.rows)])

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.is_word]

    @property
    def starts_document(self) -> bool:
        return not {"newdoc", "newdoc id"}.isdisjoint(self.metadata())

    def written_words(self) -> list[WrittenWord]:
        words = self.words
        written = [WrittenWord(row.form, row.space_after) for row in words]
        for row in self.rows:
            if ids := row.multiword_range:
                forms = [words[number - 1].form for number in ids]
                pieces = share_letters(row.form, forms)
                if "" in pieces:
                    pieces = share_letters(row.form, forms, _heads_among(ids, words))
                inner = [WrittenWord(piece, "", joins_next=True) for piece in pieces[:-1]]
                written[ids[0] - 1 : ids[-1]] = [*inner, WrittenWord(pieces[-1], row.space_after)]
        return written

    def metadata(self) -> dict[str, str]:
        return dict(map(split_comment, self.comments))

    def remove_comments(self, key: str) -> None:
        self.comments = [comment for comment in self.comments if key_of(comment) != key]


def split_comment(comment: str) -> tuple[str, str]:
    """Split `# key = value`."""
    key, _, value = comment[1:].partition("=")
    return " ".join(key.split()), value.strip()


def key_of(comment: str) -> str:
    return split_comment(comment)[0]


def _heads_among(ids: range, words: list[Row]) -> list[int]:
    """The places in a multiword token of the words that have dependents, the topmost first."""
    heads = {row.head for row in words} | {row.id for row in words if row.head == "0"}
    own = {row.id: row for row in words[ids[0] - 1 : ids[-1]]}
    ranked = sorted(own.values(), key=lambda row: (row.head != "0", row.head in own))
    return [int(row.id) - ids[0] for row in ranked if row.id in heads]


def _unescape(match: re.Match[str]) -> str:
    return _UNESCAPES.get(match[0]) or chr(int(match[0][2:], 16))
