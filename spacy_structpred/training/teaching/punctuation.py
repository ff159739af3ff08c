"""The sentence boundaries that the punctuation of edited text settles, in any language.

A student learns its teacher's mistakes too, so the teacher decides only what is left open here.
"""

import re
from collections.abc import Container, Sequence

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.gaps import Gap

STARTS, OPEN, GOES_ON = 1, 0, -1
FINAL_MARKS = ".!?…。！？؟।"
_CLOSERS = "\"'”’»«“)]"
# Many languages open a line of dialogue with a dash.
_OPENERS = "\"'“‘„«»([¿¡-–—"
# A text with fewer final marks than this does not mark its sentences.
_FEWEST_MARKS_A_WORD = 1 / 150
# A word this short, before a full stop, may be an abbreviation that the tokenizer does not know.
_SHORT_WORD = 4
_ITEM_NUMBER = re.compile(r"\d{1,2}|[a-zA-Z]|[IVX]+")


def with_evident_starts(nlp: Language, text: str, open_marks: str = "") -> Doc:
    """A Doc with those as its presets. After one of `open_marks`, a sentence may start too."""
    doc = nlp.make_doc(text)
    words = DocWords(doc)
    forms = words.forms()
    verdicts = evident_starts(forms, words.gaps, nlp.Defaults.stop_words)
    follows_mark = np.isin(["", *forms[:-1]], list(open_marks)) & (words.gaps != Gap.NONE)
    verdicts[follows_mark & (verdicts == GOES_ON)] = OPEN
    marks = np.full(len(doc), GOES_ON, np.int64)
    marks[words.positions] = verdicts
    return doc.from_array([SENT_START], marks.view(np.uint64))


def is_punctuated(forms: Sequence[str]) -> bool:
    return sum(form[-1] in FINAL_MARKS for form in forms) >= _FEWEST_MARKS_A_WORD * len(forms)


def evident_starts(
    forms: Sequence[str], gaps: np.ndarray, stop_words: Container[str]
) -> np.ndarray:
    """STARTS, GOES_ON or OPEN for each word."""
    ends = [i for i, form in enumerate(forms) if form[-1] in FINAL_MARKS]
    verdicts = np.full(len(forms), GOES_ON if is_punctuated(forms) else OPEN, np.int8)
    has_spaces = np.mean(gaps != Gap.NONE) > 0.5
    for end in ends:
        start = end + 1
        while start < len(forms) and forms[start] in _CLOSERS and gaps[start] == Gap.NONE:
            start += 1
        first = next((form for form in forms[start : start + 3] if form not in _OPENERS), "")
        if first[:1].isalnum() and (gaps[start] != Gap.NONE or not has_spaces):
            if end and gaps[end - 1] >= Gap.LINE_BREAK and _ITEM_NUMBER.fullmatch(forms[end - 1]):
                continue
            before = forms[end - 1] if end else ""
            is_quoted = start > end + 1
            verdicts[start] = _verdict(before, forms[end], is_quoted, first, stop_words)
    verdicts[gaps == Gap.BLANK_LINE] = STARTS
    return verdicts


def _verdict(
    before: str, mark: str, is_quoted: bool, first: str, stop_words: Container[str]
) -> int:
    """Whether a sentence starts with the word `first`, after the word `before` and its `mark`."""
    is_abbreviation = mark[0].isalnum()
    is_short = mark == "." and len(before) <= _SHORT_WORD
    if first[0].islower():
        is_careless = mark in ".?" and not is_quoted and len(before) > _SHORT_WORD
        return STARTS if is_careless else GOES_ON
    # A name may follow an abbreviation or a quoted question. A word like "The" is no name.
    if first.istitle() and len(first) > 1 and first.lower() in stop_words:
        return STARTS
    if first[0].isdigit() and (is_abbreviation or (is_short and before.isalpha())):
        return GOES_ON
    if is_abbreviation or (is_short and before.istitle()) or (is_quoted and mark != "."):
        return OPEN
    return STARTS
