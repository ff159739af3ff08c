"""The readable text of a Doc as words, which are the pieces that no line break may divide."""

cimport cython
from cpython.unicode cimport PyUnicode_FromObject
from libc.stdint cimport int64_t
from libcpp.vector cimport vector

import re
import unicodedata
from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

import numpy as np
from spacy.attrs import IDX, IS_PUNCT, SENT_START

from spacy_structpred.doc.extensions.readable import punctuated
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import ITALIC, TIMES, UNSPOKEN, overlapping
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.transcripts.turn_marks import turn_mark

# No word has these characters, so they can stand for markup until the text has been escaped.
ITALIC_ON, ITALIC_OFF = "\x02", "\x03"

# Unicode categories, and letters that are a part of their neighbour's syllable.
_LEANS_BACK = {"Pe", "Pf", "Po", "Pd", "Mn", "Mc", "Lm", "Cf", "Zs"}
_LEANS_BACK |= set("ぁぃぅぇぉっゃゅょァィゥェォッャュョะาำະາຳ")
_LEANS_FORWARD = {"Ps", "Pi", "Sc", "Cf", "Zs", *"เแโใไເແໂໃໄ\u1039\u17d2"}
_FINAL_MARK = re.compile(r"""(?<!\.)[.?!。？！؟।]["'”’»」』)\]]*$""")
_END_CHAR = attrgetter("end_char")


cdef struct Extent:
    Py_ssize_t start
    Py_ssize_t end


@cython.final
@cython.no_gc
cdef class Word:
    """With its marks and clitics. In a script without spaces, it is a single character."""

    def __init__(self, str text not None, Py_ssize_t start_char, Py_ssize_t end_char):
        self.text, self.start_char, self.end_char = text, start_char, end_char
        self.italicised = self.speaker = ""
        self.follows_space = self.starts_sentence = self.starts_paragraph = True

    def copy(self):
        cdef Word word = Word(self.text, self.start_char, self.end_char)
        word.italicised, word.speaker = self.italicised, self.speaker
        word.first, word.last, word.follows_space = self.first, self.last, self.follows_space
        word.starts_sentence, word.starts_paragraph = self.starts_sentence, self.starts_paragraph
        word.starts_unnamed_turn, word.is_heading = self.starts_unnamed_turn, self.is_heading
        word.start, word.end, word.has_given_times = self.start, self.end, self.has_given_times
        word.given_start, word.given_end = self.given_start, self.given_end
        return word


def words_of(doc):
    text, edited = text_of(doc), punctuated(doc)
    turns = [(turn.start_char, turn.end_char, turn.label_) for turn in get_spans(doc, SPEAKERS)]
    handovers = {turn[0] for turn in turns} & {turn[1] for turn in turns}
    words = _shown(edited, _cut(_runs(text), sorted(handovers | _syllable_edges(text))))
    if not words:
        return words
    tokens = _Tokens(doc)
    tokens.place(words)
    if turns:
        _note_speakers(words, doc)
        _note_unnamed_turns(words, turns)
    _note_italics(words, edited, ITALIC.get(doc))
    _note_headings(words, doc)
    _note_starts(words, text, tokens)
    return words


def mark_of_turns(words, places):
    """What to write before the words at these places, to show that somebody else speaks."""
    if not places:
        return ""
    neighbours = [(words[i - 1].text if i else "", words[i].text) for i in places]
    return turn_mark(neighbours, map(attrgetter("text"), words))


def joined(words, bint with_italics=False):
    cdef Word word
    cdef list parts = []
    for word in words:
        if word.follows_space:
            parts.append(" ")
        parts.append(word.italicised if with_italics and word.italicised else word.text)
    return "".join(parts).lstrip()


def length_of(list lines not None):
    """That of all their words when joined."""
    cdef Word word, first = lines[0][0]
    cdef Py_ssize_t length = len(first.text.lstrip()) - len(first.text) - first.follows_space
    for line in lines:
        for word in line:
            length += word.follows_space + len(word.text)
    return length


def printable(text):
    """On one line, and without control characters."""
    return " ".join([text[run.start : run.end] for run in _runs(PyUnicode_FromObject(text))])


cdef vector[Extent] _runs(str text):
    """Of visible characters. A no-break space between two does not end one."""
    cdef vector[Extent] runs
    cdef Py_ssize_t i
    for i in range(len(text)):
        if not _is_visible(text[i]):
            continue
        if not runs.empty() and (
            runs.back().end == i or (runs.back().end == i - 1 and text[i - 1] in "\xa0\u2007\u202f")
        ):
            runs[runs.size() - 1].end = i + 1
        else:
            runs.push_back(Extent(i, i + 1))
    return runs


cdef inline bint _is_visible(Py_UCS4 character):
    return 0x20 < character < 0x7F or (character > 0x9F and not character.isspace())


cdef set _syllable_edges(str text):
    """The offsets at which a script without spaces may be parted."""
    if text.isascii():
        return set()
    edges = {offset for match in UNSPACED.finditer(text) for offset in match.span()}
    return {i for i in edges if 0 < i < len(text) and _may_part(text[i - 1], text[i])}


