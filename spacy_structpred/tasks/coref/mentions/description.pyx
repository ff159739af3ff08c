"""What there is to know about each mention by itself."""

cimport cython
from libc.string cimport memcpy, memset
from libcpp.unordered_map cimport unordered_map

from spacy_structpred.atoms cimport numbered
from spacy_structpred.cells cimport CellScorer
from spacy_structpred.features cimport Templates
from spacy_structpred.hashing cimport atom_of, bucket, combine, set_bit
from spacy_structpred.tasks.coref.mentions.tree cimport CASE, CONJ, COP, DET, NONE, NUMMOD, OFTEN
from spacy_structpred.text cimport universal as ud

import numpy as np

from spacy_structpred.atoms import names_of
from spacy_structpred.tasks.coref.mentions import agreement
from spacy_structpred.text.tags import atom_value

MENTION_COLUMNS = names_of((<Atoms*>numbered(sizeof(Atoms)))[0])

cdef enum:
    # Only the words this near the head are compared, and this many of its siblings read.
    REACH = 10

# Larger values are all one to the atoms.
cdef enum:
    LATE_PLACE = 4
    OFTEN_SEEN = 3
    MANY_HEAD_REPEATS = 5
    MANY_STRING_REPEATS = 3

cdef uint32_t DEFINITE = atom_value("Def")
cdef vector[uint32_t] GENDERS = agreement.GENDER_ATOMS
cdef vector[uint32_t] NUMBERS = agreement.NUMBER_ATOMS
cdef vector[uint32_t] PERSONS = agreement.PERSON_ATOMS
cdef int N_NUMBERS = len(agreement.NUMBERS), PLURAL = agreement.NUMBERS.index("Plur")


