"""Read each name whole, however the parser has cut it, and with it the descriptions that serve as
names, such as `the Professor`. Components of earlier releases read with NameForms alone.
"""

from libc.stdint cimport uint32_t

from spacy_structpred.tasks.coref.characters.name_forms cimport LONGEST_NAME
from spacy_structpred.tasks.coref.characters.narrator cimport find_voice
from spacy_structpred.tasks.coref.facts cimport (
    MAIDEN_TITLE,
    OPEN_TITLE,
    SAYS,
    SPEAKER,
    SURNAME,
    Fact,
)
from spacy_structpred.tasks.coref.mentions.description cimport PERSON, number_of
from spacy_structpred.tasks.coref.mentions.tree cimport (
    COMPOUND,
    IS_SURE,
    NONE,
    PLACE_NAME,
    SUBJECT,
    Word,
)
from spacy_structpred.text cimport universal as ud

from spacy_structpred.tasks.coref.mentions.agreement import NUMBERS
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.tags import atom_value

cdef enum:
    OFTEN_SPEAKS = 3

cdef uint32_t DEFINITE = atom_value("Def")
cdef int PLURAL = NUMBERS.index("Plur")
cdef uint32_t CAPITALS, TITLE_CASE, INITIAL, ABBREVIATION
CAPITALS, TITLE_CASE, INITIAL, ABBREVIATION = spell_words(["X", "Xx", "X.", "Xx."])[
    :, SPELLING_COLUMNS.index("shape")
]


