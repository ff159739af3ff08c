"""Run the context model: layers of two LSTMs each, one that reads forwards and one backwards."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from spacy_structpred.context.embedding cimport Embedding
from spacy_structpred.context.hints cimport Hint, first_of
from spacy_structpred.context.kernel cimport Kernel, Matrix, choose_kernel
from spacy_structpred.context.ranking cimport Ranking

import numpy as np

from spacy_structpred.context import layout
from spacy_structpred.context.hints import HINT
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.threads import raise_if_cancelled

cdef enum:
    N_GATES = 4
    ZERO_UNIT = 128
    # The gates' sums of this many words stay in the cache until they are used.
    WORDS_AT_ONCE = 32

cdef int LAST_WORD = layout.LAST_WORD


cdef struct Lstm:
    Matrix of_word, of_state


@cython.final
cdef class Network:
    """It never changes, so any number of threads may run it."""

    cdef Embedding embedding
    cdef Ranking ranking
    cdef vector[Lstm] lstms
    cdef Matrix output
    cdef int width
    cdef const Kernel* kernel
    cdef list arrays  # Those that the matrices point into.

    def __init__(
        self, Embedding embedding not None, lstms, output, Ranking ranking not None, is_portable
    ):
        """`lstms` has each one's two IntegerMatrices, whose sizes the caller has checked."""
        self.embedding, self.ranking, self.arrays = embedding, ranking, []
        for of_word, of_state in lstms:
            self.lstms.push_back(Lstm(self.keep(of_word), self.keep(of_state)))
        self.output = self.keep(output)
        self.width = self.output.n_inputs // 2
        self.kernel = choose_kernel(is_portable)

    @property
    def kernel_name(self):
        return self.kernel.name.decode()

    cdef Matrix keep(self, matrix) except *:
        cdef const int8_t[::1] weights = matrix.in_kernel_order()
        cdef const int32_t[::1] biases = matrix.biases, scales = matrix.scales
        self.arrays += [weights, biases, scales]
        n_outputs, n_inputs = matrix.weights.shape
        return Matrix(n_inputs, n_outputs, &weights[0], &biases[0], &scales[0])

    def read(self, const uint32_t[:, ::1] spelling not None, const uint8_t[::1] gaps not None):
        """The HINT of each word. A long text is read in windows that overlap."""
        cdef Py_ssize_t n_words = spelling.shape[0], first = 0, end, start, stop
        cdef Py_ssize_t window = layout.WINDOW, margin = layout.REACH
        if gaps.shape[0] != n_words or spelling.shape[1] != len(SPELLING_COLUMNS):
            raise ValueError("There must be a spelling and a gap for each word.")
        hints = np.empty(n_words, HINT)
        cdef Hint* memory = <Hint*>first_of(hints, n_words)
        while first < n_words:
            start, stop = max(first - margin, 0), min(first + window + margin, n_words)
            end = stop if stop == n_words else stop - margin
            with nogil:
                self.read_window(
                    spelling[start:stop], &gaps[start], stop == n_words, first - start,
                    end - start, memory + start,
                )
            first = end
            if first < n_words:
                PyErr_CheckSignals()
                raise_if_cancelled()
        return hints

    cdef int read_window(
        self, const uint32_t[:, ::1] spelling, const uint8_t* gaps, bint ends_text, int first,
        int end, Hint* hints
    ) except -1 nogil:
        """Only the words from `first` to `end` get hints."""
        cdef int word, chunk, place, n_words = spelling.shape[0]
        cdef size_t i
        cdef vector[uint8_t] inputs, states
        cdef vector[int16_t] outputs
        inputs.resize(n_words * self.embedding.width)
        for word in range(n_words):
            place = gaps[word] % LAST_WORD + LAST_WORD * (ends_text and word == n_words - 1)
            self.embedding.write(&spelling[word, 0], place, &inputs[word * self.embedding.width])
        for i in range(0, self.lstms.size(), 2):
            states.resize(n_words * 2 * self.width)
            self.run(&self.lstms[i], inputs.data(), n_words, False, states.data())
            self.run(&self.lstms[i + 1], inputs.data(), n_words, True, &states[self.width])
            inputs.swap(states)
        outputs.resize(n_words * self.output.n_outputs)
        for chunk in range(n_chunks(n_words)):
            word = chunk * WORDS_AT_ONCE
            self.kernel.multiply(
                &self.output, &inputs[word * 2 * self.width], 2 * self.width,
                min(WORDS_AT_ONCE, n_words - word), False, &outputs[word * self.output.n_outputs],
            )
        return self.ranking.write(self.kernel, outputs.data(), n_words, first, end, hints)

    cdef int run(
        self, const Lstm* lstm, const uint8_t* inputs, int n_words, bint is_backwards,
        uint8_t* states
    ) except -1 nogil:
        """The states of two words are two widths apart, to leave room for the other direction."""
        cdef int width = self.width, n_sums = N_GATES * width, n_inputs = lstm.of_word.n_inputs
        cdef int chunk, n_done, n_rows, first, step, row
        cdef vector[int16_t] word_sums, state_sums, cells
        cdef vector[uint8_t] blank
        word_sums.resize(min(WORDS_AT_ONCE, n_words) * n_sums)
        state_sums.resize(n_sums)
        cells.resize(width)
        blank.resize(width, ZERO_UNIT)
        cdef uint8_t* state = blank.data()
        for chunk in range(n_chunks(n_words)):
            n_done = chunk * WORDS_AT_ONCE
            n_rows = min(WORDS_AT_ONCE, n_words - n_done)
            first = n_words - n_done - n_rows if is_backwards else n_done
            self.kernel.multiply(
                &lstm.of_word, inputs + first * n_inputs, n_inputs, n_rows, False, word_sums.data()
            )
            for step in range(n_rows):
                row = n_rows - 1 - step if is_backwards else step
                self.kernel.multiply(&lstm.of_state, state, 0, 1, step % 2, state_sums.data())
                state = states + (first + row) * 2 * width
                self.kernel.advance(
                    &word_sums[row * n_sums], state_sums.data(), width, cells.data(), state
                )
        return 0


cdef inline int n_chunks(int n_words) noexcept nogil:
    return (n_words + WORDS_AT_ONCE - 1) // WORDS_AT_ONCE
