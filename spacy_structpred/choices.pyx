"""A task of independent choices, each among options that are described by rows of atoms."""

cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport Templates
from spacy_structpred.task cimport Node, Task, write_moves
from spacy_structpred.weights cimport Delta

import numpy as np


@cython.final
cdef class ChoiceTask(Task):
    """Choice i has the options `bounds[i]` to `bounds[i + 1]`, and a move is an option.

    After a search, `chosen` has an option for each choice. A choice with no option that
    `is_correct` teaches nothing.
    """

    cdef readonly object chosen
    cdef int[::1] chosen_view
    cdef const uint32_t[:, ::1] atoms
    cdef const int[::1] bounds
    cdef const unsigned char[::1] is_correct
    cdef Templates templates
    cdef vector[int] moves
    cdef vector[uint32_t] cells

    def __init__(self, atoms, bounds, Templates templates not None, weights, is_correct=None):
        if atoms.shape[1] != templates.n_atoms or not 0 <= bounds[0] <= bounds.max() <= len(atoms):
            raise ValueError("The options do not fit the templates or the choices.")
        self.weights, self.state_size = weights, sizeof(int)
        self.atoms, self.bounds, self.templates = atoms, bounds, templates
        self.is_correct = np.zeros(len(atoms), np.uint8) if is_correct is None else is_correct
        self.chosen_view = self.chosen = np.zeros(len(bounds) - 1, dtype=np.int32)
        self.cells.resize(len(templates))

    cdef int find_cells(self, int option) noexcept nogil:
        return self.templates.find_rows(
            0, self.cells.size(), &self.atoms[option, 0], self.weights, self.cells.data()
        )

    cdef int start(self, void* state) except -1 nogil:
        (<int*>state)[0] = 0
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const int*>state)[0] == self.chosen_view.shape[0]

    cdef int apply(self, const void* state, int move, void* successor) except -1 nogil:
        (<int*>successor)[0] = (<const int*>state)[0] + 1
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        return self.list_options(state, False, moves)

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        return self.list_options(state, True, moves) or self.list_options(state, False, moves)

    cdef int list_options(
        self, const void* state, bint only_correct, const int** moves
    ) except -1 nogil:
        cdef int option, choice = (<const int*>state)[0]
        self.moves.clear()
        for option in range(self.bounds[choice], self.bounds[choice + 1]):
            if self.is_correct[option] or not only_correct:
                self.moves.push_back(option)
        moves[0] = self.moves.data()
        return self.moves.size()

    cdef int score(
        self, int number, const void* state, const int* options, int n_options, float* scores
    ) except -1 nogil:
        cdef int i
        for i in range(n_options):
            scores[i] = self.weights.sum_cells(self.cells.data(), self.find_cells(options[i]))
        return 0

    cdef int features(
        self, const void* state, int option, Delta delta, float amount
    ) except -1 nogil:
        cdef int i
        for i in range(self.find_cells(option)):
            delta.add(self.cells[i], amount)
        return 0

    cdef float cost(self, const void* state, int option) except -1 nogil:
        cdef int other, choice = (<const int*>state)[0]
        for other in range(self.bounds[choice], self.bounds[choice + 1]):
            if self.is_correct[other]:
                return not self.is_correct[option]
        return 0

    cdef int output(self, const Node* last) except -1 nogil:
        write_moves(last, &self.chosen_view[0])
        return 0
