# cython: boundscheck=True, wraparound=True
"""Tell pronouns from other mentions, and cut those down to a name or a short description."""

cimport cython

from spacy.strings import hash_string
from spacy.tokens import Span

from spacy_structpred.doc.keys import MULTIWORDS
from spacy_structpred.doc.referents.phrases import Phrase
from spacy_structpred.doc.span_groups import span_around
from spacy_structpred.lang import language_of
from spacy_structpred.lang.words import opens_a_sentence, plain

cdef set ASIDES = set("appos acl relcl advcl parataxis dislocated vocative discourse".split())
cdef set MODIFIERS = {"nmod", "prep", "obl", "advmod", "amod"}
cdef set NO_NOUNS = {"VERB", "AUX", "PRON", "DET", "ADV"}
cdef set BREAKS = {*"()[]{}:;—–!?…", "--", "..."}
cdef set DOUBLE_QUOTES = set('"“”„«»')
cdef set EDGE_MARKS = {*BREAKS, *DOUBLE_QUOTES, *",.-_*‘"}
cdef object GENITIVE = hash_string("Case=Gen")
cdef set PARTICIPANTS = {"speaker", "speakers", "hearer"}
cdef dict NO_SENSES = dict.fromkeys(["male", "female", "neuter", "plural", *PARTICIPANTS], 0)

cdef enum:
    # In tokens. A longer description loses what follows its noun.
    LONGEST_DESCRIPTION = 6
    LONGEST_PHRASE = 16
    # Only a sentence that was forced to go on has longer ones, nested too deeply to read them all.
    LONGEST_MENTION = 300
    N_RECENT_WORDS = 64

# Tokens in a row. An empty one says that nothing was found.
cdef struct Run:
    int start
    int end

cdef Run NOTHING = Run(0, 0)


@cython.final
@cython.no_gc
cdef class Word:
    """A token, with what the rules ask of it again and again."""

    cdef object token
    cdef int i
    cdef str text, pos
    cdef bint is_space
    cdef object is_name_word  # None until it is asked.


