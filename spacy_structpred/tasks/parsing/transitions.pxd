# Arc-standard parsing with Swap and SentBound (Björkelund 2019, figures 4.3 and 5.2).
#
# The stack and the swapped part of the buffer are lists linked through earlier states
# (Goldberg, Zhao and Huang 2013), so a state has a fixed size however long the text is.
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.tasks.parsing.tokens cimport Tokens


# A move is a transition plus N_TRANSITIONS times the number of its label, if it has one.
cpdef enum Transition:
    SHIFT
    LEFT_ARC
    RIGHT_ARC
    SWAP
    SENT_BOUND
    N_TRANSITIONS


# When in a sentence SentBound is permissible (section 5.2.3).
cpdef enum Timing:
    NEVER
    EARLY
    LATE
    ANY_TIME


# A word's dependents on one side, outermost first.
cdef struct Side:
    int outer, inner
    uint32_t outer_role, inner_role, roles
    int count
    int edge  # The word at that end of the subtree.


cdef struct Subtree:
    int head
    int marker  # Its preposition or conjunction.
    Side left, right
    uint64_t key


cdef struct State:
    Subtree top
    const State* below  # Its `top` is the second item on the stack.
    # The swapped items in front of the buffer: `swapped.parked`, then `swapped.parked_rest`.
    const State* swapped
    const Subtree* parked
    const State* parked_rest
    uint64_t stack_key, swapped_key
    int depth  # Of the stack, without ROOT.
    int next_word  # The first that was never shifted.
    int sentence_start
    int n_swaps  # In this sentence.
    bint is_closed  # `next_word` starts a new sentence, or the text has ended.
    bint is_fresh  # The last transition shifted a new word.


cdef class TransitionSystem:
    cdef Tokens tokens
    cdef Timing timing
    cdef const signed char[::1] presets
    cdef int max_sentence_length
    cdef int spare_swaps
    cdef bint labels_are_roles

    cdef inline int preset(self, int word) noexcept nogil:
        return self.presets[self.tokens.first + word]

    cdef void start(self, State* state) noexcept nogil
    cdef int permissible(self, const State* state) noexcept nogil
    cdef void apply(self, const State* state, int move, State* successor) noexcept nogil
    cdef void shift(self, const State* state, State* successor) noexcept nogil
    cdef void attach(
        self, Subtree* head, Side* side, const Subtree* dependent, int label
    ) noexcept nogil


cdef inline Transition transition_of(int move) noexcept nogil:
    return <Transition>(<unsigned int>move % N_TRANSITIONS)


cdef inline int label_of(int move) noexcept nogil:
    return <unsigned int>move // N_TRANSITIONS


cdef inline bint has_ended(const State* state) noexcept nogil:
    return state.depth == 0 and state.is_closed
