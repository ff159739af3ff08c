"""Find the speech that a dash sets off at the start of a paragraph: `—Go, she said. Now.`

No mark closes such speech, so only the words and the tree show where its tag begins and ends.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.mentions.tree import Function
from spacy_structpred.tasks.coref.speakers.narration import REPORTED
from spacy_structpred.tasks.coref.speakers.parts import is_among
from spacy_structpred.tasks.coref.speakers.scene import (
    APPEALS,
    COMMAS,
    FULL_STOPS,
    QUOTATION_MARKS,
    forms_of,
    paragraph_starts,
)
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

_FORM, _WORD, _MARK, _INITIAL = map(SPELLING_COLUMNS.index, ("form", "word", "mark", "prefix1"))
_FINAL = SPELLING_COLUMNS.index("suffix1")
_FINAL_STOP = spell_words(["."]).item(0, _FINAL)
_POS, _VERB = TAG_COLUMNS.index("pos"), UNIVERSAL_TAGS.index("VERB")
_NOMINAL = frozenset(map(UNIVERSAL_TAGS.index, ("PRON", "PROPN", "NOUN", "DET", "ADJ")))
_SPEAKERS = frozenset(map(UNIVERSAL_TAGS.index, ("PRON", "PROPN")))

_DASHES, _COLONS = forms_of("— – ― - --"), forms_of(": ：")
# A tokenizer may leave a dash on the word after it.
_INITIALS = frozenset(spell_words(["—", "–", "―", "-"])[:, _INITIAL].tolist())
_SENTENCE_ENDS = FULL_STOPS | APPEALS | forms_of("... …")
_ENDS_OF_SPEECH = _SENTENCE_ENDS | COMMAS | _COLONS | _DASHES | QUOTATION_MARKS
_BEFORE_TAG, _AFTER_TAG = _ENDS_OF_SPEECH - FULL_STOPS, _SENTENCE_ENDS | _COLONS
_LONGEST_SUBJECT, _DEEPEST_CLAUSE, _LONGEST_SPEECH = 4, 12, 150
_LONGEST_HEADING = 4  # Between two dashes, and with them.
# A text has dialogue of this kind if one in so many of its paragraphs with a dash has a tag, or if
# its dashes are long and one in so many asks or exclaims.
_PARAGRAPHS_PER_TAG, _PARAGRAPHS_PER_APPEAL = 20, 4


class _Paragraph(NamedTuple):
    words: range
    tag: range | None


def with_dashed_speech(
    discourse: Discourse, verbs: frozenset[str], is_hyphen: np.ndarray
) -> np.ndarray:
    """The quotes of one text, with those that dashes set off, in any order.

    `verbs` are the language's verbs of speech. Without any, the trees must do. The spelling
    has one form for all dashes, so `is_hyphen` tells of each word whether it is the shortest.
    """
    quotes = discourse.quotes
    assert quotes is not None
    speech = _Dashes(discourse, _words(verbs)).speech(is_hyphen)
    found = sorted((each.start, each.stop) for each in speech)
    if not found:
        return quotes
    rows = np.array(found, np.int32)
    # Quotation marks inside such speech are a quote within a quote.
    before = rows[:, 0].searchsorted(quotes[:, 1]) - 1
    is_inside = (before >= 0) & (quotes[:, 0] < rows[before, 1])
    return np.concatenate([rows, quotes[~is_inside]])


def opening_dashes(spelling: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The words at the start of a line that begin with a dash. Most texts have none."""
    firsts = (gaps >= int(Gap.LINE_BREAK)).nonzero()[0]
    return firsts[is_among(spelling[firsts, _INITIAL], _INITIALS)]


@cache
def _words(verbs: frozenset[str]) -> frozenset[int]:
    return frozenset(spell_words(list(verbs))[:, _WORD].tolist())


