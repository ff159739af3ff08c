"""The transition system that both parsers share.

Two things differ from the dissertation. ROOT takes one dependent a sentence, as the last arc.
And the Shift that must follow an empty stack is taken at once, without a step of its own:
every word then costs two steps wherever sentences end, so a beam compares like with like.
"""

cimport cython

from spacy_structpred.hashing cimport combine
from spacy_structpred.tasks.parsing.tokens cimport NONE, ROOT

cdef enum:
    # Far more than real sentences need, and it keeps the work linear.
    SWAPS_PER_WORD = 2
    SPARE_SWAPS = 20


@cython.final
cdef class TransitionSystem:
    """The transitions over a run of words. A preset of 1 demands a sentence, and -1 forbids one."""

    def __init__(
        self,
        Tokens tokens not None,
        Timing timing,
        presets,
        int max_sentence_length,
        bint labels_are_roles=False,
        int extra_swaps=0,
    ):
        if not 0 < len(tokens) == len(presets):
            raise ValueError("There must be at least one word, and a preset for each.")
        self.tokens, self.timing, self.presets = tokens, timing, presets
        self.max_sentence_length = max_sentence_length
        self.labels_are_roles = labels_are_roles
        self.spare_swaps = SPARE_SWAPS + extra_swaps

    cdef void start(self, State* state) noexcept nogil:
        state[0] = State(leaf(ROOT), NULL, NULL, NULL, NULL, 0, 0, 0, 0, 0, 0, False, False)
        self.shift(NULL, state)

    cdef int permissible(self, const State* state) noexcept nogil:
        """A bit for each permissible transition. Only a final state has none."""
        cdef int length = state.next_word - state.sentence_start
        cdef bint may_end = (
            self.timing != NEVER and not state.is_closed and self.preset(state.next_word) >= 0
        )
        cdef bint must_end = may_end and (
            length >= self.max_sentence_length or self.preset(state.next_word) > 0
        )
        cdef int allowed = 0
        if state.depth == 0:
            return 0 if state.is_closed else 1 << SENT_BOUND
        if may_end and not state.swapped:
            if self.timing == ANY_TIME or (self.timing == EARLY and state.is_fresh):
                allowed |= 1 << SENT_BOUND
                if must_end and self.timing == EARLY:
                    return allowed
        if state.swapped or not (state.is_closed or must_end):
            allowed |= 1 << SHIFT
        if state.depth > 1:
            allowed |= 1 << LEFT_ARC | 1 << RIGHT_ARC
            if (
                state.below.top.head < state.top.head
                and state.n_swaps < SWAPS_PER_WORD * length + self.spare_swaps
            ):
                allowed |= 1 << SWAP
        elif not state.swapped and (state.is_closed or (may_end and self.timing != EARLY)):
            allowed |= 1 << RIGHT_ARC
        return allowed

    cdef void apply(self, const State* state, int move, State* successor) noexcept nogil:
        cdef Transition transition = transition_of(move)
        cdef const State* below = state.below
        successor[0] = state[0]
        successor.is_fresh = False
        if transition == SHIFT:
            self.shift(state, successor)
        elif transition == SENT_BOUND:
            successor.is_closed = True
        elif state.depth == 1:
            successor.top, successor.depth = leaf(ROOT), 0
        else:
            if transition == LEFT_ARC:
                self.attach(&successor.top, &successor.top.left, &below.top, label_of(move))
            elif transition == RIGHT_ARC:
                successor.top = below.top
                self.attach(&successor.top, &successor.top.right, &state.top, label_of(move))
            else:
                successor.parked, successor.parked_rest = &below.top, state.swapped
                successor.swapped = successor
                successor.swapped_key = combine(state.swapped_key, below.top.head)
                successor.n_swaps += 1
            successor.below = below.below
            successor.depth -= 1
            successor.stack_key = stack_key(successor)

        if has_ended(successor) and successor.next_word < self.tokens.length:
            successor.sentence_start, successor.n_swaps = successor.next_word, 0
            successor.is_closed = False
            self.shift(NULL, successor)

    cdef void shift(self, const State* below, State* state) noexcept nogil:
        if state.swapped:
            state.top = state.swapped.parked[0]
            state.swapped = state.swapped.parked_rest
            state.swapped_key = state.swapped.swapped_key if state.swapped else 0
        else:
            state.top = leaf(state.next_word)
            state.next_word += 1
            state.is_fresh = True
            state.is_closed = state.next_word == self.tokens.length
        state.below = below
        state.depth += 1
        state.stack_key = stack_key(state)

    cdef void attach(
        self, Subtree* head, Side* side, const Subtree* dependent, int label
    ) noexcept nogil:
        side.inner, side.inner_role = side.outer, side.outer_role
        side.outer = dependent.head
        if self.labels_are_roles:
            side.outer_role = label + 1  # 0 is the role of no dependent.
            side.roles |= 1U << label % 32  # Beyond 32, labels share a bit.
        else:
            side.outer_role = self.tokens.role(dependent.head, dependent.marker)
            side.roles |= self.tokens.role_bit(dependent.head, dependent.marker)
        side.count += 1
        head.left.edge = min(head.left.edge, dependent.left.edge)
        head.right.edge = max(head.right.edge, dependent.right.edge)
        if self.tokens.is_marker(dependent.head) and dependent.marker == NONE:
            head.marker = dependent.head
        head.key = combine(
            combine(side_key(&head.left), side_key(&head.right)), pack(head.head, head.marker)
        )


cdef inline Subtree leaf(int word) noexcept nogil:
    cdef Side side = Side(NONE, NONE, 0, 0, 0, 0, word)
    return Subtree(word, NONE, side, side, word)


cdef inline uint64_t stack_key(const State* state) noexcept nogil:
    return combine(state.below.stack_key if state.below else 0, state.top.head)


cdef inline uint64_t side_key(const Side* side) noexcept nogil:
    cdef uint64_t key = combine(combine(0, side.edge), pack(side.outer, side.inner))
    key = combine(key, pack(side.outer_role, side.inner_role))
    return combine(key, pack(side.roles, side.count))


cdef inline uint64_t pack(uint32_t high, uint32_t low) noexcept nogil:
    return <uint64_t>high << 32 | low
