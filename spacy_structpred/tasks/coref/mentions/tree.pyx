"""A parsed document, laid out for finding and comparing mentions."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from spacy_structpred.hashing cimport combine
from spacy_structpred.text cimport universal as ud
from spacy_structpred.text.sorted_hashes cimport first_place
from spacy_structpred.text.spelling cimport QUOTE

import numpy as np

from spacy_structpred.text.tags import atom_value

cdef enum:
    # After this many words, a quotation's closing mark is taken to be missing.
    LONGEST_QUOTE = 200
    # Pairs of words are counted by their hash alone. In so sparse a table, few collide.
    SLOTS_PER_PAIR = 64
    # Every child of a head may ask for its subject, so the search for it must be short.
    MOST_CHILDREN = 32

_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
_RELATIONS = {relation.name.lower(): int(relation) for relation in Relation if relation != NOMINAL}
_FUNCTIONS = {
    label: int(function)
    for function, labels in {
        SUBJECT: ("nsubj", "nsubjpass"),
        OBJECT: ("obj", "iobj", "dobj"),
        EXPLETIVE: ("expl",),
        CLAUSE: ("ccomp", "csubj"),
        RELATIVE_CLAUSE: ("acl:relcl", "advcl:relcl", "acl:cleft", "relcl"),
        COMPOUND: ("compound",),
        APPOSITION: ("appos",),
        OBLIQUE: ("obl",),
        DEPENDENT_VERB: ("xcomp", "advcl"),
    }.items()
    for label in labels
}


def describe_relation(label):
    """Its Relation, an atom for the whole label, and its Function."""
    label = label.lower()
    name = label.partition(":")[0]
    relation = NOMINAL if name in _NOMINAL_RELATIONS else _RELATIONS.get(name, OTHER_RELATION)
    function = _FUNCTIONS.get(label) or _FUNCTIONS.get(name, OTHER_FUNCTION)
    return [int(relation), atom_value(label), int(function)]


def look_up_words(
    const uint32_t[::1] keys,
    const uint8_t[::1] values,
    const uint32_t[:, ::1] spelling,
    const int[:, :] spans,
):
    """For each word, its value among the sorted `keys`, or 0.

    Unless `spans` is None, only their starts and their heads get one.
    """
    if len(values) != len(keys):
        raise ValueError("There must be a value for each key.")
    result = np.zeros(len(spelling), np.uint8)
    cdef uint8_t[::1] found = result
    cdef Py_ssize_t i, index, place
    cdef uint32_t word
    for i in range(spelling.shape[0] if spans is None else 2 * spans.shape[0]):
        index = i if spans is None else spans[i // 2, 2 * (i % 2)]
        if not 0 <= index < spelling.shape[0]:
            raise ValueError("A mention is outside the text.")
        word = (<const Spelling*>&spelling[index, 0]).word
        place = first_place(&keys[0], keys.shape[0], word)
        if place < keys.shape[0] and keys[place] == word:
            found[index] = values[place]
    return result


@cython.final
cdef class Tree:
    def __init__(self, discourse):
        cdef const uint32_t[:, ::1] spelling = discourse.words.spelling
        cdef const uint32_t[:, ::1] tags = discourse.words.tags
        cdef const uint32_t[:, ::1] relations = discourse.relations
        cdef const uint32_t[::1] speakers = discourse.speakers, types = discourse.entity_types
        cdef const int[::1] heads = discourse.heads
        cdef const unsigned char[::1] starts = discourse.starts.view(np.uint8)
        cdef const uint8_t[::1] name_types = discourse.name_types
        cdef const uint32_t[:, ::1] stems = discourse.stems
        cdef const Spelling* spelled
        cdef const ud.TagRow* tag
        cdef Word* word
        cdef int i
        self.spelling, self.length, self.genre = spelling, len(spelling), discourse.genre
        lengths = {len(tags), len(relations), len(speakers), len(types), len(heads), len(starts)}
        if name_types is not None:
            lengths.add(len(name_types))
        if stems is not None:
            lengths.add(len(stems))
        if lengths != {self.length}:
            raise ValueError("Every array of a Discourse must have a row for each word.")
        self.words.resize(self.length + 2)
        with nogil:
            memset(self.words.data(), 0, self.words.size() * sizeof(Word))
            for i in range(-1, self.length + 1):
                word = self.at(i)
                word.head = word.first_child = word.next_sibling = NONE
                word.left = word.right = i
            for i in range(self.length):
                word = self.at(i)
                spelled, tag = <Spelling*>&spelling[i, 0], <ud.TagRow*>&tags[i, 0]
                word.word, word.shape = spelled.word, spelled.shape
                word.stem, word.suffix = spelled.prefix5 or word.word, spelled.suffix2
                if stems is not None:
                    word.word, word.base = stems[i, 0], stems[i, 1]
                word.initial, word.mark = spelled.prefix1, spelled.mark
                word.pos, word.tag = tag.pos, tag.tag
                word.number, word.gender, word.person = tag.number, tag.gender, tag.person
                word.prontype, word.poss = tag.prontype, tag.poss
                word.reflex, word.definite = tag.reflex, tag.definite
                word.relation, word.label = <Relation>relations[i, 0], relations[i, 1]
                word.function = <Function>relations[i, 2]
                word.name_type = UNKNOWN_TYPE if name_types is None else name_types[i]
                word.speaker, word.entity_type = speakers[i], types[i]
                if 0 <= heads[i] < self.length and heads[i] != i:
                    word.head = heads[i]
                word.sentence = self.at(i - 1).sentence + (starts[i] != 0 or i == 0)
                word.turn = self.at(i - 1).turn + (word.speaker != self.at(i - 1).speaker)
                self.at(i + 1).hash_before = word.hash_before + combine(0, word.word)
            self.link()
            self.count_pairs()
            self.number_quotes()
        if discourse.quotes is not None:
            self.number_speech(discourse.quotes)

    def heads_of_spans(self, const int[:, :] spans):
        """`spans` has a start and an end in each row."""
        if not all(0 <= start < end <= self.length for start, end in spans):
            raise ValueError("A mention is empty or outside the text.")
        return np.array([self.head_of_span(start, end) for start, end in spans], dtype=np.int32)

    cdef int link(self) except -1 nogil:
        """Find children and extents, leaves first. Words on a cycle keep what they have."""
        cdef vector[int] n_waiting = vector[int](self.length)
        cdef Word* head
        cdef int i, word
        for i in range(self.length - 1, -1, -1):
            if self.at(i).head != NONE:
                head = self.at(self.at(i).head)
                self.at(i).next_sibling, head.first_child = head.first_child, i
                n_waiting[self.at(i).head] += 1
        for i in range(self.length):
            word = i
            while n_waiting[word] == 0 and self.at(word).head != NONE:
                n_waiting[word] = -1
                head = self.at(self.at(word).head)
                head.left = min(head.left, self.at(word).left)
                head.right = max(head.right, self.at(word).right)
                word = self.at(word).head
                n_waiting[word] -= 1
        return 0

    cdef int count_pairs(self) except -1 nogil:
        """Words that keep coming together are likely to be parts of one name."""
        cdef vector[uint8_t] counts = vector[uint8_t](SLOTS_PER_PAIR * <size_t>self.length)
        cdef vector[size_t] slots = vector[size_t](self.length)
        cdef int i
        for i in range(self.length):
            slots[i] = combine(combine(0, self.at(i - 1).word), self.at(i).word) % counts.size()
            counts[slots[i]] += counts[slots[i]] < OFTEN
        for i in range(self.length):
            self.at(i).pair_count = counts[slots[i]]
        return 0

    cdef void number_quotes(self) noexcept nogil:
        cdef int i, opening = NONE, n_quotes = 0
        for i in range(self.length):
            if i - opening > LONGEST_QUOTE or self.at(i).turn != self.at(opening).turn:
                opening = NONE
            if self.at(i).mark == QUOTE:
                opening = i if opening == NONE else NONE
                n_quotes += opening != NONE
            elif opening != NONE:
                self.at(i).quote = n_quotes

    cdef int number_speech(self, const int[:, :] quotes) except -1:
        cdef int i, number
        for number in range(len(quotes)):
            for i in range(max(quotes[number, 0], 0), min(quotes[number, 1], self.length)):
                self.at(i).speech = number + 1
        return 0

    cdef int find_function(self, int head, Function function) noexcept nogil:
        cdef int _, child = self.at(head).first_child
        for _ in range(MOST_CHILDREN):
            if child == NONE or self.at(child).function == function:
                return child
            child = self.at(child).next_sibling
        return NONE

    cdef int find_child(self, int head, Relation relation) noexcept nogil:
        cdef int child = self.at(head).first_child
        while child != NONE and self.at(child).relation != relation:
            child = self.at(child).next_sibling
        return child

    cdef int head_of_span(self, int start, int end) noexcept nogil:
        """Of the words that hang from outside: a nominal, and the one that covers most."""
        cdef int i, best = start
        cdef long long rank, best_rank = -1
        cdef const Word* word
        for i in range(start, end):
            word = self.at(i)
            if not start <= word.head < end:
                rank = min(word.right + 1, end) - max(word.left, start)
                # Shifted above any length, so that it decides first.
                rank += <long long>(word.pos in (ud.NOUN, ud.PROPN, ud.PRON)) << 32
                if rank > best_rank:
                    best, best_rank = i, rank
        return best
