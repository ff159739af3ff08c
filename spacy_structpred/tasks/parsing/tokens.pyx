"""The words of a text, laid out for the parser and the labeller."""

cimport cython
from libc.string cimport memset

from spacy_structpred.hashing cimport agree, atom_of, bucket
from spacy_structpred.text cimport universal as ud
from spacy_structpred.text.spelling cimport PUNCTUATION, QUOTE, Spelling

# A set of roles has a bit for each part of speech, then bits for the cases of a noun, by their
# hashes, and then three for dependents that have a marker.
cdef enum:
    FIRST_CASE_BIT = ud.X + 1
    N_CASE_BITS = 11
    MARKED_CLAUSE_BIT = FIRST_CASE_BIT + N_CASE_BITS
    MARKED_NOUN_BIT
    CONJUNCT_BIT

# Larger values are all one to the atoms of a pair.
cdef enum:
    FAR = 20
    MANY_MARKS = 3
    MANY_VERBS = 3
    MANY_CONJUNCTIONS = 2

# Every byte of their atoms has this value, which sets them apart from a missing feature's 0.
cdef enum:
    ROOT_BYTE = 1
    NONE_BYTE = 2
    NO_PAIR_BYTE = 1


@cython.final
cdef class Tokens:
    def __init__(
        self, const uint32_t[:, ::1] spelling, const uint32_t[:, ::1] tags, hints=None, piece=None
    ):
        """`piece` is the slice that is in focus at first, by default all."""
        if tags.shape[0] != spelling.shape[0]:
            raise ValueError("There must be as many rows of tags as there are words.")
        self.spelling, self.tags = spelling, tags
        self.advice = None if hints is None else Advice(hints, len(self))
        self.focus(piece or slice(None))

    def __len__(self):
        return self.spelling.shape[0]

    cdef int focus(self, piece) except -1:
        cdef Counts counts = Counts(0, 0, 0, 0)
        cdef const Spelling* spelled
        cdef const ud.TagRow* tag
        cdef int i, end
        self.first, end, _ = piece.indices(self.spelling.shape[0])
        self.length = max(end - self.first, 0)
        self.rows.resize(self.length - ROOT)
        self.before.resize(self.length + 1)
        memset(<Token*>self.at(ROOT), ROOT_BYTE, sizeof(Token))
        memset(<Token*>self.at(NONE), NONE_BYTE, sizeof(Token))
        with nogil:
            if self.advice is not None:
                self.advice.focus(self.first, self.length)
            for i in range(self.length):
                spelled = <Spelling*>&self.spelling[self.first + i, 0]
                tag = <ud.TagRow*>&self.tags[self.first + i, 0]
                self.rows[i - ROOT] = Token(
                    word=spelled.word,
                    tag=tag.tag,
                    pos=tag.pos,
                    morph=tag.morph,
                    shape=spelled.shape,
                    stem=spelled.prefix5 or spelled.word,
                    suffix=spelled.suffix3 or spelled.word,
                    ending=spelled.suffix2 or spelled.word,
                    class_=spelled.class_,
                    subclass=spelled.subclass,
                    case=tag.case,
                    number=tag.number,
                    gender=tag.gender,
                    person=tag.person,
                    verbform=tag.verbform,
                    prontype=tag.prontype,
                )
                counts.marks += spelled.mark == PUNCTUATION
                counts.quotes += spelled.mark == QUOTE
                counts.verbs += tag.pos in (ud.VERB, ud.AUX)
                counts.conjunctions += tag.pos == ud.CCONJ
                self.before[i + 1] = counts
        return 0

    cdef bint is_marker(self, int index) noexcept nogil:
        """Whether the word, as a dependent, tells what its head is for."""
        return self.at(index).pos in (ud.ADP, ud.SCONJ, ud.PART, ud.CCONJ)

    cdef uint32_t role(self, int index, int marker) noexcept nogil:
        """A stand-in for the label of a word that is not labelled yet."""
        cdef const Token* token = self.at(index)
        return atom_of(token.pos ^ token.case ^ token.verbform, self.at(marker).word)

    cdef uint32_t role_bit(self, int index, int marker) noexcept nogil:
        """The role, made coarse enough for a set of roles to fit in 32 bits."""
        cdef uint32_t pos = self.at(index).pos
        if pos in (ud.PROPN, ud.PRON):
            pos = ud.NOUN
        if self.at(marker).pos == ud.CCONJ:
            return 1U << CONJUNCT_BIT
        if marker != NONE:
            return 1U << (MARKED_NOUN_BIT if pos == ud.NOUN else MARKED_CLAUSE_BIT)
        if pos == ud.NOUN and self.at(index).case:
            return 1U << FIRST_CASE_BIT + self.at(index).case % N_CASE_BITS
        return 1U << pos

    cdef void compare(self, int first, int second, PairAtoms* atoms) noexcept nogil:
        """Factors and shifts only keep the small values that share an atom apart."""
        if first < 0 or second < 0:
            memset(atoms, NO_PAIR_BYTE, sizeof(PairAtoms))
            return
        cdef const Token* a = self.at(first)
        cdef const Token* b = self.at(second)
        cdef const Counts* start = &self.before[min(first, second) + 1]
        cdef const Counts* end = &self.before[max(first, second)]
        atoms.distance = 2 * bucket(min(abs(second - first), FAR)) + (first < second)
        atoms.marks_between = min(end.marks - start.marks, MANY_MARKS)
        atoms.verbs_between = min(end.verbs - start.verbs, MANY_VERBS)
        atoms.conjunctions_between = min(end.conjunctions - start.conjunctions, MANY_CONJUNCTIONS)
        atoms.quotes_between = (end.quotes - start.quotes) % 2
        atoms.agreement = (
            agree(a.case, b.case)
            | agree(a.number, b.number) << 2
            | agree(a.gender, b.gender) << 4
            | agree(a.person, b.person) << 6
        )
        # The same word has the same stem too, so those two add up to a grade from 0 to 2.
        atoms.same_word = (a.word == b.word) + (a.stem == b.stem) + 4 * (a.ending == b.ending)
