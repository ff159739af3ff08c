"""Find the heads of mentions, and the places where each mention may start and end."""

cimport cython
from libc.limits cimport INT_MAX
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.algorithm cimport reverse, sort
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.cells cimport CellScorer
from spacy_structpred.features cimport Templates
from spacy_structpred.hashing cimport atom_of, bucket, set_bit
from spacy_structpred.tasks.coref.mentions.tree cimport (
    CONJ,
    COP,
    DET,
    FIXED,
    FLAT,
    GOESWITH,
    NOMINAL,
    NONE,
    NUMMOD,
    UNKNOWN_TYPE,
    Tree,
    Word,
)
from spacy_structpred.text cimport universal as ud

import numpy as np

from spacy_structpred.atoms import names_of


cdef struct WordAtoms:
    uint32_t word, pos, tag, label


# `inner` is the outermost dependent that the edge takes in, and `outer` the first that it
# leaves out. `inside` and `outside` are the words on either side of it. `beyond` is the
# tag after `outside`, and `before` that beside the head, on its other side.
cdef struct Atoms:
    WordAtoms head, inner, outer, inside, outside
    uint32_t side, variant, included, excluded, length, has_copula
    uint32_t in_quotes, entity, cuts_pair, keeps_pair
    uint32_t definite, inner_first, outer_first, before, beyond


EDGE_COLUMNS = names_of((<Atoms*>numbered(sizeof(Atoms)))[0])

# Where an edge is, relative to the subtree of `inner`. The others make up for parsing errors.
cdef enum Variant:
    WHOLE
    WITHOUT_PUNCTUATION
    WITHOUT_LAST_DEPENDENT
    ONE_WORD_MORE
    ENTITY_EDGE

# How many marks may be cut off an edge, and how far from its head an entity may reach.
cdef enum:
    LONGEST_TRIM = 3
    LONGEST_ENTITY = 10


