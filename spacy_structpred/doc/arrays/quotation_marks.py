"""Find the quotation marks of a Doc, and tell which way each one faces."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from spacy.attrs import ORTH
from spacy.strings import StringStore

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.strings import strings_of
from spacy_structpred.lang import Lang, language_of
from spacy_structpred.tasks.coref.speakers.parts import is_among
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
_COMMON_SHAPES = spell_words(["word", "Word", "I", "1", ",", ".", "-"])[:, _SHAPE].tolist()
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


class Text(NamedTuple):
    """The words of one Doc."""

    hashes: np.ndarray
    gaps: np.ndarray
    strings: StringStore
    lang: Lang

    def word(self, number: int) -> str:
        return self.strings[self.hashes.item(number)]


def texts_with_marks(words: DocWords) -> Iterator[tuple[int, Text, list[int]]]:
    """For each Doc that has marks: where its words start, those words, and the ones with a mark."""
    lang, vocab = language_of(words.doc), words.doc.vocab
    if not (unusual := _unusual_words(words, _common_forms(lang))):
        return
    hashes = words.array(ORTH)[:, 0]
    marked = list(compress(unusual, map(_split_at_marks, strings_of(hashes[unusual], vocab))))
    for own in words.docs if marked else ():
        if found := marked[bisect_left(marked, own.start) : bisect_left(marked, own.stop)]:
            text = Text(hashes[own], words.gaps[own], vocab.strings, lang)
            yield own.start, text, [word - own.start for word in found]


def quotation_marks(text: Text, marked: list[int]) -> Iterator[QuotationMark]:
    left_glyphs: dict[str, str] = {}
    for word in marked:
        for head, glyph, tail in _split_at_marks(text.word(word)):
            is_last = word + 1 == len(text.hashes)
            before = head or (text.word(word - 1) if word else "")
            after = tail or ("" if is_last else text.word(word + 1))
            space_before = not head and text.gaps.item(word) > 0
            space_after = not tail and (is_last or text.gaps.item(word + 1) > 0)
            family, last, first = _FAMILIES[glyph], before[-1:], after[:1]
            if space_before != space_after:
                role = Role.OPENS if space_before else Role.CLOSES
            elif glyph in _STRAIGHT_GLYPHS:
                role = _role_by_neighbours(last, first, space_before)
            else:
                role = _role_by_glyph(glyph, left_glyphs.get(family))
            if role is Role.OPENS and glyph not in _STRAIGHT_GLYPHS and glyph != "’":
                left_glyphs.setdefault(family, glyph)
            role = _with_doubt(role, glyph, last, after, text.lang)
            yield QuotationMark(word, family, role, last, first, space_before and space_after)


@cache
def _common_forms(lang: Lang) -> set[int]:
    return set(spell_words([*_COMMON_MARKS, *lang.clitics])[:, _FORM].tolist())


def _unusual_words(words: DocWords, common_forms: set[int]) -> list[int]:
    found = (~is_among(words.spelling[:, _SHAPE], _COMMON_SHAPES)).nonzero()[0]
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
