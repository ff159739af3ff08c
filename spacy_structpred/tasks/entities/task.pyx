"""Entity recognition as a task: a move opens, continues or closes a span at the next word."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport RowScorer
from spacy_structpred.hashing cimport combine
from spacy_structpred.task cimport Node, Task, write_moves
from spacy_structpred.tasks.entities.moves cimport (
    FIRST,
    INNER,
    LAST,
    ONLY,
    OPEN,
    OUTSIDE,
    leaves_open,
    move_for,
    place_of,
    type_of,
)
from spacy_structpred.tasks.entities.reader cimport EntityReader, State
from spacy_structpred.weights cimport Delta

import numpy as np

from spacy_structpred.weights import MAX_ROW_WIDTH

# A row of weights has a column for OUTSIDE, then one for each Place, and then one for each type.
# The score of any other move is the sum of its two, so a rare type learns spans from the others.
cdef enum:
    FIRST_PLACE = 1
    FIRST_TYPE = 5

MAX_TYPES = MAX_ROW_WIDTH - FIRST_TYPE


@cython.final
cdef class EntityTask(Task):
    """A run of words. After a search, `moves` has the one that was chosen for each.

    No entity goes on at a word that is one of `starts`. `presets` and `gold` each have a move or
    OPEN for every word. What `gold` leaves open is latent, so nothing is learned from it.
    No entity starts at a word whose hint is against that by `sure_lead`.
    """

    cdef readonly object moves
    cdef int[::1] chosen
    cdef const int[::1] presets, gold
    cdef const uint8_t[::1] starts
    cdef int n_words, n_types, sure_lead
    cdef bint has_gold
    cdef float entity_bias
    cdef EntityReader reader
    cdef RowScorer scorer
    cdef vector[int] listed

    def __init__(
        self, EntityReader reader not None, starts, presets, int n_types, templates, weights,
        float entity_bias=0, gold=None, int sure_lead=0,
    ):
        self.weights, self.state_size = weights, sizeof(State)
        self.reader, self.n_words, self.n_types = reader, len(starts), n_types
        n_moves = move_for(n_types, ONLY)
        self.scorer = RowScorer(templates, weights, reader, FIRST_TYPE + n_types)
        self.has_gold, self.entity_bias = gold is not None, entity_bias
        self.sure_lead = 0 if reader.outside_leads.empty() else sure_lead
        given = [presets, gold] if self.has_gold else [presets]
        if any([len(each) != self.n_words for each in [reader, *given]]):
            raise ValueError("There must be a start and a move for each word.")
        self.starts, self.presets = starts.view(np.uint8), presets
        if self.has_gold:
            self.gold = gold
        for moves in given:
            check_moves(moves, n_moves)
        self.listed.resize(n_moves)
        self.chosen = self.moves = np.empty(self.n_words, np.int32)

    cdef int start(self, void* state) except -1 nogil:
        (<State*>state)[0] = State(0, 0, OUTSIDE, 0)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == self.n_words

    cdef int apply(self, const void* any_state, int move, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef int position = state.position + 1
        cdef State* following = <State*>successor
        if leaves_open(move):
            following[0] = State(position, state.start, move, self.reader.name_with(state))
        else:
            following[0] = State(position, position, move, 0)
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        moves[0] = self.listed.data()
        return self.list_moves(<const State*>state, &self.presets[0])

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These words have no gold entities.")
        moves[0] = self.listed.data()
        return self.list_moves(<const State*>state, &self.gold[0])

    cdef int list_moves(self, const State* state, const int* given) noexcept nogil:
        """An entity is left open only if the next word is free to join it."""
        cdef int* moves = self.listed.data()
        cdef int kind, n_moves = 1, following = state.position + 1
        cdef bint may_go_on = (
            following < self.n_words and not self.starts[following] and given[following] == OPEN
        )
        if given[state.position] != OPEN:
            moves[0] = given[state.position]
        elif leaves_open(state.move1):
            kind = type_of(state.move1)
            moves[0], moves[1] = move_for(kind, LAST), move_for(kind, INNER)
            n_moves += may_go_on
        elif self.sure_lead and self.reader.outside_leads[state.position] >= self.sure_lead:
            moves[0] = OUTSIDE
        else:
            moves[0] = OUTSIDE
            for kind in range(self.n_types):
                moves[n_moves], moves[n_moves + 1] = move_for(kind, ONLY), move_for(kind, FIRST)
                n_moves += 1 + may_go_on
        return n_moves

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef int i
        for i in range(n_moves):
            if moves[i] == OUTSIDE:
                scores[i] = row[<int>OUTSIDE] - self.entity_bias
            else:
                scores[i] = row[place_column(moves[i])] + row[type_column(moves[i])]
        return 0

    cdef int features(self, const void* state, int move, Delta delta, float amount) except -1 nogil:
        if move == OUTSIDE:
            return self.scorer.add_features(state, &move, 1, delta, amount)
        cdef int[2] columns = [place_column(move), type_column(move)]
        return self.scorer.add_features(state, columns, 2, delta, amount)

    cdef float cost(self, const void* state, int move) except -1 nogil:
        cdef int gold = self.gold[(<const State*>state).position]
        return gold != OPEN and gold != move

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        cdef const State* state = <const State*>any_state
        return combine(combine(0, state.start), state.move1)

    cdef int output(self, const Node* last) except -1 nogil:
        write_moves(last, &self.chosen[0])
        return 0


cdef inline int place_column(int move) noexcept nogil:
    return FIRST_PLACE + place_of(move)


cdef inline int type_column(int move) noexcept nogil:
    return FIRST_TYPE + type_of(move)


cdef int check_moves(const int[::1] moves, int n_moves) except -1:
    cdef int word
    for word in range(moves.shape[0]):
        if not OPEN <= moves[word] < n_moves:
            raise ValueError("A move is of a type that the model does not have.")
    return 0
