"""Find direct speech from punctuation and layout alone."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import numpy as np

from spacy_structpred.doc.arrays.quotation_marks import (
    DASHES,
    PAUSES,
    SENTENCE_ENDS,
    STOPS,
    QuotationMark,
    Role,
    Text,
    quotation_marks,
    texts_with_marks,
)
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.text.gaps import Gap

# Marks that are further apart than this are two strays, also where no paragraphs show.
_LONGEST_PARAGRAPH = 1000
# With this many words, a quotation is somebody's speech even as a part of another's sentence.
_SHORTEST_CLAUSE = 6
_LONGEST_TITLE = 12
_LONGEST_MINOR_WORD = 3  # Titles leave such words in lower case.

_Pair = tuple[QuotationMark, QuotationMark]


def find_quotes(words: DocWords) -> np.ndarray:
    """Rows of start and end of the outermost quotes, with their marks, counted in words."""
    rows: list[tuple[int, int]] = []
    for start, text, marked in texts_with_marks(words):
        # Docs that have unspoken words or speakers are never joined.
        unspoken = set(words.unspoken())
        marks = [mark for mark in quotation_marks(text, marked) if mark.word not in unspoken]
        if marks:
            found = _quotes(text, marks, _Layout(text.gaps, _edges_of_turns(words)))
            rows += [(start + first, start + end) for first, end in found]
    return np.array(rows, dtype=np.int32).reshape(-1, 2)


def _quotes(text: Text, marks: list[QuotationMark], layout: "_Layout") -> Iterator[tuple[int, int]]:
    families = groupby(sorted(marks, key=attrgetter("family")), key=attrgetter("family"))
    pairs = [pair for _, family in families for pair in _Pairing(layout).pairs(family)]
    end = 0
    for left, right in sorted(pairs, key=lambda pair: (pair[0].word, -pair[1].word)):
        # One word may end a quote and begin the next.
        if left.word >= end - 1 and right.word >= end and _is_speech(text, left, right):
            yield max(left.word, end), (end := right.word + 1)


def _edges_of_turns(words: DocWords) -> list[int]:
    edges = [i for turn in get_spans(words.doc, SPEAKERS) for i in (turn.start, turn.end)]
    return sorted(words.n_words_before[edges].tolist()) if edges else []


class _Layout:
    def __init__(self, gaps: np.ndarray, edges_of_turns: list[int]) -> None:
        self.gaps, self._turns = gaps, edges_of_turns
        self._paragraphs = (gaps == int(Gap.BLANK_LINE)).nonzero()[0].tolist()

    def is_within_reach(self, first: int, last: int) -> bool:
        return (
            last - first <= _LONGEST_PARAGRAPH
            and bisect(self._paragraphs, first) == bisect(self._paragraphs, last)
            and self._is_one_turn(first, last)
        )

    def reopens(self, opened: int, mark: QuotationMark) -> bool:
        """Whether `mark` begins the next paragraph of a quote that was left open."""
        gap = self.gaps.item(mark.word)
        if gap == Gap.BLANK_LINE:
            begins_paragraph = mark.role is not Role.CLOSES and mark.role is not Role.MAY_CLOSE
        else:
            # Text with a space around every token may have lost its paragraphs.
            may_be_break = gap == Gap.LINE_BREAK or mark.stands_alone
            begins_paragraph = (
                may_be_break and mark.role is Role.OPENS and mark.before in SENTENCE_ENDS
            )
        return (
            begins_paragraph
            and self.is_within_reach(opened, mark.word - 1)
            and self._is_one_turn(opened, mark.word)
        )

    def _is_one_turn(self, first: int, last: int) -> bool:
        return bisect(self._turns, first) == bisect(self._turns, last)


@dataclass(slots=True)
class _OpenQuote:
    left: QuotationMark
    opened: int  # The word that opened its latest paragraph.
    right: QuotationMark | None = None  # A doubtful mark, which closes it if no better one does.


class _Pairing:
    """Pairs the marks of one family. A mark that finds no partner is left out."""

    def __init__(self, layout: _Layout) -> None:
        self._layout = layout
        self._open: list[_OpenQuote] = []
        self._pairs: list[_Pair] = []

    def pairs(self, marks: Iterable[QuotationMark]) -> list[_Pair]:
        previous = None
        for mark in marks:
            if not self._goes_on(mark):
                self._read(mark, previous)
            previous = mark
        while self._open:
            self._give_up()
        return self._pairs

    def _goes_on(self, mark: QuotationMark) -> bool:
        quote = self._open[-1] if self._open else None
        if not quote or quote.right or not self._layout.reopens(quote.opened, mark):
            return False
        if quote.left.role is Role.MAY_OPEN and quote.left.before not in PAUSES:
            return False
        quote.opened = mark.word
        return True

    def _read(self, mark: QuotationMark, previous: QuotationMark | None) -> None:
        while self._open and not self._layout.is_within_reach(self._open[-1].opened, mark.word):
            self._give_up()
        quote = self._open[-1] if self._open else None
        role = self._role_of(mark, previous) if mark.role is Role.EITHER else mark.role
        is_doubtful = quote is not None and quote.left.role is Role.MAY_OPEN
        # A title or a scare quote ends without a stop, so its doubtful mark was the last.
        is_over = quote is None or (quote.right is not None and quote.left.before.isalnum())
        if role is Role.OPENS or (role is Role.MAY_OPEN and (is_doubtful or is_over)):
            if quote and (quote.right or is_doubtful):
                self._give_up()
            self._open.append(_OpenQuote(mark, mark.word))
        elif quote and role is Role.CLOSES:
            self._pairs.append((self._open.pop().left, mark))
        elif quote and role is Role.MAY_CLOSE:
            if not quote.right or mark.after in STOPS:
                quote.right = mark
        elif role is Role.CLOSES and previous and previous.role is Role.EITHER:
            self._turn_round(previous, mark)

    def _role_of(self, mark: QuotationMark, previous: QuotationMark | None) -> Role:
        if self._open:
            return Role.OPENS if self._open[-1].right and mark.after.isupper() else Role.CLOSES
        # Speech goes on in lower case only after an interruption, and this follows none.
        began_sentence = previous and previous.before in SENTENCE_ENDS and previous.after.isupper()
        is_before_tag = mark.before == "," and mark.after.islower()
        return Role.CLOSES if began_sentence and is_before_tag else Role.OPENS

    def _turn_round(self, left: QuotationMark, right: QuotationMark) -> None:
        """`left` was taken to close a quote, but it was a stray that had opened that one."""
        was_taken = self._pairs and self._pairs[-1][1] is left
        if was_taken and self._layout.is_within_reach(left.word, right.word):
            self._pairs[-1] = left, right

    def _give_up(self) -> None:
        quote = self._open.pop()
        # Two doubtful marks in the midst of sentences are more likely apostrophes.
        is_sure = quote.left.role is not Role.MAY_OPEN or quote.opened != quote.left.word
        if quote.right and (is_sure or quote.right.after in STOPS):
            self._pairs.append((quote.left, quote.right))


def _is_speech(text: Text, left: QuotationMark, right: QuotationMark) -> bool:
    """Speech is set off by punctuation. Titles and scare quotes are parts of a sentence."""
    length = right.word - left.word - 1
    if length < 1 and not left.after.isalnum():
        return False
    begins_paragraph = text.gaps.item(left.word) == Gap.BLANK_LINE
    runs_in = left.before.isalnum() and not begins_paragraph
    has_own_stop = right.before in STOPS or right.before in DASHES or not right.before.isalnum()
    if has_own_stop and not runs_in and (begins_paragraph or left.before != ","):
        return True
    inside = range(left.word + 1, right.word)
    if length <= _LONGEST_TITLE and _is_title([text.word(word) for word in inside]):
        return False
    if length >= _SHORTEST_CLAUSE or _has_plain_tag(text, left, right):
        return True
    if runs_in:
        return has_own_stop and left.after.isupper() and (length > 2 or right.before in "?!")
    return has_own_stop or (
        left.after.isupper() and (right.after in STOPS or right.after in DASHES)
    )


def _has_plain_tag(text: Text, left: QuotationMark, right: QuotationMark) -> bool:
    """As in `he said "no"`, and in a sentence that begins `"No" he said`."""
    beside = [left.word - 1 - (left.before in PAUSES)]
    if not left.before.isalnum():
        beside += right.word + 1, right.word + 2
    verbs = text.lang.plain_speech_verbs
    return any(text.word(w) in verbs for w in beside if 0 <= w < len(text.hashes))


def _is_title(forms: list[str]) -> bool:
    """Whether all words but minor ones have capitals, which those of a call or a cry may too."""
    if not forms or forms[-1] in "?!" or "," in forms[:-1]:
        return False
    later = [form for form in forms[1:] if len(form) > 1 and form.isalpha()]
    lower = [form for form in later if not form[0].isupper()]
    is_minor = all(len(form) <= _LONGEST_MINOR_WORD for form in lower)
    return bool(later) and is_minor and len(lower) <= 2 * (len(later) - len(lower))
