"""Mentions as brackets on words, the way that CorefUD and CoNLL-2012 both write them."""

cimport cython
from libcpp.algorithm cimport sort, stable_sort
from libcpp.pair cimport pair
from libcpp.vector cimport vector

import warnings
from collections import defaultdict

from spacy_structpred.files.source import FormatError


cdef class BracketReader:
    """Collects the mentions of one document."""

    cdef object path
    cdef object unclosed  # By name, the start and the line of each.
    cdef object mentions

    def __init__(self, path):
        self.path, self.unclosed, self.mentions = path, defaultdict(list), defaultdict(list)

    def open(self, name, start, line):
        self.unclosed[name].append((start, line))
        self.mentions.setdefault(name, [])

    def close(self, name, end, line, cluster=None):
        """End the latest open mention of `name`, and add it to `cluster`, by default `name`."""
        if not self.unclosed[name]:
            raise FormatError(self.path, line, f"mention {name} is closed but was never opened")
        start, _ = self.unclosed[name].pop()
        if start < end:
            self.mentions[name if cluster is None else cluster].append((start, end))

    def clusters(self):
        for name, unclosed in self.unclosed.items():
            if unclosed:
                raise FormatError(self.path, unclosed[0][1], f"mention {name} is never closed")
        return self.mentions


@cython.boundscheck(True)
def clusters_of_words(groups, list n_words_before):
    """What `cluster_places` gives, counted in words and sorted as by `in_text_order`."""
    cdef list ranked = [], cluster
    cdef vector[pair[Py_ssize_t, Py_ssize_t]] mentions
    cdef Py_ssize_t start, end
    cdef size_t i
    for group, places in groups:
        mentions.clear()
        for place in places:
            span = group[place]
            start, end = n_words_before[span.start], n_words_before[span.end]
            if start < end:
                mentions.push_back(pair[Py_ssize_t, Py_ssize_t](start, -end))
        sort(mentions.begin(), mentions.end())
        cluster = [
            (mentions[i].first, -mentions[i].second)
            for i in range(mentions.size())
            if i == 0 or mentions[i] != mentions[i - 1]
        ]
        if cluster:
            ranked.append((mentions[0].first, mentions[0].second, len(ranked), cluster))
    ranked.sort()
    return [entry[3] for entry in ranked]


def numbered_brackets(list clusters, Py_ssize_t n_words):
    """The last column of CoNLL-2012, such as `(3|(4)`."""
    cdef list column = ["-"] * n_words
    cdef vector[Bracket] brackets = brackets_in_order(clusters, n_words)
    for b in brackets:
        mark = f"{'(' if b.opens else ''}{b.cluster}{')' if b.closes else ''}"
        column[b.word] = mark if column[b.word] == "-" else f"{column[b.word]}|{mark}"
    return column


cdef vector[Bracket] brackets_in_order(list clusters, Py_ssize_t n_words) except *:
    """On each word, inner mentions close before outer ones, and outer ones open first."""
    cdef vector[Bracket] brackets
    cdef vector[Py_ssize_t] open_ends
    cdef vector[char] opens_longer = vector[char](n_words)
    cdef Py_ssize_t number, start, end, length
    for number, cluster in enumerate(clusters):
        open_ends.clear()
        for start, end in cluster:
            if not 0 <= start < end <= n_words:
                raise ValueError(f"There is no mention from word {start} to word {end - 1}.")
            if crosses(open_ends, start, end):
                continue
            length = end - start
            brackets.push_back(Bracket(start, number, start, end, True, length == 1, length))
            if length > 1:
                brackets.push_back(Bracket(end - 1, number, start, end, False, True, length))
                opens_longer[start] = True
    cdef size_t i
    for i in range(brackets.size()):
        if brackets[i].opens and opens_longer[brackets[i].word]:
            brackets[i].rank = 2 * n_words + 1 - brackets[i].rank
    stable_sort(brackets.begin(), brackets.end(), comes_first)
    return brackets


cdef bint comes_first(const Bracket& one, const Bracket& other) noexcept nogil:
    return one.word < other.word if one.word != other.word else one.rank < other.rank


cdef bint crosses(vector[Py_ssize_t]& open_ends, Py_ssize_t start, Py_ssize_t end) except -1:
    """If the mention crosses none of those that are open, it joins them."""
    while not open_ends.empty() and open_ends.back() <= start:
        open_ends.pop_back()
    if open_ends.empty() or open_ends.back() >= end:
        open_ends.push_back(end)
        return False
    warnings.warn(
        f"The mention of words {start} to {end - 1} crosses another of its cluster. "
        "Brackets cannot say that, so it is left out; JSON Lines would keep it."
    )
    return True
