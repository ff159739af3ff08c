from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.weights cimport Delta, Weights


cdef enum:
    MAX_ATOMS = 6
    MAX_SOURCES = 8


cdef struct Template:
    uint64_t seed
    uint16_t n_atoms
    uint16_t atoms[MAX_ATOMS]  # Their positions among the task's atoms.


# The templates `first` to `end`, which read the same sources. A source is a part of a state
# that changes independently of the others, such as the top of a parser's stack.
cdef struct Group:
    int first, end
    int n_sources
    int sources[MAX_SOURCES]


cdef class Templates:
    cdef readonly tuple names
    cdef readonly object atom_sources
    cdef readonly frozenset atoms_used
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
    # Fill the task's struct of atoms. See atoms.pxd.
    cdef void read_atoms(self, const void* state, uint32_t* atoms) noexcept nogil


# An entry of the memo that has been promised to a state, and is still to be added up.
cdef struct PendingSum:
    int offset  # In `entry_sums`.
    int first_row, n_rows  # In `rows`.


cdef struct Slot:
    uint64_t key
    uint32_t offset  # In `entry_sums`.


# Scores every class for a batch of states, with the help of a memo.
#
# The states of a beam differ in few of their sources, and most sources outlast a move. So the
# rows of each group of templates are added up once, and the sum is kept under the keys of the
# group's sources. A state's scores are then a few such sums instead of a hundred rows, and if
# all of them are known, its atoms are not even read.
#
# Entries are only ever appended to `entry_sums`. `slots` finds them by key, and a new entry
# takes the slot of whichever was there. States that were promised the older one still have its
# offset. When the memo is full or the weights have changed, it forgets everything at once.
cdef class RowScorer:
    cdef Templates templates
    cdef Weights weights
    cdef StateReader reader
    cdef int width  # Of a row: the number of classes, rounded up to whole vectors.

    # The memo
    cdef vector[Slot] slots
    cdef vector[float] entry_sums  # `width` floats for each entry.
    cdef int n_entries
    cdef uint64_t version  # Of the weights that the entries are sums of.
    cdef uint64_t generation  # A part of every key, so that forgetting costs nothing.

    # The batch at hand
    cdef vector[uint32_t] atoms, rows
    cdef vector[PendingSum] pending
    cdef vector[uint32_t] entries_used  # For each state, an offset for each group.
    cdef vector[float] totals  # For each state, the score of each class.

    cdef int score_states(self, const void** states, int n_states) except -1 nogil
    cdef int make_room(self, int n_states) except -1 nogil
    cdef void forget(self) noexcept nogil
    cdef void request(self, const void* state, uint32_t* entries) noexcept nogil
    cdef const float* row(self, int state_number) noexcept nogil
    cdef int add_features(
        self, const void* state, const int* columns, int n_columns, Delta delta, float amount
    ) except -1 nogil
