"""The words of a text as a listener takes them in, whatever its tokens are."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from spacy_structpred.doc.offset_rows import Rows
from spacy_structpred.text.marks import STOP, mark_of

# A word may have signs in it, as "node.js", "o'clock", "C++" and "1,000" do. A hyphen parts two.
WORD = re.compile(
    r"(?:(?<!\S)[.#@])?\w+(?:(?:[.'’&/+@:=?]+|(?<=\d),(?=\d))\w+)*[+#]*|[^\w\s-]|(?<!\w)-|-(?!\w)"
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_EDGE = ""  # Stands where a turn or a paragraph ends, so that nothing reaches across.


class Term(NamedTuple):
    """How the words from `first` up to `stop` are written. Without a text, they stay as said."""

    first: int
    stop: int
    text: str = ""


def key_of(word: str) -> str:
    return word.lower().replace("’", "'")


class SaidWords:
    """Each mark is a word too. Fillers and disfluent words are left out, with their commas."""

    def __init__(
        self,
        text: str,
        restored: Rows,
        omitted: Rows = (),
        edges: Iterable[int] = (),
        fillers: Collection[str] = (),
    ) -> None:
        self.text = text
        self._restored_forms = {row[0]: row[2] for row in restored}
        self._restored_marks = {row[1]: row[3] for row in restored if row[3]}
        self._after_gap: set[int] = set()
        self.keys: list[str] = []  # In lower case
        self.extents: list[tuple[int, int]] = []
        omitted_ends = {row[0]: row[1] for row in omitted}
        stops = sorted({*edges, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)})
        for start, stop in zip([0, *stops], stops):
            self._read(start, stop, omitted_ends, fillers)
            self.keys.append(_EDGE)
            self.extents.append((stop, stop))

    def _read(
        self, start: int, stop: int, omitted_ends: dict[int, int], fillers: Collection[str]
    ) -> None:
        keys, extents, omitted_until = self.keys, self.extents, 0
        for match in WORD.finditer(self.text, start, stop):
            key, extent = key_of(match[0]), match.span()
            omitted_until = omitted_ends.get(extent[0], omitted_until)
            if extent[0] < omitted_until or key in fillers:
                if keys and keys[-1] == ",":
                    del keys[-1], extents[-1]
                self._after_gap.add(len(keys))
            elif key != "," or len(keys) not in self._after_gap:
                keys.append(key)
                extents.append(extent)

    def __getitem__(self, place: int) -> str:
        return self.keys[place] if 0 <= place < len(self.keys) else _EDGE

    def written(self, place: int) -> str:
        return self.text[slice(*self.extents[place])]

    def is_capitalised(self, place: int) -> bool:
        """In the text, or by the punctuator."""
        start = self.extents[place][0]
        return self._restored_forms.get(start, self.text[start : start + 1])[:1].isupper()

    def follows_pause(self, place: int) -> bool:
        """A restored mark or a filler comes before it. Unlike the text's marks, those may err."""
        return place in self._after_gap or self.extents[place - 1][1] in self._restored_marks

    def follows_restored_stop(self, place: int) -> bool:
        return mark_of(self._restored_marks.get(self.extents[place - 1][1], "")) >= STOP

    def has_mark_after(self, place: int) -> bool:
        is_last = not self[place + 1][:1].isalnum()
        return is_last or self.extents[place][1] in self._restored_marks
