"""The direct speech in a Doc, and who speaks it."""

from spacy.tokens import Span

from spacy_structpred.doc.offset_rows import QUOTE_SPEAKERS


def speaker_of(quote: Span) -> Span | None:
    row = QUOTE_SPEAKERS.find(quote.doc, quote.start_char, quote.end_char)
    return quote.doc.char_span(*row) if row else None