@cython.final
cdef class Mentions:
    """`spans` has a start, an end and a head in each row. `usages` is from Agreement.usages."""

    def __init__(self, Tree tree not None, const int[:, :] spans, const unsigned char[::1] usages):
        cdef int i, n_in_sentence = 0
        cdef bint is_same_sentence
        cdef Mention* mention
        if len(usages) != tree.length:
            raise ValueError("There must be a usage for each word.")
        self.tree = tree
        self.items.resize(len(spans))
        with nogil:
            for i in range(len(spans)):
                mention = &self.items[i]
                memset(mention, 0, sizeof(Mention))
                mention.start, mention.end, mention.head = spans[i, 0], spans[i, 1], spans[i, 2]
                if not 0 <= mention.start <= mention.head < mention.end <= tree.length:
                    raise ValueError("A mention is outside the text, or its head outside it.")
                self.describe(mention, &usages[0])
                self.read_words(mention)
                is_same_sentence = i and mention.sentence == self.items[i - 1].sentence
                n_in_sentence = n_in_sentence + 1 if is_same_sentence else 0
                mention.atoms.place = min(n_in_sentence, LATE_PLACE)
            self.count_repeats()

    def __len__(self):
        return self.items.size()

    def atoms(self):
        """A row of MENTION_COLUMNS for each mention."""
        result = np.empty((self.items.size(), len(MENTION_COLUMNS)), dtype=np.uint32)
        cdef uint32_t[:, ::1] rows = result
        cdef size_t i
        for i in range(self.items.size()):
            memcpy(&rows[i, 0], &self.items[i].atoms, sizeof(Atoms))
        return result

    def ratings(self, Templates templates not None, weights):
        """How much better each scores than the option of dropping it, whose atoms are all 0."""
        if templates.n_atoms != len(MENTION_COLUMNS):
            raise ValueError("These are not the templates of mentions.")
        cdef CellScorer scorer = CellScorer(templates, weights, 0, len(templates))
        result = np.empty(self.items.size(), np.float32)
        cdef float[::1] ratings = result
        cdef Atoms blank
        cdef size_t i
        with nogil:
            memset(&blank, 0, sizeof(Atoms))
            dropped = scorer.score(<const uint32_t*>&blank)
            for i in range(self.items.size()):
                ratings[i] = scorer.score(<const uint32_t*>&self.items[i].atoms) - dropped
        return result

    cdef void describe(self, Mention* mention, const unsigned char* usages) noexcept nogil:
        cdef Atoms* atoms = &mention.atoms
        cdef const Word* head = self.tree.at(mention.head)
        cdef const Word* governor = self.tree.at(head.head)
        cdef const Word* before = self.tree.at(mention.start - 1)
        cdef const Word* after = self.tree.at(mention.end)
        cdef const Word* determiner = self.tree.at(NONE)
        cdef const Word* child
        cdef uint64_t frame = 0
        cdef bint is_coordination = False, has_copula = False
        cdef int index = head.first_child
        while index != NONE:
            child = self.tree.at(index)
            has_copula |= child.relation == COP
            if child.relation == CASE:
                atoms.marker = atoms.marker or child.word
            elif mention.start <= index < mention.end and not child.mark:
                frame |= set_bit(child.label)
                is_coordination |= child.relation == CONJ
                if child.relation == DET or child.poss:
                    determiner = child
                elif child.relation == NUMMOD:
                    mention.numeral = child.word
            index = child.next_sibling

        if is_coordination or not (head.pos in (ud.PRON, ud.DET, ud.PROPN) or head.poss):
            atoms.kind = NOUN_PHRASE
        else:
            atoms.kind = NAME if head.pos == ud.PROPN else PRONOUN
        atoms.usage = usages[mention.head] or usages[mention.start] * (atoms.kind == NAME)
        mention.gender = gender_of(head) or atoms.usage // N_NUMBERS
        mention.number = number_of(head) or atoms.usage % N_NUMBERS
        if is_coordination:
            mention.gender, mention.number = 0, PLURAL
        mention.person = place_in(PERSONS, head.person) if atoms.kind == PRONOUN else 0
        atoms.gender, atoms.number, atoms.person = mention.gender, mention.number, mention.person

        # The factors give each small value its own bits. Person, number and kind take two each.
        if atoms.kind == PRONOUN:
            atoms.type = atom_of(
                head.prontype, mention.person + 4 * mention.number + 16 * mention.gender
            )
            atoms.form = head.word
        else:
            atoms.type = atoms.kind + 4 * is_coordination + 8 * (head.pos == ud.NUM)
            if atoms.kind == NOUN_PHRASE:
                atoms.type += determiner.poss or determiner.definite + determiner.prontype
            atoms.form = atom_of(atoms.type, mention.number)
        atoms.head, atoms.stem, atoms.suffix = head.word, head.stem, head.suffix
        atoms.tag, atoms.shape, atoms.determiner = head.tag, head.shape, determiner.word
        atoms.string = atom_of(after.hash_before - self.tree.at(mention.start).hash_before, 0)
        atoms.first = self.tree.at(mention.start).word
        atoms.last = self.tree.at(mention.end - 1).word
        atoms.prev, atoms.next = before.word, after.word
        atoms.prev_tag, atoms.next_tag = before.tag, after.tag
        atoms.label = head.label + has_copula
        atoms.governor, atoms.governor_tag = governor.word, governor.tag
        atoms.path = atom_of(atoms.label, governor.label)
        atoms.frame, atoms.clause = atom_of(frame, 0), clause_of(self.tree, mention.head)
        atoms.pairs = (OFTEN + 1) * self.tree.at(mention.start).pair_count + after.pair_count
        atoms.length = bucket(mention.end - mention.start)
        atoms.in_quotes, atoms.entity = head.quote != 0, head.entity_type
        atoms.name_type, atoms.in_speech = head.name_type, head.speech != 0
        atoms.function = head.function
        mention.is_coordination, mention.has_determiner = is_coordination, determiner.word != 0
        mention.is_definite = determiner.definite == DEFINITE
        mention.referents, mention.subject, mention.owner = ANYTHING, NONE, NONE
        mention.sentence, mention.quote = head.sentence, head.quote
        mention.turn, mention.speaker = head.turn, head.speaker

    cdef void read_words(self, Mention* mention) noexcept nogil:
        cdef const Word* word
        cdef uint64_t initials = 0
        cdef int i, n_initials = 0
        cdef int first = max(mention.start, mention.head - REACH)
        for i in range(first, min(mention.end, mention.head + REACH)):
            word = self.tree.at(i)
            if i != mention.head and (word.mark or word.relation in (DET, CASE)):
                continue
            mention.core = combine(mention.core, word.word)
            if i == mention.head or word.pos in (ud.NOUN, ud.PROPN, ud.ADJ, ud.NUM, ud.VERB):
                mention.content |= word_bit(word.word)
                initials, n_initials = combine(initials, word.initial), n_initials + 1
            if word.pos == ud.PROPN:
                mention.name |= word_bit(word.word)
        mention.acronym = initials >> 32 if n_initials > 1 else 0

    cdef int count_repeats(self) except -1 nogil:
        """How often each head and string has come up before its mention, and in all."""
        cdef unordered_map[uint32_t, int] counts
        cdef vector[int*] count_of  # For each mention: that of its head, and that of its string.
        cdef Atoms* atoms
        cdef size_t i
        count_of.resize(2 * self.items.size())
        counts.reserve(count_of.size())
        for i in range(self.items.size()):
            atoms = &self.items[i].atoms
            count_of[2 * i], count_of[2 * i + 1] = &counts[atoms.head], &counts[atoms.string]
            atoms.seen = min(count_of[2 * i][0], OFTEN_SEEN)
            atoms.seen += (OFTEN_SEEN + 1) * (count_of[2 * i + 1][0] > 0)
            count_of[2 * i][0] += 1
            count_of[2 * i + 1][0] += 1
        for i in range(self.items.size()):
            self.items[i].atoms.repeats = min(count_of[2 * i][0], MANY_HEAD_REPEATS)
            self.items[i].atoms.string_repeats = min(count_of[2 * i + 1][0], MANY_STRING_REPEATS)
        return 0


cdef uint32_t clause_of(Tree tree, int index) noexcept nogil:
    """The relations of the word's later siblings, which give away an expletive."""
    cdef uint64_t labels = 0
    cdef int _
    for _ in range(REACH):
        index = tree.at(index).next_sibling
        if index == NONE:
            break
        if not tree.at(index).mark:
            labels |= set_bit(tree.at(index).label)
    return atom_of(labels, 0)


cdef int gender_of(const Word* word) noexcept nogil:
    return place_in(GENDERS, word.gender)


cdef int number_of(const Word* word) noexcept nogil:
    return place_in(NUMBERS, word.number)


cdef inline int place_in(const vector[uint32_t]& values, uint32_t value) noexcept nogil:
    cdef size_t i
    for i in range(values.size()):
        if values[i] == value:
            return i
    return 0
