"""The first layer's sums for the words that have been read lately. word_table.pxd says why."""

cimport cython
from libc.stdint cimport uint32_t

import numpy as np

from spacy_structpred.context import layout
from spacy_structpred.text.spelling import SPELLING_COLUMNS

# About the distinct words of a text of 20,000. With the bundled network they take 7 MB.
WORDS_KEPT = 4000

cdef int LAST_WORD = layout.LAST_WORD, N_COLUMNS = len(SPELLING_COLUMNS)


@cython.final
cdef class WordTable:
    @staticmethod
    cdef WordTable make(Embedding embedding, const Kernel* kernel, Matrix ahead, Matrix behind):
        cdef WordTable table = WordTable()
        capacity = WORDS_KEPT + N_LANES * (layout.WINDOW + 2 * layout.REACH)
        table.embedding, table.kernel, table.most_kept = embedding, kernel, WORDS_KEPT
        table.matrices[0], table.matrices[1] = ahead, behind
        table.sums = np.empty((2, capacity, ahead.n_outputs), np.int16)
        table.slots.assign(1 << capacity.bit_length(), KnownWord(0, -1))
        return table

    cdef int look_up(self, const Window* windows, int n_windows) except -1 nogil:
        """Afterwards `sums_of` has the words of these windows."""
        cdef int lane
        if self.n_entries > self.most_kept:
            self.slots.assign(self.slots.size(), KnownWord(0, -1))
            self.n_entries = 0
        for lane in range(n_windows):
            self.entries[lane].resize(windows[lane].n_words)
            self.add(&windows[lane], self.entries[lane].data())
        return 0

    cdef int add(self, const Window* window, int* entries) except -1 nogil:
        cdef int word, place, direction, n_new = 0, width = self.embedding.width
        cdef const uint32_t* spelling
        cdef KnownWord* slot
        cdef uint64_t key
        if self.n_entries + window.n_words > self.sums.shape[1]:
            raise ValueError("The window is longer than the table was made for.")
        self.new_inputs.resize(window.n_words * width)
        for word in range(window.n_words):
            spelling, place = window.spelling + word * N_COLUMNS, window.gaps[word] % LAST_WORD
            if window.ends_text and word == window.n_words - 1:
                place += LAST_WORD
            key = self.embedding.key_of(spelling, place)
            slot = self.slot_of(key)
            if slot.entry < 0:
                slot[0] = KnownWord(key, self.n_entries + n_new)
                self.embedding.write(spelling, place, &self.new_inputs[n_new * width])
                n_new += 1
            entries[word] = slot.entry
        for direction in range(2 if n_new else 0):
            self.kernel.multiply(
                &self.matrices[direction], self.new_inputs.data(), width, n_new, False,
                &self.sums[direction, self.n_entries, 0],
            )
        self.n_entries += n_new
        return 0

    cdef KnownWord* slot_of(self, uint64_t key) noexcept nogil:
        """The slot that has the key, or else an empty one."""
        cdef size_t mask = self.slots.size() - 1, place = key & mask
        while self.slots[place].entry >= 0 and self.slots[place].key != key:
            place = (place + 1) & mask
        return &self.slots[place]
