"""Count the signs of who tells a text, and bind the narration's `I` to that narrator."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.characters.name_forms cimport NameForm
from spacy_structpred.tasks.coref.characters.narrator cimport NARRATOR
from spacy_structpred.tasks.coref.characters.whole_names cimport WholeNames
from spacy_structpred.tasks.coref.facts cimport SAYS, SPEAKER
from spacy_structpred.tasks.coref.mentions.description cimport (
    FEMALE,
    MALE,
    PERSON,
    PRONOUN,
    Mention,
)
from spacy_structpred.tasks.coref.mentions.tree cimport CONJ, NONE, SUBJECT, Tree, Word

from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

cdef enum:
    TAG_REACH = 4  # The most words between a quote and its `I said`.
    NEAR_QUOTES = 2  # An answer may be this many quotes away, since a tag cuts a speech in two.

cdef uint32_t COMMA, COLON
COMMA, COLON = spell_words([",", ":"])[:, SPELLING_COLUMNS.index("word")]


@cython.final
cdef class Narration:
    """It also fills in how often each of the names is called out, and to whom."""

    # Mentions outside quotes and speakers' turns, and those of them that are `I`, `me` or `my`.
    cdef readonly int n_mentions, n_own
    cdef readonly int n_own_quotes  # Those with a tag such as `said I`.
    # How often a quote beside those calls somebody `sir` or `my boy`, and `madam` or `my girl`.
    cdef readonly int n_called_male, n_called_female
    cdef WholeNames names
    cdef vector[uint8_t] is_own_quote  # By the number of the quote.

    def __init__(self, WholeNames names not None):
        cdef const Mention* mention
        cdef size_t i
        self.names = names
        for i in range(names.mentions.items.size()):
            mention = &names.mentions.items[i]
            self.n_mentions += not mention.atoms.in_speech and not mention.speaker
            if is_narrators_own(mention):
                self.n_own += 1
                self.read_tag(mention)
        if self.n_own:
            self.read_inverted_tags()
        if self.n_own_quotes:
            self.count_calls()

    def bind(self, int character, int referents):
        """The narration's `I`, and every name of this character, become the narrator."""
        cdef Mention* mention
        cdef size_t i
        for i in range(self.names.mentions.items.size()):
            mention = &self.names.mentions.items[i]
            if is_narrators_own(mention) or mention.character == character:
                mention.voice, mention.character = NARRATOR, character
                if referents and self.names.knowledge.has_pronouns:
                    mention.atoms.sort = mention.referents = referents

    def example(self):
        """One of the narrator's own mentions, and its word. If there is a subject, it is one."""
        cdef const Mention* mention
        cdef int i, found = NONE
        for i in range(<int>self.names.mentions.items.size()):
            mention = &self.names.mentions.items[i]
            if is_narrators_own(mention):
                found = i
                if mention.atoms.function == SUBJECT:
                    break
        if found == NONE:
            raise ValueError("The narration has no first person.")
        return found, self.names.mentions.items[found].head

    cdef void read_tag(self, const Mention* speaker) noexcept:
        cdef Tree tree = self.names.tree
        cdef int i
        if tree.at(speaker.head).poss or not self.names.is_sayer(speaker):
            return
        for i in range(speaker.head - 1, max(speaker.head - TAG_REACH, 0) - 1, -1):
            if tree.at(i).speech:
                self.mark_as_own(tree.at(i).speech)
                break
        # A quote in the next sentence may be the answer.
        for i in range(speaker.head + 1, min(speaker.head + TAG_REACH + 1, tree.length)):
            if tree.at(i).speech:
                if tree.at(i - 1).word in (COMMA, COLON):
                    self.mark_as_own(tree.at(i).speech)
                break

    cdef void read_inverted_tags(self) noexcept:
        """The last word of `said I.` may be no mention, since the tagger does not know it."""
        cdef Tree tree = self.names.tree
        cdef int i
        for i in range(tree.length - 2):
            if tree.at(i).speech and not (tree.at(i + 1).speech or tree.at(i + 2).speaker):
                if self.names.knowledge.of(tree.at(i + 1).word).role & SAYS:
                    if self.is_i(tree.at(i + 2)):
                        self.mark_as_own(tree.at(i).speech)

    cdef bint is_i(self, const Word* word) noexcept:
        return self.names.knowledge.of(word.word).role & SPEAKER and not word.poss

    cdef void mark_as_own(self, int quote) noexcept:
        self.is_own_quote.resize(max(<int>self.is_own_quote.size(), quote + 1))
        self.n_own_quotes += not self.is_own_quote[quote]
        self.is_own_quote[quote] = True

    cdef int count_calls(self) except -1:
        cdef const Mention* mention
        cdef NameForm form
        cdef int i, quote, gender
        for i in range(<int>self.names.form_of.size()):
            mention = &self.names.mentions.items[i]
            quote = self.names.tree.at(mention.head).speech
            if not quote or not self.is_called_out(mention):
                continue
            if self.names.form_of[i] != NONE:
                form = self.names.forms[self.names.form_of[i]]
                form.n_called += 1
                form.n_called_by_narrator += self.is_own(quote)
                form.n_called_to_narrator += self.is_answer(quote)
            if self.is_answer(quote) and mention.end - mention.head == 1:
                gender = self.names.knowledge.of(mention.atoms.head).as_noun & PERSON
                self.n_called_male += gender == MALE
                self.n_called_female += gender == FEMALE
        return 0

    cdef bint is_called_out(self, const Mention* mention) noexcept:
        """Marks set it off from the rest, as in `Come, Ann, sit down`."""
        if mention.atoms.kind == PRONOUN or mention.is_empty or mention.is_coordination:
            return False
        if self.names.tree.at(mention.head).relation == CONJ:
            return False
        return self.names.tree.at(mention.start - 1).mark and self.names.tree.at(mention.end).mark

    cdef bint is_own(self, int quote) noexcept:
        return 0 <= quote < <int>self.is_own_quote.size() and self.is_own_quote[quote]

    cdef bint is_answer(self, int quote) noexcept:
        """Whether it is somebody else's, and comes right before or after one of the narrator's."""
        cdef int other
        for other in range(quote - NEAR_QUOTES, quote + NEAR_QUOTES + 1):
            if self.is_own(other):
                return not self.is_own(quote)
        return False


cdef inline bint is_narrators_own(const Mention* mention) noexcept:
    return mention.role == SPEAKER and not mention.atoms.in_speech and not mention.speaker
