from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.weights cimport Delta, Weights


cdef enum:
    MAX_ATOMS = 6
    MAX_SOURCES = 8


cdef struct Template:
    uint64_t seed
    uint16_t n_atoms
    uint16_t atoms[MAX_ATOMS]


# Templates that read the same sources, that is, the same parts of a state.
cdef struct Group:
    int first, end
    int n_sources
    int sources[MAX_SOURCES]


cdef class Templates:
    cdef readonly tuple names
    cdef readonly object atom_sources
    cdef readonly int n_atoms
    cdef vector[Template] templates
    cdef vector[Group] groups

    cdef int find_rows(
        self, int first, int end, const uint32_t* atoms, Weights weights, uint32_t* rows
    ) noexcept nogil
    cdef Group group_of(self, int sources) noexcept nogil


# A task's view of its states, for templates.
cdef class StateReader:
    # Write a key for each source. Equal keys promise equal atoms from that source.
    cdef void read_keys(self, const void* state, uint64_t* keys) noexcept nogil
    # Write every atom, in the order of the `atom_sources` that the templates were given.
    cdef void read_atoms(self, const void* state, uint32_t* atoms) noexcept nogil


cdef struct PendingSum:
    int offset, first_row, n_rows


cdef struct Slot:
    uint64_t key
    uint32_t offset  # In `entry_sums`.


cdef class RowScorer:
    cdef Templates templates
    cdef Weights weights
    cdef StateReader reader
    cdef int width
    cdef bint remembers
    cdef vector[uint32_t] atoms, rows
    cdef vector[PendingSum] pending
    # The memo: each entry is the sum of one group's rows for one key.
    cdef uint64_t version
    cdef int n_entries
    cdef uint64_t generation  # A part of every key, so that forgetting costs nothing.
    cdef vector[Slot] slots
    cdef vector[uint32_t] entries_used
    cdef vector[float] entry_sums
    cdef vector[float] totals

    cdef int score_states(self, const void** states, int n_states) except -1 nogil
    cdef int make_room(self, int n_states) except -1 nogil
    cdef void request(self, const void* state, uint32_t* entries) noexcept nogil
    cdef const float* row(self, int state_number) noexcept nogil
    cdef int add_features(
        self, const void* state, const int* columns, int n_columns, Delta delta, float amount
    ) except -1 nogil
