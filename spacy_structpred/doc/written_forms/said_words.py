"""The words of a text as a listener takes them in, whatever its tokens are."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from itertools import accumulate, compress
from typing import NamedTuple

from spacy_structpred.doc.offset_rows import Rows
from spacy_structpred.text.marks import STOP, mark_of

# A word may have signs in it, as "node.js", "o'clock", "C++" and "1,000" do. A hyphen parts two.
WORD = re.compile(
    r"(?:(?<!\S)[.#@])?\w+(?:(?:[.'’&/+@:=?]+|(?<=\d),(?=\d))\w+)*[+#]*|[^\w\s-]|(?<!\w)-|-(?!\w)"
)
# The same words. Trying the usual case first halves the time.
_AROUND_WORDS = re.compile(f"([a-z]+(?= )|(?! )(?:{WORD.pattern}))")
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
        self.starts: list[int] = []
        self.ends: list[int] = []
        stops = sorted({*edges, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)})
        for start, stop in zip([0, *stops], stops):
            self._read(start, stop)
        self._leave_out(omitted, fillers)

    def _read(self, start: int, stop: int) -> None:
        pieces = _AROUND_WORDS.split(self.text[start:stop])
        offsets = list(accumulate(map(len, pieces), initial=start))
        self.keys += [*key_of(" ".join(pieces[1::2])).split(), _EDGE]
        self.starts += offsets[1::2]
        self.ends += [*offsets[2::2], stop]

    def _leave_out(self, omitted: Rows, fillers: Collection[str]) -> None:
        keys, starts = self.keys, self.starts
        gone = {place for place, key in enumerate(keys) if key in fillers}
        for start, end, *_ in omitted:
            gone.update(range(bisect_left(starts, start), bisect_left(starts, end)))
        gone = {place for place in gone if keys[place] != _EDGE}
        gone |= {near for place in gone for near in (place - 1, place + 1) if keys[near] == ","}
        is_kept = [True] * len(keys)
        for n_gone, place in enumerate(sorted(gone)):
            is_kept[place] = False
            self._after_gap.add(place - n_gone)
        self.keys = list(compress(keys, is_kept))
        self.starts, self.ends = list(compress(starts, is_kept)), list(compress(self.ends, is_kept))

    def __getitem__(self, place: int) -> str:
        return self.keys[place] if 0 <= place < len(self.keys) else _EDGE

    def written(self, place: int) -> str:
        return self.text[self.starts[place] : self.ends[place]]

    def is_capitalised(self, place: int) -> bool:
        """In the text, or by the punctuator."""
        start = self.starts[place]
        return self._restored_forms.get(start, self.text[start : start + 1])[:1].isupper()

    def follows_pause(self, place: int) -> bool:
        """A restored mark or a filler comes before it. Unlike the text's marks, those may err."""
        return place in self._after_gap or self.ends[place - 1] in self._restored_marks

    def follows_restored_stop(self, place: int) -> bool:
        mark = self._restored_marks.get(self.ends[place - 1])
        return mark is not None and mark_of(mark) >= STOP

    def has_mark_after(self, place: int) -> bool:
        is_last = not self[place + 1][:1].isalnum()
        return is_last or self.ends[place] in self._restored_marks
