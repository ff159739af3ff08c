from libc.stdint cimport int16_t, uint8_t
from libcpp.vector cimport vector

from spacy_structpred.context.kernel cimport Kernel, Matrix
from spacy_structpred.context.window cimport Window
from spacy_structpred.context.word_table cimport WordTable


cdef struct Lstm:
    Matrix of_word, of_state


# The memory in which one thread runs the network's layers.
#
# `inputs` and `states` have a row for each word of each lane, with the states of both directions.
# A blank row lies before each window's first word and after its last, for the LSTMs to start from.
cdef class Layers:
    cdef const Kernel* kernel
    cdef vector[Lstm] lstms  # Two for each layer: forwards, then backwards.
    cdef Matrix output
    cdef WordTable table
    cdef int width  # Of one direction's state.

    cdef const Window* windows  # Longest first.
    cdef int n_windows, lane_size
    cdef vector[uint8_t] inputs, states
    cdef vector[int16_t] word_sums, state_sums, cells, outputs

    @staticmethod
    cdef Layers make(WordTable table, vector[Lstm] lstms, Matrix output)
    cdef int read(self, const Window* windows, int n_windows) except -1 nogil
    cdef const int16_t* outputs_of(self, int lane) except NULL nogil
    cdef int run(self, int number) except -1 nogil
    cdef void add_up_words(self, const Matrix* matrix, int first) noexcept nogil
    cdef void step(self, int number, int word) noexcept nogil

    cdef inline int row_of(self, int lane, int word) noexcept nogil:
        return lane * self.lane_size + (word + 1) * 2 * self.width
