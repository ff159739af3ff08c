"""Mentions as brackets on words, the way that CorefUD and CoNLL-2012 both write them."""

cimport cython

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
    cdef list ranked = [], mentions
    cdef Py_ssize_t start, end
    for group, places in groups:
        mentions = []
        for place in places:
            span = group[place]
            start, end = n_words_before[span.start], n_words_before[span.end]
            if start < end:
                mentions.append((start, -end))
        if mentions:
            mentions.sort()
            cluster = [(start, -end) for start, end in dict.fromkeys(mentions)]
            ranked.append((mentions[0], len(ranked), cluster))
    ranked.sort()
    return [entry[2] for entry in ranked]


@cython.final
@cython.no_gc
cdef class Bracket:
    pass


def brackets_by_word(list clusters):
    """On each word, inner mentions close before outer ones, and outer ones open first."""
    cdef dict brackets = {}
    cdef list open_ends, on_word
    cdef Py_ssize_t number, start, end
    for number, cluster in enumerate(clusters):
        open_ends = []
        for start, end in cluster:
            if crosses(open_ends, start, end):
                warnings.warn(
                    f"The mention of words {start} to {end - 1} crosses another of its cluster. "
                    "Brackets cannot say that, so it is left out; JSON Lines would keep it."
                )
                continue
            add_bracket(brackets, start, number, start, end)
            if end - start > 1:
                add_bracket(brackets, end - 1, number, start, end)
    for on_word in brackets.values():
        if len(on_word) > 1:
            on_word.sort(key=_rank_beside_opening if leaves_open(on_word) else _length)
    return brackets


@cython.boundscheck(True)
def numbered_brackets(list clusters, Py_ssize_t n_words):
    """The last column of CoNLL-2012, such as `(3|(4)`."""
    cdef list column = ["-"] * n_words
    cdef Bracket b
    for word, on_word in brackets_by_word(clusters).items():
        column[word] = "|".join(
            [f"{'(' if b.opens else ''}{b.cluster}{')' if b.closes else ''}" for b in on_word]
        )
    return column


cdef bint crosses(list open_ends, Py_ssize_t start, Py_ssize_t end) except -1:
    """If it does not, it is now open too."""
    while open_ends and open_ends[len(open_ends) - 1] <= start:
        open_ends.pop()
    if open_ends and open_ends[len(open_ends) - 1] < end:
        return True
    open_ends.append(end)
    return False


cdef add_bracket(
    dict brackets, Py_ssize_t word, Py_ssize_t cluster, Py_ssize_t start, Py_ssize_t end
):
    cdef Bracket bracket = Bracket.__new__(Bracket)
    bracket.cluster, bracket.start, bracket.end = cluster, start, end
    bracket.opens, bracket.closes = word == start, word == end - 1
    (<list>brackets.setdefault(word, [])).append(bracket)


cdef bint leaves_open(list brackets) except -1:
    cdef Bracket bracket
    for bracket in brackets:
        if not bracket.closes:
            return True
    return False


def _length(Bracket bracket):
    return bracket.end - bracket.start


def _rank_beside_opening(Bracket bracket):
    length = bracket.end - bracket.start
    return (1, -length) if bracket.opens else (0, length)
