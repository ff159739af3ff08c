from libc.stdint cimport int16_t, uint8_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.context.embedding cimport Embedding
from spacy_structpred.context.kernel cimport Kernel, Matrix
from spacy_structpred.context.window cimport N_LANES, Window


cdef struct KnownWord:
    uint64_t key
    int entry  # -1 in an empty slot.


# What a word adds to the gates of the first layer depends on that word alone, and most words of a
# text have come before. So those sums are kept. When the table is full, it forgets them all.
cdef class WordTable:
    cdef Embedding embedding
    cdef const Kernel* kernel
    cdef Matrix matrices[2]  # Of the LSTM that reads forwards, and of the other.
    cdef int16_t[:, :, ::1] sums  # By direction, entry and gate.
    cdef int n_entries, most_kept
    cdef vector[KnownWord] slots
    cdef vector[uint8_t] new_inputs
    cdef vector[int] entries[N_LANES]  # For each word of the windows that were looked up last.

    @staticmethod
    cdef WordTable make(Embedding embedding, const Kernel* kernel, Matrix ahead, Matrix behind)
    cdef int look_up(self, const Window* windows, int n_windows) except -1 nogil
    cdef int add(self, const Window* window, int* entries) except -1 nogil
    cdef KnownWord* slot_of(self, uint64_t key) noexcept nogil

    cdef inline const int16_t* sums_of(self, int lane, int word, bint is_backwards) noexcept nogil:
        return &self.sums[is_backwards, self.entries[lane][word], 0]
