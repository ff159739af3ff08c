# The contract between the engine and a task (Björkelund 2019, section 2.6).
#
# A Task object is one input, and is used by one thread at a time. A state is `state_size`
# bytes that never change once written. It may point into the states that led to it, which
# the engine keeps alive, so a successor takes constant time to make. A move is an integer.
#
# Every method may raise, and may take the GIL to work with Python objects.
from libc.stdint cimport uint64_t

from spacy_structpred.weights cimport Delta, Weights


# A state and how the search reached it. The state's bytes follow the node in memory.
cdef struct Node:
    Node* parent
    double score
    int move
    int step
    int n_references


cdef inline void* state_of(const Node* node) noexcept nogil:
    return <void*>(node + 1)


cdef inline void write_moves(const Node* last, int* moves) noexcept nogil:
    """Those of the path to `last`, in order."""
    while last.parent:
        moves[last.step - 1] = last.move
        last = last.parent


cdef class Task:
    cdef readonly Weights weights
    cdef int state_size

    cdef int start(self, void* state) except -1 nogil
    cdef int is_final(self, const void* state) except -1 nogil
    cdef int apply(self, const void* state, int move, void* successor) except -1 nogil

    # Point `moves` at the moves allowed in a state that is not final, and return how many.
    # The list is the task's, and need last only until the next call of either method.
    cdef int permissible(self, const void* state, const int** moves) except -1 nogil
    # The same for moves that lead to the gold output. Asked only about states on such a path.
    cdef int oracle(self, const void* state, const int** moves) except -1 nogil

    # Called with the whole agenda before `score`, to share work among its states.
    cdef int prepare(self, const void** states, int n_states) except -1 nogil
    # Score moves from the state that `prepare` was given at index `number`.
    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil
    # Add `amount` to each cell that the score of this move is the sum of.
    cdef int features(
        self, const void* state, int move, Delta delta, float amount
    ) except -1 nogil

    # How wrong a move is; 0 if the oracle allows it. Training asks only on the gold path.
    cdef float cost(self, const void* state, int move) except -1 nogil
    # The loss of two paths that agree up to step `fork`. By default, the predicted costs.
    cdef double loss(self, const Node* gold, const Node* predicted, int fork) except -1 nogil

    # Of states with one signature, a merging search keeps the best. 0 never merges.
    cdef uint64_t signature(self, const void* state) except? 0 nogil
    # Record what the path to `last` builds, where the task's owner can read it.
    cdef int output(self, const Node* last) except -1 nogil
