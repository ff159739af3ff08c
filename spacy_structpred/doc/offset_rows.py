"""Plain data on a Doc that is tied to places in the text.

Places are character offsets, which outlast merging and splitting tokens. Most tables are in
`doc.user_data`, and those that the resolved text depends on are in the Doc's `notes`.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter, lt
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from spacy_structpred.doc import keys
from spacy_structpred.doc.notes import replace_notes
from spacy_structpred.doc.origin import forget_text, is_whole, note_text, start_in_text, text_length
from spacy_structpred.doc.span_groups import get_spans

Rows = Sequence[Sequence[Any]]
_T = TypeVar("_T")
_START, _END = itemgetter(0), itemgetter(1)

# For each Doc and table: what the rows were read from, and the rows.
_READ: WeakKeyDictionary[Doc, dict[str, tuple[object, Any]]] = WeakKeyDictionary()
# The same for the mentions that those rows have.
_PARTIES: WeakKeyDictionary[Doc, dict[str, tuple[Rows, set[Any]]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class OffsetRows:
    """A sorted table whose rows start with `n_offsets` offsets."""

    key: str
    n_offsets: int

    def get(self, doc: Doc) -> Rows:
        """The rows that lie in `doc`, at its own offsets."""
        stored = doc.user_data.get(self.key)
        return _read_once(doc, self.key, stored, self._place) if stored else ()

    def find(self, doc: Doc, *offsets: int) -> Sequence[Any]:
        """The rest of the row that starts with `offsets`, or nothing."""
        rows, size = self.get(doc), len(offsets)
        for place in range(bisect_left(rows, offsets[0], key=_START), len(rows)):
            if tuple(row := rows[place])[:size] == offsets:
                return row[size:]
            if row[0] != offsets[0]:
                break
        return ()

    def set(self, doc: Doc, rows: Rows) -> None:
        """No rows leave no trace."""
        if doc.user_data.pop(self.key, None) is None and not rows:
            return
        if not is_whole(doc):
            _move_to_own_text(doc)
        if rows:
            self._store(doc, rows)
        elif TABLE_KEYS.isdisjoint(doc.user_data):
            forget_text(doc)

    def splice(self, doc: Doc, place: slice, new: Rows) -> None:
        """Replace some rows, without reading all the others again."""
        rows = list(self.get(doc))
        rows[place] = new
        self.set(doc, rows)
        _READ.setdefault(doc, {})[self.key] = rows, rows

    def join(self, joined: Doc, parts: Iterable[tuple[Doc, int]]) -> None:
        """`parts` are the Docs that `joined` was made of, each with its offset there."""
        length = text_length(joined)
        tables = (self._moved(self.get(doc), offset, length) for doc, offset in parts)
        self.set(joined, self._concatenated([table for table in tables if table]))

    def _store(self, doc: Doc, rows: Rows) -> None:
        doc.user_data[self.key] = rows
        note_text(doc, for_parts=self not in CLUSTER_TABLES)  # A part has no clusters.

    def _place(self, doc: Doc) -> Rows:
        stored, length = doc.user_data[self.key], text_length(doc)
        if keys.TEXT_LENGTH in doc.user_data:
            start = start_in_text(doc)
            return () if start is None else self._moved(stored, -start, length)
        for _, name, shift, _ in _anchors(doc):
            if name == self.key:
                return self._moved(stored, shift, length)
        # The oldest Docs have no anchors. If their rows do not fit, they are those of another text.
        rows = self._moved(stored, 0, length)
        return rows if list(map(list, rows)) == list(map(list, stored)) else ()

    def _moved(self, rows: Rows, shift: int, length: int) -> Rows:
        """Shift the rows, and keep those that then lie in a text of this length."""
        size = self.n_offsets
        if not shift and _are_inside(rows, size, length):
            return list(rows)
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
        has_no_empty = all(map(lt, map(_START, rows), map(_END, rows)))
        if not shift and has_no_empty and _are_inside(rows, 2, length):
            return list(rows)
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


@dataclass(frozen=True)
class _Notes(OffsetRows):
    """A row is a note for each of `kinds`, and the last of them has the row's values."""

    kinds: tuple[str, ...]

    def get(self, doc: Doc) -> Rows:
        if self.key in doc.user_data or keys.NOTES not in doc.spans:
            return super().get(doc)  # Older Docs have the table there.
        return _read_once(doc, keys.NOTES, get_spans(doc, keys.NOTES), _noted_tables)[self.key]

    def set(self, doc: Doc, rows: Rows) -> None:
        if self.key in doc.user_data:
            super().set(doc, [])
        replace_notes(doc, self.kinds, [note for row in rows for note in self._notes(doc, row)])

    def _notes(self, doc: Doc, row: Sequence[Any]) -> list[Span]:
        labels = [*self.kinds[:-1], "/".join([self.kinds[-1], *row[self.n_offsets :]])]
        notes = [doc.char_span(*note) for note in zip(row[::2], row[1::2], labels)]
        return notes if all(notes) else []


class PartyNotes(_Notes):
    """A row is a quote and a mention."""

    def has_mention(self, mention: Span) -> bool:
        rows = self.get(mention.doc)
        known = _PARTIES.setdefault(mention.doc, {})
        if self.key not in known or known[self.key][0] is not rows:
            known[self.key] = rows, {(row[2], row[3]) for row in rows}
        return (mention.start_char, mention.end_char) in known[self.key][1]