cdef class _Choices:
    """Two choices for each mention: its first word, and its last.

    A head with conjuncts has two mentions, of which the second is the whole coordination.
    With `keeps_names`, no mention ends between two words of a name.
    """

    cdef Tree tree
    cdef bint keeps_names
    cdef vector[int] found_heads, found_positions
    cdef vector[Atoms] found_atoms

    # The choice at hand
    cdef int head
    cdef int step  # -1 for the first word, and 1 for the last.
    cdef bint is_whole, has_copula
    cdef vector[int] children
    cdef vector[uint64_t] later_labels

    cdef int list_choices(self) except -1 nogil:
        cdef int head
        for head in range(self.tree.length):
            if is_mention_head(self.tree, head):
                self.add_mention(head, False)
                if self.tree.find_child(head, CONJ) > head:
                    self.add_mention(head, True)
        return 0

    cdef int end_choice(self) except -1 nogil:
        """Called when the options of a choice have been added."""
        return 0

    cdef int add_mention(self, int head, bint is_whole) except -1 nogil:
        self.found_heads.push_back(head)
        self.head, self.is_whole = head, is_whole
        self.has_copula = self.tree.find_child(head, COP) != NONE
        self.add_choice(-1)
        return self.add_choice(1)

    cdef int add_choice(self, int step) except -1 nogil:
        cdef int i, inner = NONE, edge = self.head, previous_edge = self.head
        cdef uint64_t included = 0
        cdef bint is_reachable = step < 0 or not self.is_whole
        cdef const Word* child
        self.step = step
        self.list_children()
        for i in range(<int>self.children.size()):
            if is_reachable and not self.cuts_name(edge, self.children[i]):
                self.add_variants(previous_edge, edge, inner, i, included)
            if self.children[i] == NONE:
                break
            inner, previous_edge = self.children[i], edge
            child = self.tree.at(inner)
            if step > 0 and child.relation == CONJ:
                if not self.is_whole:
                    break
                is_reachable = True
            edge = max(edge, child.right) if step > 0 else min(edge, child.left)
            included |= set_bit(child.label)
        return self.end_choice()

    cdef bint cuts_name(self, int edge, int outer) noexcept nogil:
        if not (self.keeps_names and self.step > 0 and outer == edge + 1):
            return False
        return self.tree.at(outer).relation == FLAT and self.tree.at(outer).pos == ud.PROPN

    cdef int list_children(self) except -1 nogil:
        """Those on the side at hand, nearest first, and then NONE."""
        cdef int i, n_children, child = self.tree.at(self.head).first_child
        self.children.clear()
        while child != NONE:
            if (child - self.head) * self.step > 0:
                self.children.push_back(child)
            child = self.tree.at(child).next_sibling
        n_children = self.children.size()
        if self.step < 0:
            reverse(self.children.begin(), self.children.end())
        self.children.push_back(NONE)
        self.later_labels.assign(n_children + 1, 0)
        for i in range(n_children - 1, -1, -1):
            self.later_labels[i] = set_bit(self.tree.at(self.children[i]).label)
            self.later_labels[i] |= self.later_labels[i + 1]
        return 0

    cdef int add_variants(
        self, int previous_edge, int edge, int inner, int next_child, uint64_t included
    ) except -1 nogil:
        cdef int step = self.step, outer = self.children[next_child]
        cdef uint64_t excluded = self.later_labels[next_child]
        cdef int other = edge, cut
        self.add_option(edge, WHOLE, inner, outer, included, excluded)
        while self.tree.at(other).mark and abs(edge - other) < LONGEST_TRIM and other != self.head:
            other -= step
        if other != edge and (other - previous_edge) * step > 0:
            self.add_option(other, WITHOUT_PUNCTUATION, inner, outer, included, excluded)
        if step > 0 and inner != NONE:
            cut = last_dependent(self.tree, inner)
            if cut > inner and self.tree.at(cut).left > inner:
                other = self.tree.at(cut).left - 1
                self.add_option(other, WITHOUT_LAST_DEPENDENT, inner, cut, included, excluded)
        if outer == NONE:
            if self.tree.at(edge + step).sentence == self.tree.at(edge).sentence:
                self.add_option(edge + step, ONE_WORD_MORE, inner, outer, included, excluded)
            other = self.entity_edge()
            if other != edge and self.tree.at(other).entity_type and not self.cuts_whole(other):
                self.add_option(other, ENTITY_EDGE, inner, outer, included, excluded)
        return 0

    cdef bint cuts_whole(self, int edge) noexcept nogil:
        """Whether a coordination would end with its first name. Models from before the context
        model's guesses were trained with that option, and keep it.
        """
        if not self.is_whole or self.step < 0 or self.tree.at(self.head).name_type == UNKNOWN_TYPE:
            return False
        return edge < self.tree.find_child(self.head, CONJ)

    cdef int entity_edge(self) noexcept nogil:
        cdef int edge = self.head
        while self.continues_entity(edge) and abs(edge - self.head) < LONGEST_ENTITY:
            edge += self.step
        return edge

    cdef bint continues_entity(self, int edge) noexcept nogil:
        cdef uint32_t entity_type = self.tree.at(edge).entity_type
        return entity_type and entity_type == self.tree.at(edge + self.step).entity_type

    cdef int add_option(
        self, int edge, Variant variant, int inner, int outer, uint64_t included, uint64_t excluded
    ) except -1 nogil:
        cdef bint is_right = self.step > 0
        cdef Atoms atoms
        atoms.head = describe(self.tree.at(self.head))
        atoms.inner, atoms.outer = describe(self.tree.at(inner)), describe(self.tree.at(outer))
        atoms.inside = describe(self.tree.at(edge))
        atoms.outside = describe(self.tree.at(edge + self.step))
        atoms.side, atoms.variant = 2 * is_right + self.is_whole, 2 * variant + is_right
        atoms.included, atoms.excluded = atom_of(included, 0), atom_of(excluded, 0)
        atoms.length, atoms.has_copula = bucket(abs(edge - self.head)), self.has_copula
        atoms.in_quotes = (self.tree.at(edge).quote != 0) + 2 * (self.tree.at(self.head).quote != 0)
        atoms.entity = (self.tree.at(edge).entity_type != 0) + self.continues_entity(edge)
        atoms.definite = self.tree.at(self.head).definite
        atoms.inner_first = self.tree.at(self.tree.at(inner).left).word
        atoms.outer_first = self.tree.at(self.tree.at(outer).left).word
        atoms.before = self.tree.at(self.head - self.step).tag
        atoms.beyond = self.tree.at(max(NONE, min(edge + 2 * self.step, self.tree.length))).tag
        # A pair of words is counted on the second of them.
        atoms.cuts_pair = self.tree.at(edge + is_right).pair_count
        atoms.keeps_pair = 0 if edge == self.head else self.tree.at(edge + 1 - is_right).pair_count
        self.found_positions.push_back(edge)
        self.found_atoms.push_back(atoms)
        return 0


