"""Read the names in a document that may be people's, and count what the text says of each."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.tasks.coref.facts cimport (
    OPEN_TITLE,
    ORGANIZATION,
    PARTICLE,
    SUFFIX,
    SURNAME,
    Fact,
    Facts,
    told_referents,
)
from spacy_structpred.tasks.coref.mentions.description cimport (
    FEMALE,
    MALE,
    PERSON,
    PRONOUN,
    THING,
    THINGS,
    Mention,
    Mentions,
)
from spacy_structpred.tasks.coref.mentions.tree cimport (
    COMPOUND,
    IS_SURE,
    NONE,
    PERSON_NAME,
    SUBJECT,
    Word,
)
from spacy_structpred.text cimport universal as ud

cdef enum:
    # A pronoun tells a name's gender only if it is among this many mentions after it.
    VOTING_REACH = 8


@cython.final
cdef class NameForm:
    """One way of writing a name, such as `Miss Bennet`, with all its occurrences."""


cdef class NameForms:
    """`forms` are in the order in which they first occur."""

    def __init__(self, Mentions mentions not None, Facts knowledge not None):
        self.mentions, self.tree, self.knowledge = mentions, mentions.tree, knowledge
        self.forms = []
        self.form_of.assign(mentions.items.size(), NONE)
        self.read()
        self.count_pronouns()

    cdef int read(self) except -1:
        cdef Mention* mention
        cdef Place place
        cdef int i, end_of_latest = 0
        for i in range(<int>self.form_of.size()):
            mention = &self.mentions.items[i]
            if mention.is_coordination or mention.role or not self.is_name_or_title(mention.head):
                continue
            if self.is_part_of_name(mention, end_of_latest):
                mention.is_empty = True
            elif self.find_place(mention, &place):
                self.form_of[i] = self.count(mention, place, self.form_at(place, 0))
                if place.title or self.is_typed_as_person(mention.head):
                    end_of_latest = max(end_of_latest, place.end)
        return 0

    def assign(self, list identities):
        """`identities` has a row for each form: the number of its character, and the character's
        Referents, leaning and count of mentions. A row of None changes nothing.
        """
        cdef Mention* mention
        cdef int i, referents, count
        for i in range(<int>self.form_of.size()):
            if self.form_of[i] != NONE and identities[self.form_of[i]] is not None:
                mention = &self.mentions.items[i]
                mention.character, referents, mention.atoms.leaning, count = identities[
                    self.form_of[i]
                ]
                mention.atoms.fame = bucket(count)
                if self.knowledge.has_pronouns:
                    mention.atoms.sort = mention.referents = referents

    cdef bint is_name(self, int index) noexcept:
        """The tagger may miss a first name, especially in lower case."""
        cdef const Word* word = self.tree.at(index)
        if word.pos != ud.NOUN:
            return word.pos == ud.PROPN and not word.mark
        if word.name_type & ~IS_SURE == PERSON_NAME:
            return True
        cdef Fact fact = self.knowledge.of(word.word)
        return fact.as_name and not fact.as_noun and word.first_child == NONE

    cdef bint is_title(self, int index) noexcept:
        """A title is one only before a name: `King` and `Major` may be surnames."""
        cdef const Word* word = self.tree.at(index)
        if word.pos not in (ud.PROPN, ud.NOUN, ud.ADJ) or self.tree.at(index + 1).mark:
            return False
        return self.knowledge.of(word.word).title and self.is_name(index + 1)

    cdef bint is_name_or_title(self, int index) noexcept:
        return self.is_name(index) or (
            self.tree.at(index + 1).pos == ud.PROPN and self.is_title(index)
        )

    cdef bint is_typed_as_person(self, int index) noexcept:
        return self.tree.at(index).name_type & ~IS_SURE == PERSON_NAME

    cdef bint is_part_of_name(self, const Mention* mention, int end_of_latest) noexcept:
        if self.is_title(mention.head) and mention.end == mention.head + 1:
            return True
        # A name inside a long mention may come after one that follows it in the text.
        return end_of_latest - LONGEST_NAME <= mention.head < end_of_latest and self.is_run(
            mention.head, end_of_latest
        )

    cdef bint is_run(self, int first, int end) noexcept:
        while first < end and (self.is_name_or_title(first) or self.is_particle(first)):
            first += 1
        return first == end

    cdef bint is_particle(self, int index) noexcept:
        return (
            self.tree.at(index + 1).pos == ud.PROPN
            and self.knowledge.of(self.tree.at(index).word).name_part == PARTICLE
        )

    cdef bint find_place(self, const Mention* mention, Place* place) noexcept:
        """Whether the mention is a name by itself, unlike `Lake Victoria` or `the Times`."""
        cdef const Word* head = self.tree.at(mention.head)
        cdef int first = mention.head
        while self.is_title(first):
            first += 1
        cdef int end = first + 1
        while end < mention.end and end - first < LONGEST_NAME and self.follows(end, first):
            end += 1
        while first > mention.start and end - first < LONGEST_NAME and self.precedes(first - 1):
            first -= 1
        place[0] = Place(first, end, 0, 0)
        self.read_titles(place)
        if mention.is_circumstance and not place.title or self.is_description(mention, place):
            return False
        if place.title and self.tree.at(first).name_type < IS_SURE:
            return True
        if head.function == COMPOUND and self.tree.at(head.head).pos == ud.PROPN:
            return False
        if self.is_typed_as_person(first) or place.title and not mention.has_determiner:
            return True
        return not mention.has_determiner and (
            first == mention.start or self.tree.at(first - 1).pos not in (ud.PROPN, ud.ADJ)
        )

    cdef bint is_description(self, const Mention* mention, const Place* place) noexcept:
        """Such as `the Countess`."""
        cdef Fact fact = self.knowledge.of(mention.atoms.head)
        cdef bint is_one_word = place.end - place.first == 1 and not place.title
        return is_one_word and mention.has_determiner and fact.as_noun and not fact.as_name

    cdef bint follows(self, int index, int first) noexcept:
        """Whether a word is still a part of the name that began at `first`."""
        if self.is_particle(index):
            return True
        cdef bint has_lost_capital = self.is_lower_case(index) and not self.is_lower_case(first)
        return self.is_name(index) and not self.is_title(index) and not has_lost_capital

    cdef bint is_lower_case(self, int index) noexcept:
        return self.tree.spelled(index).form == self.tree.spelled(index).word

    cdef bint precedes(self, int index) noexcept:
        """Whether a word before a name's head is a part of the name, and no description."""
        if self.is_particle(index):
            return True
        if not self.is_name(index) or self.is_title(index):
            return False
        return self.is_typed_as_person(index) or self.knowledge.of(self.tree.at(index).word).as_name

    cdef void read_titles(self, Place* place) noexcept:
        """They may be outside the mention, if the parser has cut them off."""
        cdef int index = place.first - 1
        while index >= max(0, place.first - LONGEST_NAME) and self.is_title(index):
            self.add_title(place, self.tree.at(index).word)
            index -= 1

    cdef void add_title(self, Place* place, uint32_t word) noexcept:
        """The nearest to the name comes first."""
        cdef Fact fact = self.knowledge.of(word)
        if place.title <= OPEN_TITLE:
            place.title = fact.title
        if place.titled in (0, PERSON):
            place.titled = fact.as_title

    cdef NameForm form_at(self, Place place, uint64_t key):
        """`key` tells apart forms that have the same words and the same kind of title."""
        cdef int i
        key = combine(combine(key, place.title), place.titled)
        for i in range(place.first, place.end):
            key = combine(key, self.tree.at(i).word)
        if not self.numbers.count(key):
            self.numbers[key] = len(self.forms)
            self.new_form([self.tree.at(i).word for i in range(place.first, place.end)], place)
        return self.forms[self.numbers[key]]

    cdef int count(self, const Mention* mention, Place place, NameForm form) except -1:
        cdef int name_type = self.tree.at(place.first).name_type
        form.count += 1
        form.n_narrated += not mention.atoms.in_speech
        form.n_as_subject += mention.atoms.function == SUBJECT
        cdef bint is_title = self.knowledge.of(self.tree.at(place.first).word).as_title in (
            MALE, FEMALE
        )
        form.n_as_person += self.is_typed_as_person(place.first) or is_title and name_type < IS_SURE
        form.n_as_other += name_type > IS_SURE | PERSON_NAME
        return form.number

    cdef NameForm new_form(self, list words, Place place):
        cdef NameForm form = NameForm()
        cdef Fact fact = self.knowledge.of(words[0])
        cdef Fact last = self.knowledge.of(words[len(words) - 1])
        form.number, form.title, form.titled = len(self.forms), place.title, place.titled
        form.words = tuple(words[:len(words) - (last.name_part == SUFFIX and len(words) > 1)])
        # Mother and Papa serve as names.
        form.as_name, form.leaning = fact.as_name or fact.as_title, fact.leaning
        form.may_be_surname = fact.name_part == SURNAME
        form.ends_in_thing = last.as_noun and not last.as_noun & PERSON
        form.ends_like_firm = last.as_noun == THINGS or last.role & ORGANIZATION
        if fact.told:
            form.told = told_referents(fact)
        form.as_title, form.as_noun, form.sentences = last.title, last.as_noun, []
        self.forms.append(form)
        return form

    cdef int count_pronouns(self) except -1:
        cdef const Mention* name
        cdef const Mention* other
        cdef NameForm form
        cdef int i, later, n_mentions = self.form_of.size()
        for i in range(n_mentions):
            name = &self.mentions.items[i]
            if self.form_of[i] == NONE or name.atoms.function != SUBJECT:
                continue
            form = self.forms[self.form_of[i]]
            for later in range(i + 1, min(i + VOTING_REACH, n_mentions)):
                other = &self.mentions.items[later]
                if self.form_of[later] != NONE or other.sentence > name.sentence + 1:
                    break
                if other.is_empty or other.atoms.in_speech != name.atoms.in_speech:
                    continue
                if other.atoms.kind == PRONOUN and other.referents in (MALE, FEMALE):
                    # An object beside the name is somebody else.
                    if other.subject != i:
                        form.n_he += other.referents == MALE
                        form.n_she += other.referents == FEMALE
                    break
                if other.referents & PERSON and not other.referents & THING and not other.role:
                    break
        return 0
