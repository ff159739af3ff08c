"""The marks and the capitals that a text has already.

Captions may be in capitals, and have small letters in their sounds and labels all the same.
"""

from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple
from unicodedata import category

import numpy as np
from spacy.attrs import IS_STOP, ORTH
from spacy.lang.lex_attrs import like_email, like_url
from spacy.strings import StringStore, hash_string
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import docs_in
from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.casing import case_of
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import NO_MARK, STOP, is_punctuation, mark_of
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

# Fewer words in capitals may be acronyms.
_FEWEST_CAPITALS = 3
_COLON_HASH = hash_string(":")

_SHAPE, _FORM = map(SPELLING_COLUMNS.index, ("shape", "form"))
_UPPER, _LOWER = spell_words(["AB", "ab"])[:, _SHAPE]
_COLON, _SQUARE_BRACKET = spell_words([":", "["])[:, _FORM]
_LONGEST_LABEL = 5  # In tokens, as "Man (on radio)" is.
# For each spoken word with small letters, such as "1990s", this many must be in capitals.
_CAPITALS_FOR_EACH = 9
# And with all sounds and labels, there are at most this many for each that is in capitals.
_MOST_SMALL_FOR_EACH = 4


class Traits(NamedTuple):
    """Of one token. Each is a column of `Typography`'s table."""

    is_punctuation: int
    mark: int
    encloses: int  # A bracket or a quotation mark
    opens_bracket: int
    closes_bracket: int
    case: int
    starts_small: int
    has_small: int
    has_capital: int
    is_in_capitals: int  # Also "McDONALD"
    is_address: int


# Keyed by spaCy's string hashes, which are the same in every Vocab.
_TRAITS = RowCache(len(Traits._fields))


class Typography:
    """Each array has a value for each of `words`, among which are any punctuation marks."""

    def __init__(self, words: DocWords, is_read_as_lower_case: bool = False) -> None:
        self._words, self._is_read_as_lower_case = words, is_read_as_lower_case
        self.gaps, self.unspoken = words.gaps, words.unspoken()
        table = _TRAITS.lookup(words.array(ORTH), partial(_describe, words.doc.vocab.strings))
        columns = dict(zip(Traits._fields, table.T.astype(np.uint8, order="C")))
        self.marks, self.cases = columns.pop("mark"), columns.pop("case")
        flags = {name: column.view(bool) for name, column in columns.items()}
        self.is_punctuation, self.encloses = flags["is_punctuation"], flags["encloses"]
        self.opens_bracket, self.closes_bracket = flags["opens_bracket"], flags["closes_bracket"]
        self.has_small, self.has_capital = flags["has_small"], flags["has_capital"]
        self.is_in_capitals = flags["is_in_capitals"]
        self.starts_small, self.is_address = flags["starts_small"], flags["is_address"]

    @cached_property
    def is_all_capitals(self) -> bool:
        """Captions and recognisers may write so, and then case tells nothing."""
        if self._is_read_as_lower_case:
            return True
        least = max(_FEWEST_CAPITALS, np.count_nonzero(~self.is_punctuation) / 2)
        return not self.has_small.any() and int(self.has_capital.sum()) >= least

    @cached_property
    def is_joined(self) -> np.ndarray:
        """Whether a token touches the next one, in a script that has spaces between words."""
        touches = np.append(self.gaps[1:] == Gap.NONE, False)
        is_cased = self.has_small | self.has_capital
        has_spaces = touches.mean() < 0.5 or is_cased.mean() >= 0.5
        is_joined = touches & (has_spaces | (is_cased & np.roll(is_cased, -1)))
        return is_joined | np.append(self._words.continues_token[1:], False)

    @cached_property
    def last_unenclosing(self) -> np.ndarray:
        """Each token's own number, or for brackets and quotation marks that of the last other."""
        return np.maximum.accumulate(np.arange(len(self.gaps)) * ~self.encloses)

    @cached_property
    def closing_marks(self) -> np.ndarray:
        """The mark with which a sentence would end, if it ended with this token."""
        return self.marks[self.last_unenclosing]

    def starts_after_marks(self) -> np.ndarray:
        """Where the text's own full stops and question marks start a sentence."""
        return starts_after(self.closing_marks * ~self.is_joined)

    def first_words(self, starts: np.ndarray) -> np.ndarray:
        """Those that take a capital: the first of each sentence, if no comma comes before it."""
        goes_on = self.is_joined | ((self.closing_marks != NO_MARK) & (self.closing_marks < STOP))
        goes_on = np.append(False, goes_on[:-1]) & (self.gaps != Gap.BLANK_LINE)
        # Among capitals, a word with small letters belongs to a label or a sound.
        is_aside = self.has_small & ~self.is_in_capitals & self._is_read_as_lower_case
        words = (~self.is_punctuation & ~is_aside).nonzero()[0]
        starts = starts & ~goes_on
        if self._is_read_as_lower_case:  # In captions, a colon ends a speaker's label.
            starts[1:] |= (self._words.hashes[:-1] == _COLON_HASH) & (self.gaps[1:] != Gap.NONE)
        places = np.searchsorted(words, starts.nonzero()[0])
        is_first = np.zeros(len(starts), bool)
        is_first[words[places[places < len(words)]]] = True
        return is_first

    def first_words_with(self, lost_marks: np.ndarray) -> np.ndarray:
        """`first_words` of the text as it was written, when it still had these marks too."""
        return self.first_words(self.starts_after_marks() | starts_after(lost_marks))


