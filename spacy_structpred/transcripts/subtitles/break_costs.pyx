"""How much it hurts to end a line between two words."""

cimport cython
from libc.stdint cimport uint8_t

from spacy_structpred.transcripts.spoken.words cimport Word

import re
from bisect import bisect_left
from operator import itemgetter

from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.lang import language_of
from spacy_structpred.transcripts.subtitles.grammar import Grammar

# These two outweigh all else, so such a break is made only where there is no other.
cdef double AFTER_ARTICLE = 10_000.0
cdef double BEFORE_ITS_NOUN = 1000.0  # Anywhere else between a determiner and its noun.

# What any break inside a sentence costs, by its kind.
cdef double AT_MARK = 2.0
cdef double AT_CLAUSE = 4.0
cdef double BEFORE_PHRASE = 10.0
cdef double PLAIN = 15.0

cdef double BEFORE_CLITIC_OR_MARK = 150.0
cdef double INSIDE_TOKEN = 90.0
cdef double INSIDE_NAME = 60.0
cdef double BESIDE_FUNCTION_WORD = 50.0  # On the side of its phrase.
cdef double INSIDE_UNSPACED_WORD = 40.0  # For each sign that two characters belong together.

cdef double ARCS_AT_MARK = 0.2  # The share of the arcs' costs that is left where a mark is.

_CLOSING_MARK = re.compile(r"""[,;:.?!…—–，、；：。？！،؛؟।)\]）]["'”’»」』]*$|--$""")
_CLITIC_OR_MARK = re.compile(r"(?:[,;:.?!…%»”)\]}—–]+|['’][^\W\d]{1,2}\W*|n['’]t\W*)$")
_OPENING_MARK = re.compile(r"[(\[{«“„¿¡$€£#]+$")
# A Japanese word goes on into its endings and particles, and through a run of katakana.
_JAPANESE_WORD = re.compile(".[\u3041-\u309f]|[\u30a1-\u30ff]{2}")
_START_CHAR = itemgetter(0)


@cython.final
cdef class BreakCosts:
    # For each token, as `Grammar` has them
    cdef const double[:] arc_costs
    cdef const uint8_t[:] in_noun_phrase, at_clause_edge, opens_phrase, leans_forward
    cdef const uint8_t[:] is_article, is_postposition, is_title, is_number, is_point
    cdef const uint8_t[:] is_tagged, is_stop, is_proper_noun, continues_entity
    cdef bint capitalises_nouns
    cdef object time_rows

    def __init__(self, doc):
        grammar = Grammar(doc)
        self.arc_costs, self.in_noun_phrase = grammar.arc_costs(), grammar.in_noun_phrase()
        self.at_clause_edge, self.opens_phrase = grammar.at_clause_edge(), grammar.opens_phrase()
        self.leans_forward, self.is_postposition = grammar.leans_forward(), grammar.is_postposition
        self.is_article, self.is_title = grammar.is_article, grammar.is_title
        self.is_number, self.is_point = grammar.is_number, grammar.is_point
        self.is_tagged, self.is_stop = grammar.tokens.is_tagged, grammar.tokens.is_stop
        self.is_proper_noun = grammar.tokens.pos.among("PROPN")
        self.continues_entity = grammar.tokens.continues_entity
        self.capitalises_nouns = language_of(doc).capitalises_nouns
        self.time_rows = TIMES.get(doc)

    def of(self, list words not None):
        """The cost of a break before each word of the Doc's, and after the last."""
        cdef Py_ssize_t i
        return [0.0, *[self.cost(words[i - 1], words[i]) for i in range(1, len(words))], 0.0]

    cdef double cost(self, Word before, Word after):
        if after.starts_paragraph:
            return 0.0
        cdef Py_ssize_t left = before.last, right = after.first
        cdef bint is_at_mark = ends_in_mark(before) and not self.is_title[left]
        if not is_at_mark and self.is_article[left] and left != right:
            return AFTER_ARTICLE
        if is_clitic_or_mark(after) or is_opening_mark(before):
            return BEFORE_CLITIC_OR_MARK
        if after.starts_sentence:
            return 0.0
        if after.follows_space and left == right:
            return INSIDE_TOKEN
        cdef double in_noun_phrase = BEFORE_ITS_NOUN if self.in_noun_phrase[right] else 0.0
        if is_at_mark:
            return in_noun_phrase + AT_MARK + ARCS_AT_MARK * self.arc_costs[right]
        return in_noun_phrase + self.arc_costs[right] + self.cost_of_neighbours(before, after)

    cdef double cost_of_neighbours(self, Word before, Word after):
        cdef Py_ssize_t left = before.last, right = after.first
        cdef double cost
        if self.at_clause_edge[right]:
            cost = AT_CLAUSE
        else:
            cost = BEFORE_PHRASE if self.opens_phrase[right] else PLAIN
        if self.leans_forward[left] or self.is_postposition[right]:
            cost += BESIDE_FUNCTION_WORD
        if self.is_one_name(before, after) or self.is_one_number(left, right):
            cost += INSIDE_NAME
        if not after.follows_space:
            signs = (
                left == right,
                not self.starts_timed_text(after.start_char),
                _JAPANESE_WORD.match(before.text[len(before.text) - 1 :] + after.text[:1]),
            )
            cost += INSIDE_UNSPACED_WORD * sum(map(bool, signs))
        return cost

    cdef bint starts_timed_text(self, Py_ssize_t offset):
        place = bisect_left(self.time_rows, offset, key=_START_CHAR)
        return place < len(self.time_rows) and self.time_rows[place][0] == offset

    cdef bint is_one_name(self, Word before, Word after):
        cdef Py_ssize_t left = before.last, right = after.first
        if self.is_title[left]:
            return True
        if left == right:
            return False
        if self.continues_entity[right] or self.is_proper_noun[left] & self.is_proper_noun[right]:
            return True
        if self.is_tagged[left] or before.starts_sentence or self.is_stop[right]:
            return False
        return not self.capitalises_nouns and before.text.istitle() and after.text.istitle()

    cdef bint is_one_number(self, Py_ssize_t left, Py_ssize_t right) noexcept:
        """Without tags, also a number and what may be its unit."""
        if left == right:
            return False
        if self.is_number[left]:
            may_be_unit = not (self.is_tagged[left] or self.is_stop[right])
            return self.is_number[right] or self.is_point[right] or may_be_unit
        return self.is_number[right] and self.is_point[left]


cdef bint ends_in_mark(Word word):
    return has_mark(word) and _CLOSING_MARK.search(word.text) is not None


cdef bint is_clitic_or_mark(Word word):
    return has_mark(word) and _CLITIC_OR_MARK.match(word.text) is not None


cdef bint is_opening_mark(Word word):
    return has_mark(word) and _OPENING_MARK.match(word.text) is not None


cdef bint has_mark(Word word):
    """Most words have none, which is quicker to see without a pattern."""
    cdef Py_UCS4 character
    for character in word.text:
        if not (c"a" <= character <= c"z" or character.isalnum()):
            return True
    return False
