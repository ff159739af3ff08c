"""What the entity recogniser's templates can ask about a state."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from spacy_structpred.atoms cimport numbered
from spacy_structpred.context.hints cimport Hint, first_of, grade, odds_of
from spacy_structpred.hashing cimport atom_of, bucket, combine
from spacy_structpred.text.spelling cimport Spelling

from spacy_structpred.atoms import sources_of

cdef enum:
    # The words of a Window on each side of the one at hand.
    REACH = 2
    # Heads that lie further away are all one to the atoms.
    FAR = 3
    # In words. Edited text seldom goes twice as long without a capital.
    NEARBY = 25

cdef enum Source:
    POSITION
    HISTORY


cdef struct Window:
    WordAtoms prev2, prev, this_, next, next2


# The entity that the word at hand would be the last of.
cdef struct Entity:
    uint32_t name, length, first_word, first_shape, word_before


cdef struct Atoms:
    uint32_t bias
    Window _window
    Entity span
    uint32_t move1


ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        "_window": 1 << POSITION,
        **dict.fromkeys(["span", "move1"], 1 << POSITION | 1 << HISTORY),
    },
)


@cython.final
cdef class EntityReader(StateReader):
    def __init__(self, const uint32_t[:, ::1] spelling, hints):
        cdef const Spelling* spelled
        cdef WordAtoms* word
        cdef int i, n_words = spelling.shape[0]
        if spelling.shape[1] * sizeof(uint32_t) != sizeof(Spelling):
            raise ValueError("A spelling must have all its columns.")
        self.words.resize(REACH + n_words + REACH)
        for i in range(n_words):
            word, spelled = &self.words[REACH + i], <const Spelling*>&spelling[i, 0]
            word.word, word.form, word.shape = spelled.word, spelled.form, spelled.shape
            word.length, word.prefix3 = spelled.length, spelled.prefix3
            word.suffix2, word.suffix3 = spelled.suffix2, spelled.suffix3
            word.suffix4 = spelled.suffix4
            word.class_, word.subclass = spelled.class_, spelled.subclass
        self.note_capitals()
        if hints is not None:
            self.add_hints(hints)

    def __len__(self):
        return self.words.size() - 2 * REACH

    cdef void note_capitals(self) noexcept:
        cdef int i, n_noted = 0, n_words = self.words.size()
        for i in range(n_words):
            if self.words[i].form != self.words[i].word:
                n_noted = max(n_noted, i - NEARBY)
                while n_noted < min(i + NEARBY + 1, n_words):
                    self.words[n_noted].among_capitals = True
                    n_noted += 1

    cdef int add_hints(self, hints) except -1:
        cdef int i, offset, n_words = len(self)
        cdef const Hint* hint = first_of(hints, n_words)
        cdef WordAtoms* word
        for i in range(n_words):
            word, offset = &self.words[REACH + i], hint[i].heads[0]
            word.entity, word.entity_odds = 1 + hint[i].entity.best, odds_of(hint[i].entity)
            self.outside_leads.push_back(0 if hint[i].entity.best else hint[i].entity.lead)
            word.case, word.case_odds = 1 + hint[i].case.best, odds_of(hint[i].case)
            word.tag, word.label = 1 + hint[i].tag.best, 1 + hint[i].label.best
            word.mark, word.boundary = 1 + hint[i].mark.best, grade(hint[i].boundary)
            word.head = 1 + FAR + min(max(offset, -FAR), FAR)
            word.head_word = word[offset].word if offset and 0 <= i + offset < n_words else 0
        return 0

    cdef uint32_t name_with(self, const State* state) noexcept nogil:
        """The open entity's words, and the one at hand."""
        return atom_of(state.name, self.words[REACH + state.position].word)

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        keys[<int>POSITION] = state.position
        keys[<int>HISTORY] = combine(combine(0, state.start), state.move1)

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const WordAtoms* first = &self.words[REACH + state.start]
        cdef Atoms* atoms = <Atoms*>values
        atoms.bias, atoms.move1 = 0, state.move1
        memcpy(&atoms._window, &self.words[state.position], sizeof(Window))
        atoms.span = Entity(
            name=self.name_with(state),
            length=bucket(state.position - state.start + 1),
            first_word=first.word,
            first_shape=first.shape,
            word_before=(first - 1).word,
        )
