from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from spacy_structpred.nodes cimport NodePool
from spacy_structpred.task cimport Node, Task


cdef struct Candidate:
    double score
    int parent
    int move


cdef class Beam:
    cdef Task task
    cdef NodePool pool
    cdef int width
    cdef double threshold
    cdef bint merges
    # Follow the oracle instead of all permissible moves.
    cdef bint gold_only
    # In training, moves from `gold_node` score `margin` times their cost more than they should.
    cdef const Node* gold_node
    cdef float margin
    # Without this, a step that offers no choice goes unscored: only differences hold.
    cdef bint absolute_scores

    cdef vector[Node*] agenda
    # Both best first: all finished paths, and the nodes that the last step made.
    cdef vector[Node*] finals, latest
    cdef bint had_choice
    cdef readonly long long n_states

    cdef vector[Candidate] candidates
    cdef vector[const void*] states
    cdef vector[float] scores
    cdef vector[uint64_t] signatures
    cdef long long work

    cdef int reset(self, Node* seed) except -1 nogil
    cdef int advance(self) except -1 nogil
    cdef Node* run(self, Node* seed) except NULL nogil
    cdef int list_moves(self, const Node* node, const int** moves) except -1 nogil
    cdef int propose(self) except -1 nogil
    cdef double add_candidates(
        self, int parent, const int* moves, int n_moves, double floor
    ) except? -1 nogil
    cdef int add_with_margins(self, int parent, const int* moves, int n_moves) except -1 nogil
    cdef int select(self) except -1 nogil
    cdef int is_duplicate(self, const Node* node) except -1 nogil
    cdef int add_final(self, Node* node) except -1 nogil
