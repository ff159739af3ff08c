"""Words that are only spelled like pronouns: IT, US and WHO, and the I of World War I."""

from collections.abc import Iterable
from itertools import takewhile

from spacy.tokens import Token

_REACH = 6  # In tokens on each side.
# Beyond these, captions in capitals may have a sound or a label in ordinary case.
_ENDS_OF_SPEECH = set("[]():.!?♪*")
_NUMERAL_RELATIONS = ("flat", "nummod", "compound", "dep")
_NEVER_AFTER_I = ("is", "has", "does", "'s", "’s")


def is_acronym_or_numeral(word: Token) -> bool:
    """For a word that has the letters of a pronoun."""
    if word.text == "I":
        return _is_numeral(word)
    return len(word) > 1 and word.is_upper and not _stands_in_capitals(word)


def _stands_in_capitals(word: Token) -> bool:
    """In a phrase, which "HR, IT, PR" is not, and with no word in ordinary case."""
    before = _same_speech(reversed(list(word.doc[max(word.i - _REACH, 0) : word.i])))
    after = _same_speech(word.doc[word.i + 1 : word.i + 1 + _REACH])
    is_in_phrase = any(other.is_upper for other in (*before[:1], *after[:1]))
    return is_in_phrase and not any(map(_has_ordinary_case, (*before, *after)))


def _same_speech(tokens: Iterable[Token]) -> list[Token]:
    words = (token for token in tokens if not token.is_space)
    return list(takewhile(lambda token: token.text not in _ENDS_OF_SPEECH, words))


def _has_ordinary_case(word: Token) -> bool:
    return word.is_alpha and (word.is_lower or word.text[1:].islower())


def _is_numeral(word: Token) -> bool:
    if not (word.i and word.nbor(-1).is_title) or word.is_sent_start:
        return False
    following = word.doc[word.i + 1 : word.i + 2].text
    return word.dep_ in _NUMERAL_RELATIONS or following in _NEVER_AFTER_I