# A word or a cue, and the seconds at which it starts and ends
TIMES = _Intervals("structpred_times", 2)
# Words, how they are to be written, and the mark that the text lacks after them
RESTORED = OffsetRows("structpred_restored", 2)
# A filler, a repeat or a word of an abandoned start, and one of Commas
DISFLUENT = _Intervals("structpred_disfluent", 2)
# Words that are to be written in another way, as digits or as a glossary has them
REWRITTEN = OffsetRows("structpred_rewritten", 2)
# What captions had in italics
ITALIC = _Intervals("structpred_italic", 2)
# A sound such as [Music], a speaker's label that stays in the text, or inline code
UNSPOKEN = _Intervals("structpred_unspoken", 2)
# An anaphor, its antecedent, and the link's margin
LINKS = OffsetRows(keys.LINKS, 4)
# A pronoun whose link is too uncertain for the resolved text
DOUBTFUL = _Notes("structpred_doubtful", 2, ("doubtful",))
# A cluster's first mention, and the kind and the gender that the model found for the cluster
TRAITS = _Notes("structpred_traits", 2, ("traits",))
# A cluster's first mention, and the names that the model or the user's cast gives it
NAMES = _Notes("structpred_names", 2, ("names",))
# A quote, and the mention that speaks it
QUOTE_SPEAKERS = PartyNotes("structpred_quote_speakers", 4, (keys.QUOTE_NOTE, "speaker"))
# A quote, and the mention that it is spoken to
QUOTE_HEARERS = PartyNotes("structpred_quote_hearers", 4, (f"{keys.QUOTE_NOTE}_heard", "hearer"))
# A sentence, its ranked trees, and a checksum of the tokens that they are about
N_BEST = OffsetRows("structpred_n_best", 2)
# A sentence's start, and its margin
BOUNDARY_MARGINS = OffsetRows("structpred_boundaries", 1)
# A sentence, and its lines as they were read
CONLLU_SENTENCES = OffsetRows("structpred_conllu_sentences", 2)
# The tokens that were set to start a sentence before the first parse, and those set not to
PRESETS = _OffsetLists("structpred_presets", 1)

# Those that describe the clusters, and go when they are replaced.
CLUSTER_TABLES = (LINKS, DOUBTFUL, TRAITS, NAMES)
TABLES = (
    *CLUSTER_TABLES,
    *(UNSPOKEN, DISFLUENT, REWRITTEN, ITALIC),
    *(QUOTE_SPEAKERS, QUOTE_HEARERS),
    *(TIMES, RESTORED, N_BEST, BOUNDARY_MARGINS, CONLLU_SENTENCES, PRESETS),
)
TABLE_KEYS = frozenset(table.key for table in TABLES)
_TABLE_OF_KIND = {kind: t for t in TABLES if isinstance(t, _Notes) for kind in t.kinds}


def overlapping(rows: Rows, start: int, end: int) -> Rows:
    """Those whose stretch of text has a part between these offsets."""
    first = bisect_right(rows, start, key=_END)
    return rows[first : bisect_left(rows, end, first, key=_START)]


def _read_once(doc: Doc, key: str, source: object, read: Callable[[Doc], _T]) -> _T:
    known = _READ.get(doc) or _READ.setdefault(doc, {})
    if key not in known or known[key][0] is not source:
        known[key] = source, read(doc)
    return known[key][1]


def _are_inside(rows: Rows, n_offsets: int, length: int) -> bool:
    """As nearly always. This takes no Python for each row."""
    columns = (list(map(itemgetter(column), rows)) for column in range(n_offsets))
    return not rows or all(min(offsets) >= 0 and max(offsets) <= length for offsets in columns)


def _noted_tables(doc: Doc) -> defaultdict[str, list[list[Any]]]:
    """The rows of each, by its key. Retokenizing may have dropped a note, and its row with it."""
    tables = defaultdict(list)
    begun: dict[str, list[Any]] = {}
    for note in doc.spans[keys.NOTES]:
        kind, *values = note.label_.split("/", 2)
        if table := _TABLE_OF_KIND.get(kind):
            before = () if kind == table.kinds[0] else begun.get(table.key, ())
            row = begun[table.key] = [*before, note.start_char, note.end_char]
            if len(row) == table.n_offsets:
                tables[table.key].append(row + values)
    return tables


def is_placed(key: Any) -> bool:
    """Whether this is an anchor, or the key of a token's or a span's extension."""
    return isinstance(key, tuple) and len(key) == 4 and key[0] == "._." and key[2] is not None


def _anchors(doc: Doc) -> list[tuple[Any, ...]]:
    """In older Docs, a key for each table that `as_doc` has shifted like those of extensions."""
    return [key for key in doc.user_data if is_placed(key) and key[1] in TABLE_KEYS]


def _move_to_own_text(doc: Doc) -> None:
    """All tables count from one place, so those of a part or an older Doc must move together."""
    tables = [(table, table.get(doc)) for table in TABLES if table.key in doc.user_data]
    for key in [*_anchors(doc), *(table.key for table, _ in tables)]:
        del doc.user_data[key]
    forget_text(doc)
    for table, rows in tables:
        if rows:
            table._store(doc, rows)
