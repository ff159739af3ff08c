"""Find the spoken numbers that an editor would write in digits.

Each *way* tries to read the words from one place on. It gives a Term, which may say that the words
stay as they are, or None to let the next way try. What could be read in two ways, as "two fifty"
can, stays in words, where it cannot be wrong.
"""

from collections.abc import Iterator

from spacy_structpred.doc.written_forms.amounts import as_amount, as_numeral
from spacy_structpred.doc.written_forms.codes import as_code, as_name, as_version
from spacy_structpred.doc.written_forms.dates import as_ordinal, as_time, as_year
from spacy_structpred.doc.written_forms.number_reader import NumberReader, is_number_word
from spacy_structpred.doc.written_forms.said_words import SaidWords, Term
from spacy_structpred.lang import Lang

_WAYS = as_numeral, as_time, as_year, as_code, as_name, as_version, as_ordinal, as_amount


def numbers_in(words: SaidWords, lang: Lang) -> list[Term]:
    found = list(_numbers(NumberReader(words, lang)))
    return [*map(_kept_apart, found, found[1:], [words] * len(found)), *found[-1:]]


def _numbers(read: NumberReader) -> Iterator[Term]:
    keys, done = read.words.keys, 0
    starters = {key for key in set(keys) if is_number_word(key, read.lang)}
    for first in [place for place, key in enumerate(keys) if key in starters]:
        if first >= done and (
            term := next(filter(None, (way(read, first) for way in _WAYS)), None)
        ):
            if term.text and not _is_in_title(read.words, first):
                yield term
            done = term.stop


def _is_in_title(words: SaidWords, place: int) -> bool:
    """As in "Ocean's Eleven", if the text has those capitals itself."""
    follows_word = words[place - 1][:1].isalpha()
    return follows_word and words.written(place).istitle() and words.written(place - 1)[0].isupper()


def _kept_apart(number: Term, following: Term, words: SaidWords) -> Term:
    """Digits that would run together, as in "15 20%", get a comma between them."""
    is_touching = number.stop == following.first and not words.follows_restored_stop(number.stop)
    if is_touching and number.text[0].isdigit() and number.text[-1].isdigit():
        return number._replace(text=f"{number.text},") if following.text[0].isdigit() else number
    return number
