"""The two choices for each word, of a rule and of a case, and what templates can ask of them."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.hashing cimport bucket
from spacy_structpred.tasks.lemmas.letters cimport (
    AS_IT_IS,
    composed,
    folded,
    in_case,
    lowered,
    with_letters,
)
from spacy_structpred.tasks.lemmas.records cimport IS_LEMMA, TAG_MASK, Record, Records
from spacy_structpred.tasks.lemmas.rule_index cimport CompiledEdit, RuleIndex
from spacy_structpred.text.spelling cimport Spelling
from spacy_structpred.text.universal cimport TagRow

import numpy as np

from spacy_structpred.atoms import names_of
from spacy_structpred.text.spelling import spell_words
from spacy_structpred.text.universal import TAG_COLUMNS

cdef enum:
    # The parts of a compound, in letters
    SHORTEST_HEAD = 2
    SHORTEST_TAIL = 4
    LONGEST_TAIL = 12


# How often the word took this rule in training, beside how often it took any. See `support`.
cdef struct Seen:
    uint32_t word, pos, tag


cdef struct Stem:
    uint32_t length, last1, last2, last3


cdef struct Lemma:
    uint32_t word, known, count  # `known` is 1 with another part of speech, and 2 with this one.
    uint32_t tail  # For a new word, how long a known lemma it ends in, as a compound does.


cdef struct Atoms:
    Spelling _spelling
    TagRow _tags
    uint32_t start_edit, edit  # For a choice of case, `edit` is the Case and the rest are 0.
    Seen seen
    Stem stem
    Lemma lemma


ATOMS = dict.fromkeys(names_of((<Atoms*>numbered(sizeof(Atoms)))[0]), 0)


@cython.final
cdef class Options:
    """`atoms` and `bounds` are for a ChoiceTask. Word i has the choices 2i and 2i + 1."""

    cdef readonly object atoms, bounds
    cdef list forms
    cdef list edits  # For each option of a rule its two CompiledEdits, and None for a case.
    cdef vector[Atoms] rows
    cdef RuleIndex index
    cdef Records records
    cdef vector[Record] of_word, of_lemma

    def __init__(
        self, forms, const uint32_t[:, ::1] tags, RuleIndex index not None, Records records not None
    ):
        self.forms, self.edits = [composed(form) for form in forms], []
        self.index, self.records = index, records
        if not 0 < len(forms) == tags.shape[0] or tags.shape[1] != len(TAG_COLUMNS):
            raise ValueError("There must be at least one word, and a tag for each.")
        cdef const uint32_t[:, ::1] spelling = spell_words(self.forms)
        self.bounds = np.zeros(2 * len(forms) + 1, np.int32)
        cdef int[::1] bounds = self.bounds
        cdef Atoms shared
        cdef int i
        memset(&shared, 0, sizeof(Atoms))
        for i in range(tags.shape[0]):
            shared._spelling = (<const Spelling*>&spelling[i, 0])[0]
            shared._tags = (<const TagRow*>&tags[i, 0])[0]
            self.add_rules(folded(self.forms[i]), &shared)
            bounds[2 * i + 1] = self.rows.size()
            self.add_cases(self.forms[i], &shared)
            bounds[2 * i + 2] = self.rows.size()
        self.atoms = np.empty((self.rows.size(), len(ATOMS)), np.uint32)
        cdef uint32_t[:, ::1] atoms = self.atoms
        memcpy(&atoms[0, 0], self.rows.data(), self.rows.size() * sizeof(Atoms))

    cdef int add_rules(self, str word, const Atoms* shared) except -1:
        """A word that is on record with this tag keeps to the rules that it has taken."""
        cdef CompiledEdit start, end
        cdef Seen total = Seen(0, 0, 0)
        cdef int previous = IS_LEMMA
        cdef size_t n_before = self.rows.size()
        self.records.find(with_letters(0, word, 0, len(word)) >> 32, self.of_word)
        for record in self.of_word:
            if record.rule != IS_LEMMA:
                add_count(&total, record, &shared._tags)
        for record in self.of_word:
            if record.rule != previous:
                previous = record.rule
                start, end = self.index.rules[record.rule]
                if fits(word, start, end) and (total.tag or not is_general(word, start, end)):
                    self.add_rule(word, start, end, shared, total)
        if total.tag and self.rows.size() > n_before:
            return 0
        ends = self.index.ends_for(word)
        for start in self.index.starts_for(word):
            for end in ends:
                if is_general(word, start, end):
                    self.add_rule(word, start, end, shared, total)
        return 0

    cdef int add_rule(
        self, str word, CompiledEdit start, CompiledEdit end, const Atoms* shared, Seen total
    ) except -1:
        cdef int first = len(start.old), last = len(word) - len(end.old)
        cdef uint64_t key = with_letters(0, start.new, 0, len(start.new))
        key = with_letters(with_letters(key, word, first, last), end.new, 0, len(end.new))
        self.edits.append((start, end))
        self.rows.push_back(shared[0])
        cdef Atoms* atoms = &self.rows.back()
        atoms.start_edit, atoms.edit = start.atom, end.atom
        atoms.seen = self.seen_with(start, end, &shared._tags, total)
        atoms.lemma = self.describe_lemma(key >> 32, shared._tags.pos)
        if not (atoms.lemma.known or atoms.seen.word):
            atoms.lemma.tail = self.known_tail(word[first:last] + end.new, shared._tags.pos)
        atoms.stem = Stem(
            length=bucket(last - first),
            last1=with_letters(0, word, max(first, last - 1), last) >> 32,
            last2=with_letters(0, word, max(first, last - 2), last) >> 32,
            last3=with_letters(0, word, max(first, last - 3), last) >> 32,
        )
        return 0

    cdef Seen seen_with(
        self, CompiledEdit start, CompiledEdit end, const TagRow* tags, Seen total
    ) except *:
        cdef Seen taken = Seen(0, 0, 0)
        cdef tuple rule
        for record in self.of_word:
            if record.rule != IS_LEMMA:
                rule = self.index.rules[record.rule]
                if rule[0] is start and rule[1] is end:
                    add_count(&taken, record, tags)
        return Seen(
            word=support(taken.word, total.word),
            pos=support(taken.pos, total.pos),
            tag=support(taken.tag, total.tag),
        )

    cdef Lemma describe_lemma(self, uint32_t string, int pos) except *:
        cdef Lemma lemma = Lemma(string, 0, 0, 0)
        self.records.find(string, self.of_lemma)
        for record in self.of_lemma:
            if record.rule == IS_LEMMA and record.pos == pos:
                return Lemma(string, 2, bucket(record.count) // 2, 0)
            lemma.known |= record.rule == IS_LEMMA
        return lemma

    cdef int known_tail(self, str lemma, int pos) except -1:
        cdef int first, length = len(lemma)
        for first in range(max(SHORTEST_HEAD, length - LONGEST_TAIL), length - SHORTEST_TAIL + 1):
            if self.describe_lemma(with_letters(0, lemma, first, length) >> 32, pos).known == 2:
                return bucket(length - first)
        return 0

    cdef int add_cases(self, str form, const Atoms* shared) except -1:
        cdef int case
        for case in range(self.n_cases(form, &shared._tags)):
            self.edits.append(None)
            self.rows.push_back(shared[0])
            self.rows.back().edit = case
        return 0

    cdef int n_cases(self, str form, const TagRow* tags) except -1:
        """LOWER is the only one for a word that is on record with this tag, and with no other."""
        cdef Seen lower_case = Seen(0, 0, 0), with_capitals = Seen(0, 0, 0)
        for record in self.of_word:
            if record.rule != IS_LEMMA:
                add_count(&with_capitals if record.has_capitals else &lower_case, record, tags)
        if lower_case.tag and not with_capitals.tag:
            return 1
        cdef str lower = lowered(form)
        if lower != form:
            return AS_IT_IS + (form != lower.capitalize() and not form.isupper())
        return AS_IT_IS if form.islower() else 1  # Otherwise it has no letters with a case.

    def are_correct(self, const uint32_t[::1] lemmas, const uint8_t[::1] cases):
        """Whether each option leads to its word's lemma, of which it has the hash and the cases."""
        cdef const int[::1] bounds = self.bounds
        if not len(self.forms) == lemmas.shape[0] == cases.shape[0]:
            raise ValueError("There must be a lemma for each word.")
        result = np.empty(self.rows.size(), np.uint8)
        cdef uint8_t[::1] is_correct = result
        cdef int i, option
        for i in range(lemmas.shape[0]):
            for option in range(bounds[2 * i], bounds[2 * i + 1]):
                is_correct[option] = self.rows[option].lemma.word == lemmas[i]
            for option in range(bounds[2 * i + 1], bounds[2 * i + 2]):
                is_correct[option] = cases[i] >> self.rows[option].edit & 1
        return result

    def lemmas(self, const int[::1] chosen):
        """What the options that a ChoiceTask has `chosen` make of the words."""
        cdef CompiledEdit start, end
        cdef str form, lemma
        cdef int i, case
        lemmas = []
        for i, form in enumerate(self.forms):
            start, end = self.edits[chosen[2 * i]]
            case = self.rows[chosen[2 * i + 1]].edit
            form = form if case == AS_IT_IS else folded(form)
            lemma = start.new + form[len(start.old):len(form) - len(end.old)] + end.new
            lemmas.append(in_case(lemma, case))
        return lemmas


