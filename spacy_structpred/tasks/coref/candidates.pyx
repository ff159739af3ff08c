"""The antecedents that each mention may have: the nearest mentions, and far ones that match."""

cimport cython
from cython.operator cimport dereference
from libcpp.algorithm cimport sort

from spacy_structpred.text cimport universal as ud
from spacy_structpred.tasks.coref.mentions cimport NAME, PRONOUN
from spacy_structpred.tasks.coref.tree cimport NONE, Word
from spacy_structpred.hashing cimport combine

cdef enum KeyKind:
    BY_WORD
    BY_STRING
    BY_PRONOUN
    BY_SPEAKER

cdef enum:
    # A name is indexed by its words up to this far from its head.
    NAME_REACH = 3
    # Only third-person pronouns need the whole window. Others mostly match by a word.
    WINDOW_SHARE = 5
    # Candidates with more suitable ones before them than this all have one rank.
    LOW_RANK = 6


@cython.final
cdef class Candidates:
    """A mention that is not `kept` has no candidates, and is none."""

    def __init__(
        self, Mentions mentions not None, const unsigned char[::1] kept, int window, int n_matches
    ):
        cdef int i, other, reach
        cdef const Mention* mention
        if len(kept) != len(mentions):
            raise ValueError("Each mention must be kept or not.")
        self.mentions, self.n_matches = mentions, n_matches
        with nogil:
            self.bounds.push_back(0)
            self.latest_entry.reserve(2 * len(kept))
            for i in range(len(kept)):
                if kept[i]:
                    mention = &mentions.items[i]
                    reach = window
                    if mention.atoms.kind != PRONOUN or mention.person in (1, 2):
                        reach = (window + WINDOW_SHARE - 1) // WINDOW_SHARE
                    self.found.clear()
                    for other in range(max(0, i - reach), i):
                        if kept[other]:
                            self.found.push_back(other)
                    self.use_keys(i)
                    self.add_found(i)
                self.bounds.push_back(self.items.size())

    def __len__(self):
        return self.items.size()

    cdef int use_keys(self, int number) except -1 nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef const Word* word
        cdef int i
        if mention.atoms.kind == PRONOUN:
            self.enter(combine(combine(0, BY_PRONOUN), mention.atoms.type), number)
            if mention.person in (1, 2):
                # One speaker's first person is another's second.
                self.look_up(speaker_key(mention, 2 if mention.person == 1 else 1, 0))
                self.enter(speaker_key(mention, mention.person, 0), number)
                self.enter(speaker_key(mention, mention.person, mention.speaker), number)
            return 0
        self.enter(word_key(mention.atoms.head), number)
        if mention.end - mention.start > 1:
            self.enter(combine(combine(0, BY_STRING), mention.core), number)
        if mention.atoms.kind == NAME:
            if mention.acronym:
                self.enter(word_key(mention.acronym), number)
            for i in range(
                max(mention.start, mention.head - NAME_REACH),
                min(mention.end, mention.head + NAME_REACH + 1),
            ):
                word = self.mentions.tree.at(i)
                if word.pos == ud.PROPN and i != mention.head:
                    self.enter(word_key(word.word), number)
        return 0

    cdef int look_up(self, uint64_t key) except -1 nogil:
        cdef unordered_map[uint64_t, int].iterator place = self.latest_entry.find(key)
        cdef int _, entry = NONE if place == self.latest_entry.end() else dereference(place).second
        for _ in range(self.n_matches):
            if entry == NONE:
                break
            self.found.push_back(self.entries[entry].mention)
            entry = self.entries[entry].previous
        return 0

    cdef int enter(self, uint64_t key, int number) except -1 nogil:
        """Find the latest mentions with this key, and then become the latest."""
        cdef size_t n_found = self.found.size()
        self.look_up(key)
        cdef int* latest = &self.latest_entry[key]
        cdef int previous = latest[0] if self.found.size() > n_found else NONE
        self.entries.push_back(IndexEntry(number, previous))
        latest[0] = self.entries.size() - 1
        return 0

    cdef int add_found(self, int number) except -1 nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef const Mention* other
        cdef int i, rank, last = number, n_suitable = 0
        cdef bint is_suitable
        sort(self.found.begin(), self.found.end())
        for i in range(<int>self.found.size() - 1, -1, -1):
            other = &self.mentions.items[self.found[i]]
            if self.found[i] == last or mention.start < other.end < mention.end:
                continue
            last = self.found[i]
            if mention.atoms.kind == PRONOUN:
                is_suitable = may_agree(mention, other)
            else:
                is_suitable = mention.atoms.head == other.atoms.head
            rank = 1 + min(n_suitable, LOW_RANK) if is_suitable else 0
            self.items.push_back(Candidate(last, rank))
            n_suitable += is_suitable
        return 0


cdef inline bint may_agree(const Mention* a, const Mention* b) noexcept nogil:
    if (a.person or 3) != (b.person or 3):  # Whatever has no person is in the third.
        return False
    return not (clash(a.number, b.number) or clash(a.gender, b.gender))


cdef inline bint clash(int a, int b) noexcept nogil:
    return a and b and a != b


cdef inline uint64_t word_key(uint32_t word) noexcept nogil:
    return combine(combine(0, BY_WORD), word)


cdef inline uint64_t speaker_key(
    const Mention* mention, int person, uint32_t speaker
) noexcept nogil:
    """The factors keep the person and the number clear of each other and of the KeyKind."""
    return combine(combine(BY_SPEAKER, 256 * person + 16 * mention.number), speaker)