class _Dashes:
    def __init__(self, discourse: Discourse, verbs: Collection[int]) -> None:
        assert discourse.gaps is not None and discourse.quotes is not None
        self._discourse, self._verbs, self._gaps = discourse, verbs, discourse.gaps
        self._quotes = discourse.quotes.ravel().tolist()
        spelling = discourse.words.spelling
        self._forms, self._words, self._marks = (spelling[:, c].data for c in (_FORM, _WORD, _MARK))
        self._pos, self._heads = discourse.words.tags[:, _POS].data, discourse.heads.data
        self._labels, self._functions = (discourse.relations[:, c].data for c in (1, 2))

    def speech(self, is_hyphen: np.ndarray) -> Iterator[range]:
        paragraphs = [_Paragraph(words, self._tag_in(words)) for words in self._paragraphs()]
        paragraphs = [each for run in _runs(paragraphs) if not self._is_list(run) for each in run]
        for has_hyphen in (False, True):
            alike = [p for p in paragraphs if is_hyphen[p.words[0]] == has_hyphen]
            if self._are_dialogue(alike, has_hyphen):
                yield from (part for paragraph in alike for part in self._parts(paragraph))

    def _paragraphs(self) -> Iterator[range]:
        """Those that open with a dash and are written as sentences, outside any quote."""
        spelling, forms, gaps = self._discourse.words.spelling, self._forms, self._gaps
        firsts = [
            word
            for word in opening_dashes(spelling, gaps).tolist()
            if gaps[word] == Gap.BLANK_LINE or self._may_end(word - 1)
        ]
        breaks = sorted({*paragraph_starts(gaps, self._marks), *firsts, len(gaps)})
        for first in firsts:
            words = range(first, breaks[bisect_right(breaks, first)])
            is_quoted = bisect_right(self._quotes, first) % 2
            is_heading = forms[words[-1]] in _DASHES and len(words) <= _LONGEST_HEADING
            if len(words) > 1 and not (is_quoted or is_heading) and self._may_end(words[-1]):
                word = first + 1 if self._marks[first] else first
                if self._marks[word] or forms[word] != self._words[word]:
                    yield words

    def _may_end(self, word: int) -> bool:
        """A tokenizer leaves the stop on what may be an abbreviation, such as `No.`"""
        last_letter = self._discourse.words.spelling.item(word, _FINAL)
        return self._forms[word] in _ENDS_OF_SPEECH or last_letter == _FINAL_STOP

    def _is_list(self, run: list[_Paragraph]) -> bool:
        first = run[0].words.start
        follows_colon = first > 0 and self._forms[first - 1] in _COLONS
        is_plain = not any(each.tag or self._is_appeal(each.words) for each in run)
        return follows_colon and len(run) > 1 and is_plain

    def _is_appeal(self, words: range) -> bool:
        return self._forms[words[-1]] in APPEALS

    def _are_dialogue(self, paragraphs: list[_Paragraph], has_hyphen: bool) -> bool:
        n_tags = sum(paragraph.tag is not None for paragraph in paragraphs)
        if n_tags * _PARAGRAPHS_PER_TAG >= len(paragraphs):
            return True
        # A list of questions has no answers.
        n_appeals = sum(self._is_appeal(paragraph.words) for paragraph in paragraphs)
        is_talk = n_appeals < len(paragraphs) <= n_appeals * _PARAGRAPHS_PER_APPEAL
        return is_talk and not has_hyphen

    def _tag_in(self, words: range) -> range | None:
        for mark in words[1:-2]:
            if self._forms[mark] in _BEFORE_TAG and not self._marks[mark + 1]:
                verb = self._verb_after(mark, words)
                if verb is not None:
                    return range(mark + 1, self._end_of_tag(verb, words.stop))
        return None

    def _verb_after(self, mark: int, words: range) -> int | None:
        """That of `, said Ann` or `, the old man said`, if it reports nothing that follows it."""
        verb = mark + 1
        while verb < min(mark + _LONGEST_SUBJECT + 1, words[-1]) and self._pos[verb] in _NOMINAL:
            if self._words[verb] in self._verbs:
                break
            verb += 1
        after = range(verb + 1, min(verb + _DEEPEST_CLAUSE, words.stop))
        if not after or (verb == mark + 1 and self._marks[verb + 1]):
            return None
        if self._forms[verb] != self._words[verb]:
            return None  # With a capital, it begins a sentence.
        is_inverted = verb == mark + 1
        if self._words[verb] in self._verbs:
            has_speaker = not is_inverted or self._pos[verb + 1] in _NOMINAL
            return verb if has_speaker and not self._goes_on(verb, after) else None
        if self._verbs or not is_inverted or self._pos[verb] != _VERB:
            return None
        return verb if self._is_inserted(verb, words) and self._has_subject(verb, after) else None

    def _goes_on(self, verb: int, after: range) -> bool:
        """As in `Well, he said it would rain`."""
        for word in after:
            if self._marks[word]:
                return False
            if self._heads[word] == verb and self._functions[word] == Function.CLAUSE:
                return True
        return False

    def _is_inserted(self, verb: int, words: range) -> bool:
        """Whether it goes on in lower case after a sentence, or the tree joins it to the speech."""
        if self._forms[verb - 1] in APPEALS:
            return True
        if self._labels[verb] in REPORTED and self._heads[verb] < verb:
            return True
        before = range(max(words.start, verb - _LONGEST_SPEECH), verb)
        return any(self._heads[word] == verb and self._labels[word] in REPORTED for word in before)

    def _has_subject(self, verb: int, after: range) -> bool:
        subjects = (word for word in after if self._functions[word] == Function.SUBJECT)
        is_next = self._pos[verb + 1] in _SPEAKERS
        return is_next or any(self._heads[word] == verb for word in subjects)

    def _end_of_tag(self, verb: int, stop: int) -> int:
        """After its sentence, or after a comma beyond which nothing belongs to its verb."""
        for word in range(verb + 1, stop - 1):
            form = self._forms[word]
            if form in _AFTER_TAG or (form in COMMAS and not self._adds_to(verb, word + 1)):
                return word + 1
        return stop

    def _adds_to(self, verb: int, word: int) -> bool:
        """Whether `word` begins a phrase such as `turning away` or `with a smile`."""
        if self._pos[word] in _NOMINAL or self._marks[word]:
            return False
        for _ in range(_DEEPEST_CLAUSE):
            if self._heads[word] == verb:
                return self._labels[word] not in REPORTED
            word = self._heads[word]
        return False

    def _parts(self, paragraph: _Paragraph) -> Iterator[range]:
        """Speech goes on after its tag, or at the next dash if one opens a later sentence."""
        words, tag = paragraph
        if tag is None:
            yield words
            return
        yield range(words.start, tag.start)
        rest, forms = range(tag.stop, words.stop), self._forms
        dashes = (w for w in rest if forms[w] in _DASHES and forms[w - 1] in _SENTENCE_ENDS)
        if rest := range(next(dashes, rest.start), rest.stop):
            yield rest


def _runs(paragraphs: list[_Paragraph]) -> Iterator[list[_Paragraph]]:
    """Those that follow each other at once."""
    run: list[_Paragraph] = []
    for paragraph in paragraphs:
        if run and run[-1].words.stop != paragraph.words.start:
            yield run
            run = []
        run.append(paragraph)
    if run:
        yield run
