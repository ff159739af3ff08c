"""The atoms of a parser state."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.tasks.parsing.tokens cimport NONE, ROOT, write_token
from spacy_structpred.tasks.parsing.transitions cimport Side, State, Subtree

from spacy_structpred.tasks.parsing.tokens import PAIR_ATOMS, TOKEN_COLUMNS

cdef enum:
    # The punctuation within this many words tells edited text from a transcript.
    NEARBY = 50

cdef enum Source:
    S0_WORD
    S0_SUBTREE
    S1_WORD
    S1_SUBTREE
    S2
    BUFFER
    PROGRESS


def _atoms():
    """Each atom's sources, in the order that `read_atoms` writes them."""
    atoms = {"bias": 0}

    def add(owners, attributes, source):
        atoms.update({f"{owner}.{name}": source for owner in owners for name in attributes})

    for item, word, subtree in (("s0", S0_WORD, S0_SUBTREE), ("s1", S1_WORD, S1_SUBTREE)):
        add([item, f"{item}.prev", f"{item}.next"], TOKEN_COLUMNS, 1 << word)
        source = 1 << word | 1 << subtree
        for side, edge in (("l", "first"), ("r", "last")):
            children = [f"{item}.{side}1", f"{item}.{side}2"]
            add([*children, f"{item}.{edge}"], TOKEN_COLUMNS, source)
            add(children, ["role"], source)
            add([item], [f"{side}_roles", f"{side}_count"], source)
        add([item], ["marker", "size"], source)
    atoms.update(dict.fromkeys(PAIR_ATOMS, 1 << S0_WORD | 1 << S1_WORD))
    add(["s2"], [*TOKEN_COLUMNS, "marker", "l_roles"], 1 << S2)
    add(["b0", "b1", "b2", "b3", "b0.prev", "b0.prev2"], TOKEN_COLUMNS, 1 << BUFFER)
    atoms.update(dict.fromkeys(["closed", "swapped", "punctuated"], 1 << BUFFER))
    atoms.update(dict.fromkeys(["depth", "length", "has_verb", "in_quotes"], 1 << PROGRESS))
    return atoms


ATOMS = _atoms()

cdef Subtree ROOT_ITEM, NO_ITEM
NO_ITEM.head = NO_ITEM.marker = NONE
NO_ITEM.left = NO_ITEM.right = Side(NONE, NONE, 0, 0, 0, 0, NONE)
NO_ITEM.key = <uint64_t>NONE
ROOT_ITEM = NO_ITEM
ROOT_ITEM.head, ROOT_ITEM.key = ROOT, <uint64_t>ROOT


@cython.final
cdef class ParserReader(StateReader):
    def __init__(self, Tokens tokens not None):
        self.tokens = tokens

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const Subtree* s1 = stack_item(state, 1)
        cdef const Subtree* s2 = stack_item(state, 2)
        keys[<int>S0_WORD], keys[<int>S0_SUBTREE] = state.top.head, state.top.key
        keys[<int>S1_WORD], keys[<int>S1_SUBTREE] = s1.head, s1.key
        keys[<int>S2] = s2.key
        keys[<int>BUFFER] = combine(state.swapped_key, 2 * state.next_word + state.is_closed)
        keys[<int>PROGRESS] = progress(self.tokens, state)

    cdef void read_atoms(self, const void* any_state, uint32_t* atoms) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const Subtree* s1 = stack_item(state, 1)
        cdef const Subtree* s2 = stack_item(state, 2)
        atoms[0] = 0
        atoms = write_subtree(self.tokens, &state.top, atoms + 1)
        atoms = write_subtree(self.tokens, s1, atoms)
        atoms = self.tokens.write_pair(s1.head, state.top.head, atoms)
        atoms = write_token(self.tokens, s2.head, atoms)
        atoms[0], atoms[1] = self.tokens.at(s2.marker).word, s2.left.roles
        atoms = write_buffer(self.tokens, state, atoms + 2)
        cdef uint32_t packed = progress(self.tokens, state)
        cdef int i
        for i in range(4):
            atoms[i] = packed >> 8 * i & 255


cdef inline const Subtree* stack_item(const State* state, int index) noexcept nogil:
    if index >= state.depth:
        return &ROOT_ITEM if index == state.depth else &NO_ITEM
    return &state.below.top if index == 1 else &state.below.below.top


cdef inline uint32_t progress(Tokens tokens, const State* state) noexcept nogil:
    """The four atoms about the sentence so far, a byte each."""
    cdef int start = state.sentence_start, end = state.next_word
    return (
        min(state.depth, 5)
        | bucket(end - start) << 8
        | (tokens.before[end].verbs > tokens.before[start].verbs) << 16
        | (tokens.before[end].quotes - tokens.before[start].quotes) % 2 << 24
    )


cdef inline uint32_t* write_subtree(
    Tokens tokens, const Subtree* item, uint32_t* atoms
) noexcept nogil:
    atoms = write_token(tokens, item.head, atoms)
    atoms = write_token(tokens, tokens.neighbor(item.head, -1), atoms)
    atoms = write_token(tokens, tokens.neighbor(item.head, 1), atoms)
    atoms = write_side(tokens, &item.left, atoms)
    atoms = write_side(tokens, &item.right, atoms)
    atoms[0], atoms[1] = tokens.at(item.marker).word, bucket(item.right.edge - item.left.edge)
    return atoms + 2


cdef inline uint32_t* write_side(Tokens tokens, const Side* side, uint32_t* atoms) noexcept nogil:
    atoms = write_token(tokens, side.outer, atoms)
    atoms = write_token(tokens, side.inner, atoms)
    atoms = write_token(tokens, side.edge, atoms)
    atoms[0], atoms[1] = side.outer_role, side.inner_role
    atoms[2], atoms[3] = side.roles, min(side.count, 5)
    return atoms + 4


cdef inline uint32_t* write_buffer(
    Tokens tokens, const State* state, uint32_t* atoms
) noexcept nogil:
    """Once a sentence is closed, the words after it are out of sight."""
    cdef const State* swapped = state.swapped
    cdef int word = NONE if state.is_closed else state.next_word
    cdef int _
    for _ in range(4):
        if swapped:
            atoms = write_token(tokens, swapped.parked.head, atoms)
            swapped = swapped.parked_rest
        else:
            atoms = write_token(tokens, word, atoms)
            word = tokens.neighbor(word, 1)
    atoms = write_token(tokens, state.next_word - 1, atoms)
    atoms = write_token(tokens, state.next_word - 2, atoms)
    atoms[0], atoms[1] = state.is_closed, state.swapped != NULL
    atoms[2] = min(
        tokens.before[min(state.next_word + NEARBY, tokens.length)].marks
        - tokens.before[max(state.next_word - NEARBY, 0)].marks,
        4,
    ) // 2
    return atoms + 3
