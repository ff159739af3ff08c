"""Which transitions lead to the gold trees (Björkelund 2019, sections 4.3 and 5.2.3)."""

from libcpp.algorithm cimport reverse

from spacy_structpred.tasks.parsing.tokens cimport NONE
from spacy_structpred.tasks.parsing.transitions cimport (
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
    """The Kind with this `name`, for the trees of a GoldTrees."""

    def __init__(self, gold, Timing timing, str name="lazy"):
        self.kind = Kind[name.upper()]
        self.first_swap, self.swaps = gold.first_swap, gold.swaps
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
        cdef int front = self.front(state), arc = self.arc(state)
        if arc and self.kind == ND_ALL:
            return arc | self.can_shift(state) << SHIFT
        if arc:
            return arc
        if not self.is_out_of_order(state):
            return 1 << SHIFT
        if self.kind == EAGER:
            return 1 << SWAP
        if self.kind in (ND_SWAP, ND_ALL):
            return 1 << SWAP | self.can_shift(state) << SHIFT
        if self.kind == MINIMAL and self.first_swap[state.top.head] != NONE:
            return 1 << (SWAP if self.is_planned_swap(state) else SHIFT)
        if front != NONE and self.component[front] == self.component[state.top.head]:
            return 1 << SHIFT
        return 1 << SWAP

    cdef bint is_planned_swap(self, const State* state) noexcept nogil:
        cdef int start = state.sentence_start, front = self.front(state)
        cdef int row = min(self.first_swap[start] + state.n_swaps, self.swaps.shape[0] - 1)
        return (
            self.swaps[row, 0] == state.below.top.head - start
            and self.swaps[row, 1] == state.top.head - start
            and self.swaps[row, 2] == (NONE if front == NONE else front - start)
        )

    cdef int can_shift(self, const State* state) except -1 nogil:
        """Algorithm 4.2: shift, and see whether the eager oracle can finish from there."""
        cdef const State* link = state
        cdef int next_word = state.next_word
        cdef Item s0, s1
        cdef bint must_shift = True
        self.stack.clear()
        while link:
            self.stack.push_back(self.item(&link.top))
            link = link.below
        self.buffer.clear()
        link = state.swapped
        while link:
            self.buffer.push_back(self.item(link.parked))
            link = link.parked_rest
        reverse(self.stack.begin(), self.stack.end())
        reverse(self.buffer.begin(), self.buffer.end())

        while must_shift or self.stack.size() > 1:
            if must_shift:
                if not self.buffer.empty():
                    self.stack.push_back(self.buffer.back())
                    self.buffer.pop_back()
                elif next_word < self.heads.shape[0] and not self.starts[next_word]:
                    self.stack.push_back(Item(next_word, self.n_dependents[next_word]))
                    next_word += 1
                else:
                    return False
                must_shift = False
                continue
            s0, s1 = self.stack.back(), self.stack[self.stack.size() - 2]
            if self.heads[s1.word] == s0.word and not s1.n_missing:
                s0.n_missing -= 1
            elif self.heads[s0.word] == s1.word and not s0.n_missing:
                s0 = Item(s1.word, s1.n_missing - 1)
            elif self.projective_rank[s0.word] < self.projective_rank[s1.word]:
                self.buffer.push_back(s1)
            else:
                must_shift = True
                continue
            self.stack.pop_back()
            self.stack[self.stack.size() - 1] = s0
        return True

    cdef Item item(self, const Subtree* subtree) noexcept nogil:
        cdef int n_attached = subtree.left.count + subtree.right.count
        return Item(subtree.head, self.n_dependents[subtree.head] - n_attached)

    cdef int front(self, const State* state) noexcept nogil:
        """The first word in the buffer, if it is of this sentence."""
        if state.swapped:
            return state.swapped.parked.head
        return state.next_word if self.has_new_word(state) else NONE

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
