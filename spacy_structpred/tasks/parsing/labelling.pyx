"""Labelling finished trees as a task: a move labels one arc, each head's from left to right."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.context.hints cimport Hint, is_sure
from spacy_structpred.features cimport RowScorer, StateReader
from spacy_structpred.hashing cimport atom_of, bucket, combine
from spacy_structpred.tasks.parsing.advice cimport WordAdvice
from spacy_structpred.tasks.parsing.tokens cimport NONE, ROOT, PairAtoms, Token, Tokens
from spacy_structpred.text.universal cimport AUX
from spacy_structpred.task cimport Node, Task
from spacy_structpred.weights cimport Delta

import numpy as np

from spacy_structpred.atoms import sources_of

cdef enum Source:
    ARC
    SIBLING_LABELS


# `l1` and `r1` are the word's outermost dependents.
cdef struct ArcEnd:
    Token _token, prev, next, l1, r1
    uint32_t marker, auxiliary, l_roles, r_roles, size


cdef struct Dependent:
    ArcEnd _end
    Token l2


cdef struct Sibling:
    Token _token
    uint32_t role


cdef struct LabelledSibling:
    Sibling _sibling
    uint32_t label, labels


# What the context model says of both words, and its grade for the arc.
cdef struct ArcAdvice:
    WordAdvice dep, head
    uint32_t arc


cdef struct Atoms:
    uint32_t bias
    Dependent dep
    ArcEnd head
    LabelledSibling left
    Sibling right
    Token grand
    PairAtoms _pair
    uint32_t direction
    ArcAdvice hint


ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        **dict.fromkeys(["dep", "head", "left", "right", "grand", "_pair", "direction"], 1 << ARC),
        "hint": 1 << ARC,
        **dict.fromkeys(["left.label", "left.labels"], 1 << SIBLING_LABELS),
    },
)


cdef struct Family:
    int head, left_sibling, right_sibling, first_child, last_child
    int marker, auxiliary, n_children
    uint32_t left_roles, right_roles


cdef struct State:
    int position
    int last_label
    uint64_t labels  # Those of the siblings to the left, as bits. Beyond 64, labels share a bit.


@cython.final
cdef class Reader(StateReader):
    cdef Tokens tokens
    cdef vector[Family] families
    cdef vector[int] order  # The words that need a label.

    cdef int link(self, const int[::1] heads) except -1 nogil:
        """Find the families of the tokens in focus. `heads` is of all the tokens."""
        cdef int word, head, child, first = self.tokens.first, n_words = self.tokens.length
        cdef Family* family
        self.families.assign(n_words, Family(ROOT, NONE, NONE, NONE, NONE, NONE, NONE, 0, 0, 0))
        self.order.clear()
        for word in range(n_words):
            if not first <= heads[first + word] < first + n_words:
                raise ValueError("A head is outside the text.")
            head = heads[first + word] - first
            if head != word:
                family = &self.families[head]
                self.families[word].head = head
                self.families[word].left_sibling = family.last_child
                if family.last_child == NONE:
                    family.first_child = word
                else:
                    self.families[family.last_child].right_sibling = word
                family.last_child = word
                family.n_children += 1
                if self.tokens.is_marker(word) and family.marker == NONE:
                    family.marker = word
                if self.tokens.at(word).pos == AUX:
                    family.auxiliary = word
        for word in range(n_words):
            family = &self.families[word]
            child = family.first_child
            while child != NONE:
                self.order.push_back(child)
                if child < word:
                    family.left_roles |= self.tokens.role_bit(child, self.families[child].marker)
                else:
                    family.right_roles |= self.tokens.role_bit(child, self.families[child].marker)
                child = self.families[child].right_sibling
        return 0

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        keys[<int>ARC] = state.position
        keys[<int>SIBLING_LABELS] = combine(combine(0, state.labels), state.last_label)

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef int second_child = NONE, dependent = self.order[state.position]
        cdef const Family* own = &self.families[dependent]
        cdef Atoms* atoms = <Atoms*>values
        if own.first_child != NONE:
            second_child = self.families[own.first_child].right_sibling
        atoms.bias = 0
        self.read_end(dependent, &atoms.dep._end)
        self.read_end(own.head, &atoms.head)
        atoms.dep.l2 = self.tokens.at(second_child if second_child < dependent else NONE)[0]
        self.read_sibling(own.left_sibling, &atoms.left._sibling)
        self.read_sibling(own.right_sibling, &atoms.right)
        atoms.left.label, atoms.left.labels = state.last_label, atom_of(state.labels, 0)
        atoms.grand = self.tokens.at(self.families[own.head].head)[0]
        self.tokens.compare(own.head, dependent, &atoms._pair)
        atoms.direction = own.head < dependent
        if self.tokens.advice is not None:
            atoms.hint.dep = self.tokens.advice.on_word(dependent)
            atoms.hint.head = self.tokens.advice.on_word(own.head)
            atoms.hint.arc = self.tokens.advice.on_arc(dependent, own.head)

    cdef inline void read_end(self, int word, ArcEnd* atoms) noexcept nogil:
        cdef const Family* family = &self.families[word]
        atoms._token = self.tokens.at(word)[0]
        atoms.prev = self.tokens.at(self.tokens.neighbor(word, -1))[0]
        atoms.next = self.tokens.at(self.tokens.neighbor(word, 1))[0]
        atoms.l1 = self.tokens.at(family.first_child if family.first_child < word else NONE)[0]
        atoms.r1 = self.tokens.at(family.last_child if family.last_child > word else NONE)[0]
        atoms.marker = self.tokens.at(family.marker).word
        atoms.auxiliary = self.tokens.at(family.auxiliary).word
        atoms.l_roles, atoms.r_roles = family.left_roles, family.right_roles
        atoms.size = bucket(family.n_children)

    cdef inline void read_sibling(self, int word, Sibling* atoms) noexcept nogil:
        atoms._token = self.tokens.at(word)[0]
        atoms.role = 0 if word == NONE else self.tokens.role(word, self.families[word].marker)


@cython.final
cdef class LabelTask(Task):
    """After a search, `labels` has the number of each word's label; roots are left at 0.

    `hinted_labels` has the number of each of the context model's labels, or -1. An arc that a hint
    expects gets the hint's label if that leads by `sure_lead`.
    """

    cdef readonly object labels
    cdef int[::1] chosen
    cdef const int[::1] heads, gold, hinted_labels
    cdef int sure_lead
    cdef bint has_gold
    cdef Reader reader
    cdef RowScorer scorer
    cdef vector[int] all_labels

    def __init__(
        self, Tokens tokens not None, heads, int n_labels, templates, weights, gold=None,
        hinted_labels=None, int sure_lead=0,
    ):
        if len(heads) != len(tokens):
            raise ValueError("There must be a head for each word.")
        self.weights, self.state_size = weights, sizeof(State)
        self.chosen = self.labels = np.zeros(len(tokens), dtype=np.int32)
        self.has_gold = gold is not None
        if self.has_gold:
            self.gold = gold
        self.reader = Reader()
        self.reader.tokens, self.heads = tokens, heads
        self.scorer = RowScorer(templates, weights, self.reader, n_labels)
        if sure_lead and tokens.advice is not None:
            self.hinted_labels, self.sure_lead = hinted_labels, sure_lead
        for label in range(n_labels):
            self.all_labels.push_back(label)
        self.follow_focus()

    def follow_focus(self):
        """The next search labels the tokens that are in focus now, by what `heads` has now."""
        self.reader.link(self.heads)
        self.scorer.forget()

    cdef int start(self, void* state) except -1 nogil:
        (<State*>state)[0] = State(0, NONE, 0)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == <int>self.reader.order.size()

    cdef int apply(self, const void* any_state, int label, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        if self.reader.families[self.word(state)].right_sibling == NONE:
            (<State*>successor)[0] = State(state.position + 1, NONE, 0)
        else:
            (<State*>successor)[0] = State(
                state.position + 1, label, state.labels | 1ULL << label % 64
            )
        return 0

    cdef inline int word(self, const void* state) noexcept nogil:
        return self.reader.order[(<const State*>state).position]

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        cdef int label = self.sure_label(self.word(state)) if self.sure_lead else NONE
        if 0 <= label < <int>self.all_labels.size():
            moves[0] = &self.all_labels[label]
            return 1
        moves[0] = self.all_labels.data()
        return self.all_labels.size()

    cdef inline int sure_label(self, int word) noexcept nogil:
        cdef const Hint* hint = &self.reader.tokens.advice.hints[word]
        cdef bint is_expected = word + hint.heads[0] == self.reader.families[word].head
        if is_expected and is_sure(hint.label.lead, self.sure_lead):
            if 0 <= hint.label.best < self.hinted_labels.shape[0]:
                return self.hinted_labels[hint.label.best]
        return NONE

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These arcs have no gold labels.")
        moves[0] = &self.gold[self.word(state)]
        return 1

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* labels, int n_labels, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef int i
        for i in range(n_labels):
            scores[i] = row[labels[i]]
        return 0

    cdef int features(
        self, const void* state, int label, Delta delta, float amount
    ) except -1 nogil:
        return self.scorer.add_features(state, &label, 1, delta, amount)

    cdef float cost(self, const void* state, int label) except -1 nogil:
        return label != self.gold[self.word(state)]

    cdef int output(self, const Node* last) except -1 nogil:
        while last.parent:
            self.chosen[self.reader.tokens.first + self.reader.order[last.step - 1]] = last.move
            last = last.parent
        return 0