cdef bint _may_part(str left, str right):
    return (
        _LEANS_FORWARD.isdisjoint((left, unicodedata.category(left)))
        and _LEANS_BACK.isdisjoint((right, unicodedata.category(right)))
    )


cdef vector[Extent] _cut(vector[Extent] runs, vector[Py_ssize_t] cuts):
    cdef vector[Extent] parts
    cdef size_t i = 0
    for run in runs:
        while i < cuts.size() and cuts[i] < run.end:
            if cuts[i] > run.start:
                parts.push_back(Extent(run.start, cuts[i]))
                run.start = cuts[i]
            i += 1
        parts.push_back(run)
    return parts


cdef list _shown(edited, vector[Extent] extents):
    """Words that are replaced together are one, with the time of all. Deleted ones are none."""
    cdef list words = []
    cdef size_t first = 0, stop
    can_cut, part = edited.can_cut, edited.part
    for stop in range(1, extents.size() + 1):
        if stop == extents.size() or can_cut(extents[stop].start):
            start, end = extents[first].start, extents[stop - 1].end
            text = part(start, end)
            if text:
                words.append(Word(text, start, end))
            first = stop
    return words


@cython.final
cdef class _Tokens:
    cdef object doc
    cdef const int64_t[:] offsets, is_punct
    cdef const int64_t[:] sentence_marks  # 1 starts a sentence, -1 does not, and 0 leaves it open.

    def __init__(self, doc):
        self.doc = doc
        columns = doc.to_array([IDX, IS_PUNCT, SENT_START]).view(np.int64).T
        self.offsets, self.is_punct, self.sentence_marks = columns

    cdef place(self, list words):
        cdef Word word
        cdef Py_ssize_t token = 0
        for word in words:
            word.first = self.at(word.start_char, token)
            word.last = token = self.at(word.end_char - 1, word.first)

    cdef Py_ssize_t at(self, Py_ssize_t offset, Py_ssize_t earliest) noexcept:
        cdef Py_ssize_t token = earliest
        while token + 1 < self.offsets.shape[0] and self.offsets[token + 1] <= offset:
            token += 1
        return token

    cdef bint starts_sentence(self, Word before, Word word):
        """Where the Doc leaves that open, the marks decide."""
        cdef Py_ssize_t first = self.core(before) + 1, stop = self.core(word) + 1, token
        cdef bint is_open = first >= stop
        for token in range(first, stop):
            if self.sentence_marks[token] > 0:
                return True
            is_open |= self.sentence_marks[token] == 0
        if not is_open or before.text.isalnum() or not _FINAL_MARK.search(before.text):
            return False
        last = self.doc[before.last]
        is_abbreviation = last.text.endswith(".") and not last.is_punct
        return not is_abbreviation

    cdef Py_ssize_t core(self, Word word) noexcept:
        """The word's first token after any opening marks, which a parser may put on either side."""
        cdef Py_ssize_t token = word.first
        while token < word.last and self.is_punct[token]:
            token += 1
        return token


cdef _note_speakers(list words, doc):
    cdef Word word
    cdef list speakers = [""] * len(doc)
    for turn in get_spans(doc, SPEAKERS):
        speakers[turn.start : turn.end] = [printable(turn.label_)] * len(turn)
    for word in words:
        word.speaker = speakers[word.first] or speakers[word.last]


cdef _note_unnamed_turns(list words, list turns):
    for start, end, label in turns:
        place = bisect_right(words, start, key=_END_CHAR)
        if not label and place < len(words) and words[place].start_char < end:
            (<Word>words[place]).starts_unnamed_turn = True


cdef _note_italics(list words, edited, rows):
    cdef Word word
    if not rows:
        return
    for word in words:
        own = overlapping(rows, word.start_char, word.end_char)
        if own:
            word.italicised = _italicised(edited, word.start_char, word.end_char, own)


cdef str _italicised(edited, start, end, rows):
    cuts = [start, *[min(max(offset, start), end) for row in rows for offset in row], end]
    parts = [edited.part(first, stop) for first, stop in pairwise(cuts)]
    parts[1::2] = [part and ITALIC_ON + part + ITALIC_OFF for part in parts[1::2]]
    return "".join(parts)


cdef _note_headings(list words, doc):
    cdef Word word
    rows = TIMES.get(doc)
    for start, end in UNSPOKEN.get(doc) if rows else ():
        if not overlapping(rows, start, end):
            first, stop = [bisect_right(words, offset, key=_END_CHAR) for offset in (start, end)]
            for word in words[first:stop]:
                word.is_heading = True


cdef _note_starts(list words, str text, _Tokens tokens):
    cdef Word before, word
    cdef Py_ssize_t i
    cdef bint starts_turn
    for i in range(1, len(words)):
        before, word = words[i - 1], words[i]
        word.follows_space = word.start_char > before.end_char
        starts_turn = word.starts_unnamed_turn or word.speaker != before.speaker
        n_line_ends = text.count("\n", before.end_char, word.start_char)
        word.starts_paragraph = starts_turn or n_line_ends > 1
        word.starts_sentence = word.starts_paragraph or tokens.starts_sentence(before, word)