cdef class WholeNames(NameForms):
    cdef int read(self) except -1:
        cdef Mention* mention
        cdef Place place
        cdef int i
        self.use_at.resize(self.tree.length, NONE)
        for i in range(<int>self.form_of.size()):
            mention = &self.mentions.items[i]
            self.mend_first_person(mention)
            if mention.is_coordination or mention.role:
                continue
            if self.use_at[mention.head] != NONE:
                self.contest(&self.uses[self.use_at[mention.head]], i)
            elif self.is_cut_off_title(mention):
                mention.is_empty = True
            elif self.read_name(mention, &place) or self.read_description(mention, &place):
                self.add_use(i, place, self.start_of(place), NONE)
        for i in range(<int>self.uses.size()):
            self.count_use(&self.uses[i])
        self.read_mistagged()
        for form in self.forms:
            form.sentences.sort()
        return 0

    cdef int read_mistagged(self) except -1:
        """The name of somebody who often speaks is one wherever it stands, whatever its tag."""
        cdef const Mention* mention
        cdef NameForm form
        cdef int i
        speakers = {
            form.words[0]: form.number
            for form in self.forms
            if form.n_as_speaker >= OFTEN_SPEAKS
            and len(form.words) == 1
            and not (form.title or form.as_noun or form.row)
        }
        for i in range(<int>self.form_of.size() if speakers else 0):
            mention = &self.mentions.items[i]
            if mention.atoms.shape != TITLE_CASE or self.use_at[mention.head] != NONE:
                continue
            if mention.is_coordination or mention.atoms.function == COMPOUND:
                continue
            if mention.atoms.head in speakers:
                place = Place(mention.head, mention.head + 1, 0, 0)
                self.add_use(i, place, mention.head, speakers[mention.atoms.head])
                self.count_use(&self.uses.back())
        return 0

    def set_type(self, NameForm form not None, int name_type):
        """Its mentions get it from `assign`."""
        self.types[form.number] = name_type

    def drop(self, NameForm form not None):
        """Its mentions refer to nobody."""
        self.dropped.insert(form.number)

    def assign(self, list identities):
        cdef int i
        for i in range(<int>self.form_of.size()):
            if self.types.count(self.form_of[i]):
                self.mentions.items[i].atoms.name_type = self.types[self.form_of[i]]
            self.mentions.items[i].is_empty |= self.dropped.count(self.form_of[i])
        super().assign(identities)

    cdef bint is_name(self, int index) noexcept:
        """In `Not I.` the last word is no initial, and in `Doctor Strong` it is no adjective."""
        cdef const Word* word = self.tree.at(index)
        cdef const Word* before = self.tree.at(max(index - 1, NONE))
        if NameForms.is_name(self, index):
            return not self.knowledge.of(word.word).role & SPEAKER
        if before.pos != ud.PROPN or word.pos not in (ud.ADJ, ud.NOUN) or word.shape != TITLE_CASE:
            return False
        return self.knowledge.of(before.word).title > OPEN_TITLE and not self.mentions.are_inflected

    cdef bint is_title(self, int index) noexcept:
        """The tagger takes `Miss` for a verb in `to Miss Hale`."""
        cdef const Word* word = self.tree.at(index)
        if word.pos != ud.VERB or word.shape != TITLE_CASE:
            return NameForms.is_title(self, index)
        is_maiden = self.knowledge.of(word.word).title == MAIDEN_TITLE
        return is_maiden and self.tree.at(index + 1).pos == ud.PROPN

    cdef void mend_first_person(self, Mention* mention) noexcept:
        """The `I.` that ends a sentence is no initial, unless a name stands beside it."""
        cdef const Word* head = self.tree.at(mention.head)
        if mention.role or mention.is_coordination or head.shape != INITIAL:
            return
        cdef const Word* before = self.tree.at(mention.head - 1)
        cdef bint is_said = self.knowledge.of(before.word).role & SAYS
        if not self.knowledge.of(head.word).role & SPEAKER or before.pos in (ud.PROPN, ud.NOUN):
            return
        if is_said or self.tree.at(mention.head + 1).pos != ud.PROPN:
            mention.role = SPEAKER
            mention.atoms.sort = mention.referents = PERSON
            find_voice(head, mention)

    cdef int add_use(self, int mention, Place place, int start, int form) except -1:
        cdef int i
        for i in range(start, place.end):
            if self.use_at[i] == NONE:
                self.use_at[i] = self.uses.size()
        self.uses.push_back(Use(place, start, mention, form))
        return 0

    cdef void contest(self, Use* use, int mention) noexcept:
        """Of the mentions whose heads are in one name, that which has most of it stands for it."""
        cdef Mention* own = &self.mentions.items[mention]
        cdef Mention* rival = &self.mentions.items[use.mention]
        # A town in the name of a firm is a mention of its own.
        cdef bint is_person = use.place.title or self.is_typed_as_person(rival.head)
        if mention == use.mention or not (is_person or use.form != NONE):
            return
        if overlap(own, use) > overlap(rival, use):
            rival.is_empty, use.mention = True, mention
        else:
            own.is_empty = True

    cdef bint is_cut_off_title(self, const Mention* mention) noexcept:
        """Before a name that is tagged as an adjective, it is the only mention that there is."""
        if mention.end != mention.head + 1 or not self.is_title(mention.head):
            return False
        return self.tree.at(mention.end).pos != ud.ADJ

    cdef bint read_name(self, const Mention* mention, Place* place) noexcept:
        if not (self.is_name_or_title(mention.head) and self.find_place(mention, place)):
            return False
        self.complete(place)
        return True

    cdef bint read_description(self, const Mention* mention, Place* place) noexcept:
        """The article and capitalised words, with no other name after them as in `of Spain`."""
        cdef const Word* head = self.tree.at(mention.head)
        cdef int first = mention.head, end = mention.head + 1
        if head.pos not in (ud.NOUN, ud.PROPN) or head.function == COMPOUND:
            return False
        if self.mentions.are_inflected or not self.is_capitalised(mention.head):
            return False
        while end < mention.end and end - first < LONGEST_NAME and self.is_capitalised(end):
            end += 1
        while first > mention.start and end - first < LONGEST_NAME:
            if self.is_article(first - 1) or not self.is_capitalised(first - 1):
                break
            first -= 1
        if end + 1 < mention.end and self.tree.at(end).pos == ud.ADP:
            return False
        place[0] = Place(first, end, 0, 0)
        return self.is_article(mention.start) and first - mention.start in (1, 2)

    cdef void complete(self, Place* place) noexcept:
        """Take in what follows `St.`, an initial or `de`, and a surname that the parser cut off."""
        cdef const Word* before
        cdef const Word* word
        while place.end < self.tree.length and place.end - place.first < LONGEST_NAME:
            before, word = self.tree.at(place.end - 1), self.tree.at(place.end)
            # Parsers end a sentence after `St.`, but after an initial they are mostly right.
            if word.sentence != before.sentence and before.shape != ABBREVIATION:
                break
            if self.is_abbreviation(place.end - 1) or self.is_particle(place.end - 1):
                if not self.is_capitalised(place.end) or word.pos in (ud.PRON, ud.DET):
                    break
            elif not self.is_particle(place.end):
                break
            place.end += 1
        if place.title:
            return
        while place.first and place.end - place.first < LONGEST_NAME:
            if not self.is_abbreviation(place.first - 1) or self.is_title(place.first - 1):
                break
            if self.use_at[place.first - 1] != NONE:
                break
            place.first -= 1
        self.read_titles(place)

    cdef int start_of(self, Place place) noexcept:
        cdef int start = place.first, earliest = max(0, place.first - LONGEST_NAME)
        while place.title and start > earliest and self.is_title(start - 1):
            start -= 1
        return start

    cdef bint is_capitalised(self, int index) noexcept:
        return not self.tree.at(index).mark and not self.is_lower_case(index)

    cdef bint is_abbreviation(self, int index) noexcept:
        cdef const Word* word = self.tree.at(index)
        if word.shape not in (INITIAL, ABBREVIATION):
            return False
        return word.pos == ud.PROPN and self.is_name(index)

    cdef bint is_article(self, int index) noexcept:
        return self.tree.at(index).pos == ud.DET and self.tree.at(index).definite == DEFINITE

    cdef bint is_sayer(self, const Mention* mention) noexcept:
        """Parsers take the speaker of `," said Ann` for an object, or something stranger."""
        if mention.atoms.function == SUBJECT:
            if self.knowledge.of(mention.atoms.governor).role & SAYS:
                return True
        if mention.start < 2 or not self.tree.at(mention.start - 2).mark:
            return False
        return self.knowledge.of(self.tree.at(mention.start - 1).word).role & SAYS

    cdef bint has_idle_title(self, const Use* use) noexcept:
        """`Her sister Ann` is Ann."""
        if use.place.title != OPEN_TITLE or not self.is_lower_case(use.place.first - 1):
            return False
        cdef Fact name = self.knowledge.of(self.tree.at(use.place.first).word)
        return name.name_part != SURNAME and name.as_name & use.place.titled == name.as_name != 0

    cdef int count_use(self, Use* use) except -1:
        cdef const Mention* mention = &self.mentions.items[use.mention]
        cdef const Word* last = self.tree.at(use.place.end - 1)
        if self.has_idle_title(use):
            use.start, use.place.title, use.place.titled = use.place.first, 0, 0
        cdef uint32_t title = self.tree.at(use.place.first - 1).word if use.place.title else 0
        cdef NameForm form
        if use.form == NONE:
            form = self.form_at(use.place, title * (use.place.title == OPEN_TITLE))
            form.title_word = title
        else:
            form = self.forms[use.form]
        use.form = self.form_of[use.mention] = self.count(mention, use.place, form)
        # A heading in capitals is the worst example of how a name is written.
        if form.count == 1 or self.tree.at(form.end - 1).shape == CAPITALS:
            form.mention, form.start = use.mention, use.start
            form.first, form.end = use.place.first, use.place.end
        if self.is_article(mention.start) and mention.start <= use.start:
            form.n_with_article, form.article = form.n_with_article + 1, mention.start
        form.n_as_plural += number_of(last) == PLURAL
        form.n_as_place += last.name_type & ~IS_SURE == PLACE_NAME
        form.n_as_speaker += not mention.atoms.in_speech and self.is_sayer(mention)
        form.sentences.append(2 * mention.sentence + mention.atoms.in_speech)
        return 0


cdef inline int overlap(const Mention* mention, const Use* use) noexcept:
    return min(mention.end, use.place.end) - max(mention.start, use.start)
