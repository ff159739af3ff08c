"""`token._.is_disfluent`, which may be set, to correct the model or to make training data."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from spacy.tokens import Token

from spacy_structpred.doc.extensions.readable import register_readable_extensions
from spacy_structpred.doc.extensions.registration import register_getter
from spacy_structpred.doc.offset_rows import DISFLUENT, overlapping
from spacy_structpred.text.marks import Commas


def register_disfluency_extension() -> None:
    register_readable_extensions()
    register_getter(Token, "is_disfluent", is_disfluent, set_disfluent)


def is_disfluent(token: Token) -> bool:
    return bool(overlapping(DISFLUENT.get(token.doc), token.idx, token.idx + len(token)))


def set_disfluent(token: Token, value: bool) -> None:
    if bool(value) == is_disfluent(token):
        return
    rows, start, end = DISFLUENT.get(token.doc), token.idx, token.idx + len(token)
    first = bisect_right(rows, start, key=itemgetter(1))
    stop = bisect_left(rows, end, key=itemgetter(0))
    if value:
        own = [[start, end, Commas.FIRST.value]]
    else:  # The other tokens of its word stay as they are.
        own = [[rows[first][0], start, rows[first][2]], [end, *rows[stop - 1][1:]]]
    DISFLUENT.splice(token.doc, slice(first, stop), [row for row in own if row[0] < row[1]])
