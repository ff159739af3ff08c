"""What the disfluency detector's templates can ask about a state.

What a speaker abandons is mostly a rough copy of the repair that follows it. Fillers often stand
between the two, so all comparisons pass over them.
"""

cimport cython
from libc.stdint cimport uint64_t

from spacy_structpred.atoms cimport numbered
from spacy_structpred.context.hints cimport Hint, first_of, grade
from spacy_structpred.hashing cimport atom_of, bucket
from spacy_structpred.tasks.disfluency.words cimport Word, first_word

from spacy_structpred.atoms import sources_of
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

cdef enum:
    REACH = 6  # Of an echo, in words. A live stream knows so many by default.
    N_COMPARED = 4
    END_OF_TURN = 1

cpdef enum:
    FAR_FROM_FILLER = 300  # In words

cdef enum Likeness:
    UNLIKE
    SAME_TAG
    SAME_START
    PREFIX
    SAME_STEM
    SAME_WORD

cdef enum Source:
    POSITION
    START
    KEPT

cdef uint32_t HYPHEN = spell_words(["-"])[0, SPELLING_COLUMNS.index("suffix1")]


# The words from the state's start to the one at hand, if they were abandoned here.
cdef struct Stretch:
    uint32_t length
    uint32_t copy  # How like the words that follow its first few are, in order.
    uint32_t first_copy, last_copy
    uint32_t n_lost  # Its words that do not come again.
    uint32_t shift  # How far beyond the next word its first one comes again.
    uint32_t marks  # Inside it.


cdef struct Atoms:
    uint32_t bias
    uint32_t since_filler, is_verbatim  # Edited text has no fillers, and its repeats are meant.
    WordAtoms prev, this_, next, next2, first, kept
    Stretch stretch
    uint32_t follows_gap  # Words have been left out just before the stretch.


ATOMS = sources_of(
    (<Atoms*>numbered(sizeof(Atoms)))[0],
    {
        "bias": 0,
        **dict.fromkeys(["since_filler", "is_verbatim"], 1 << POSITION),
        **dict.fromkeys(["prev", "this_", "next", "next2"], 1 << POSITION),
        **dict.fromkeys(["first", "stretch"], 1 << POSITION | 1 << START),
        **dict.fromkeys(["kept", "follows_gap"], 1 << POSITION | 1 << START | 1 << KEPT),
    },
)


