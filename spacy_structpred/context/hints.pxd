from libc.stdint cimport int8_t, uint32_t

from spacy_structpred.hashing cimport atom_of, combine


cdef enum:
    # Scores are logits in these steps, so that each fits in a byte.
    STEPS_IN_LOGIT = 8
    LARGEST_SCORE = 127
    N_HEADS = 4
    # In half logits. Larger leads are all one to `odds_of`.
    LARGE_LEAD = 12


# The two likeliest classes, and the score by which the first leads.
cdef struct Guess:
    int8_t best, second, lead


# What the context model says of one word.
cdef struct Hint:
    Guess tag, label, entity, mark, case
    # The likeliest heads, best first and counted from the word, so that a root's is 0.
    int8_t heads[N_HEADS]
    int8_t shortfalls[N_HEADS]  # How far the score of each lies below that of the best.
    int8_t boundary  # The score of a sentence that starts with the word.


cdef const Hint* first_of(hints, Py_ssize_t n_words) except? NULL


cdef inline int lead_among(const Hint* hint, int first, int last) noexcept nogil:
    """By how much the best head at an offset from `first` to `last` leads all those outside."""
    cdef bint has_best = is_between(hint.heads[0], first, last)
    cdef int i, lead = LARGEST_SCORE
    # From the worst head up, so that there is no branch for the CPU to foresee.
    for i in range(N_HEADS - 1, 0, -1):
        lead += (hint.shortfalls[i] - lead) * (is_between(hint.heads[i], first, last) != has_best)
    return lead ^ (has_best - 1)  # Without the best, that is -lead - 1.


cdef inline bint is_sure(int lead, int sure_lead) noexcept nogil:
    return 0 < sure_lead <= lead


cdef inline bint is_between(int value, int first, int last) noexcept nogil:
    return (first <= value) & (value <= last)


cdef inline int grade(int score) noexcept nogil:
    """An atom for a score. Its sizes part at 0.5, 1, 2, 3 and 5 logits, and each has two signs."""
    cdef int halves = 2 * (score if score >= 0 else -score) // STEPS_IN_LOGIT
    cdef int size = (halves >= 1) + (halves >= 2) + (halves >= 4) + (halves >= 6) + (halves >= 10)
    return 1 + 2 * size + (score < 0)


cdef inline uint32_t odds_of(Guess guess) noexcept nogil:
    """An atom for the best class, its lead, and unless that is large the second best."""
    cdef int lead = min(2 * guess.lead // STEPS_IN_LOGIT, LARGE_LEAD)
    return atom_of(combine(guess.best, guess.second if lead < LARGE_LEAD else guess.best), lead)
