# How an anaphor relates to a candidate antecedent.
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.hashing cimport agree, bucket, combine
from spacy_structpred.tasks.coref.links.guide cimport Candidate
from spacy_structpred.tasks.coref.mentions.description cimport (
    NOUN_PHRASE,
    PRONOUN,
    Mention,
    Mentions,
    fit_of,
    product,
    word_bit,
)
from spacy_structpred.tasks.coref.mentions.tree cimport NONE, Tree
from spacy_structpred.text.spelling cimport Spelling

cdef enum:
    # A route through the tree goes at most this far up, and this far down.
    LONGEST_CLIMB = 4
    NO_SHORT_ROUTE = 1  # 0 is the route between sentences.
    # Turns or quotations that are further apart are all one to the atoms.
    FAR_APART = 3
    # The values of `quotes` below this say which of the two is in a quotation.
    BOTH_QUOTED = 3

cdef enum Match:
    NO_MATCH
    SAME_STEM
    ACRONYM
    SAME_HEAD
    SAME_CORE
    SAME_STRING


# What templates can ask of an anaphor and an antecedent. Where an atom holds several small
# values, the factors between them only keep them apart.
cdef struct PairAtoms:
    uint32_t distance, sentences, rank, match, overlap, contains, names, numerals
    uint32_t nested, route, parallel, agreement, speakers, quotes
    uint32_t subject_rank, characters, speech, is_ahead, likeness, fit, kinship, contrast
    uint32_t binding, bases, dashes


cdef inline void compare(
    Mentions mentions, int anaphor, Candidate candidate, PairAtoms* atoms
) noexcept nogil:
    """Small values share an atom as its bits: a truth value takes one, and `agree` takes two."""
    cdef const Mention* m = &mentions.items[anaphor]
    cdef const Mention* a = &mentions.items[candidate.antecedent]
    atoms.distance = bucket(anaphor - candidate.antecedent)
    atoms.sentences = bucket(max(m.sentence - a.sentence, 0))
    atoms.rank, atoms.match = candidate.rank, match(m, a)
    atoms.overlap, atoms.names = overlap(m.content, a.content), overlap(m.name, a.name)
    atoms.contains = (a.content & word_bit(m.atoms.head) != 0) + 2 * (
        m.content & word_bit(a.atoms.head) != 0
    )
    atoms.numerals = agree(m.numeral, a.numeral) + 4 * (m.numeral != 0)
    atoms.nested = (m.end <= a.end) + 2 * (m.start == a.start) + 4 * (0 <= m.start - a.end <= 1)
    atoms.route = route(mentions.tree, m.head, a.head) if m.sentence == a.sentence else 0
    atoms.parallel = (m.atoms.label == a.atoms.label) + 2 * (m.atoms.governor == a.atoms.governor)
    atoms.agreement = agree(m.number, a.number) + 4 * agree(m.gender, a.gender)
    atoms.speakers = agree(m.speaker, a.speaker)
    if atoms.speakers:
        atoms.speakers += 4 * min(m.turn - a.turn, FAR_APART)
        atoms.speakers += 16 * (a.atoms.head == m.speaker)
    atoms.quotes = between_quotes(m.quote, a.quote)
    atoms.speech = between_quotes(mentions.tree.at(m.head).speech, mentions.tree.at(a.head).speech)
    atoms.subject_rank, atoms.characters = candidate.subject_rank, agree(m.character, a.character)
    atoms.binding = atoms.bases = atoms.dashes = 0
    if m.atoms.base:
        atoms.binding, atoms.bases = binding(m, a), bases(m, a)
        atoms.dashes = min(max(m.n_dashes - a.n_dashes, 0), FAR_APART + 1)
    atoms.likeness = 0
    if mentions.are_inflected and PRONOUN not in (m.atoms.kind, a.atoms.kind):
        atoms.likeness = likeness(mentions.tree.spelled(m.head), mentions.tree.spelled(a.head))
    atoms.fit, atoms.kinship, atoms.contrast = fit_of(m, a), kinship(m, a), candidate.contrast
    atoms.is_ahead = m.character_ahead != 0 and m.character_ahead == a.character
    atoms.is_ahead += 2 * (a.character_ahead != 0 and a.character_ahead == m.character)


