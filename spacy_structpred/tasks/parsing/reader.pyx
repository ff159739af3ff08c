"""The atoms of a parser state."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.atoms cimport numbered
from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.tasks.parsing.advice cimport NO_WORD, Advice, WordAdvice
from spacy_structpred.tasks.parsing.tokens cimport NONE, ROOT, PairAtoms, Token
from spacy_structpred.tasks.parsing.transitions cimport Side, State, Subtree

import re

from spacy_structpred.atoms import sources_of

cdef enum:
    # The punctuation within this many words tells edited text from a transcript. `punctuated`
    # counts up to MANY_MARKS in twos, so that one stray mark is as good as none.
    NEARBY = 50
    MANY_MARKS = 4
    # Larger values are all one to the atoms.
    DEEP_STACK = 5
    MANY_DEPENDENTS = 5

cdef enum Source:
    S0_WORD
    S0_SUBTREE
    S1_WORD
    S1_SUBTREE
    S2
    BUFFER
    PROGRESS


cdef struct Neighborhood:
    Token _token, prev, next


cdef struct Dependent:
    Token _token
    uint32_t role


# `l1` is the outermost dependent on the left, and `l2` the next one in.
cdef struct StackItem:
    Neighborhood _word
    Dependent l1, l2, r1, r2
    Token first, last
    uint32_t l_roles, r_roles, l_count, r_count, marker, size


cdef struct ThirdItem:
    Token _token
    uint32_t marker, l_roles


# `prev` and `prev2` are the last two words that were shifted for the first time.
cdef struct Front:
    Token _token, prev, prev2


cdef struct Buffer:
    Front b0
    Token b1, b2, b3
    uint32_t closed, swapped, punctuated


# The sentence so far. Each value fits in a byte.
cdef struct Progress:
    uint32_t depth, length, has_verb, in_quotes


# How surely an item's head is none, lies before it or lies after it, and how surely it still
# waits for a dependent on each side.
cdef struct ItemAdvice:
    WordAdvice _word
    uint32_t root, head_before, head_after, waits_before, waits_after


cdef struct BufferAdvice:
    WordAdvice b0
    uint32_t boundary, next_boundary


# What the context model says. `s0_to_s1` grades the arc that has s0 as its dependent.
cdef struct StateAdvice:
    ItemAdvice s0, s1
    WordAdvice s2
    BufferAdvice _buffer
    uint32_t s0_to_s1, s1_to_s0, s0_to_s2, s0_to_b0, b0_to_s0, s1_to_b0


cdef struct Atoms:
    uint32_t bias
    StackItem s0, s1
    PairAtoms _pair
    ThirdItem s2
    Buffer _buffer
    Progress _progress
    StateAdvice hint


ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        "s0": 1 << S0_WORD | 1 << S0_SUBTREE,
        "s0._word": 1 << S0_WORD,
        "s1": 1 << S1_WORD | 1 << S1_SUBTREE,
        "s1._word": 1 << S1_WORD,
        "_pair": 1 << S0_WORD | 1 << S1_WORD,
        "s2": 1 << S2,
        "_buffer": 1 << BUFFER,
        "_progress": 1 << PROGRESS,
        "hint.s0": 1 << S0_WORD | 1 << S0_SUBTREE,
        "hint.s0._word": 1 << S0_WORD,
        "hint.s1": 1 << S1_WORD | 1 << S1_SUBTREE,
        "hint.s1._word": 1 << S1_WORD,
        "hint.s2": 1 << S2,
        "hint._buffer": 1 << BUFFER,
        **dict.fromkeys(["hint.s0_to_s1", "hint.s1_to_s0"], 1 << S0_WORD | 1 << S1_WORD),
        "hint.s0_to_s2": 1 << S0_WORD | 1 << S2,
        **dict.fromkeys(["hint.s0_to_b0", "hint.b0_to_s0"], 1 << S0_WORD | 1 << BUFFER),
        "hint.s1_to_b0": 1 << S1_WORD | 1 << BUFFER,
    },
)
# The neighbours and dependents of the stack's words are half of a state's atoms, and the templates
# of a parser with a context model do without them.
_SURROUNDINGS = frozenset(filter(re.compile(r"s[01]\.(prev|next|[lr][12])\.").match, ATOMS))

cdef Subtree ROOT_ITEM, NO_ITEM
NO_ITEM.head = NO_ITEM.marker = NONE
NO_ITEM.left = NO_ITEM.right = Side(NONE, NONE, 0, 0, 0, 0, NONE)
NO_ITEM.key = <uint64_t>NONE
ROOT_ITEM = NO_ITEM
ROOT_ITEM.head, ROOT_ITEM.key = ROOT, <uint64_t>ROOT


@cython.final
cdef class ParserReader(StateReader):
    def __init__(self, Tokens tokens not None, atoms_used=ATOMS):
        self.tokens, self.reads_surroundings = tokens, not _SURROUNDINGS.isdisjoint(atoms_used)

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const Subtree* s1 = stack_item(state, 1)
        cdef const Subtree* s2 = stack_item(state, 2)
        cdef Progress so_far = progress(self.tokens, state)
        keys[<int>S0_WORD], keys[<int>S0_SUBTREE] = state.top.head, state.top.key
        keys[<int>S1_WORD], keys[<int>S1_SUBTREE] = s1.head, s1.key
        keys[<int>S2] = s2.key
        keys[<int>BUFFER] = combine(state.swapped_key, 2 * state.next_word + state.is_closed)
        keys[<int>PROGRESS] = (
            so_far.depth | so_far.length << 8 | so_far.has_verb << 16 | so_far.in_quotes << 24
        )

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const Subtree* s1 = stack_item(state, 1)
        cdef const Subtree* s2 = stack_item(state, 2)
        cdef Atoms* atoms = <Atoms*>values
        atoms.bias = 0
        read_item(self.tokens, &state.top, &atoms.s0)
        read_item(self.tokens, s1, &atoms.s1)
        if self.reads_surroundings:
            read_surroundings(self.tokens, &state.top, &atoms.s0)
            read_surroundings(self.tokens, s1, &atoms.s1)
        self.tokens.compare(s1.head, state.top.head, &atoms._pair)
        atoms.s2._token = self.tokens.at(s2.head)[0]
        atoms.s2.marker, atoms.s2.l_roles = self.tokens.at(s2.marker).word, s2.left.roles
        read_buffer(self.tokens, state, &atoms._buffer)
        atoms._progress = progress(self.tokens, state)
        if self.tokens.advice is not None:
            read_advice(self.tokens.advice, state, &atoms.hint)


cdef inline const Subtree* stack_item(const State* state, int index) noexcept nogil:
    if index >= state.depth:
        return &ROOT_ITEM if index == state.depth else &NO_ITEM
    return &state.below.top if index == 1 else &state.below.below.top


cdef inline Progress progress(Tokens tokens, const State* state) noexcept nogil:
    cdef int start = state.sentence_start, end = state.next_word
    return Progress(
        depth=min(state.depth, DEEP_STACK),
        length=bucket(end - start),
        has_verb=tokens.before[end].verbs > tokens.before[start].verbs,
        in_quotes=(tokens.before[end].quotes - tokens.before[start].quotes) % 2,
    )


cdef inline void read_item(Tokens tokens, const Subtree* item, StackItem* atoms) noexcept nogil:
    atoms._word._token = tokens.at(item.head)[0]
    atoms.first = tokens.at(item.left.edge)[0]
    atoms.last = tokens.at(item.right.edge)[0]
    atoms.l_roles, atoms.r_roles = item.left.roles, item.right.roles
    atoms.l_count = min(item.left.count, MANY_DEPENDENTS)
    atoms.r_count = min(item.right.count, MANY_DEPENDENTS)
    atoms.marker = tokens.at(item.marker).word
    atoms.size = bucket(item.right.edge - item.left.edge)


cdef inline void read_surroundings(
    Tokens tokens, const Subtree* item, StackItem* atoms
) noexcept nogil:
    atoms._word.prev = tokens.at(tokens.neighbor(item.head, -1))[0]
    atoms._word.next = tokens.at(tokens.neighbor(item.head, 1))[0]
    read_dependents(tokens, &item.left, &atoms.l1, &atoms.l2)
    read_dependents(tokens, &item.right, &atoms.r1, &atoms.r2)


cdef inline void read_dependents(
    Tokens tokens, const Side* side, Dependent* outer, Dependent* inner
) noexcept nogil:
    outer._token = tokens.at(side.outer)[0]
    inner._token = tokens.at(side.inner)[0]
    outer.role, inner.role = side.outer_role, side.inner_role


cdef inline void read_buffer(Tokens tokens, const State* state, Buffer* atoms) noexcept nogil:
    """Once a sentence is closed, the words after it are out of sight."""
    cdef const State* swapped = state.swapped
    cdef int word = NONE if state.is_closed else state.next_word
    cdef Token* places[4]
    places[:] = [&atoms.b0._token, &atoms.b1, &atoms.b2, &atoms.b3]
    for place in places:
        if swapped:
            place[0] = tokens.at(swapped.parked.head)[0]
            swapped = swapped.parked_rest
        else:
            place[0] = tokens.at(word)[0]
            word = tokens.neighbor(word, 1)
    atoms.b0.prev = tokens.at(state.next_word - 1)[0]
    atoms.b0.prev2 = tokens.at(state.next_word - 2)[0]
    atoms.closed, atoms.swapped = state.is_closed, state.swapped != NULL
    cdef int n_marks = (
        tokens.before[min(state.next_word + NEARBY, tokens.length)].marks
        - tokens.before[max(state.next_word - NEARBY, 0)].marks
    )
    atoms.punctuated = min(n_marks, MANY_MARKS) // 2


cdef inline void read_advice(Advice advice, const State* state, StateAdvice* atoms) noexcept nogil:
    cdef const Subtree* below = stack_item(state, 1)
    cdef int s0 = state.top.head, s1 = below.head, s2 = stack_item(state, 2).head
    cdef int b0 = NONE if state.is_closed else state.next_word
    if state.swapped:
        b0 = state.swapped.parked.head
    read_item_advice(advice, &state.top, &atoms.s0)
    read_item_advice(advice, below, &atoms.s1)
    atoms.s2, atoms._buffer.b0 = advice.on_word(s2), advice.on_word(b0)
    atoms._buffer.boundary = atoms._buffer.next_boundary = NO_WORD
    if not state.is_closed:
        atoms._buffer.boundary = advice.on_boundary(state.next_word)
        atoms._buffer.next_boundary = advice.on_boundary(state.next_word + 1)
    atoms.s0_to_s1, atoms.s1_to_s0 = advice.on_arc(s0, s1), advice.on_arc(s1, s0)
    atoms.s0_to_b0, atoms.b0_to_s0 = advice.on_arc(s0, b0), advice.on_arc(b0, s0)
    atoms.s0_to_s2, atoms.s1_to_b0 = advice.on_arc(s0, s2), advice.on_arc(s1, b0)


cdef inline void read_item_advice(
    Advice advice, const Subtree* item, ItemAdvice* atoms
) noexcept nogil:
    cdef int word = item.head
    atoms._word, atoms.root = advice.on_word(word), advice.on_arc(word, word)
    atoms.head_before = advice.on_heads(word, 0, item.left.edge - 1)
    atoms.head_after = advice.on_heads(word, item.right.edge + 1, advice.hints.size())
    atoms.waits_before = advice.waiting_before(word, item.left.edge)
    atoms.waits_after = advice.waiting_after(word, item.right.edge)