@cython.final
cdef class MentionReader:
    """It remembers some tokens, so nothing may edit the Doc while it is in use."""

    cdef readonly object doc, lang
    cdef list recent
    cdef bint has_multiwords
    cdef object possessive_markers
    # Several rules in a row ask about the same tokens.
    cdef Run last_run
    cdef object last_span

    def __init__(self, doc):
        self.doc, self.lang = doc, language_of(doc)
        self.possessive_markers = self.lang.possessive_markers
        self.recent = [None] * N_RECENT_WORDS
        self.has_multiwords = MULTIWORDS in doc.spans

    def read(self, mentions):
        """Of a cluster in text order: its phrases, those of them that are no genitives, how many
        pronouns have each sense, and the pronouns that lie in a longer mention.
        """
        cdef int start, end, covered = 0
        cdef list phrases = [], uninflected = []
        cdef set inner_pronouns = set()
        cdef dict senses = NO_SENSES.copy()
        for start, end in mentions:
            if end == start + 1 and self.is_pronoun(start):
                sense = self.lang.sense_of(self.word(start).token)
                senses[sense] = senses.get(sense, 0) + 1
                if start < covered:
                    inner_pronouns.add(start)
            elif (phrase := self.phrase_of(start, end)) is not None:
                phrases.append(phrase)
                if not self.is_genitive(Run(phrase.start, phrase.end)):
                    uninflected.append(phrase)
            covered = max(covered, end)
        return phrases, uninflected, senses, inner_pronouns

    cpdef bint is_pronoun(self, int i):
        cdef Word word = self.word(i)
        if word.pos:
            may_be = word.pos in ("PRON", "DET")
        else:
            may_be = word.token.lower_ in self.lang.pronoun_forms
        return may_be and not self.lang.only_looks_like_a_pronoun(word.token)

    def main_mention(self, mentions):
        """The first name, or else the first noun phrase, or else the first mention."""
        _, start, end = min([(-self.quality(start, end), start, -end) for start, end in mentions])
        return start, -end

    cpdef int quality(self, int start, int end):
        """2 for a name, 1 for another noun phrase, and 0 for what cannot stand in for a pronoun."""
        cdef Run mention = Run(start, end)
        cdef Word word, head = self.noun_head(mention)
        if head is None:
            return 0
        if head.pos and head.token.dep:
            return 1 + (head.pos == "PROPN")
        words = [self.word(i) for i in range(start, end)]
        if head.pos:
            return 1 + any([word.pos == "PROPN" for word in words])
        return 1 + all([word.token.is_title for word in words if word.token.is_alpha])

    cpdef phrase_of(self, int start, int end):
        """Its name, or else its noun with the nearest modifiers. A clause has neither."""
        if end - start > LONGEST_MENTION:
            return None
        cdef Run mention = self.trimmed(start, end)
        cdef Word top = self.noun_head(mention)
        if top is None:
            return None
        cdef Run phrase, core = self.without_asides(mention, top)
        cdef Word head = top if is_same(core, mention) else self.noun_head(core)
        if head is None:
            return None
        if self.lang.is_coordination(self.span(core)):
            phrase = core
            is_name = self.is_name_word(head) and self.is_name_word(self.word(core.end - 1))
        elif self.has_lost_a_conjunct(mention, core, head):
            return None
        else:
            phrase = self.name_in(core, head)
            if not length(phrase):
                phrase = self.name_in_apposition(mention, top)
            is_name = length(phrase) > 0
            if not is_name:
                phrase = self.shortened(core, head)
        phrase = self.without_open_quote(phrase)
        if not 0 < length(phrase) <= LONGEST_PHRASE or self.starts_inside_a_word(phrase):
            return None
        if not (is_name and length(phrase) > 1):
            if self.lang.is_empty((head if is_same(phrase, core) else self.root(phrase)).token):
                return None
        text = " ".join(self.text(phrase).split())
        return tuple.__new__(Phrase, (phrase.start, phrase.end, text, is_name))  # As `Phrase()`.

    def noun_of(self, phrase):
        """In lower case."""
        return self.root(Run(phrase.start, phrase.end)).token.lower_

    cdef bint is_genitive(self, Run phrase):
        """A name of several words may carry the ending on its last."""
        head, last = self.root(phrase), self.word(phrase.end - 1)
        if GENITIVE in head.token.morph:
            return True
        is_flat = last is not head and (<str>last.token.dep_).startswith("flat")
        return is_flat and GENITIVE in last.token.morph

    def has_participant(self, phrase):
        """Whether its meaning depends on who speaks, as that of "my wife" does."""
        cdef int i
        for i in range(phrase.start, phrase.end):
            word = self.word(i)
            if word.pos != "PROPN" and self.lang.sense_of(word.token) in PARTICIPANTS:
                return True
        return False

    # Tokens

    cdef Word word(self, int i):
        cdef Word word = self.recent[<size_t>i % N_RECENT_WORDS]
        if word is None or word.i != i:
            word, token = Word.__new__(Word), self.doc[i]
            word.token, word.i, word.text, word.pos = token, i, token.text, token.pos_
            word.is_space = token.is_space
            self.recent[<size_t>i % N_RECENT_WORDS] = word
        return word

    cdef span(self, Run run):
        if self.last_span is None or not is_same(run, self.last_run):
            self.last_span, self.last_run = Span(self.doc, run.start, run.end), run
        return self.last_span

    cdef str text(self, Run run):
        cdef list parts = []
        for i in range(run.start, run.end):
            word = self.word(i)
            parts.append(word.text)
            if i + 1 < run.end:
                parts.append(word.token.whitespace_)
        return "".join(parts)

    cdef Word root(self, Run run):
        return self.word(run.start if length(run) == 1 else self.span(run).root.i)

    cdef rights(self, Word head, Run limits):
        """In a Doc without a parse, spaCy may look for them outside its memory."""
        return head.token.rights if head.i + 1 < limits.end and head.token.dep else ()

    # The core of a mention

    cdef Word noun_head(self, Run run):
        """None for a pronoun or a clause."""
        if not length(run):
            return None
        head = self.root(run)
        if head.pos or length(run) > 1:
            return None if head.pos in NO_NOUNS else head
        # What only looks like a pronoun may be one that is stressed.
        is_listed = head.token.lower_ in self.lang.pronoun_forms
        return None if is_listed or self.lang.only_looks_like_a_pronoun(head.token) else head

    cdef Run trimmed(self, int start, int end):
        while start < end and self.is_edge_mark(self.word(start)):
            start += 1
        while start < end and self.is_edge_mark(self.word(end - 1)):
            end -= 1
        return Run(start, end)

    cdef bint is_edge_mark(self, Word word):
        return word.is_space or word.text in EDGE_MARKS or word.text in self.possessive_markers

    cdef Run without_asides(self, Run mention, Word head):
        """Marks count as well as the tree, which is often wrong just where a bracket opens."""
        cdef int i, end = mention.end
        for child in self.rights(head, mention):
            if relation(child) in ASIDES and not self.continues_a_name(child):
                end = min(end, max(head.i + 1, <int>child.left_edge.i))
        is_list = None
        for i in range(mention.start + 1, end):
            word = self.word(i)
            if word.text == ",":
                if self.is_comma_in_a_name(word, mention):
                    continue
                if is_list is None:
                    is_list = self.lang.is_coordination(self.span(Run(mention.start, end)))
                if i > head.i and not is_list:
                    return self.trimmed(mention.start, i)
            if self.opens_an_aside(word):
                return self.trimmed(mention.start, i)
        return self.trimmed(mention.start, end)

    cdef bint opens_an_aside(self, Word word):
        if word.text in BREAKS or word.text in self.lang.relative_words or "\n\n" in word.text:
            return True
        is_dash = word.text.startswith("-") and word.token.text_with_ws == "- "
        return is_dash and self.word(word.i - 1).token.whitespace_

    cdef bint continues_a_name(self, token):
        """A parser may take a surname for an apposition."""
        if token.left_edge != token:
            return False
        return self.is_name_word(self.word(token.i)) and self.is_name_word(self.word(token.i - 1))

    cdef bint has_lost_a_conjunct(self, Run mention, Run core, Word head):
        """Cut at its first aside, "Ida, a cook, and Omar" would be only Ida."""
        for i in range(core.end, mention.end):
            word = self.word(i)
            is_conjunct = word.pos in ("PROPN", "PRON") and word.token.dep_ == "conj"
            if is_conjunct and word.token.head == head.token:
                return True
        return False

    cdef Run shortened(self, Run core, Word head):
        """Drop adverbs after the noun, and other modifiers there until it is short enough."""
        modifiers = [
            child
            for child in self.rights(head, core)
            if relation(child) in MODIFIERS and head.i < child.left_edge.i < core.end
        ]
        for modifier in reversed(modifiers):
            if length(core) > LONGEST_DESCRIPTION or modifier.pos_ == "ADV":
                core = self.trimmed(core.start, modifier.left_edge.i)
        return core

    cdef Run without_open_quote(self, Run phrase):
        cdef int n_marks = 0, last_mark = 0
        for i in range(phrase.start, phrase.end):
            if self.word(i).text in DOUBLE_QUOTES:
                n_marks, last_mark = n_marks + 1, i
        return self.trimmed(phrase.start, last_mark) if n_marks % 2 else phrase

    cdef bint starts_inside_a_word(self, Run phrase):
        """Of the French "du voisin", it would have the letters "u voisin"."""
        written = self.has_multiwords and span_around(self.word(phrase.start).token, MULTIWORDS)
        return written and written.start < phrase.start

    # Names

    cdef Run name_in(self, Run core, Word head):
        if not head.pos:
            for i in range(core.start, core.end - 1):
                if not self.fits_in_a_name(self.word(i)):
                    return NOTHING
            is_name = self.is_name_word(self.word(core.end - 1))
            return self.without_office(core) if is_name else NOTHING
        if not head.token.dep:
            for i in range(core.start, core.end):
                if self.word(i).pos in ("NOUN", "PROPN"):
                    head = self.word(i)
                    break
        return self.name_around(head.i, core) if head.pos == "PROPN" else NOTHING

    cdef Run name_in_apposition(self, Run mention, Word head):
        """As in "my brother John"."""
        for child in self.rights(head, mention):
            if child.dep_ in ("appos", "flat") and child.pos_ == "PROPN" and child.i < mention.end:
                if self.lang.is_plural(self.span(Run(mention.start, child.i))):
                    return NOTHING
                return self.name_around(child.i, Run(head.i + 1, mention.end))
        return NOTHING

    cdef Run name_around(self, int head, Run limits):
        cdef int i, start = head, end = head + 1
        for i in range(head - 1, limits.start - 1, -1):
            word = self.word(i)
            if self.is_name_word(word):
                start = i
            elif not (self.fits_in_a_name(word) or self.is_comma_in_a_name(word, limits)):
                break
        for i in range(head + 1, limits.end):
            word = self.word(i)
            if self.is_name_word(word) or (i == end and word.token.is_digit):
                end = i + 1
            elif not (self.fits_in_a_name(word) or self.is_comma_in_a_name(word, limits)):
                break
        name = self.without_office(Run(start, end))
        if not (name.start == start > limits.start and self.word(start - 1).pos == "DET"):
            return name
        if self.lang.belongs_to_name(self.word(start - 1).token):
            return Run(start - 1, end)
        # "A Colonel Holt" is a name, and "an American" is none.
        return name if plain(self.word(start).text) in self.lang.titles else NOTHING

    cdef Run without_office(self, Run name):
        """Of "Prime Minister Irene Holt" the name stays. "President Holt" has no other."""
        for i in range(name.end - 3, name.start - 1, -1):
            if plain(self.word(i).text) in self.lang.offices:
                rest = self.trimmed(i + 1, name.end)
                if (text := self.text(rest)).istitle():
                    return rest if len(text.split()) > 1 else name
        return name

    cdef bint is_comma_in_a_name(self, Word word, Run limits):
        is_inner_comma = word.text == "," and word.i + 1 < limits.end
        return is_inner_comma and plain(self.word(word.i + 1).text) in self.lang.name_suffixes

    cdef bint fits_in_a_name(self, Word word):
        return word.is_space or self.is_name_word(word) or word.token.lower_ in self.lang.name_links

    cdef bint is_name_word(self, Word word):
        if word.is_name_word is None:
            word.is_name_word = looks_like_a_name(word, self.lang)
        return word.is_name_word


cdef bint looks_like_a_name(Word word, lang):
    token = word.token
    if (word.pos != "PROPN" or word.text.isupper()) and token.lower_ in lang.endearments:
        return False
    is_proper_noun = word.pos == "PROPN" or token.tag_ in ("NNP", "NNPS")
    if is_proper_noun or lang.only_looks_like_a_pronoun(token):
        return True
    if not word.text[0].isupper() or word.pos in ("DET", "PRON", "ADP", "INTJ"):
        return False
    if not word.pos or plain(word.text) in lang.titles:
        return True
    return lang.capitalises_only_names and not opens_a_sentence(token)


cdef str relation(token):
    return (<str>token.dep_).partition(":")[0]


cdef inline int length(Run run) noexcept:
    return run.end - run.start


cdef inline bint is_same(Run first, Run second) noexcept:
    return first.start == second.start and first.end == second.end
