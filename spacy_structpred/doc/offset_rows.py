"""Plain data in `doc.user_data` that is tied to places in the text.

Places are character offsets, which outlast merging and splitting tokens. `Span.as_doc` copies
the data as it is, but shifts keys that look like those of extensions. So each table has such a
key as its anchor, and wherever the anchor is now, the table's offsets count from there.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_structpred.doc import keys

Rows = Sequence[Sequence[Any]]

_EXTENSION = "._."
# For each Doc and table: the data as it is stored, and as it applies to that Doc.
_PLACED: WeakKeyDictionary[Doc, dict[str, tuple[Rows, Rows]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class OffsetRows:
    """A sorted table whose rows start with `n_offsets` offsets."""

    key: str
    n_offsets: int

    def get(self, doc: Doc) -> Rows:
        """The rows that lie in `doc`, at its own offsets."""
        stored = doc.user_data.get(self.key)
        if not stored:
            return ()
        placed = _PLACED.setdefault(doc, {})
        if self.key not in placed or placed[self.key][0] is not stored:
            placed[self.key] = stored, self._place(stored, doc)
        return placed[self.key][1]

    def find(self, doc: Doc, *offsets: int) -> Sequence[Any]:
        """The rest of the row that starts with `offsets`, or nothing."""
        rows, size = self.get(doc), len(offsets)
        place = bisect_left(rows, offsets, key=lambda row: tuple(row[:size]))
        is_found = place < len(rows) and tuple(rows[place][:size]) == offsets
        return rows[place][size:] if is_found else ()

    def set(self, doc: Doc, rows: Rows) -> None:
        """No rows leave no trace."""
        if doc.user_data.pop(self.key, None) is None and not rows:
            return
        for anchor in self._anchors(doc):
            del doc.user_data[anchor]
        if rows:
            doc.user_data[self.key] = rows
            doc.user_data[_EXTENSION, self.key, 0, None] = True

    def join(self, joined: Doc, parts: Iterable[tuple[Doc, int]]) -> None:
        """`parts` are the Docs that `joined` was made of, each with its offset there."""
        length = text_length(joined)
        tables = (self._moved(self.get(doc), offset, length) for doc, offset in parts)
        self.set(joined, self._concatenated([table for table in tables if table]))

    def _place(self, stored: Rows, doc: Doc) -> Rows:
        anchors = self._anchors(doc)
        rows = self._moved(stored, anchors[0][2] if anchors else 0, text_length(doc))
        # Older Docs have no anchors. If their rows do not fit, they are those of another text.
        return rows if anchors or list(map(list, rows)) == list(map(list, stored)) else ()

    def _anchors(self, doc: Doc) -> list[tuple[Any, ...]]:
        return [key for key in doc.user_data if is_placed(key) and key[1] == self.key]

    def _moved(self, rows: Rows, shift: int, length: int) -> Rows:
        """Shift the rows, and keep those that then lie in a text of this length."""
        size = self.n_offsets
        inside = (
            row for row in rows if -shift <= min(row[:size]) <= max(row[:size]) <= length - shift
        )
        if not shift:
            return list(inside)
        return [[*(offset + shift for offset in row[:size]), *row[size:]] for row in inside]

    def _concatenated(self, tables: list[Rows]) -> Rows:
        return list(chain.from_iterable(tables))


class _Intervals(OffsetRows):
    """Rows that also hold for any part of their stretch of text."""

    def _moved(self, rows: Rows, shift: int, length: int) -> Rows:
        moved = []
        for row in rows:
            start, end = max(row[0] + shift, 0), min(row[1] + shift, length)
            if start < end:
                moved.append(row if (start, end) == (row[0], row[1]) else [start, end, *row[2:]])
        return moved


class _OffsetLists(OffsetRows):
    """A fixed number of rows, which hold nothing but offsets."""

    def _moved(self, rows: Rows, shift: int, length: int) -> Rows:
        return [[offset + shift for offset in row if 0 <= offset + shift < length] for row in rows]

    def _concatenated(self, tables: list[Rows]) -> Rows:
        return [list(chain.from_iterable(rows)) for rows in zip(*tables)]


# A word or a cue, and the seconds at which it starts and ends
TIMES = _Intervals(keys.TIMES, 2)
# A word, its true case in as many characters, and the mark that the text lacks after it
RESTORED = OffsetRows(keys.RESTORED, 2)
# A sound such as [Music], or a speaker's label that stays in the text
UNSPOKEN = _Intervals(keys.UNSPOKEN, 2)
# An anaphor, its antecedent, and the link's margin
LINKS = OffsetRows(keys.LINKS, 4)
# A pronoun whose link is too uncertain for the resolved text
DOUBTFUL = OffsetRows(keys.DOUBTFUL, 2)
# A cluster's first mention, and the kind and the gender that the model found for the cluster
TRAITS = OffsetRows(keys.TRAITS, 2)
# A quote, and the mention that speaks it
QUOTE_SPEAKERS = OffsetRows(keys.QUOTE_SPEAKERS, 4)
# A sentence, its ranked trees, and a checksum of the tokens that they are about
N_BEST = OffsetRows(keys.N_BEST, 2)
# A sentence's start, and its margin
BOUNDARY_MARGINS = OffsetRows(keys.BOUNDARY_MARGINS, 1)
# A sentence, and its lines as they were read
CONLLU_SENTENCES = OffsetRows(keys.CONLLU_SENTENCES, 2)
# The tokens that were set to start a sentence before the first parse, and those set not to
PRESETS = _OffsetLists(keys.PRESETS, 1)

# Those that describe the clusters, and go when they are replaced.
CLUSTER_TABLES = (LINKS, DOUBTFUL, TRAITS)
TABLES = (
    *CLUSTER_TABLES,
    UNSPOKEN,
    *(QUOTE_SPEAKERS, TIMES, RESTORED, N_BEST, BOUNDARY_MARGINS, CONLLU_SENTENCES, PRESETS),
)


def is_placed(key: Any) -> bool:
    """Whether this is an anchor, or the key of a token's or a span's extension."""
    return isinstance(key, tuple) and len(key) == 4 and key[0] == _EXTENSION and key[2] is not None


def text_length(doc: Doc) -> int:
    """`doc.text` would build the whole string."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
