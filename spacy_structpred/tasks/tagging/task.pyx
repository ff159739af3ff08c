"""Tagging as a task: a move gives the next word its tag."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport binary_search
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.context.hints cimport Guess, Hint, first_of, grade, is_sure
from spacy_structpred.features cimport RowScorer, StateReader
from spacy_structpred.hashing cimport atom_of, combine, set_bit
from spacy_structpred.task cimport Node, Task, write_moves
from spacy_structpred.text.sorted_hashes cimport first_place
from spacy_structpred.text.spelling cimport Spelling
from spacy_structpred.text.universal cimport AUX, NOUN, PRON, PROPN, VERB
from spacy_structpred.weights cimport Delta

import numpy as np

from spacy_structpred.atoms import names_of, sources_of

cdef enum:
    NO_TAG = -1
    # The words of a Window before and after the one to tag.
    BEFORE = 2
    AFTER = 3
    # A tag that a word had less than once in this many times is more likely a slip than an option.
    SLIP_ODDS = 50
    # Counts above this are all one to the atom `frequency`.
    FREQUENT = 5
    # The likeliest tag of an unknown word. 0 is that of a place outside the text.
    UNKNOWN = 1

# A wrong part of speech matters more than a wrong feature.
cdef float WRONG_POS = 1, WRONG_FEATURE = 0.5

cdef enum Source:
    WORD_TYPE  # The word to tag, wherever it stands.
    POSITION
    LAST_TAG
    HISTORY


cdef struct WordAtoms:
    Spelling _spelling
    # From the lexicon: the parts of speech seen with the word, its commonest tag, and its count.
    uint32_t options, likely, likely_pos, frequency


cdef struct Window:
    WordAtoms prev2, prev, this_, next, next2, next3


cdef struct TagAtoms:
    uint32_t full  # With its features.
    uint32_t tag  # XPOS and UPOS.
    uint32_t pos


# What the context model says of the word to tag and of its neighbours.
cdef struct Advice:
    uint32_t tag, tag2, tag_lead, label, boundary
    uint32_t prev_tag, next_tag, head_tag


cdef struct Atoms:
    uint32_t bias
    Window _window
    # The last two tags chosen, and those of the latest verb and noun.
    TagAtoms tag1, tag2, verb, noun
    Advice hint


TAG_ATOMS = names_of((<TagAtoms*>numbered(sizeof(TagAtoms)))[0])
ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        "_window": 1 << POSITION,
        "_window.this_": 1 << WORD_TYPE,
        "hint": 1 << POSITION,
        "tag1": 1 << LAST_TAG,
        **dict.fromkeys(["tag2", "verb", "noun"], 1 << HISTORY),
    },
)


cdef struct State:
    int position
    int tag1, tag2, verb, noun


# A word's entries in the lexicon.
cdef struct Entries:
    int first, end
    long long count


@cython.final
cdef class Reader(StateReader):
    cdef vector[WordAtoms] words  # With blank rows before and after the text.
    cdef const Hint* hints  # NULL without a context model.
    cdef int first, end  # The piece in focus. The words outside it are blank.
    cdef const uint32_t[:, ::1] tag_atoms

    cdef inline TagAtoms atoms_of(self, int tag) noexcept nogil:
        return TagAtoms(0, 0, 0) if tag == NO_TAG else (<TagAtoms*>&self.tag_atoms[tag, 0])[0]

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        keys[<int>WORD_TYPE] = self.words[state.position + BEFORE]._spelling.form
        keys[<int>POSITION] = state.position
        keys[<int>LAST_TAG] = state.tag1
        keys[<int>HISTORY] = combine(combine(combine(0, state.tag2), state.verb), state.noun)

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef Atoms* atoms = <Atoms*>values
        atoms.bias = 0
        memcpy(&atoms._window, &self.words[state.position], sizeof(Window))
        if not self.first + BEFORE <= state.position < self.end - AFTER:
            self.blank_outside(state.position, <WordAtoms*>&atoms._window)
        atoms.tag1, atoms.tag2 = self.atoms_of(state.tag1), self.atoms_of(state.tag2)
        atoms.verb, atoms.noun = self.atoms_of(state.verb), self.atoms_of(state.noun)
        if self.hints:
            atoms.hint = advice_on(
                self.hints + self.first, state.position - self.first, self.end - self.first
            )

    cdef void blank_outside(self, int position, WordAtoms* window) noexcept nogil:
        cdef int i
        for i in range(BEFORE + 1 + AFTER):
            if not self.first <= position - BEFORE + i < self.end:
                memset(&window[i], 0, sizeof(WordAtoms))


@cython.final
cdef class TagTask(Task):
    """A run of words. After a search, `tags` has the number of each word's tag.

    `tag_classes` has the context model's class of each tag. A word whose hint leads by `sure_lead`
    gets a tag of that class, if it may have one.
    """

    cdef readonly object tags
    cdef object hints  # The reader points into them.
    cdef int[::1] chosen
    cdef int n_words
    cdef Reader reader
    cdef RowScorer scorer
    cdef const int[::1] parts, part_starts, lexicon_tags, open_tags, gold, tag_classes
    cdef bint has_gold
    cdef vector[Entries] entries
    cdef int dictionary_min_count, sure_lead
    cdef vector[int] moves

    def __init__(
        self,
        const uint32_t[:, ::1] spelling,
        tagset,
        lexicon,
        open_tags,
        int dictionary_min_count,
        templates,
        weights,
        gold=None,
        hints=None,
        tag_classes=None,
        int sure_lead=0,
    ):
        self.weights, self.state_size = weights, sizeof(State)
        self.n_words = spelling.shape[0]
        self.chosen = self.tags = np.empty(self.n_words, dtype=np.int32)
        self.parts, self.part_starts = tagset.parts, tagset.part_starts
        self.lexicon_tags, self.open_tags = lexicon.tags, open_tags
        self.dictionary_min_count = dictionary_min_count
        self.has_gold = gold is not None
        if self.has_gold:
            self.gold = gold
        self.reader = Reader()
        self.reader.tag_atoms, self.reader.end = tagset.atoms, self.n_words
        self.hints, self.reader.hints = hints, first_of(hints, self.n_words)
        self.scorer = RowScorer(templates, weights, self.reader, tagset.n_parts)
        if sure_lead and hints is not None:
            if len(tag_classes) != len(tagset):
                raise ValueError("There must be a class for each tag.")
            self.tag_classes, self.sure_lead = tag_classes, sure_lead

        cdef const uint32_t[::1] known_words = lexicon.words
        cdef const int[::1] counts = lexicon.counts
        cdef int i
        cdef WordAtoms* word
        with nogil:
            self.entries.resize(self.n_words)
            self.reader.words.resize(BEFORE + self.n_words + AFTER)
            for i in range(self.n_words):
                word = &self.reader.words[BEFORE + i]
                word._spelling = (<Spelling*>&spelling[i, 0])[0]
                self.entries[i] = find_entries(known_words, counts, word._spelling.word)
                self.describe_entries(self.entries[i], counts, word)

    def focus(self, piece):
        """The next search tags only this slice of the words, as if there were no others.

        The memo stays, so pieces must not overlap.
        """
        self.reader.first, end, _ = piece.indices(self.n_words)
        self.reader.end = max(end, self.reader.first)

    cdef void describe_entries(
        self, Entries entries, const int[::1] counts, WordAtoms* word
    ) noexcept nogil:
        cdef int i, likeliest = entries.first
        cdef uint64_t options = 0
        for i in range(entries.first, entries.end):
            if counts[i] > counts[likeliest]:
                likeliest = i
            if <long long>counts[i] * SLIP_ODDS >= entries.count:
                options |= set_bit(self.reader.atoms_of(self.lexicon_tags[i]).tag)
        word.options = atom_of(options, 0)
        word.frequency = min(entries.count, FREQUENT)
        if entries.count:
            word.likely = self.reader.atoms_of(self.lexicon_tags[likeliest]).full
            word.likely_pos = self.reader.atoms_of(self.lexicon_tags[likeliest]).tag
        else:
            word.likely = word.likely_pos = UNKNOWN

    cdef int start(self, void* state) except -1 nogil:
        (<State*>state)[0] = State(self.reader.first, NO_TAG, NO_TAG, NO_TAG, NO_TAG)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == self.reader.end

    cdef int apply(self, const void* any_state, int tag, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef uint32_t pos = self.reader.atoms_of(tag).pos
        (<State*>successor)[0] = State(
            state.position + 1,
            tag,
            state.tag1,
            tag if pos in (VERB, AUX) else state.verb,
            tag if pos in (NOUN, PROPN, PRON) else state.noun,
        )
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        """A common word may have the tags that it was seen with, others any open tag too."""
        cdef int i, position = (<const State*>state).position
        cdef Entries entries = self.entries[position]
        cdef const int* open_tags = &self.open_tags[0]
        cdef int n_open = len(self.open_tags) if entries.count < self.dictionary_min_count else 0
        self.moves.assign(open_tags, open_tags + n_open)
        for i in range(entries.first, entries.end):
            if not binary_search(open_tags, open_tags + n_open, self.lexicon_tags[i]):
                self.moves.push_back(self.lexicon_tags[i])
        if self.has_gold and not contains(self.moves, self.gold[position]):
            self.moves.push_back(self.gold[position])
        if self.sure_lead:
            self.follow(self.reader.hints[position].tag)
        moves[0] = self.moves.data()
        return self.moves.size()

    cdef void follow(self, Guess guess) noexcept nogil:
        cdef int n_kept = 0
        if is_sure(guess.lead, self.sure_lead):
            for tag in self.moves:
                if self.tag_classes[tag] == guess.best:
                    self.moves[n_kept] = tag
                    n_kept += 1
        if n_kept:
            self.moves.resize(n_kept)

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These words have no gold tags.")
        moves[0] = &self.gold[(<const State*>state).position]
        return 1

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return self.scorer.score_states(states, n_states)

    cdef int score(
        self, int number, const void* state, const int* tags, int n_tags, float* scores
    ) except -1 nogil:
        cdef const float* row = self.scorer.row(number)
        cdef const int* parts = &self.parts[0]
        cdef const int* starts = &self.part_starts[0]
        cdef int i, part
        cdef float total
        for i in range(n_tags):
            total = 0
            for part in range(starts[tags[i]], starts[tags[i] + 1]):
                total += row[parts[part]]
            scores[i] = total
        return 0

    cdef int features(self, const void* state, int tag, Delta delta, float amount) except -1 nogil:
        cdef int first = self.part_starts[tag], end = self.part_starts[tag + 1]
        return self.scorer.add_features(state, &self.parts[first], end - first, delta, amount)

    cdef float cost(self, const void* state, int tag) except -1 nogil:
        cdef int gold = self.gold[(<const State*>state).position]
        if tag == gold:
            return 0
        if self.reader.atoms_of(tag).pos == self.reader.atoms_of(gold).pos:
            return WRONG_FEATURE
        return WRONG_POS

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        cdef const State* state = <const State*>any_state
        return combine(combine(0, state.tag1), state.tag2)

    cdef int output(self, const Node* last) except -1 nogil:
        write_moves(last, &self.chosen[self.reader.first])
        return 0


cdef inline Advice advice_on(const Hint* hints, int word, int n_words) noexcept nogil:
    cdef const Hint* hint = &hints[word]
    return Advice(
        tag=hint.tag.best,
        tag2=hint.tag.second,
        tag_lead=grade(hint.tag.lead),
        label=hint.label.best,
        boundary=hint.boundary > 0,
        prev_tag=hinted_tag(hints, word - 1, n_words),
        next_tag=hinted_tag(hints, word + 1, n_words),
        head_tag=hinted_tag(hints, word + hint.heads[0], n_words),
    )


cdef inline int hinted_tag(const Hint* hints, int word, int n_words) noexcept nogil:
    return hints[word].tag.best if 0 <= word < n_words else NO_TAG


cdef Entries find_entries(
    const uint32_t[::1] words, const int[::1] counts, uint32_t word
) noexcept nogil:
    cdef int first = first_place(&words[0], len(words), word)
    cdef Entries entries = Entries(first, first, 0)
    while entries.end < len(words) and words[entries.end] == word:
        entries.count += counts[entries.end]
        entries.end += 1
    return entries


cdef bint contains(const vector[int]& values, int value) noexcept nogil:
    cdef size_t i
    for i in range(values.size()):
        if values[i] == value:
            return True
    return False
