"""A transcript with the marks and the case that a punctuator found for it."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.extensions.registration import register_getter
from spacy_structpred.doc.offset_rows import RESTORED, Rows
from spacy_structpred.text.marks import MARKS, mark_of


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
    end = token.idx + len(token)
    rows = _rows_over(token.doc, token.idx, end)
    return rows[-1][3] if rows and rows[-1][1] == end else ""


def true_case(token: Token) -> str:
    return _restored(token.doc, token.text, token.idx, with_marks=False)


def readable(text: Doc | Span) -> str:
    """As `text.text` where no punctuator has run."""
    return _restored(text.doc, text.text, text[0].idx, with_marks=True) if len(text) else ""


def recased(doc: Doc) -> str:
    """The text in its true case, and as long as `doc.text`."""
    return _restored(doc, doc.text, 0, with_marks=False)


def readable_part(doc: Doc, text: str, offset: int) -> str:
    """For a `text` that starts at `offset` in `doc`, and need not be made of whole tokens."""
    return _restored(doc, text, offset, with_marks=True)


def _restored(doc: Doc, text: str, offset: int, with_marks: bool) -> str:
    """`text` starts at `offset` in `doc`. A row may reach beyond it, if its token was split."""
    parts, done = [], 0
    for word_start, word_end, form, mark in _rows_over(doc, offset, offset + len(text)):
        start, end = word_start - offset, word_end - offset
        parts += [text[done : max(start, 0)], form[max(-start, 0) : len(text) - start]]
        if with_marks and end <= len(text):
            parts.append(mark)
        done = end
    return "".join([*parts, text[done:]])


def _rows_over(doc: Doc, start: int, end: int) -> Rows:
    rows = RESTORED.get(doc)
    first = bisect_right(rows, start, key=itemgetter(1))
    return rows[first : bisect_left(rows, end, key=itemgetter(0))]
