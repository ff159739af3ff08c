"""Find the quotation marks of a Doc, and tell which way each one faces."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.lang import Lang, language_of
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

SENTENCE_ENDS = frozenset(".?!…。？！")
PAUSES = frozenset(",;:，、：")
DASHES = frozenset("-–—")
STOPS = SENTENCE_ENDS | PAUSES

_SINGLE = "'"
# A mark pairs only with one of its own family.
_FAMILIES = {
    glyph: family[0]
    for family in (['"', *"“”„‟", "``", "''"], [_SINGLE, *"‘’‚`"], [*"«»"], [*"‹›"], [*"「」"])
    for glyph in family
}
_GLYPH = re.compile("|".join(sorted(_FAMILIES, key=len, reverse=True)))
_APOSTROPHE = re.compile(r"(?<=\w)['’‘`](?=[^\W_])")
_LEFT_GLYPHS = frozenset(["``", *"“„‟‘‚`«‹「"])
_STRAIGHT_GLYPHS = frozenset("\"'")
_LEFT_BRACKETS, _RIGHT_BRACKETS = frozenset("([{"), frozenset(")]}")

# Nearly all words are ruled out by these, without a look at their text.
_SHAPE, _FORM = map(SPELLING_COLUMNS.index, ("shape", "form"))
_COMMON_SHAPES = spell_words(["word", "Word", "I", "1", ",", ".", "-"])[:, _SHAPE]
_COMMON_MARKS = *"?!:;()[]/%", "--", "..."


class Role(Enum):
    OPENS = auto()
    CLOSES = auto()
    EITHER = auto()  # Nothing around it tells.
    MAY_OPEN = auto()  # Or it is an apostrophe, as in 'tis.
    MAY_CLOSE = auto()  # Or it is an apostrophe or an inch sign.


class QuotationMark(NamedTuple):
    word: int
    family: str
    role: Role
    before: str  # The nearest character on each side that is not whitespace, if there is one.
    after: str
    stands_alone: bool  # Whether it has whitespace on both sides.


def quotation_marks(words: DocWords) -> Iterator[QuotationMark]:
    left_glyphs: dict[str, str] = {}
    lang = language_of(words.doc)
    for word in words_with_marks(words):
        for head, glyph, tail in _split_at_marks(text_of(words, word)):
            is_last = word + 1 == len(words)
            before = head or (text_of(words, word - 1) if word else "")
            after = tail or ("" if is_last else text_of(words, word + 1))
            space_before = not head and words.gaps.item(word) > 0
            space_after = not tail and (is_last or words.gaps.item(word + 1) > 0)
            family, last, first = _FAMILIES[glyph], before[-1:], after[:1]
            if space_before != space_after:
                role = Role.OPENS if space_before else Role.CLOSES
            elif glyph in _STRAIGHT_GLYPHS:
                role = _role_by_neighbours(last, first, space_before)
            else:
                role = _role_by_glyph(glyph, left_glyphs.get(family))
            if role is Role.OPENS and glyph not in _STRAIGHT_GLYPHS and glyph != "’":
                left_glyphs.setdefault(family, glyph)
            role = _with_doubt(role, glyph, last, after, lang)
            yield QuotationMark(word, family, role, last, first, space_before and space_after)


def words_with_marks(words: DocWords) -> list[int]:
    unusual = _unusual_words(words, _common_forms(language_of(words.doc)))
    return [word for word in unusual if _split_at_marks(text_of(words, word))]


def text_of(words: DocWords, word: int) -> str:
    return words.doc[words.positions.item(word)].text


@cache
def _common_forms(lang: Lang) -> set[int]:
    return set(spell_words([*_COMMON_MARKS, *lang.clitics])[:, _FORM].tolist())


def _unusual_words(words: DocWords, common_forms: set[int]) -> list[int]:
    shapes = np.ascontiguousarray(words.spelling[:, _SHAPE])
    found = (shapes != _COMMON_SHAPES[:, None]).all(axis=0).nonzero()[0]
    forms = words.spelling[:, _FORM][found].tolist()
    return [word for word, form in zip(found.tolist(), forms) if form not in common_forms]


@lru_cache(maxsize=4096)
def _split_at_marks(text: str) -> tuple[tuple[str, str, str], ...]:
    """Each mark in a word, between the character before it and the few that follow it."""
    text = _APOSTROPHE.sub("x", text)
    places = (match.span() for match in _GLYPH.finditer(text))
    return tuple((text[max(s - 1, 0) : s], text[s:e], text[e : e + 8]) for s, e in places)


def _role_by_neighbours(before: str, after: str, is_spaced: bool) -> Role:
    if not after or after in PAUSES or after in _RIGHT_BRACKETS:
        return Role.CLOSES
    if not before or before in _LEFT_BRACKETS or before == ":":
        return Role.OPENS
    if before in SENTENCE_ENDS and (after.islower() or after in DASHES):
        return Role.CLOSES
    if before.isalnum() and (after in SENTENCE_ENDS or not (is_spaced or after.isalnum())):
        return Role.CLOSES
    if not is_spaced and before in DASHES and after.isupper():
        return Role.OPENS
    return Role.EITHER


def _role_by_glyph(glyph: str, left_glyph: str | None) -> Role:
    """`left_glyph` opened the first quote of this family. Languages differ in which that is."""
    if left_glyph in ("„", "‚", "»", "›"):
        return Role.OPENS if glyph == left_glyph else Role.CLOSES
    if left_glyph is None and glyph in "»›":
        return Role.OPENS
    return Role.OPENS if glyph in _LEFT_GLYPHS else Role.CLOSES


def _with_doubt(role: Role, glyph: str, before: str, after: str, lang: Lang) -> Role:
    if _FAMILIES[glyph] != _SINGLE:
        is_inch_sign = glyph == '"' and before.isdigit() and role is not Role.OPENS
        return Role.MAY_CLOSE if is_inch_sign else role
    if role is Role.OPENS:
        is_elision = after[:1].islower() or after[:1].isdigit() or after.lower() in lang.elisions
        return Role.MAY_OPEN if is_elision or glyph == "’" else role
    return Role.MAY_CLOSE if before.isalnum() else role
