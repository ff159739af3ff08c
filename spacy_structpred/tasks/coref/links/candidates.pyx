"""The antecedents that each mention may have: the nearest mentions, and far ones that match."""

cimport cython
from cython.operator cimport dereference
from libc.stdint cimport uint8_t, uint32_t
from libcpp.algorithm cimport sort

from spacy_structpred.hashing cimport combine
from spacy_structpred.tasks.coref.links.contrasts cimport contrast
from spacy_structpred.tasks.coref.mentions.description cimport (
    ANYTHING,
    FEMALE,
    MALE,
    NAME,
    PRONOUN,
    differ,
)
from spacy_structpred.tasks.coref.mentions.tree cimport NONE, SUBJECT, Word
from spacy_structpred.text cimport universal as ud
from spacy_structpred.text.spelling cimport Spelling

from spacy_structpred.text.tags import atom_value

cdef enum KeyKind:
    BY_WORD
    BY_STRING
    BY_PRONOUN
    BY_SPEAKER
    BY_GENDER
    BY_START
    BY_END
    BY_BASE

cdef enum:
    # A name is indexed by its words up to this far from its head.
    NAME_REACH = 3
    # Third-person pronouns and nouns with a definite ending need the whole window. Others
    # mostly match by a word.
    WINDOW_SHARE = 5
    # Candidates with more suitable ones before them than this all have one rank.
    LOW_RANK = 6

cdef uint32_t DEFINITE = atom_value("Def")