@cython.final
cdef class Edges(_Choices):
    """The options of all choices, for training."""

    cdef readonly object heads, atoms, bounds, positions
    cdef vector[int] found_bounds

    def __init__(self, Tree tree not None, bint keeps_names=False):
        self.tree, self.keeps_names = tree, keeps_names
        with nogil:
            self.found_bounds.push_back(0)
            self.list_choices()
        self.heads = as_array(self.found_heads.data(), self.found_heads.size())
        self.bounds = as_array(self.found_bounds.data(), self.found_bounds.size())
        self.positions = as_array(self.found_positions.data(), self.found_positions.size())
        atoms = as_array(self.found_atoms.data(), self.found_atoms.size() * len(EDGE_COLUMNS))
        self.atoms = atoms.view(np.uint32).reshape(-1, len(EDGE_COLUMNS))
        self.found_atoms.clear()
        self.found_atoms.shrink_to_fit()

    cdef int end_choice(self) except -1 nogil:
        self.found_bounds.push_back(self.found_positions.size())
        return 0


@cython.final
cdef class _BestEdges(_Choices):
    """Makes each choice at once, and forgets its options. Of equal ones, the first is best."""

    cdef CellScorer scorer
    cdef vector[int] chosen

    cdef int end_choice(self) except -1 nogil:
        cdef size_t i, best = 0
        cdef float score, best_score = -INFINITY
        if self.found_atoms.size() > 1:
            for i in range(self.found_atoms.size()):
                score = self.scorer.score(<const uint32_t*>&self.found_atoms[i])
                if score > best_score:
                    best, best_score = i, score
        self.chosen.push_back(self.found_positions[best])
        self.found_atoms.clear()
        self.found_positions.clear()
        return 0


def best_spans(Tree tree not None, bint keeps_names, Templates templates not None, weights):
    """Rows of start, end and head, in the order of the heads."""
    if templates.n_atoms != len(EDGE_COLUMNS):
        raise ValueError("These are not the templates of edges.")
    cdef _BestEdges edges = _BestEdges()
    edges.tree, edges.keeps_names = tree, keeps_names
    edges.scorer = CellScorer(templates, weights, 0, len(templates))
    with nogil:
        edges.list_choices()
    result = np.empty((edges.found_heads.size(), 3), np.int32)
    cdef int[:, ::1] spans = result
    cdef size_t i
    for i in range(edges.found_heads.size()):
        spans[i, 0], spans[i, 1] = edges.chosen[2 * i], edges.chosen[2 * i + 1] + 1
        spans[i, 2] = edges.found_heads[i]
    return result


def sort_spans(int[:, ::1] spans):
    """Sort them in place by start and then longest first, with one row for each span.

    Returns how many are left. Of equal ones, the first stays.
    """
    cdef vector[pair[int64_t, int]] order
    cdef vector[int] heads
    cdef int i, size = 0
    order.resize(spans.shape[0])
    heads.resize(spans.shape[0])
    for i in range(spans.shape[0]):
        order[i].first, order[i].second = (<int64_t>spans[i, 0] << 32) + INT_MAX - spans[i, 1], i
        heads[i] = spans[i, 2]
    sort(order.begin(), order.end())
    for i in range(spans.shape[0]):
        if not i or order[i].first != order[i - 1].first:
            spans[size, 0], spans[size, 1] = order[i].first >> 32, INT_MAX - <int>order[i].first
            spans[size, 2] = heads[order[i].second]
            size += 1
    return size


cdef bint is_mention_head(Tree tree, int index) noexcept nogil:
    cdef const Word* word = tree.at(index)
    if word.relation in (FIXED, FLAT, GOESWITH):
        return False
    if word.pos in (ud.NOUN, ud.PROPN, ud.PRON) or word.poss:
        return True
    if word.entity_type and word.entity_type != tree.at(word.head).entity_type:
        return True
    if word.pos in (ud.NUM, ud.DET):
        return word.relation not in (DET, NUMMOD)
    return word.relation == NOMINAL and word.pos in (ud.ADJ, ud.SYM, ud.X)


cdef int last_dependent(Tree tree, int head) noexcept nogil:
    cdef int last = NONE, child = tree.at(head).first_child
    while child != NONE:
        last = last if tree.at(child).mark else child
        child = tree.at(child).next_sibling
    return last


cdef inline WordAtoms describe(const Word* word) noexcept nogil:
    return WordAtoms(word=word.word, pos=word.pos, tag=word.tag, label=word.label)


cdef as_array(const void* values, size_t size):
    cdef int[::1] copy = np.empty(size, dtype=np.int32)
    if size:
        memcpy(&copy[0], values, size * sizeof(int))
    return copy.base