@cython.final
cdef class DisfluencyReader(StateReader):
    def __init__(self, speech, const int[::1] since_filler):
        cdef const uint32_t[:, ::1] spelling = speech.spelling
        cdef const uint64_t[::1] identities = speech.identities
        cdef const Word* words = first_word(speech.words)
        cdef const Spelling* tokens = <const Spelling*>&spelling[0, 0]
        cdef Entry* entry
        cdef int i, nearest = -1
        self.speech, self.n_words = speech, len(speech.words)
        if len(since_filler) != self.n_words:
            raise ValueError("Each word must have its distance from the last filler.")
        self.storage.resize(self.n_words + 1)
        self.entries = &self.storage[1]
        self.storage[0].previous = self.storage[0].following = -1
        for i in range(self.n_words):
            entry = &self.entries[i]
            entry.spelling = tokens + words[i].first
            entry.previous = nearest = -1 if words[i].starts_turn else nearest
            entry.since_filler = since_filler[i - 1 if i else 0]
            entry.atoms.word, entry.atoms.stem = words[i].identity, identities[words[i].first]
            entry.atoms.shape, entry.atoms.length = entry.spelling.shape, entry.spelling.length
            entry.atoms.is_cut = tokens[words[i].stop - 1].suffix1 == HYPHEN
            entry.atoms.is_quoted, entry.atoms.is_filler = words[i].is_quoted, not since_filler[i]
            entry.atoms.after = words[i].mark
            nearest = i if since_filler[i] else nearest
        nearest = -1
        for i in range(self.n_words - 1, -1, -1):
            entry = &self.entries[i]
            if i + 1 == self.n_words or words[i + 1].starts_turn:
                nearest, entry.atoms.after = -1, entry.atoms.after or END_OF_TURN
            else:
                entry.atoms.before_filler = not since_filler[i + 1]
            entry.following = nearest
            nearest = i if since_filler[i] else nearest
        if speech.hints is not None:
            self.add_hints()
        for i in range(self.n_words):
            self.find_echoes(i)

    cdef bint is_verbatim(self, int word) noexcept nogil:
        cdef const Entry* entry = &self.entries[word]
        return entry.since_filler < FAR_FROM_FILLER or entry.atoms.before_filler

    cdef int add_hints(self) except -1:
        cdef const Hint* hints = first_of(self.speech.hints, len(self.speech.spelling))
        cdef const Word* words = first_word(self.speech.words)
        cdef const Hint* first
        cdef const Hint* last
        cdef WordAtoms* atoms
        cdef int i
        for i in range(self.n_words):
            atoms = &self.entries[i].atoms
            first, last = hints + words[i].first, hints + words[i].stop - 1
            atoms.tag, atoms.tags = 1 + first.tag.best, atom_of(first.tag.best, last.tag.best)
            atoms.label, atoms.head = 1 + first.label.best, 5 + min(max(first.heads[0], -4), 4)
            atoms.boundary, atoms.mark = grade(first.boundary), 1 + last.mark.best
        return 0

    cdef void find_echoes(self, int word) noexcept nogil:
        cdef Entry* entry = &self.entries[word]
        cdef int distance, other = entry.following
        cdef Likeness found
        for distance in range(1, REACH + 1):
            found = likeness(entry, &self.entries[other])
            if found == SAME_WORD and not entry.atoms.echo:
                entry.atoms.echo = distance
                entry.atoms.echo_length = n_same(self.entries, word, other)
                self.entries[other].atoms.source = distance
            elif found > SAME_TAG and found != SAME_WORD and not entry.atoms.near_echo:
                entry.atoms.near_echo = 8 * distance + found
            elif found == SAME_TAG and not entry.atoms.tag_echo:
                entry.atoms.tag_echo = distance
            other = self.entries[other].following

    cdef void read_keys(self, const void* any_state, uint64_t* keys) noexcept nogil:
        cdef const State* state = <const State*>any_state
        keys[<int>POSITION], keys[<int>START] = state.position, state.start
        keys[<int>KEPT] = state.kept

    cdef void read_atoms(self, const void* any_state, uint32_t* values) noexcept nogil:
        cdef const State* state = <const State*>any_state
        cdef const Entry* entries = self.entries
        cdef const Entry* entry = &entries[state.position]
        cdef Atoms* atoms = <Atoms*>values
        cdef int first = state.start
        while first < state.position and entries[first].atoms.is_filler:
            first += 1
        atoms.bias, atoms.since_filler = 0, bucket(entry.since_filler // 4) // 2
        atoms.is_verbatim = self.is_verbatim(state.position)
        atoms.prev, atoms.this_ = entries[entry.previous].atoms, entry.atoms
        atoms.next = entries[entry.following].atoms
        atoms.next2 = entries[entries[entry.following].following].atoms
        atoms.first, atoms.kept = entries[first].atoms, entries[state.kept].atoms
        atoms.stretch = stretch_of(entries, first, state.position)
        atoms.follows_gap = state.kept + 1 < state.start


cdef Stretch stretch_of(const Entry* entries, int first, int last) noexcept nogil:
    cdef Stretch stretch = Stretch(0, 0, 0, 0, 0, 0, 0)
    cdef int word, repair = entries[last].following
    cdef int counterpart = repair
    for word in range(first, last + 1):
        if word < last and entries[word].atoms.after:
            stretch.marks = entries[word].atoms.after
        if entries[word].atoms.is_filler:
            continue
        stretch.last_copy = likeness(&entries[word], &entries[counterpart])
        if stretch.length < N_COMPARED:
            stretch.copy = stretch.copy * 8 + 1 + stretch.last_copy
        if not stretch.length:
            stretch.first_copy = stretch.last_copy
            stretch.shift = place_among(entries, word, repair)
        stretch.n_lost += not place_among(entries, word, repair)
        stretch.length += 1
        counterpart = entries[counterpart].following
    stretch.length, stretch.n_lost = bucket(stretch.length), min(stretch.n_lost, 3)
    return stretch


cdef inline int place_among(const Entry* entries, int word, int other) noexcept nogil:
    """Where the word comes again, counting `other` as 1. It is 0 if it does not."""
    cdef int place
    for place in range(1, REACH + 1):
        if entries[word].atoms.stem == entries[other].atoms.stem:
            return place
        other = entries[other].following
    return 0


cdef inline int n_same(const Entry* entries, int word, int other) noexcept nogil:
    cdef int count = 0
    while count < N_COMPARED and likeness(&entries[word], &entries[other]) >= PREFIX:
        word, other, count = entries[word].following, entries[other].following, count + 1
    return count


cdef inline Likeness likeness(const Entry* entry, const Entry* later) noexcept nogil:
    if not (entry.spelling and later.spelling):
        return UNLIKE
    if entry.atoms.word == later.atoms.word:
        return SAME_WORD
    if entry.atoms.stem == later.atoms.stem:
        return SAME_STEM
    cdef int last_letter = min(max(<int>(entry.atoms.length - entry.atoms.is_cut), 1), 5) - 1
    if (&entry.spelling.prefix1)[last_letter] == (&later.spelling.prefix1)[last_letter]:
        return PREFIX if last_letter < 4 or entry.atoms.is_cut else SAME_START
    return SAME_TAG if entry.atoms.tag and entry.atoms.tag == later.atoms.tag else UNLIKE
