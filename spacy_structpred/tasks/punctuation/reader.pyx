"""What the punctuator's templates can ask about a state."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from spacy_structpred.atoms cimport numbered
from spacy_structpred.context.hints cimport Hint, first_of, grade, odds_of
from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.tasks.punctuation.syntax cimport Forest, read_syntax
from spacy_structpred.text.spelling cimport Spelling
from spacy_structpred.text.universal cimport TagRow

from spacy_structpred.atoms import sources_of

cdef enum:
    # The words of a Window before and after the one at hand.
    BEFORE = 2
    AFTER = 3

cdef float PAUSE_STEP = 0.07  # In seconds.

cdef enum Source:
    POSITION
    HISTORY


cdef struct Window:
    WordAtoms prev2, prev, this_, next, next2, next3


# The words since the start of the sentence, or of the clause.
cdef struct Stretch:
    uint32_t length, word1, word2, word3, tag1


cdef struct Atoms:
    uint32_t bias
    Window _window
    Syntax _syntax
    Stretch sentence, clause
    uint32_t mark1, case1, case2


ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        **dict.fromkeys(["_window", "_syntax"], 1 << POSITION),
        **dict.fromkeys(
            ["sentence", "clause", "mark1", "case1", "case2"], 1 << POSITION | 1 << HISTORY
        ),
    },
)


@cython.final
cdef class PunctuationReader(StateReader):
    def __init__(self, passage, const uint32_t[:, ::1] usage):
        cdef const uint32_t[:, ::1] spelling = passage.words.spelling
        cdef const uint8_t[::1] free_marks = passage.freedom.marks
        cdef const Spelling* spelled
        cdef WordAtoms* word
        cdef int i, n_words = spelling.shape[0]
        if not 0 < n_words == usage.shape[0] == len(free_marks):
            raise ValueError("There must be at least one word, and a row of each kind for each.")
        self.words.resize(BEFORE + n_words + AFTER)
        self.syntax.resize(n_words)
        for i in range(n_words):
            word, spelled = &self.words[BEFORE + i], <const Spelling*>&spelling[i, 0]
            word.word, word.shape, word.length = spelled.word, spelled.shape, spelled.length
            word.prefix3, word.suffix3 = spelled.prefix3, spelled.suffix3
            word.habit, word.frequency, word.free_marks = usage[i, 0], usage[i, 1], free_marks[i]
        if passage.heads is not None:
            self.add_trees(passage)
        if passage.words.hints is not None:
            self.add_hints(passage.words.hints)
        if passage.words.pauses is not None:
            self.add_pauses(passage.words.pauses)

    cdef int add_trees(self, passage) except -1:
        cdef const uint32_t[:, ::1] spelling = passage.words.spelling, tags = passage.words.tags
        cdef const int[::1] heads = passage.heads
        cdef const uint32_t[::1] labels = passage.labels
        cdef int i, n_words = self.syntax.size()
        if not n_words == tags.shape[0] == len(heads) == len(labels):
            raise ValueError("There must be a tag, a head and a label for each word.")
        cdef const TagRow* tag_rows = <const TagRow*>&tags[0, 0]
        cdef WordAtoms* word
        for i in range(n_words):
            if not 0 <= heads[i] < n_words:
                raise ValueError("A head lies outside the words.")
            word = &self.words[BEFORE + i]
            word.tag, word.pos, word.label = tag_rows[i].tag, tag_rows[i].pos, labels[i]
        self.syntax = read_syntax(
            Forest(n_words, &heads[0], &labels[0], <const Spelling*>&spelling[0, 0], tag_rows)
        )
        return 0

    cdef int add_hints(self, hints) except -1:
        cdef int i, n_words = self.syntax.size()
        cdef const Hint* hint = first_of(hints, n_words)
        cdef WordAtoms* word
        for i in range(n_words):
            word = &self.words[BEFORE + i]
            word.mark, word.mark_odds = 1 + hint[i].mark.best, odds_of(hint[i].mark)
            word.case, word.case_odds = 1 + hint[i].case.best, odds_of(hint[i].case)
            word.entity, word.boundary = 1 + hint[i].entity.best, grade(hint[i].boundary)
        return 0

    cdef int add_pauses(self, const float[::1] pauses) except -1:
        """The usual silence is 0, as is an unknown one."""
        cdef int i, steps
        if <size_t>len(pauses) != self.syntax.size():
            raise ValueError("There must be a pause for each word.")
        for i in range(1, len(pauses)):
            steps = <int>(abs(pauses[i]) / PAUSE_STEP + 0.5)
            self.words[BEFORE + i - 1].pause = bucket(steps) if pauses[i] > 0 else -min(steps, 1)
        return 0

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef uint64_t key = combine(combine(0, state.sentence_start), state.clause_start)
        keys[<int>POSITION] = state.position
        keys[<int>HISTORY] = combine(combine(combine(key, state.mark1), state.case1), state.case2)

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const WordAtoms* words = &self.words[BEFORE]
        cdef Atoms* atoms = <Atoms*>values
        atoms.bias = 0
        memcpy(&atoms._window, &self.words[state.position], sizeof(Window))
        atoms._syntax = self.syntax[state.position]
        atoms.sentence = stretch_of(words, state.sentence_start, state.position)
        atoms.clause = stretch_of(words, state.clause_start, state.position)
        atoms.mark1, atoms.case1, atoms.case2 = state.mark1, state.case1, state.case2


cdef inline Stretch stretch_of(const WordAtoms* words, int first, int last) noexcept nogil:
    return Stretch(
        length=bucket(last - first + 1),
        word1=words[first].word,
        word2=words[first + 1].word if last > first else 0,
        word3=words[first + 2].word if last > first + 1 else 0,
        tag1=words[first].tag,
    )
