"""A transcript with the marks and the case that a punctuator found for it."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.edits import Edit, EditedText
from spacy_structpred.doc.extensions.registration import register_getter
from spacy_structpred.doc.offset_rows import RESTORED, Rows, overlapping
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
    """As `text.text` where no punctuator has run."""
    return punctuated(text).text


def punctuated(text: Doc | Span) -> EditedText:
    return EditedText(text, _words_and_marks(_rows_of(text)))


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
