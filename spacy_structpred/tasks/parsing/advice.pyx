"""The context model's hints on a run of words, laid out for the parser and the labeller."""

cimport cython

from spacy_structpred.context.hints cimport LARGEST_SCORE, N_HEADS, STEPS_IN_LOGIT, first_of
from spacy_structpred.hashing cimport bucket

# In logits: by how much a head must lead a word's other heads, for each degree of wanting it.
cdef int[N_DEGREES] WANTING_LEADS = [-2, 0, 1, 3]


@cython.final
cdef class Advice:
    def __init__(self, hints, int n_words):
        self.source, self.all_hints = hints, first_of(hints, n_words)

    cdef int focus(self, int first, int n_words) except -1 nogil:
        cdef int word, degree
        cdef Hint* hint
        self.hints.assign(self.all_hints + first, self.all_hints + first + n_words)
        self.words.resize(n_words)
        self.suitors.resize(n_words)
        for word in range(n_words):
            for degree in range(N_DEGREES):
                self.suitors[word].first[degree] = self.suitors[word].last[degree] = word
        for word in range(n_words):
            hint = &self.hints[word]
            keep_heads_between(hint, -word, n_words - 1 - word)
            self.words[word] = describe(hint)
            add_suitor(self.suitors.data(), word, hint)
        return 0


cdef void keep_heads_between(Hint* hint, int first, int last) noexcept nogil:
    """The network does not know where a run of words ends. With no head left, a word is a root."""
    cdef int rank, n_kept = 0, least = 0
    for rank in range(N_HEADS):
        if first <= hint.heads[rank] <= last:
            least = least if n_kept else hint.shortfalls[rank]
            hint.heads[n_kept] = hint.heads[rank]
            hint.shortfalls[n_kept] = hint.shortfalls[rank] - least
            n_kept += 1
    if not n_kept:
        hint.heads[0] = hint.shortfalls[0] = 0
    for rank in range(max(n_kept, 1), N_HEADS):
        hint.heads[rank], hint.shortfalls[rank] = hint.heads[0], LARGEST_SCORE


cdef inline WordAdvice describe(const Hint* hint) noexcept nogil:
    return WordAdvice(
        label=hint.label.best,
        label2=hint.label.second,
        label_lead=grade(hint.label.lead),
        head=2 * bucket(abs(<int>hint.heads[0])) + (hint.heads[0] < 0),
        head_lead=grade(hint.shortfalls[1]),
    )


cdef inline void add_suitor(Suitors* suitors, int word, const Hint* hint) noexcept nogil:
    cdef int rank, degree, lead
    cdef Suitors* of_head
    for rank in range(N_HEADS):
        lead = -hint.shortfalls[rank] - 1 if rank else hint.shortfalls[1]
        if lead < WANTING_LEADS[0] * STEPS_IN_LOGIT:
            break  # The heads are in order, so the rest are wanted even less.
        of_head = &suitors[word + hint.heads[rank]]
        for degree in range(N_DEGREES):
            if lead >= WANTING_LEADS[degree] * STEPS_IN_LOGIT:
                of_head.first[degree] = min(of_head.first[degree], word)
                of_head.last[degree] = max(of_head.last[degree], word)