def starts_after(marks: np.ndarray) -> np.ndarray:
    """`marks` has the one that follows each word."""
    return np.append(True, marks[:-1] >= STOP)


def _describe(strings: StringStore, orth: int) -> Traits:
    return traits_of(strings[int(orth)])


def traits_of(text: str) -> Traits:
    kind = category(text[0]) if is_punctuation(text) else ""
    has_small, has_capital = text != text.upper(), text != text.lower()
    has_more_capitals = has_capital and sum(map(str.isupper, text)) > sum(map(str.islower, text))
    return Traits(
        is_punctuation=bool(kind),
        mark=mark_of(text) if kind else NO_MARK,
        encloses=kind in ("Ps", "Pe", "Pi", "Pf") or not text.strip("\"'"),
        opens_bracket=kind == "Ps",
        closes_bracket=kind == "Pe",
        case=case_of(text),
        starts_small=text[0].islower(),
        has_small=has_small,
        has_capital=has_capital,
        is_in_capitals=has_more_capitals or (has_capital and not has_small),
        is_address=not text.isalnum() and (like_url(text) or like_email(text)),
    )


def may_be_in_capitals(words: DocWords) -> list[Doc]:
    """Those of the Docs that pass a quick test, as few do."""
    shapes = words.spelling[:, _SHAPE]
    is_upper = shapes == _UPPER
    if np.count_nonzero(is_upper) < _FEWEST_CAPITALS:
        return []
    starts = [each.start for each in words.docs]
    n_upper, n_lower = (np.add.reduceat(each, starts) for each in (is_upper, shapes == _LOWER))
    passes = (n_upper >= _FEWEST_CAPITALS) & (_MOST_SMALL_FOR_EACH * n_upper >= n_lower)
    return list(compress(docs_in(words.doc), passes))


def is_in_capitals(words: DocWords) -> bool:
    """Whether nearly all that is spoken is. "Formats: PDF CSV XML" is a list of acronyms."""
    text = Typography(words)
    is_sound = _is_in_brackets(text)
    is_sound[text.unspoken] = True
    is_spoken = ~(text.is_punctuation | is_sound | _is_in_label(words, text))
    is_upper = text.is_in_capitals & is_spoken
    n_upper, n_small = is_upper.sum(), (text.has_small & is_spoken & ~is_upper).sum()
    leads_phrase = is_upper[:-1] & is_upper[1:] & (text.gaps[1:] != Gap.NONE)
    has_grammar = words.array(IS_STOP)[:-1][leads_phrase].any()
    is_speech = has_grammar or (leads_phrase.any() and _has_sound(words, text))
    least = max(_FEWEST_CAPITALS + _CAPITALS_FOR_EACH * n_small, is_spoken.sum() / 2)
    return bool(is_speech and n_upper >= least)


def spelled_in_lower_case(words: DocWords) -> np.ndarray:
    distinct, numbers = np.unique(words.hashes, return_inverse=True)
    strings = words.doc.vocab.strings
    return spell_words([strings[each].lower() for each in distinct.tolist()])[numbers]


def _has_sound(words: DocWords, text: Typography) -> bool:
    """Round brackets after a word may as well hold a remark, as in "ESA (Europe)"."""
    is_square = words.spelling[:, _FORM] == _SQUARE_BRACKET
    follows_speech = np.append(False, text.closing_marks[:-1] < STOP) & (text.gaps < Gap.LINE_BREAK)
    return bool(text.unspoken or (text.opens_bracket & (is_square | ~follows_speech)).any())


def _is_in_brackets(text: Typography) -> np.ndarray:
    """Whether the bracket before a word opens, and the one after it closes."""
    brackets = (text.opens_bracket | text.closes_bracket).nonzero()[0]
    is_pair = text.opens_bracket[brackets[:-1]] & text.closes_bracket[brackets[1:]]
    stretches = np.searchsorted(brackets, np.arange(len(text.gaps)))
    return np.concatenate([[False], is_pair, [False]])[stretches]


def _is_in_label(words: DocWords, text: Typography) -> np.ndarray:
    """The last few tokens before a colon, if they are not in capitals."""
    is_label = words.spelling[:, _FORM] == _COLON
    for _ in range(_LONGEST_LABEL):
        is_label[:-1] |= is_label[1:] & ~text.is_in_capitals[:-1]
    return is_label
