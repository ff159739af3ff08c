"""The words that each figure of one text uses, learned from the turns whose tags name it."""

cimport cython
from cython.operator cimport dereference
from libc.math cimport log

cdef enum:
    PRIOR_WORDS = 3000  # Each figure starts with so many words of everybody's speech.
    MOST_USERS = 24  # Of one word. It keeps the time linear.


@cython.final
cdef class Wording:
    def __init__(self, int n_figures):
        self.n_words.resize(n_figures)
        self.evidence.resize(n_figures)

    cdef int add(self, int figure, const uint32_t* words, int n_words) except -1 nogil:
        cdef Uses* uses
        cdef size_t place
        cdef int i
        self.n_words[figure] += n_words
        self.total += n_words
        for i in range(n_words):
            uses, place = &self.uses[words[i]], 0
            uses.total += 1
            while place < uses.by_figure.size() and uses.by_figure[place].figure != figure:
                place += 1
            if place < uses.by_figure.size():
                uses.by_figure[place].count += 1
            elif place < MOST_USERS:
                uses.by_figure.push_back(Use(figure, 1))
        return 0

    cdef int weigh(self, const uint32_t* words, int n_words) except -1 nogil:
        """Call this before `likeness`."""
        cdef Uses* uses
        cdef float expected
        cdef int i
        for i in self.weighed_figures:
            self.evidence[i] = 0
        self.weighed_figures.clear()
        self.n_weighed = 0
        for i in range(n_words):
            found = self.uses.find(words[i])
            if found == self.uses.end():
                continue
            uses = &dereference(found).second
            expected = <float>PRIOR_WORDS * uses.total / self.total
            self.n_weighed += 1
            for use in uses.by_figure:
                if not self.evidence[use.figure]:
                    self.weighed_figures.push_back(use.figure)
                self.evidence[use.figure] += log(1 + use.count / expected)
        return 0

    cdef float likeness(self, int figure) noexcept nogil:
        """The log of how much likelier the words are from this figure than from anybody."""
        cdef float dilution = log(1 + <float>self.n_words[figure] / PRIOR_WORDS)
        return self.evidence[figure] - self.n_weighed * dilution

    cdef uint32_t habit(self, int figure, uint32_t word) noexcept nogil:
        """0 for a word that nobody has used, or else how common it is and the figure's share."""
        found = self.uses.find(word)
        if found == self.uses.end():
            return 0
        cdef Uses* uses = &dereference(found).second
        cdef int count = 0
        for use in uses.by_figure:
            count += use.count * (use.figure == figure)
        cdef int share = (count > 0) + (4 * count > uses.total) + (2 * count > uses.total)
        return 1 + 2 * share + (uses.total > 3)
