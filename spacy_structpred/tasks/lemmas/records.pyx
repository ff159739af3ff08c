"""What training has seen of each string, kept in a Lexicon."""

cimport cython

from spacy_structpred.text.sorted_hashes cimport first_place

import numpy as np

from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.universal import TAG_COLUMNS

# In place of a tag's number, an entry has the bits of a Record's fields.
cdef enum:
    POS_SHIFT = 8
    POS_MASK = 31
    CAPITALS_SHIFT = 13
    RULE_SHIFT = 14

MAX_RULES = 2 ** (31 - RULE_SHIFT) - 1


def record_lemmas(lemmas, tags):
    """Strings are given as their hashes, and tags as rows of TAG_COLUMNS."""
    return Lexicon.of(lemmas, tags[:, TAG_COLUMNS.index("pos")] << POS_SHIFT)


def record_rules(words, tags, rules, have_capitals):
    pos, tag = [tags[:, TAG_COLUMNS.index(name)] for name in ("pos", "tag")]
    bits = (np.array(rules, np.uint32) + 1) << RULE_SHIFT
    bits |= np.array(have_capitals, np.uint32) << CAPITALS_SHIFT
    return Lexicon.of(words, bits | pos << POS_SHIFT | tag & int(TAG_MASK))


def load_records(file, int n_rules):
    return Lexicon.load(file, (n_rules + 1) << RULE_SHIFT)


@cython.final
cdef class Records:
    """Those of `lexicon`, as if its part `own` had never been counted."""

    def __init__(self, lexicon, own):
        self.entries, self.counts = lexicon.entries, lexicon.counts
        self.own_entries, self.own_counts = own.entries, own.counts

    cdef int find(self, uint32_t string, vector[Record]& found) except -1:
        cdef Py_ssize_t i = place_of(self.entries, string), own = place_of(self.own_entries, string)
        cdef int bits, rule, pos, tag, count, has_capitals
        found.clear()
        while i < self.entries.shape[0] and self.entries[i] >> 32 == string:
            bits, count = <uint32_t>self.entries[i], self.counts[i]
            if own < self.own_entries.shape[0] and self.own_entries[own] == self.entries[i]:
                count -= self.own_counts[own]
                own += 1
            if count > 0:
                rule, pos = (bits >> RULE_SHIFT) - 1, bits >> POS_SHIFT & POS_MASK
                tag, has_capitals = bits & TAG_MASK, bits >> CAPITALS_SHIFT & 1
                found.push_back(Record(rule, pos, tag, count, has_capitals))
            i += 1
        return 0


cdef inline Py_ssize_t place_of(const uint64_t[::1] entries, uint32_t string) noexcept:
    return first_place(&entries[0], entries.shape[0], string)
