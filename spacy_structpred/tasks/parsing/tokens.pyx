"""The words of a text, laid out for the parser and the labeller."""

cimport cython
from libc.string cimport memset

from spacy_structpred.text cimport spelling as sp
from spacy_structpred.text cimport tags as tg
from spacy_structpred.hashing cimport agree, atom_of, bucket

TOKEN_COLUMNS = (
    *("word", "tag", "pos", "morph", "shape", "stem", "suffix", "ending", "class", "subclass"),
    *("case", "number", "gender", "person", "verbform", "prontype"),
)
PAIR_ATOMS = (
    *("distance", "marks_between", "verbs_between", "conjunctions_between", "quotes_between"),
    *("agreement", "same_word"),
)


@cython.final
cdef class Tokens:
    def __init__(self, words):
        cdef const uint32_t[:, ::1] spelling = words.spelling
        cdef const uint32_t[:, ::1] tags = words.tags
        cdef Counts counts = Counts(0, 0, 0, 0)
        cdef int i
        if tags.shape[0] != spelling.shape[0]:
            raise ValueError("There must be as many rows of tags as there are words.")
        self.length = spelling.shape[0]
        self.rows.resize(self.length - ROOT)
        self.before.resize(self.length + 1)
        memset(&self.rows[0], 1, sizeof(Token))
        memset(&self.rows[1], 2, sizeof(Token))
        with nogil:
            for i in range(self.length):
                self.rows[i - ROOT] = Token(
                    spelling[i, sp.WORD],
                    tags[i, tg.TAG],
                    tags[i, tg.POS],
                    tags[i, tg.MORPH],
                    spelling[i, sp.SHAPE],
                    spelling[i, sp.PREFIX5] or spelling[i, sp.WORD],
                    spelling[i, sp.SUFFIX3] or spelling[i, sp.WORD],
                    spelling[i, sp.SUFFIX2] or spelling[i, sp.WORD],
                    spelling[i, sp.CLASS],
                    spelling[i, sp.SUBCLASS],
                    tags[i, tg.CASE],
                    tags[i, tg.NUMBER],
                    tags[i, tg.GENDER],
                    tags[i, tg.PERSON],
                    tags[i, tg.VERBFORM],
                    tags[i, tg.PRONTYPE],
                )
                counts.marks += spelling[i, sp.MARK] == sp.PUNCTUATION
                counts.quotes += spelling[i, sp.MARK] == sp.QUOTE
                counts.verbs += tags[i, tg.POS] in (tg.VERB, tg.AUX)
                counts.conjunctions += tags[i, tg.POS] == tg.CCONJ
                self.before[i + 1] = counts

    def __len__(self):
        return self.length

    cdef bint is_marker(self, int index) noexcept nogil:
        """Whether the word, as a dependent, tells what its head is for."""
        return self.at(index).pos in (tg.ADP, tg.SCONJ, tg.PART, tg.CCONJ)

    cdef uint32_t role(self, int index, int marker) noexcept nogil:
        """A stand-in for the label of a word that is not labelled yet."""
        cdef const Token* token = self.at(index)
        return atom_of(token.pos ^ token.case ^ token.verbform, self.at(marker).word)

    cdef uint32_t role_bit(self, int index, int marker) noexcept nogil:
        """The role, made coarse enough for a set of roles to fit in 32 bits."""
        cdef uint32_t pos = self.at(index).pos
        if pos in (tg.PROPN, tg.PRON):
            pos = tg.NOUN
        if self.at(marker).pos == tg.CCONJ:
            return 1U << 31
        if marker != NONE:
            return 1U << 30 if pos == tg.NOUN else 1U << 29
        if pos == tg.NOUN and self.at(index).case:
            return 1U << tg.N_POS + self.at(index).case % 11
        return 1U << pos

    cdef uint32_t* write_pair(self, int first, int second, uint32_t* atoms) noexcept nogil:
        """Write PAIR_ATOMS."""
        if first < 0 or second < 0:
            memset(atoms, 1, 7 * sizeof(uint32_t))
            return atoms + 7
        cdef const Token* a = self.at(first)
        cdef const Token* b = self.at(second)
        cdef const Counts* start = &self.before[min(first, second) + 1]
        cdef const Counts* end = &self.before[max(first, second)]
        atoms[0] = 2 * bucket(min(abs(second - first), 20)) + (first < second)
        atoms[1] = min(end.marks - start.marks, 3)
        atoms[2] = min(end.verbs - start.verbs, 3)
        atoms[3] = min(end.conjunctions - start.conjunctions, 2)
        atoms[4] = (end.quotes - start.quotes) % 2
        atoms[5] = (
            agree(a.case, b.case)
            | agree(a.number, b.number) << 2
            | agree(a.gender, b.gender) << 4
            | agree(a.person, b.person) << 6
        )
        atoms[6] = (a.word == b.word) + (a.stem == b.stem) + 4 * (a.ending == b.ending)
        return atoms + 7
