"""The direct speech in a Doc, and who speaks it."""

from bisect import bisect_right
from operator import itemgetter

from spacy.tokens import Span

from spacy_structpred.doc.offset_rows import QUOTE_SPEAKERS


def speaker_of(quote: Span) -> Span | None:
    doc = quote.doc
    rows = QUOTE_SPEAKERS.get(doc) if len(quote) else ()
    if not (place := bisect_right(rows, quote.start_char, key=itemgetter(0))):
        return None
    start, end, *speaker = rows[place - 1]
    # A merged token belongs to the quote in which it starts, so the edges may have moved.
    starts_here = quote.start == 0 or doc[quote.start - 1].idx < start
    ends_here = quote[-1].idx < end <= quote.end_char
    return doc.char_span(*speaker) if starts_here and ends_here else None
