"""Disfluency as a task: a move keeps the next word, or leaves it out as a part of a stretch."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport RowScorer
from spacy_structpred.hashing cimport combine
from spacy_structpred.task cimport Node, Task
from spacy_structpred.tasks.disfluency.reader cimport LONGEST_STRETCH, DisfluencyReader, State
from spacy_structpred.tasks.disfluency.words cimport Word, first_word
from spacy_structpred.weights cimport Delta

import numpy as np

cdef enum:
    KEEP
    END  # The word goes, and is the last of its stretch.
    GO_ON
    N_MOVES
    EITHER_WAY = N_MOVES  # One more column of weights, for what END and GO_ON share.

cdef enum:
    MAY_STAY = 1
    MAY_GO = 2

FLUENT, DISFLUENT, OPEN = MAY_STAY, MAY_GO, MAY_STAY | MAY_GO

# Against 1 for other mistakes. A user who has fillers wants them all out, and one who has none
# wants no word lost.
cdef float MISS_IN_VERBATIM = 2, LOSS_IN_EDITED = 6


@cython.final
cdef class DisfluencyTask(Task):
    """A run of written words. After a search, `is_disfluent` has a value for each.

    `presets` and `gold` have FLUENT, DISFLUENT or OPEN for each. Data says only which words go, so
    how they divide into stretches is latent. `bias` is added to the score of each word that goes.
    """

    cdef readonly object is_disfluent
    cdef uint8_t[::1] chosen
    cdef const uint8_t[::1] presets, gold
    cdef vector[uint8_t] ends_turn
    cdef bint has_gold
    cdef float bias
    cdef RowScorer scorer
    cdef DisfluencyReader reader
    cdef int moves[N_MOVES]

    def __init__(self, speech, since_filler, presets, templates, weights, float bias=0, gold=None):
        cdef const Word* words = first_word(speech.words)
        cdef int i, n_words = len(speech.words)
        self.weights, self.state_size = weights, sizeof(State)
        self.reader = DisfluencyReader(speech, since_filler)
        self.scorer = RowScorer(templates, weights, self.reader, N_MOVES + 1)
        self.presets, self.bias, self.has_gold = presets, bias, gold is not None
        self.gold = gold if self.has_gold else presets
        if not n_words == len(self.presets) == len(self.gold):
            raise ValueError("There must be a preset for each word.")
        self.ends_turn.assign(n_words, True)
        for i in range(1, n_words):
            self.ends_turn[i - 1] = words[i].starts_turn
        self.is_disfluent = np.zeros(n_words, bool)
        self.chosen = self.is_disfluent.view(np.uint8)

    cdef int start(self, void* state) except -1 nogil:
        (<State*>state)[0] = State(0, 0, -1)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == <int>self.ends_turn.size()

    cdef int apply(self, const void* any_state, int move, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef int position = state.position + 1
        cdef int kept = state.position if move == KEEP else state.kept
        (<State*>successor)[0] = State(
            position,
            state.start if move == GO_ON else position,
            -1 if self.ends_turn[state.position] else kept,
        )
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        moves[0] = self.moves
        return self.list_moves(<const State*>state, &self.presets[0])

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These words have no gold disfluencies.")
        moves[0] = self.moves
        return self.list_moves(<const State*>state, &self.gold[0])

    cdef int list_moves(self, const State* state, const uint8_t* given) noexcept nogil:
        cdef int word = state.position, n_moves = 0
        if word == state.start and given[word] != MAY_GO:
            self.moves[0], n_moves = KEEP, 1
        if given[word] & MAY_GO:
            self.moves[n_moves], self.moves[n_moves + 1] = END, GO_ON
            n_moves += 1 + (
                not self.ends_turn[word]
                and word + 1 - state.start < LONGEST_STRETCH
                and given[word + 1] & MAY_GO != 0
            )
        return n_moves

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef int i
        for i in range(n_moves):
            scores[i] = row[moves[i]] + (moves[i] != KEEP) * (row[<int>EITHER_WAY] + self.bias)
        return 0

    cdef int features(self, const void* state, int move, Delta delta, float amount) except -1 nogil:
        cdef int[2] columns = [move, EITHER_WAY]
        return self.scorer.add_features(state, columns, 1 + (move != KEEP), delta, amount)

    cdef float cost(self, const void* state, int move) except -1 nogil:
        cdef int word = (<const State*>state).position
        cdef bint is_verbatim = self.reader.is_verbatim(word)
        if move == KEEP:
            return 0 if self.gold[word] & MAY_STAY else MISS_IN_VERBATIM if is_verbatim else 1
        if self.gold[word] & MAY_GO and (move == END or self.gold[word + 1] & MAY_GO):
            return 0
        return 1 if is_verbatim else LOSS_IN_EDITED

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        cdef const State* state = <const State*>any_state
        return combine(combine(0, state.start), state.kept)

    cdef int output(self, const Node* last) except -1 nogil:
        while last.parent:
            self.chosen[last.step - 1] = last.move != KEEP
            last = last.parent
        return 0
