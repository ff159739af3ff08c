"""A transcript as it is to be read: with its marks, case and digits, and without disfluencies."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import is_, itemgetter
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.edits import Edit, EditedText
from spacy_structpred.doc.extensions.registration import register_getter
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT, RESTORED, REWRITTEN, Rows, overlapping
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.readable_edits import Tables, readable_edits
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.lang import language_of
from spacy_structpred.text.marks import MARKS, mark_of

# For each Doc: its tables, the number of its turns, and the edits that follow from them.
_EDITS: WeakKeyDictionary[Doc, tuple[Tables, int, list[Edit]]] = WeakKeyDictionary()


def register_readable_extensions() -> None:
    register_getter(Token, "punct_after", punct_after)
    register_getter(Token, "true_case", true_case)
    register_getter(Span, "readable", readable)
    register_getter(Doc, "readable", readable)


def punct_after(token: Token) -> str:
    """The mark that the text lacks after this token, as one of MARKS in any script."""
    return MARKS[mark_of(glyph_after(token))]


def glyph_after(token: Token) -> str:
    """That mark as the language writes it."""
    rows = _rows_of(token)
    return rows[-1][3] if rows and rows[-1][1] == token.idx + len(token) else ""


def true_case(token: Token) -> str:
    if not (rows := _rows_of(token)):
        return token.text
    start, end, form, _ = rows[0]
    if (start, end) == (token.idx, token.idx + len(token)):
        return form
    return recased(token.doc[token.i : token.i + 1]).text  # Its row is of other tokens.


def readable(text: Doc | Span) -> str:
    """As `text.text` where no punctuator and no disfluency detector has run."""
    return punctuated(text).text


def readable_parts(doc: Doc, extents: Iterable[tuple[int, int]]) -> list[str]:
    """As `readable` of the spans at these offsets, in one pass over the whole Doc."""
    edited = punctuated(doc)
    return [edited.part(start, end) for start, end in extents]


def punctuated(text: Doc | Span) -> EditedText:
    doc = text.doc
    tables = Tables(RESTORED.get(doc), DISFLUENT.get(doc), REWRITTEN.get(doc))
    if not (tables.omitted or tables.rewritten):
        return EditedText(text, _words_and_marks(_rows_of(text)) if tables.restored else ())
    edits = _edits_of(doc, tables)
    if isinstance(text, Span):
        first = bisect_left(edits, text.start_char, key=itemgetter(1))
        edits = edits[first : bisect_right(edits, text.end_char, key=itemgetter(0))]
    return EditedText(text, edits)


def turn_starts(doc: Doc) -> set[int]:
    return {turn.start_char for turn in get_spans(doc, SPEAKERS)}


def _edits_of(doc: Doc, tables: Tables) -> list[Edit]:
    """An omission changes the words around it, so a sentence takes its share of all the edits."""
    known, n_turns = _EDITS.get(doc), len(doc.spans.get(SPEAKERS, ()))
    if not (known and known[1] == n_turns and all(map(is_, known[0], tables))):
        has_dotted_i = language_of(doc).has_dotted_i
        edits = readable_edits(text_of(doc), tables, turn_starts(doc), has_dotted_i)
        known = _EDITS[doc] = tables, n_turns, edits
    return known[2]


def recased(text: Doc | Span) -> EditedText:
    """Without the marks."""
    return EditedText(text, ((start, end, form) for start, end, form, _ in _rows_of(text)))


def _words_and_marks(rows: Rows) -> Iterator[Edit]:
    for start, end, form, mark in rows:
        yield start, end, form
        if mark:
            yield end, end, mark


def _rows_of(text: Doc | Span | Token) -> Rows:
    """A row may reach beyond `text`, if its token was split."""
    rows = RESTORED.get(text.doc)
    if isinstance(text, Token):
        return overlapping(rows, text.idx, text.idx + len(text))
    return rows if isinstance(text, Doc) else overlapping(rows, text.start_char, text.end_char)
