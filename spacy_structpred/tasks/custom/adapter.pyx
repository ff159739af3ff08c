"""Present a user's Task to the engine."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport combine
from spacy_structpred.task cimport Node, Task, state_of
from spacy_structpred.weights cimport Delta, is_kept


cpdef uint32_t cell_of(feature, int bits) except? 0:
    cdef uint64_t key = 0
    cdef Py_UCS4 character
    for character in text_of(feature):
        key = combine(key, character)
    return combine(key, 0) >> (64 - bits)


cdef str text_of(feature):
    """Only values that read the same in every process, or saved weights would be lost."""
    if isinstance(feature, tuple):
        # ASCII's two separators keep ("ab", "c") apart from ("a", "bc").
        return "".join([f"{text_of(part)}\x1f" for part in feature]) + "\x1e"
    if feature is None or isinstance(feature, (str, int, float)):
        return str(feature)
    raise TypeError(f"A feature is a string, or a tuple of strings and numbers, not {feature!r}.")


@cython.final
cdef class Adapter(Task):
    """The engine's states and moves are places in lists of the user's objects."""

    cdef readonly object result
    cdef object task, x, gold, features_of
    cdef list states, known_moves
    cdef dict move_numbers, signatures
    cdef vector[int] moves
    cdef vector[uint32_t] cells

    def __init__(self, task, weights, x, gold=None, features=None):
        self.task, self.x, self.gold = task, x, gold
        self.features_of = features or task.features
        self.weights, self.state_size = weights, sizeof(Py_ssize_t)
        self.states, self.known_moves, self.move_numbers, self.signatures = [], [], {}, {}

    cdef object own(self, const void* state):
        return self.states[(<const Py_ssize_t*>state)[0]]

    cdef int store(self, own_state, void* state) except -1:
        (<Py_ssize_t*>state)[0] = len(self.states)
        self.states.append(own_state)
        return 0

    cdef int number_moves(self, own_moves, const int** moves) except -1:
        self.moves.clear()
        for move in dict.fromkeys(own_moves):
            self.moves.push_back(self.number_of(move))
        moves[0] = self.moves.data()
        return self.moves.size()

    cdef int number_of(self, move) except -1:
        if move not in self.move_numbers:
            self.move_numbers[move] = len(self.known_moves)
            self.known_moves.append(move)
        return self.move_numbers[move]

    cdef int find_cells(self, const void* state, int move) except -1:
        cdef uint32_t cell
        self.cells.clear()
        for feature in self.features_of(self.own(state), self.known_moves[move]):
            cell = cell_of(feature, self.weights.bits)
            if is_kept(self.weights, cell):
                self.cells.push_back(cell)
        return self.cells.size()

    cdef list gold_moves(self, own_state):
        moves = list(self.task.oracle(own_state, self.gold))
        if not moves:
            raise ValueError(f"The oracle has no move in the state {own_state!r}.")
        # Ties go to the lower number, so the gold moves must not be the first to get one.
        allowed = {self.number_of(move) for move in self.task.permissible(own_state)}
        for move in moves:
            if self.move_numbers.get(move) not in allowed:
                raise ValueError(f"The oracle's move {move!r} is not permissible in {own_state!r}.")
        return moves

    cdef int start(self, void* state) except -1 nogil:
        with gil:
            return self.store(self.task.start(self.x), state)

    cdef int is_final(self, const void* state) except -1 nogil:
        with gil:
            return bool(self.task.is_final(self.own(state)))

    cdef int apply(self, const void* state, int move, void* successor) except -1 nogil:
        with gil:
            return self.store(self.task.apply(self.own(state), self.known_moves[move]), successor)

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        with gil:
            return self.number_moves(self.task.permissible(self.own(state)), moves)

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        with gil:
            return self.number_moves(self.gold_moves(self.own(state)), moves)

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef int i, n_cells
        with gil:
            for i in range(n_moves):
                n_cells = self.find_cells(state, moves[i])
                scores[i] = self.weights.sum_cells(self.cells.data(), n_cells)
        return 0

    cdef int features(self, const void* state, int move, Delta delta, float amount) except -1 nogil:
        cdef int i
        with gil:
            for i in range(self.find_cells(state, move)):
                delta.add(self.cells[i], amount)
        return 0

    cdef float cost(self, const void* state, int move) except -1 nogil:
        with gil:
            return self.known_moves[move] not in self.gold_moves(self.own(state))

    cdef double loss(self, const Node* gold, const Node* predicted, int fork) except -1 nogil:
        with gil:
            loss = self.task.loss(self.own(state_of(gold)), self.own(state_of(predicted)))
            if loss is None:
                return count_differences(gold, predicted, fork)
            if not 0 <= loss < float("inf"):
                raise ValueError(f"A loss is a number that is not negative, not {loss!r}.")
            # Without any loss, a passive-aggressive step would not break a tie.
            return loss or 1

    cdef uint64_t signature(self, const void* state) except? 0 nogil:
        with gil:
            signature = self.task.signature(self.own(state))
            if signature is None:
                return 0
            return self.signatures.setdefault(signature, len(self.signatures) + 1)

    cdef int output(self, const Node* last) except -1 nogil:
        with gil:
            self.result = self.task.output(self.own(state_of(last)))
        return 0


cdef int count_differences(const Node* gold, const Node* predicted, int fork) noexcept nogil:
    cdef int step, count = 0
    while max(gold.step, predicted.step) > fork:
        step = max(gold.step, predicted.step)
        count += gold.step != predicted.step or gold.move != predicted.move
        if gold.step == step:
            gold = gold.parent
        if predicted.step == step:
            predicted = predicted.parent
    return count