cdef inline uint32_t kinship(const Mention* m, const Mention* a) noexcept nogil:
    """How far two different nouns do the same verbs, as `the firm` and `Lumex` do."""
    if m.atoms.kind != NOUN_PHRASE or a.atoms.kind == PRONOUN or m.atoms.head == a.atoms.head:
        return 0
    cdef int both = product(m, a)
    if both <= 0:
        return both < 0
    cdef float cosine = both / sqrtf(<float>product(m, m) * product(a, a))
    return 2 + <uint32_t>(8 * cosine * cosine)


cdef inline uint32_t between_quotes(int later, int earlier) noexcept nogil:
    if later and earlier:
        return BOTH_QUOTED + min(later - earlier, FAR_APART)
    return (later != 0) + 2 * (earlier != 0)


cdef inline Match match(const Mention* m, const Mention* a) noexcept nogil:
    if m.atoms.head == a.atoms.head:
        if m.atoms.string == a.atoms.string:
            return SAME_STRING
        return SAME_CORE if m.core == a.core else SAME_HEAD
    if m.atoms.head == a.acronym or a.atoms.head == m.acronym:
        return ACRONYM
    return SAME_STEM if m.atoms.stem == a.atoms.stem else NO_MATCH


cdef inline uint32_t binding(const Mention* m, const Mention* a) noexcept nogil:
    """Whether the antecedent is the anaphor's binder, or has the same one."""
    if m.binder == NONE:
        return 0
    if m.binder == a.head:
        return 3 + a.is_coordination
    return 1 + (m.binder == a.binder)


cdef inline uint32_t bases(const Mention* m, const Mention* a) noexcept nogil:
    """Whether they share a base, and which of them are that word by itself."""
    if m.atoms.base != a.atoms.base:
        return 0
    return 1 + (m.atoms.base == m.atoms.head) + 2 * (a.atoms.base == a.atoms.head)


cdef inline uint32_t likeness(const Spelling* m, const Spelling* a) noexcept nogil:
    """Inflected forms begin alike, and a compound ends like its last part."""
    if m.word == a.word:
        return 0
    cdef int start = (m.prefix4 == a.prefix4 != 0) + (m.prefix5 == a.prefix5 != 0)
    cdef int end = (m.suffix4 == a.suffix4 != 0) + (m.suffix6 == a.suffix6 != 0)
    if begins_with(m, a) or begins_with(a, m):
        start = 3
    if ends_with(m, a) or ends_with(a, m):
        end = 3
    cdef int longer_by = <int>m.length - <int>a.length
    cdef bint is_as_long = start > 0 and longer_by in (-1, 0, 1)
    return start + 4 * end + 16 * is_as_long


cdef inline bint begins_with(const Spelling* whole, const Spelling* part) noexcept nogil:
    return part.word in (whole.prefix2, whole.prefix3, whole.prefix4, whole.prefix5)


cdef inline bint ends_with(const Spelling* whole, const Spelling* part) noexcept nogil:
    if part.suffix4 and not part.suffix6:
        return part.suffix5 == whole.suffix5 if part.suffix5 else part.suffix4 == whole.suffix4
    return False


cdef inline uint32_t overlap(uint64_t own, uint64_t other) noexcept nogil:
    """Whether the sets share words, and whether each has words that the other lacks."""
    return (own & other != 0) + 2 * (own & ~other != 0) + 4 * (other & ~own != 0)


cdef inline uint32_t route(Tree tree, int start, int end) noexcept nogil:
    """The relations on the way up from `start` and down to `end`."""
    cdef uint64_t up = 0, down
    cdef int _, _down_steps, above_end
    for _ in range(LONGEST_CLIMB):
        down, above_end = 0, end
        for _down_steps in range(LONGEST_CLIMB):
            if above_end == start:
                return combine(combine(0, up), down) >> 32
            down = combine(down, tree.at(above_end).label)
            above_end = tree.at(above_end).head
            if above_end == NONE:
                break
        up, start = combine(up, tree.at(start).label), tree.at(start).head
        if start == NONE:
            break
    return NO_SHORT_ROUTE
