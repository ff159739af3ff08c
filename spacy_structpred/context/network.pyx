"""Run the context model: cut texts into windows, and turn the windows into hints."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t
from libcpp.algorithm cimport stable_sort
from libcpp.vector cimport vector

from spacy_structpred.context.embedding cimport Embedding
from spacy_structpred.context.hints cimport Hint, first_of
from spacy_structpred.context.kernel cimport Kernel, Matrix
from spacy_structpred.context.layers cimport Layers, Lstm
from spacy_structpred.context.ranking cimport Ranking
from spacy_structpred.context.window cimport N_LANES, Window
from spacy_structpred.context.word_table cimport WordTable

import numpy as np

from spacy_structpred.context import layout
from spacy_structpred.context.hints import HINT
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.threads import raise_if_cancelled


cdef extern from "context/kernels.h":
    vector[const Kernel*] usable_kernels() except +


cdef enum:
    WORDS_BETWEEN_CHECKS = 4000  # For Ctrl-C: some hundredths of a second.


def kernel_names():
    """Of the kernels that this CPU can run. The fastest comes last."""
    cdef vector[const Kernel*] kernels = usable_kernels()
    return [kernels[i].name.decode() for i in range(kernels.size())]


@cython.final
cdef class Network:
    """Any number of threads may run it. Each borrows Layers of its own."""

    cdef Embedding embedding
    cdef Ranking ranking
    cdef vector[Lstm] lstms
    cdef Matrix output
    cdef const Kernel* kernel
    cdef readonly str kernel_name
    cdef list arrays  # Those that the matrices point into.
    cdef list spare_layers

    def __init__(
        self, Embedding embedding not None, lstms, output, Ranking ranking not None, kernel_name
    ):
        """`lstms` has each one's two IntegerMatrices, whose sizes the caller has checked."""
        self.embedding, self.ranking = embedding, ranking
        self.arrays, self.spare_layers = [], []
        for of_word, of_state in lstms:
            self.lstms.push_back(Lstm(self.keep(of_word), self.keep(of_state)))
        self.output = self.keep(output)
        names = kernel_names()
        self.kernel_name = kernel_name or names[len(names) - 1]
        self.kernel = usable_kernels()[<int>names.index(self.kernel_name)]

    cdef Matrix keep(self, matrix) except *:
        cdef const int8_t[::1] weights = matrix.in_kernel_order()
        cdef const int32_t[::1] biases = matrix.biases, scales = matrix.scales
        cdef const int32_t[::1] centred = matrix.centred_biases
        self.arrays += [weights, biases, scales, centred]
        n_outputs, n_inputs = matrix.weights.shape
        return Matrix(n_inputs, n_outputs, &weights[0], &biases[0], &scales[0], &centred[0])

    def read(
        self,
        const uint32_t[:, ::1] spelling not None,
        const uint8_t[::1] gaps not None,
        texts=None,
        bint is_open=False,
    ):
        """The HINT of each word. `texts` are slices that cover the words, and are read apart."""
        cdef Py_ssize_t n_words = spelling.shape[0], start, stop
        if gaps.shape[0] != n_words or spelling.shape[1] != len(SPELLING_COLUMNS):
            raise ValueError("There must be a spelling and a gap for each word.")
        hints = np.zeros(n_words, HINT)
        cdef Hint* memory = <Hint*>first_of(hints, n_words)
        cdef vector[Window] windows
        for text in [slice(None)] if texts is None else texts:
            start, stop, _ = text.indices(n_words)
            if start < stop:
                add_windows(windows, spelling[start:stop], &gaps[start], memory + start)
                windows.back().ends_text = not is_open
        cdef Layers layers = self.spare_layers.pop() if self.spare_layers else self.new_layers()
        with nogil:
            # Windows that are read side by side should be about as long as each other.
            stable_sort(windows.begin(), windows.end(), is_longer)
            self.read_windows(layers, windows.data(), windows.size())
        self.spare_layers.append(layers)
        return hints

    cdef Layers new_layers(self):
        cdef Matrix ahead = self.lstms[0].of_word, behind = self.lstms[1].of_word
        table = WordTable.make(self.embedding, self.kernel, ahead, behind)
        return Layers.make(table, self.lstms, self.output)

    cdef int read_windows(self, Layers layers, const Window* windows, int n_left) except -1 nogil:
        cdef int lane, n_lanes, n_unchecked = 0
        while n_left:
            n_lanes = min(n_left, N_LANES)
            layers.read(windows, n_lanes)
            for lane in range(n_lanes):
                self.ranking.write(self.kernel, layers.outputs_of(lane), &windows[lane])
                n_unchecked += windows[lane].n_words
            windows, n_left = windows + n_lanes, n_left - n_lanes
            if n_left and n_unchecked > WORDS_BETWEEN_CHECKS:
                n_unchecked = 0
                with gil:
                    PyErr_CheckSignals()
                    raise_if_cancelled()
        return 0


cdef int add_windows(
    vector[Window]& windows, const uint32_t[:, ::1] spelling, const uint8_t* gaps, Hint* hints
) except -1:
    """Those of one text. A long one is read in windows that overlap."""
    cdef Py_ssize_t n_words = spelling.shape[0], first = 0, end, start, stop
    cdef Py_ssize_t size = layout.WINDOW, margin = layout.REACH
    cdef Window window
    while first < n_words:
        start, stop = max(first - margin, 0), min(first + size + margin, n_words)
        end = stop if stop == n_words else stop - margin
        window.spelling, window.gaps = &spelling[start, 0], gaps + start
        window.hints, window.ends_text = hints + start, stop == n_words
        window.n_words, window.first, window.end = stop - start, first - start, end - start
        windows.push_back(window)
        first = end
    return 0


cdef bint is_longer(const Window& first, const Window& second) noexcept nogil:
    return first.n_words > second.n_words
