"""In which turn and in which quote a token stands, and who speaks there."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.keys import QUOTES, SPEAKERS
from spacy_structpred.doc.offset_rows import QUOTE_HEARERS, QUOTE_SPEAKERS, Rows
from spacy_structpred.doc.span_groups import span_around


def turn_speaker(token: Token) -> str | None:
    turn = span_around(token, SPEAKERS)
    return None if turn is None else turn.label_


def quote_around(token: Token) -> Span | None:
    return span_around(token, QUOTES)


def speaker_of(quote: Span) -> Span | None:
    return _party_of(quote, QUOTE_SPEAKERS.get(quote.doc))


def hearer_of(quote: Span) -> Span | None:
    return _party_of(quote, QUOTE_HEARERS.get(quote.doc))


def speakers_of(doc: Doc, quotes: Sequence[Span]) -> list[Span | None]:
    rows = QUOTE_SPEAKERS.get(doc) if quotes else ()
    return [_party_of(quote, rows) for quote in quotes]


def hearers_of(doc: Doc, quotes: Sequence[Span]) -> list[Span | None]:
    rows = QUOTE_HEARERS.get(doc) if quotes else ()
    return [_party_of(quote, rows) for quote in quotes]


def is_party(mention: Span) -> bool:
    """Whether it is the speaker or the hearer of a quote."""
    return QUOTE_SPEAKERS.has_mention(mention) or QUOTE_HEARERS.has_mention(mention)


def _party_of(quote: Span, rows: Rows) -> Span | None:
    doc = quote.doc
    if not (len(quote) and (place := bisect_right(rows, quote.start_char, key=itemgetter(0)))):
        return None
    start, end, *party = rows[place - 1]
    # A merged token belongs to the quote in which it starts, so the edges may have moved.
    starts_here = quote.start == 0 or doc[quote.start - 1].idx < start
    ends_here = quote[-1].idx < end <= quote.end_char
    return doc.char_span(*party) if starts_here and ends_here else None


def have_one_voice(first: Token, second: Token) -> bool:
    quotes = quote_around(first), quote_around(second)
    starts = {None if quote is None else quote.start for quote in quotes}
    return len(starts) == 1 and _voice(first) == _voice(second)


def _voice(token: Token) -> str | int | None:
    """Each nameless turn is a voice of its own."""
    turn = span_around(token, SPEAKERS)
    return None if turn is None else turn.label_ or turn.start
