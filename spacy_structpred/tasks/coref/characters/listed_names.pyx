"""Find the names of a user's cast in a text, before any other names are read."""

from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.characters.name_forms cimport NameForm, Place
from spacy_structpred.tasks.coref.characters.whole_names cimport WholeNames
from spacy_structpred.tasks.coref.facts cimport SPEAKER, Facts
from spacy_structpred.tasks.coref.mentions.description cimport PERSON, Mention, Mentions
from spacy_structpred.tasks.coref.mentions.tree cimport NONE, Word
from spacy_structpred.text cimport universal as ud


cdef class ListedNames(WholeNames):
    """A listed name has a form for each row that claims it, even if the text never has it, since
    a part of it may be there. `narrator` is the row that has the narration's `I`, or 0.
    """

    cdef readonly int narrator
    cdef object cast
    cdef dict listed_forms
    cdef vector[int] mention_at
    cdef vector[int] last_named  # For each row, the word at which a name of its own last stood.

    def __init__(self, Mentions mentions not None, Facts knowledge not None, cast):
        self.cast, self.listed_forms = cast, {}
        self.last_named.assign(len(cast.rows) + 1, NONE)
        super().__init__(mentions, knowledge)

    cdef int read(self) except -1:
        cdef int i, start
        self.use_at.assign(self.tree.length, NONE)
        self.mention_at.assign(self.tree.length, NONE)
        for i in range(<int>self.form_of.size()):
            if not self.mentions.items[i].is_coordination:
                self.mention_at[self.mentions.items[i].head] = i
        first_words = self.cast.index.longer
        for start in range(self.tree.length):
            if self.use_at[start] == NONE and self.tree.at(start).word in first_words:
                for name, end in reversed(self.names_from(start)):
                    if self.claim(name, start, end):
                        break
        for name in self.cast.names:
            if name.is_capitalised:
                self.listed_form(name, name.rows[0])
        return WholeNames.read(self)

    cdef list names_from(self, int start):
        """Each listed name that starts here, with its end. `Tom and Huck` is two names."""
        cdef const Word* word
        cdef int i
        cdef bint follows_mark = False
        name, found = self.cast.index, []
        for i in range(start, self.tree.length):
            word = self.tree.at(i)
            if word.word in name.marks and not follows_mark:
                follows_mark = True
                continue
            name, follows_mark = name.longer.get(word.word), False
            if name is None or word.pos == ud.CCONJ and word.mark == 0:
                break
            if name.rows:
                found.append((name, i + 1))
        return found

    cdef bint claim(self, name, int start, int end) except -1:
        """Bind these words to a row, unless they are no use of the name."""
        cdef int i, core = start, number = NONE
        for i in range(start, end - 1):
            if self.tree.at(i).pos == ud.PART or self.tree.at(i).poss:
                core = i + 1  # An owner, as in `Ann's aunt`, is a mention of its own.
        for i in range(end - 1, core - 1, -1):
            if self.mention_at[i] != NONE:
                number = self.mention_at[i]
        if number == NONE:
            return False
        cdef const Mention* mention = &self.mentions.items[number]
        if mention.role == SPEAKER and end - start == 1 and len(name.rows) == 1:
            self.narrator = name.rows[0]
        if mention.role or not self.is_whole_name(name, mention, start, end):
            return False
        cdef int row = self.choose_row(name, start)
        if row:
            self.add_use(number, Place(core, end, 0, 0), core, self.listed_form(name, row).number)
        return row != 0

    cdef bint is_whole_name(self, name, const Mention* mention, int start, int end) except -1:
        cdef const Word* first = self.tree.at(start)
        cdef const Word* last = self.tree.at(end - 1)
        if last.pos == ud.PRON or end < mention.end and self.follows(end, end - 1):
            return False
        if first.poss:  # Only the narrator's `my aunt` is always the same person.
            return self.knowledge.of(first.word).role & SPEAKER and not first.speech
        if first.pos == ud.DET:
            return self.is_article(start)
        if start and self.is_title(start - 1) or start > mention.start and self.precedes(start - 1):
            return False
        if mention.is_circumstance and self.cast.rows[name.rows[0] - 1].referents & PERSON:
            return end - start > 1 or self.is_typed_as_person(start)
        if name.is_capitalised:
            return last.pos == ud.PROPN or self.is_capitalised(end - 1) or self.is_name(end - 1)
        return not mention.has_determiner

    cdef int choose_row(self, name, int start) except -1:
        """A name of several rows means the one that was named last. `The man` may mean none."""
        cdef int row, best = name.rows[0]
        if len(name.rows) == 1:
            self.last_named[best] = start
            return best
        for row in name.rows:
            if self.last_named[row] > self.last_named[best]:
                best = row
        return best if name.is_capitalised or self.last_named[best] != NONE else 0

    cdef NameForm listed_form(self, name, int row):
        cdef NameForm form = self.listed_forms.get((name, row))
        if form is not None:
            return form
        cdef Place place = Place(0, 0, 0, 0)
        cdef int i, first = 0
        words = name.words
        while first + 1 < len(words) and self.knowledge.of(words[first]).title:
            first += 1
        for i in range(first - 1, -1, -1):
            self.add_title(&place, words[i])
        form = self.listed_forms[name, row] = self.new_form(words[first:], place)
        form.row, form.title_word = row, words[first - 1] if first else 0
        form.is_plain_phrase = not name.is_capitalised
        return form