cdef inline bint fits(str word, CompiledEdit start, CompiledEdit end) except -1:
    """A rule that was found by a word's hash may be another word's."""
    cdef int stem_length = len(word) - len(start.old) - len(end.old)
    leaves_letters = stem_length > 0 or (stem_length == 0 and len(start.new + end.new) > 0)
    return leaves_letters and word.startswith(start.old) and word.endswith(end.old)


cdef inline bint is_general(str word, CompiledEdit start, CompiledEdit end) except -1:
    """Whether the rule may be tried on a new word. No guess cuts one down to a single letter."""
    cdef int n_cut = len(start.old) + len(end.old), n_added = len(start.new) + len(end.new)
    leaves_enough = n_cut == 0 or (n_cut < len(word) and len(word) - n_cut + n_added > 1)
    return start.is_general and end.is_general and leaves_enough


cdef inline void add_count(Seen* counts, const Record& record, const TagRow* tags) noexcept:
    counts.word += record.count
    if <uint32_t>record.pos == tags.pos:
        counts.pos += record.count
        counts.tag += record.count * (<uint32_t>record.tag == tags.tag & TAG_MASK)


cdef inline uint32_t support(uint32_t taken, uint32_t total) noexcept:
    """0 if the word is new. Otherwise never, seldom, mostly or always, and whether it is common."""
    if not total:
        return 0
    return 1 + 2 * ((taken > 0) + (2 * taken > total) + (taken == total)) + (total > 2)
