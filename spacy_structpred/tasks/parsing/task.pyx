"""Parsing as a task: the transition system with its scores, oracle and loss."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

from spacy_structpred.context.hints cimport STEPS_IN_LOGIT
from spacy_structpred.features cimport RowScorer
from spacy_structpred.hashing cimport combine
from spacy_structpred.tasks.parsing.advice cimport Advice
from spacy_structpred.tasks.parsing.oracle cimport Oracle
from spacy_structpred.tasks.parsing.reader cimport ParserReader
from spacy_structpred.tasks.parsing.sure_moves cimport sure_transitions
from spacy_structpred.tasks.parsing.transitions cimport (
    LEFT_ARC,
    N_TRANSITIONS,
    RIGHT_ARC,
    SENT_BOUND,
    SHIFT,
    SWAP,
    State,
    Transition,
    TransitionSystem,
    has_ended,
    label_of,
    transition_of,
)
from spacy_structpred.task cimport Node, Task, state_of
from spacy_structpred.weights cimport Delta

import numpy as np

# Equations 4.1 and 5.1.
cdef float WRONG_ARC = 1, WRONG_LABEL = 0.5, WRONG_SWAP = 1, WRONG_BOUNDARY = 2


cdef struct Arc:
    int head, dependent


@cython.final
cdef class ParseTask(Task):
    """A run of words that starts and ends with a sentence.

    With `label_templates`, arcs are labelled in the search. After a search the result is in
    `heads` (a root is its own head), `labels`, `starts` and `n_swaps`.

    `trust` has the weight and the head start of the context model's logit for a boundary.
    `pause_scores` has what the silence before each word adds to a boundary there.
    Hints that lead by `sure_lead` rule out the transitions that go against them.
    """

    cdef readonly object heads, labels, starts
    cdef readonly int n_swaps
    cdef int[::1] head_view, label_view
    cdef unsigned char[::1] start_view
    cdef TransitionSystem system
    cdef Oracle gold
    cdef RowScorer scorer, label_scorer
    cdef int n_labels, sure_lead
    cdef float boundary_bias, logit_weight, head_start
    cdef Advice advice
    cdef const float[::1] pause_scores
    cdef bint has_pauses
    cdef vector[int] moves

    def __init__(
        self,
        TransitionSystem system not None,
        templates,
        weights,
        Oracle gold=None,
        label_templates=None,
        int n_labels=0,
        float boundary_bias=0,
        trust=(0, 0),
        const float[::1] pause_scores=None,
        int sure_lead=0,
    ):
        self.weights, self.state_size = weights, sizeof(State)
        self.system, self.gold, self.boundary_bias = system, gold, boundary_bias
        self.advice, (self.logit_weight, self.head_start) = system.tokens.advice, trust
        self.sure_lead = 0 if self.advice is None else sure_lead
        self.pause_scores, self.has_pauses = pause_scores, pause_scores is not None
        if self.has_pauses and len(pause_scores) != len(system.tokens):
            raise ValueError("There must be a pause for each word.")
        label_atoms = () if label_templates is None else label_templates.atoms_used
        reader = ParserReader(system.tokens, templates.atoms_used.union(label_atoms))
        self.scorer = RowScorer(templates, weights, reader, N_TRANSITIONS)
        if label_templates is not None:
            self.n_labels = n_labels
            self.label_scorer = RowScorer(label_templates, weights, reader, 2 * n_labels)
        self.moves.resize(N_TRANSITIONS + 2 * self.n_labels)
        self.head_view = self.heads = np.zeros(len(system.tokens), dtype=np.int32)
        self.label_view = self.labels = np.zeros(len(system.tokens), dtype=np.int32)
        self.start_view = self.starts = np.zeros(len(system.tokens), dtype=np.uint8)

    def focus(self, piece):
        """The next search parses only this slice of the words, as if there were no others."""
        self.system.tokens.focus(piece)
        self.scorer.forget()
        if self.n_labels:
            self.label_scorer.forget()

    cdef int start(self, void* state) except -1 nogil:
        if not self.system.tokens.length:
            raise ValueError("There must be a word in focus.")
        self.system.start(<State*>state)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return has_ended(<const State*>state)

    cdef int apply(self, const void* state, int move, void* successor) except -1 nogil:
        self.system.apply(<const State*>state, move, <State*>successor)
        return 0

    cdef int permissible(self, const void* any_state, const int** moves) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef int transition, label, n_moves = 0, allowed = self.system.permissible(state)
        if self.sure_lead:
            allowed = (
                allowed & sure_transitions(self.advice, state, self.sure_lead, self.goes_on(state))
                or allowed
            )
        # Without a branch: a transition that is not allowed is overwritten by the next.
        for transition in range(N_TRANSITIONS):
            self.moves[n_moves] = transition
            n_moves += allowed >> transition & 1
        for label in range(1, self.n_labels if state.depth > 1 else 0):
            self.moves[n_moves] = LEFT_ARC + N_TRANSITIONS * label
            n_moves += allowed >> LEFT_ARC & 1
            self.moves[n_moves] = RIGHT_ARC + N_TRANSITIONS * label
            n_moves += allowed >> RIGHT_ARC & 1
        moves[0] = self.moves.data()
        return n_moves

    cdef inline bint goes_on(self, const State* state) noexcept nogil:
        """Whether the next word is surely in this sentence, by all that speaks for a boundary."""
        if state.is_closed:
            return False
        cdef int preset = self.system.preset(state.next_word)
        if preset:
            return preset < 0
        cdef float evidence = self.evidence_for_start(state.next_word) + self.boundary_bias
        return evidence * <int>STEPS_IN_LOGIT <= -self.sure_lead

    cdef int oracle(self, const void* any_state, const int** moves) except -1 nogil:
        if self.gold is None:
            raise ValueError("These words have no gold trees.")
        cdef const State* state = <const State*>any_state
        cdef int move, n_moves = 0, correct = self.gold.transitions(state)
        for move in range(N_TRANSITIONS):
            if correct >> move & 1:
                self.moves[n_moves] = move
                if self.is_labelled(state, move):
                    self.moves[n_moves] += (
                        N_TRANSITIONS * self.gold.labels[arc_of(state, move).dependent]
                    )
                n_moves += 1
        moves[0] = self.moves.data()
        return n_moves

    cdef inline bint is_labelled(self, const State* state, int move) noexcept nogil:
        return self.n_labels and state.depth > 1 and is_arc(move)

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        if self.n_labels:
            self.label_scorer.score_states(states, n_states)
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef int i
        for i in range(n_moves):
            scores[i] = row[<int>transition_of(moves[i])]
            if self.is_labelled(<const State*>state, moves[i]):
                scores[i] += self.label_scorer.row(number)[label_column(moves[i])]
            if self.boundary_bias and ends_sentence(<const State*>state, moves[i]):
                scores[i] += self.boundary_bias
            if self.advice is not None or self.has_pauses:
                scores[i] -= self.regret(<const State*>state, moves[i])
        return 0

    cdef inline float regret(self, const State* state, int move) noexcept nogil:
        """What a move loses against the boundary that the context model and the pause speak for.

        Passing a likely boundary costs at once, and ending there earns nothing. Otherwise the beam
        could drop the states that build the sentence's last arcs before they were paid.
        """
        if state.is_closed or state.swapped or self.system.preset(state.next_word):
            return 0
        cdef float score = self.evidence_for_start(state.next_word)
        if move == SHIFT:
            return max(score, 0)
        return max(-score, 0) if ends_sentence(state, move) else 0

    cdef inline float evidence_for_start(self, int word) noexcept nogil:
        cdef int first = self.system.tokens.first
        cdef float score = self.pause_scores[first + word] if self.has_pauses else 0
        if self.advice is not None:
            score += self.logit_weight * (self.advice.boundary_logit(word) + self.head_start)
        return score

    cdef int features(self, const void* state, int move, Delta delta, float amount) except -1 nogil:
        cdef int column = label_column(move)
        if self.is_labelled(<const State*>state, move):
            self.label_scorer.add_features(state, &column, 1, delta, amount)
        column = transition_of(move)
        return self.scorer.add_features(state, &column, 1, delta, amount)

    cdef float cost(self, const void* any_state, int move) except -1 nogil:
        cdef const State* state = <const State*>any_state
        if not self.gold.transitions(state) >> transition_of(move) & 1:
            return WRONG_ARC
        return self.arc_loss(state, move) if is_arc(move) else 0

    cdef float arc_loss(self, const State* state, int move) noexcept nogil:
        cdef Arc arc = arc_of(state, move)
        if self.gold.heads[arc.dependent] != arc.head:
            return WRONG_ARC
        if self.is_labelled(state, move) and self.gold.labels[arc.dependent] != label_of(move):
            return WRONG_LABEL
        return 0

    cdef double loss(self, const Node* gold, const Node* predicted, int fork) except -1 nogil:
        cdef double total = WRONG_SWAP * count_unshared(gold, predicted, fork, SWAP)
        total += WRONG_BOUNDARY * count_unshared(gold, predicted, fork, SENT_BOUND)
        while predicted.step > fork:
            if is_arc(predicted.move):
                total += self.arc_loss(<const State*>state_of(predicted.parent), predicted.move)
            predicted = predicted.parent
        # A path cut off after a wrong Shift has no loss yet, but must still be learned from.
        return total or WRONG_ARC

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        cdef const State* state = <const State*>any_state
        cdef uint64_t key = combine(state.stack_key, 2 * state.next_word + state.is_closed)
        return combine(combine(key, state.swapped_key), state.top.left.edge)

    cdef int output(self, const Node* last) except -1 nogil:
        cdef const State* state
        cdef Arc arc
        cdef int first = self.system.tokens.first
        memset(&self.start_view[first], 0, self.system.tokens.length)
        self.n_swaps = 0
        while last.parent:
            state = <const State*>state_of(last.parent)
            self.start_view[first + state.sentence_start] = 1
            self.n_swaps += last.move == SWAP
            if is_arc(last.move):
                arc = arc_of(state, last.move)
                self.head_view[first + arc.dependent] = first + arc.head
                self.label_view[first + arc.dependent] = label_of(last.move)
            last = last.parent
        return 0


cdef inline bint is_arc(int move) noexcept nogil:
    return transition_of(move) in (LEFT_ARC, RIGHT_ARC)


cdef inline bint ends_sentence(const State* state, int move) noexcept nogil:
    """Whether this is the move that settles it: SentBound, or before that the arc from ROOT."""
    if state.is_closed or state.depth == 0:
        return False
    return move == SENT_BOUND or (move == RIGHT_ARC and state.depth == 1)


cdef inline int label_column(int move) noexcept nogil:
    """Each label has a column for left arcs and one for right arcs."""
    return 2 * label_of(move) + (transition_of(move) == RIGHT_ARC)


cdef inline Arc arc_of(const State* state, int move) noexcept nogil:
    if state.depth == 1:
        return Arc(state.top.head, state.top.head)
    if transition_of(move) == LEFT_ARC:
        return Arc(state.top.head, state.below.top.head)
    return Arc(state.below.top.head, state.top.head)


cdef int count_unshared(
    const Node* gold, const Node* predicted, int fork, Transition transition
) except -1 nogil:
    """How many swapped pairs, or how many boundaries, only one of the paths has."""
    cdef vector[long long] events
    cdef const State* state
    cdef const Node* node
    cdef size_t i
    for i in range(2):
        node = predicted if i else gold
        while node.step > fork:
            if node.move == transition:
                state = <const State*>state_of(node.parent)
                events.push_back(
                    <long long>state.top.head << 32 | state.below.top.head
                    if transition == SWAP
                    else state.next_word
                )
            node = node.parent
    sort(events.begin(), events.end())
    cdef int n_unshared = events.size()
    for i in range(1, events.size()):
        n_unshared -= 2 * (events[i] == events[i - 1])
    return n_unshared
