"""Which transitions lead to the gold trees (Björkelund 2019, sections 4.3 and 5.2.3)."""

from spacy_structpred.parsing.transitions cimport (
    EARLY,
    LATE,
    LEFT_ARC,
    NEVER,
    RIGHT_ARC,
    SENT_BOUND,
    SHIFT,
    SWAP,
)


cdef class Oracle:
    """The lazy oracle (Nivre, Kuhlmann and Hall 2009), for the trees of a GoldTrees."""

    def __init__(self, gold, Timing timing):
        self.heads, self.labels, self.starts = gold.heads, gold.labels, gold.starts.view("u1")
        self.n_dependents = gold.n_dependents
        self.projective_rank, self.component = gold.projective_rank, gold.component
        self.timing = timing

    cdef int transitions(self, const State* state) except -1 nogil:
        """A bit for each transition that keeps the gold trees within reach."""
        if state.depth == 0:
            return 1 << SENT_BOUND
        cdef bint may_close = (
            self.timing not in (NEVER, LATE)
            and not (state.is_closed or state.swapped)
            and self.starts[state.next_word]
        )
        if may_close and self.timing == EARLY:
            return 1 << SENT_BOUND
        if state.depth == 1 and not (state.swapped or self.has_new_word(state)):
            return may_close << SENT_BOUND | 1 << RIGHT_ARC
        return may_close << SENT_BOUND | self.within_sentence(state)

    cdef int within_sentence(self, const State* state) except -1 nogil:
        cdef int front, arc = self.arc(state)
        if arc:
            return arc
        if not self.is_out_of_order(state):
            return 1 << SHIFT
        if state.swapped or self.has_new_word(state):
            front = state.swapped.parked.head if state.swapped else state.next_word
            if self.component[front] == self.component[state.top.head]:
                return 1 << SHIFT
        return 1 << SWAP

    cdef int arc(self, const State* state) noexcept nogil:
        """The bit of the gold arc between the top two items, if its dependent is complete."""
        if state.depth < 2:
            return 0
        cdef const Subtree* s0 = &state.top
        cdef const Subtree* s1 = &state.below.top
        if self.heads[s1.head] == s0.head and self.is_complete(s1):
            return 1 << LEFT_ARC
        if self.heads[s0.head] == s1.head and self.is_complete(s0):
            return 1 << RIGHT_ARC
        return 0

    cdef bint is_complete(self, const Subtree* item) noexcept nogil:
        return item.left.count + item.right.count >= self.n_dependents[item.head]

    cdef bint is_out_of_order(self, const State* state) noexcept nogil:
        return (
            state.depth > 1
            and self.projective_rank[state.top.head] < self.projective_rank[state.below.top.head]
        )

    cdef bint has_new_word(self, const State* state) noexcept nogil:
        """Whether the gold sentence has words that were never shifted."""
        return not (state.is_closed or self.starts[state.next_word])
