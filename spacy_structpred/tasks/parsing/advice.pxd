from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.context.hints cimport STEPS_IN_LOGIT, Hint, grade, lead_among


cdef enum:
    # How surely a word must want a head to count as its dependent: see WANTING_LEADS.
    N_DEGREES = 4
    NO_WORD = 0  # No grade is 0.


# What templates can ask of the context model's view of a word.
cdef struct WordAdvice:
    uint32_t label, label2, label_lead
    uint32_t head, head_lead  # How far away its likeliest head is, and on which side.


# The outermost words that want a word as their head, for each degree.
cdef struct Suitors:
    int first[N_DEGREES]
    int last[N_DEGREES]


cdef class Advice:
    cdef object source
    cdef const Hint* all_hints
    # Of the piece in focus
    cdef vector[Hint] hints
    cdef vector[WordAdvice] words
    cdef vector[Suitors] suitors

    cdef inline WordAdvice on_word(self, int word) noexcept nogil:
        return self.words[word] if word >= 0 else WordAdvice(0, 0, NO_WORD, 0, NO_WORD)

    cdef inline uint32_t on_heads(self, int word, int first, int last) noexcept nogil:
        """A grade for the claim that the word's head is one of those from `first` to `last`."""
        if word < 0:
            return NO_WORD
        return grade(lead_among(&self.hints[word], first - word, last - word))

    cdef inline uint32_t on_arc(self, int dependent, int head) noexcept nogil:
        return self.on_heads(dependent, head, head) if head >= 0 else NO_WORD

    cdef inline uint32_t on_boundary(self, int word) noexcept nogil:
        return grade(self.hints[word].boundary) if word < <int>self.hints.size() else NO_WORD

    cdef inline uint32_t waiting_before(self, int word, int edge) noexcept nogil:
        """How surely a word before `edge` wants this one as its head."""
        cdef int degree, n_degrees = 0
        if word >= 0:
            for degree in range(N_DEGREES):
                n_degrees += self.suitors[word].first[degree] < edge
        return n_degrees

    cdef inline uint32_t waiting_after(self, int word, int edge) noexcept nogil:
        cdef int degree, n_degrees = 0
        if word >= 0:
            for degree in range(N_DEGREES):
                n_degrees += self.suitors[word].last[degree] > edge
        return n_degrees

    cdef inline float boundary_logit(self, int word) noexcept nogil:
        return <float>self.hints[word].boundary / <int>STEPS_IN_LOGIT

    cdef int focus(self, int first, int n_words) except -1 nogil
