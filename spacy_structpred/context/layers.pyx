"""Run the network's layers. Each has two LSTMs, one that reads forwards and one backwards."""

cimport cython
from libc.string cimport memset

from spacy_structpred.context.kernel cimport SCORES_AT_ONCE
from spacy_structpred.context.window cimport N_LANES
from spacy_structpred.weights cimport prefetch_row

cdef enum:
    N_GATES = 4
    ZERO_UNIT = 128
    # The gates' sums of this many words of each lane stay in the cache until they are used.
    WORDS_AT_ONCE = 32


@cython.final
cdef class Layers:
    @staticmethod
    cdef Layers make(WordTable table, vector[Lstm] lstms, Matrix output):
        cdef Layers layers = Layers()
        layers.table, layers.kernel, layers.lstms = table, table.kernel, lstms
        layers.output, layers.width = output, output.n_inputs // 2
        layers.state_sums.resize(N_LANES * N_GATES * layers.width)
        layers.word_sums.resize(WORDS_AT_ONCE * layers.state_sums.size())
        return layers

    cdef int read(self, const Window* windows, int n_windows) except -1 nogil:
        """Run all the LSTMs over up to N_LANES windows, of which the longest comes first."""
        cdef int layer, lane, row_size = 2 * self.width
        self.windows, self.n_windows = windows, n_windows
        self.lane_size = (windows[0].n_words + 2) * row_size
        # If they ever shrank, they would be filled with zeros again as they grew.
        if <int>self.inputs.size() < n_windows * self.lane_size:
            self.inputs.resize(n_windows * self.lane_size)
            self.states.resize(n_windows * self.lane_size)
        self.table.look_up(windows, n_windows)
        for layer in range(<int>self.lstms.size() // 2):
            for lane in range(n_windows):
                memset(&self.states[self.row_of(lane, -1)], ZERO_UNIT, row_size)
                memset(&self.states[self.row_of(lane, windows[lane].n_words)], ZERO_UNIT, row_size)
            self.run(2 * layer)
            self.run(2 * layer + 1)
            self.inputs.swap(self.states)
        return 0

    cdef const int16_t* outputs_of(self, int lane) except NULL nogil:
        """After `read`, the last layer's row for each word. They last until the next call."""
        cdef int chunk, first, n_words = self.windows[lane].n_words
        cdef size_t size = n_words * self.output.n_outputs + SCORES_AT_ONCE
        if self.outputs.size() < size:
            self.outputs.resize(size)
        for chunk in range(n_chunks(n_words)):
            first = chunk * WORDS_AT_ONCE
            self.kernel.multiply(
                &self.output, &self.inputs[self.row_of(lane, first)], 2 * self.width,
                min(WORDS_AT_ONCE, n_words - first), False,
                &self.outputs[first * self.output.n_outputs],
            )
        return self.outputs.data()

    cdef int run(self, int number) except -1 nogil:
        cdef bint is_backwards = number % 2
        cdef int chunk, first, size, i, n_words = self.windows[0].n_words
        self.cells.assign(self.n_windows * self.width, 0)
        for chunk in range(n_chunks(n_words)):
            first = WORDS_AT_ONCE * (n_chunks(n_words) - 1 - chunk if is_backwards else chunk)
            size = min(WORDS_AT_ONCE, n_words - first)
            if not is_tabled(number):
                self.add_up_words(&self.lstms[number].of_word, first)
            for i in range(size):
                self.step(number, first + (size - 1 - i if is_backwards else i))
        return 0

    cdef void add_up_words(self, const Matrix* matrix, int first) noexcept nogil:
        """Fill `word_sums` with what the next words of each lane add to the gates."""
        cdef int lane, n_left
        for lane in range(self.n_windows):
            n_left = self.windows[lane].n_words - first
            if n_left > 0:
                self.kernel.multiply(
                    matrix, &self.inputs[self.row_of(lane, first)], matrix.n_inputs,
                    min(WORDS_AT_ONCE, n_left), False,
                    &self.word_sums[lane * WORDS_AT_ONCE * matrix.n_outputs],
                )

    cdef void step(self, int number, int word) noexcept nogil:
        """Take one LSTM past this word, in each lane whose window is long enough to have it."""
        cdef bint is_backwards = number % 2
        cdef int lane, n_lanes = 0, n_sums = N_GATES * self.width
        cdef const int16_t* word_sums[N_LANES]
        cdef uint8_t* states = &self.states[is_backwards * self.width]
        while n_lanes < self.n_windows and word < self.windows[n_lanes].n_words:
            n_lanes += 1
        for lane in range(n_lanes):
            if is_tabled(number):
                word_sums[lane] = self.table.sums_of(lane, word, is_backwards)
                prefetch_row(<const char*>word_sums[lane], n_sums * sizeof(int16_t))
            else:
                word_sums[lane] = &self.word_sums[
                    (lane * WORDS_AT_ONCE + word % WORDS_AT_ONCE) * n_sums
                ]
        self.kernel.multiply(
            &self.lstms[number].of_state,
            states + self.row_of(0, word + 1 if is_backwards else word - 1),
            self.lane_size, n_lanes, word % 2, self.state_sums.data(),
        )
        for lane in range(n_lanes):
            self.kernel.advance(
                word_sums[lane], &self.state_sums[lane * n_sums], self.width,
                &self.cells[lane * self.width], states + self.row_of(lane, word),
            )


cdef inline bint is_tabled(int lstm_number) noexcept nogil:
    return lstm_number < 2


cdef inline int n_chunks(int n_words) noexcept nogil:
    return (n_words + WORDS_AT_ONCE - 1) // WORDS_AT_ONCE