@cython.final
cdef class Candidates:
    """A mention that is not `kept` has no candidates, and is none.

    `has_contrasts` may be false if no template reads the atom `contrast`.
    """

    def __init__(
        self,
        Mentions mentions not None,
        const unsigned char[::1] kept,
        int window,
        int n_matches,
        Guide guide=None,
        bint has_contrasts=True,
    ):
        cdef vector[uint8_t] is_open = vector[uint8_t](mentions.items.size())
        cdef int i, antecedent
        if len(kept) != len(mentions):
            raise ValueError("Each mention must be kept or not.")
        self.mentions, self.n_matches, self.guide = mentions, n_matches, guide or Guide()
        self.has_contrasts = has_contrasts
        with nogil:
            self.bounds.push_back(0)
            self.is_bound.resize(len(kept))
            self.latest_entry.reserve(2 * len(kept))
            for i in range(len(kept)):
                antecedent = self.guide.bound_to(i)
                if antecedent != NONE:
                    self.items.push_back(Candidate(antecedent, 1, 0, 0))
                    self.is_bound[i] = True
                is_open[i] = self.guide.keeps(i, kept[i])
                if is_open[i]:
                    self.find(i, is_open.data(), window)
                self.bounds.push_back(self.items.size())

    def __len__(self):
        return self.items.size()

    cdef int find(self, int number, const unsigned char* kept, int window) except -1 nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef int other
        if not self.needs_whole_window(mention):
            window = (window + WINDOW_SHARE - 1) // WINDOW_SHARE
        self.found.clear()
        self.use_keys(number)
        if self.is_bound[number]:
            return 0
        sort(self.found.begin(), self.found.end())
        while self.found.size() and self.found.back() >= number - window:
            self.found.pop_back()
        for other in range(max(0, number - window), number):
            if kept[other]:
                self.found.push_back(other)
        return self.add_found(number)

    cdef bint needs_whole_window(self, const Mention* mention) noexcept nogil:
        if mention.atoms.kind == PRONOUN:
            return mention.person not in (1, 2)
        head = self.mentions.tree.at(mention.head)
        return self.mentions.are_inflected and head.definite == DEFINITE

    cdef int use_keys(self, int number) except -1 nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef const Word* word
        cdef size_t n_found = self.found.size()
        cdef int i
        if mention.referents in (MALE, FEMALE):
            # A narrator's `she` may reach back over a long speech.
            self.enter(gender_key(mention), number)
            if mention.atoms.kind != PRONOUN:
                self.found.resize(n_found)
        if mention.atoms.kind == PRONOUN:
            self.enter(combine(combine(0, BY_PRONOUN), mention.atoms.type), number)
            if mention.person in (1, 2):
                # One speaker's first person is another's second.
                self.look_up(speaker_key(mention, 2 if mention.person == 1 else 1, 0))
                self.enter(speaker_key(mention, mention.person, 0), number)
                self.enter(speaker_key(mention, mention.person, mention.speaker), number)
            return 0
        self.enter(word_key(mention.atoms.head), number)
        if self.mentions.are_inflected:
            self.use_parts(number)
        if mention.atoms.base:
            self.enter(combine(combine(0, BY_BASE), mention.atoms.base), number)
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

    cdef int use_parts(self, int number) except -1 nogil:
        """Find the other forms of its head, and the compounds that end in it."""
        cdef const Spelling* head = self.mentions.tree.spelled(self.mentions.items[number].head)
        self.enter(combine(combine(0, BY_START), head.prefix4 or head.word), number)
        if head.suffix5:
            self.enter(combine(combine(0, BY_END), head.suffix5), number)
        if self.mentions.items[number].atoms.kind == NAME and not head.prefix5:
            self.enter(combine(combine(0, BY_START), head.prefix2), number)
        return 0

    cdef int look_up(self, uint64_t key) except -1 nogil:
        cdef unordered_map[uint64_t, int].iterator place = self.latest_entry.find(key)
        return 0 if place == self.latest_entry.end() else self.follow(dereference(place).second - 1)

    cdef int follow(self, int entry) except -1 nogil:
        """Find its mention, and those before it with the same key."""
        cdef int _
        for _ in range(self.n_matches):
            if entry == NONE:
                break
            self.found.push_back(self.entries[entry].mention)
            entry = self.entries[entry].previous
        return 0

    cdef int enter(self, uint64_t key, int number) except -1 nogil:
        """Find the latest mentions with this key, and then become the latest."""
        cdef int* latest = &self.latest_entry[key]
        cdef int previous = latest[0] - 1
        self.follow(previous)
        self.entries.push_back(IndexEntry(number, previous))
        latest[0] = self.entries.size()
        return 0

    cdef int add_found(self, int number) except -1 nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef const Mention* other
        cdef int i, rank, subject_rank, last = number, n_suitable = 0, n_subjects = 0
        cdef bint is_suitable, is_subject
        for i in range(<int>self.found.size() - 1, -1, -1):
            other = &self.mentions.items[self.found[i]]
            if self.found[i] == last or mention.start < other.end < mention.end:
                continue
            last = self.found[i]
            if self.guide.refuses_link(number, last):
                continue
            if mention.atoms.kind == PRONOUN:
                is_suitable = may_agree(mention, other)
            else:
                is_suitable = mention.atoms.head == other.atoms.head
            is_subject = is_suitable and other.atoms.function == SUBJECT
            is_subject &= other.atoms.in_speech == mention.atoms.in_speech
            n_suitable += is_suitable
            n_subjects += is_subject
            rank, subject_rank = is_suitable * rank_of(n_suitable), is_subject * rank_of(n_subjects)
            self.items.push_back(Candidate(last, rank, subject_rank, 0))
        cdef int first = self.bounds[number]
        if self.has_contrasts:
            contrast(self.mentions, number, self.items.data() + first, self.items.size() - first)
        return 0


cdef inline int rank_of(int place) noexcept nogil:
    return min(place, LOW_RANK + 1)


cdef inline bint may_agree(const Mention* a, const Mention* b) noexcept nogil:
    if (a.person or 3) != (b.person or 3):  # Whatever has no person is in the third.
        return False
    if a.referents != ANYTHING and b.referents != ANYTHING:
        return a.referents & b.referents != 0
    return not (differ(a.number, b.number) or differ(a.gender, b.gender))


cdef inline uint64_t gender_key(const Mention* mention) noexcept nogil:
    return combine(combine(combine(0, BY_GENDER), mention.referents), mention.atoms.in_speech)


cdef inline uint64_t word_key(uint32_t word) noexcept nogil:
    return combine(combine(0, BY_WORD), word)


cdef inline uint64_t speaker_key(
    const Mention* mention, int person, uint32_t speaker
) noexcept nogil:
    """The factors keep the person and the number clear of each other and of the KeyKind."""
    return combine(combine(BY_SPEAKER, 256 * person + 16 * mention.number), speaker)
