"""Punctuation as a task: a move gives the next word its case, and the mark that follows it."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from spacy_structpred.features cimport RowScorer
from spacy_structpred.hashing cimport combine
from spacy_structpred.task cimport Node, Task
from spacy_structpred.tasks.punctuation.reader cimport PunctuationReader, State
from spacy_structpred.weights cimport Delta

import numpy as np

# In the order of text/marks.py and text/casing.py.
cdef enum:
    NO_MARK
    COMMA
    STOP
    QUESTION
    N_MARKS

cdef enum:
    N_CASES = 4
    N_MOVES = N_MARKS * N_CASES


@cython.final
cdef class PunctuationTask(Task):
    """A run of words. After a search, `marks` and `cases` have what was chosen for each.

    A row of weights has a column for each mark and then one for each case. A move's score is the
    sum of its two. `gold`, like the passage's freedom, has a set of marks and of cases for each
    word, so that what the text does not show, such as the case of a first word, stays latent.
    `biases` are added to the scores of a comma and of a question mark.
    """

    cdef readonly object marks, cases
    cdef uint8_t[::1] chosen_marks, chosen_cases
    cdef const uint8_t[::1] free_marks, free_cases, gold_marks, gold_cases, starts
    cdef int n_words
    cdef bint has_gold
    cdef float biases[N_MARKS]
    cdef RowScorer scorer
    cdef int moves[N_MOVES]

    def __init__(self, passage, usage, templates, weights, biases=(0, 0), gold=None):
        self.weights, self.state_size = weights, sizeof(State)
        reader = PunctuationReader(passage, usage)
        self.scorer = RowScorer(templates, weights, reader, N_MARKS + N_CASES)
        self.n_words, self.has_gold = len(usage), gold is not None
        self.biases[<int>COMMA], self.biases[<int>QUESTION] = biases
        arrays = [passage.starts, *passage.freedom, *(gold or ())]
        if any([len(array) != self.n_words for array in arrays]):
            raise ValueError("There must be a start, marks and cases for each word.")
        self.free_marks, self.free_cases = passage.freedom
        self.starts = passage.starts.view(np.uint8)
        if self.has_gold:
            self.gold_marks, self.gold_cases = gold
        self.chosen_marks = self.marks = np.empty(self.n_words, np.uint8)
        self.chosen_cases = self.cases = np.empty(self.n_words, np.uint8)

    cdef int start(self, void* state) except -1 nogil:
        (<State*>state)[0] = State(0, 0, 0, STOP, 0, 0)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == self.n_words

    cdef int apply(self, const void* any_state, int move, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef int position = state.position + 1, mark = mark_of(move)
        if mark >= STOP or (position < self.n_words and self.starts[position]):
            (<State*>successor)[0] = State(position, position, position, STOP, 0, 0)
        else:
            (<State*>successor)[0] = State(
                position,
                state.sentence_start,
                position if mark == COMMA else state.clause_start,
                mark,
                case_of(move),
                state.case1,
            )
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        cdef int word = (<const State*>state).position
        moves[0] = self.moves
        return list_moves(self.free_marks[word], self.free_cases[word], self.moves)

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These words have no gold marks.")
        cdef int word = (<const State*>state).position
        moves[0] = self.moves
        return list_moves(self.gold_marks[word], self.gold_cases[word], self.moves)

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef int i
        for i in range(n_moves):
            scores[i] = row[mark_of(moves[i])] + row[N_MARKS + case_of(moves[i])]
            scores[i] += self.biases[mark_of(moves[i])]
        return 0

    cdef int features(self, const void* state, int move, Delta delta, float amount) except -1 nogil:
        cdef int[2] columns = [mark_of(move), N_MARKS + case_of(move)]
        return self.scorer.add_features(state, columns, 2, delta, amount)

    cdef float cost(self, const void* state, int move) except -1 nogil:
        cdef int word = (<const State*>state).position
        cdef int n_right = has(self.gold_marks[word], mark_of(move))
        n_right += has(self.gold_cases[word], case_of(move))
        return 2 - n_right

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        cdef const State* state = <const State*>any_state
        return combine(combine(combine(0, state.clause_start), state.mark1), state.case1)

    cdef int output(self, const Node* last) except -1 nogil:
        while last.parent:
            self.chosen_marks[last.step - 1] = mark_of(last.move)
            self.chosen_cases[last.step - 1] = case_of(last.move)
            last = last.parent
        return 0


cdef inline int mark_of(int move) noexcept nogil:
    return move % N_MARKS


cdef inline int case_of(int move) noexcept nogil:
    return move // N_MARKS


cdef inline int has(uint8_t choices, int choice) noexcept nogil:
    return choices >> choice & 1


cdef int list_moves(uint8_t marks, uint8_t cases, int* moves) noexcept nogil:
    cdef int move, n_moves = 0
    # Without a branch: a move that is not among them is overwritten by the next.
    for move in range(N_MOVES):
        moves[n_moves] = move
        n_moves += has(marks, mark_of(move)) & has(cases, case_of(move))
    return n_moves
