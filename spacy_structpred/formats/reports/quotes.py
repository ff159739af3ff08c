"""A CSV table of who says what to whom, for a spreadsheet."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import QUOTES
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.referents.parties import party_names
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.formats.reports.spreadsheet import Row, Sheet

_COLUMNS = ("quote", "speaker", "hearer", "line", "start_char", "end_char")
_LINE_BREAK = re.compile(r"\r\n?|\n")


def write_quotes(docs: Iterable[Doc], file: TextIO) -> None:
    """A row for each quote, in text order."""
    QUOTE_SHEET.join(map(QUOTE_SHEET.render, docs), file)


def _rows(doc: Doc) -> Iterator[Row]:
    text = text_of(doc)
    breaks = [each.start() for each in _LINE_BREAK.finditer(text)]
    quotes = list(filter(len, get_spans(doc, QUOTES)))
    for quote, (speaker, hearer) in zip(quotes, party_names(doc, quotes)):
        start, end = quote.start_char, quote.end_char
        line = bisect_left(breaks, start) + 1
        yield text[start:end], speaker or "", hearer or "", line, start, end


QUOTE_SHEET = Sheet(_COLUMNS, _rows)
