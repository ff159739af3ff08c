"""Find out what each mention may stand for, and what it is to the others in its sentence."""

from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.characters.narrator cimport find_voice
from spacy_structpred.tasks.coref.facts cimport (
    HEARER,
    MARKS_OBJECT,
    NEEDS_NO_SUBJECT,
    ORGANIZATION,
    PRESENTS_CLAUSE,
    SAYS,
    SPEAKER,
    Fact,
    Facts,
    told_referents,
)
from spacy_structpred.tasks.coref.mentions.description cimport (
    ANYTHING,
    FEMALE,
    GROUP,
    MALE,
    NAME,
    NOUN_PHRASE,
    PEOPLE,
    PERSON,
    PRONOUN,
    SEVERAL,
    THING,
    THINGS,
    Mention,
    Mentions,
    gender_of,
    number_of,
)
from spacy_structpred.tasks.coref.mentions.tree cimport (
    APPOSITION,
    CLAUSE,
    CONJ,
    COP,
    DEPENDENT_VERB,
    EXPLETIVE,
    IS_SURE,
    NONE,
    OBJECT,
    OBLIQUE,
    ORGANIZATION_NAME,
    PERSON_NAME,
    PLACE_NAME,
    RELATIVE_CLAUSE,
    SUBJECT,
    TIME_NAME,
    Tree,
    Word,
)
from spacy_structpred.text cimport universal as ud

from spacy_structpred.tasks.coref.mentions import agreement

cdef enum:
    LONGEST_CLIMB = 4

cdef int N_USAGES = agreement.N_USAGES, N_NUMBERS = len(agreement.NUMBERS)
cdef int SINGULAR = agreement.NUMBERS.index("Sing"), PLURAL = agreement.NUMBERS.index("Plur")


def assign_sorts(Mentions mentions not None, Facts knowledge not None):
    """Give each mention its sort and its voice, and mark those that are empty."""
    cdef Tree tree = mentions.tree
    cdef Mention* mention
    cdef Fact fact
    cdef int i
    mentions.are_inflected = not knowledge.has_pronouns
    with nogil:
        for i in range(<int>mentions.items.size()):
            mention = &mentions.items[i]
            fact = knowledge.of(tree.spelled(mention.head).word)
            if mention.atoms.base and not fact.told:  # A table may list any form, or the stem.
                fact = knowledge.of(mention.atoms.head)
            if knowledge.has_pronouns:
                sort_by_facts(tree, knowledge, mention, fact)
            else:
                sort_by_morphology(tree.at(mention.head), mention, fact)
            find_voice(tree.at(mention.head), mention)


cdef void sort_by_morphology(const Word* head, Mention* mention, Fact fact) noexcept nogil:
    """A possessive may agree with what is owned, and `I` has no gender to go by."""
    cdef int usage = N_NUMBERS * gender_of(head) + number_of(head)
    if mention.is_coordination:
        usage = PLURAL
    elif head.poss or mention.person in (1, 2):
        usage = 0
    elif fact.told:
        usage = fact.told % N_USAGES
    mention.atoms.sort = N_USAGES * (mention.atoms.kind - NOUN_PHRASE) + usage
    if mention.atoms.kind == NOUN_PHRASE:
        # The article may be an ending, as in Norwegian.
        mention.atoms.type += head.definite
        mention.atoms.form += head.definite
    if mention.person in (1, 2) and mention.number == SINGULAR and not head.poss:
        mention.role = SPEAKER if mention.person == 1 else HEARER


cdef void sort_by_facts(Tree tree, Facts knowledge, Mention* mention, Fact fact) noexcept nogil:
    cdef const Word* head = tree.at(mention.head)
    cdef int referents
    # In "said I.", the tokenizer takes the last word for an initial.
    cdef bint is_sayer = fact.role & SPEAKER and knowledge.of(mention.atoms.governor).role & SAYS
    if mention.atoms.kind == PRONOUN or is_sayer or fact.as_pronoun in (MALE, FEMALE):
        referents = fact.as_pronoun or ANYTHING
        mention.is_empty = referents == THING and is_placeholder(tree, knowledge, head)
        mention.role = 0 if mention.is_coordination else fact.role & (SPEAKER | HEARER)
    else:
        mention.is_circumstance = is_circumstance(knowledge, mention)
        referents = of_name(head, mention, fact) if head.pos == ud.PROPN else of_noun(head, fact)
        if fact.told:
            referents = told_referents(fact)
        mention.is_organization = fact.role & ORGANIZATION
        mention.atoms.sense = fact.sense * (mention.atoms.kind != NAME or mention.has_determiner)
    if mention.is_coordination:
        # Two things may be one `it`, as in "research and development".
        referents = SEVERAL | referents & THING
    mention.atoms.sort = mention.referents = referents


cdef bint is_circumstance(Facts knowledge, const Mention* mention) noexcept nogil:
    """Paris and April may be people, but not in "in Paris" or "by April"."""
    return (
        mention.atoms.name_type & ~IS_SURE in (PLACE_NAME, TIME_NAME)
        and mention.atoms.function == OBLIQUE
        and not knowledge.of(mention.atoms.marker).role & MARKS_OBJECT
    )


cdef int of_noun(const Word* head, Fact fact) noexcept nogil:
    if head.pos != ud.NOUN:
        return ANYTHING
    if number_of(head) == PLURAL:
        # The tagger may be wrong, so a word that is known only in the singular keeps that too.
        return fact.as_noun & SEVERAL or fact.as_noun | SEVERAL
    return fact.as_noun or ANYTHING & ~THINGS


cdef int of_name(const Word* head, const Mention* mention, Fact fact) noexcept nogil:
    """Of a name that is nobody's. Those of characters are decided for the whole document."""
    cdef int referents = ANYTHING
    cdef int name_type = head.name_type | IS_SURE * mention.is_circumstance
    cdef int as_name = 0 if mention.is_circumstance else fact.as_name
    if name_type in (IS_SURE | ORGANIZATION_NAME, IS_SURE | PLACE_NAME):
        referents = GROUP | as_name | THINGS * (number_of(head) == PLURAL)
    elif name_type == IS_SURE | TIME_NAME:
        referents = THING | as_name | THINGS * (number_of(head) == PLURAL)
    elif fact.as_title:
        referents = fact.as_title
    elif number_of(head) == PLURAL and head.name_type != IS_SURE | PERSON_NAME:
        referents = SEVERAL | THING | PERSON * (not mention.has_determiner)
    elif mention.has_determiner and fact.as_noun:
        if is_human(fact.as_noun) or head.name_type & ~IS_SURE != PERSON_NAME:
            referents = fact.as_noun | PEOPLE * (fact.as_noun == THING)
    return referents


cdef bint is_placeholder(Tree tree, Facts knowledge, const Word* it) noexcept nogil:
    """As in "It rains", "It turns out that we paid" and "It was Nora who called"."""
    if it.function != SUBJECT or it.head == NONE:
        return it.function == EXPLETIVE
    cdef const Word* predicate = tree.at(it.head)
    cdef Fact fact = knowledge.of(predicate.word)
    if fact.role & NEEDS_NO_SUBJECT:
        return True
    if fact.role & PRESENTS_CLAUSE or predicate.pos == ud.ADJ:
        return tree.find_function(it.head, CLAUSE) != NONE
    cdef int clause = tree.find_function(it.head, RELATIVE_CLAUSE)
    if clause == NONE or tree.find_child(it.head, COP) == NONE:
        return False
    cdef Fact relative = knowledge.of(tree.at(tree.at(clause).left).word)
    return (
        predicate.pos == ud.PROPN
        or is_human(relative.as_pronoun)
        or is_human(fact.as_pronoun if predicate.pos == ud.PRON else fact.as_noun)
    )


cdef inline bint is_human(int referents) noexcept nogil:
    return referents and not referents & (THING | THINGS)


def find_subjects_and_owners(Mentions mentions not None, Facts knowledge not None):
    cdef Tree tree = mentions.tree
    cdef vector[int] mention_at = vector[int](tree.length, NONE)
    cdef Mention* items = mentions.items.data()
    cdef const Word* head
    cdef int i, word
    with nogil:
        # Of a coordination and its first part, the whole comes first and is the subject.
        for i in range(<int>mentions.items.size() - 1, -1, -1):
            mention_at[items[i].head] = i
        for i in range(<int>mentions.items.size()):
            head = tree.at(items[i].head)
            if is_object(tree, knowledge, &items[i]):
                word = subject_of(tree, head.head)
                if word != NONE and mention_at[word] < i:
                    items[i].subject = mention_at[word]
            if head.poss and head.head != NONE and mention_at[head.head] != NONE:
                items[mention_at[head.head]].owner = i


cdef bint is_object(Tree tree, Facts knowledge, const Mention* mention) noexcept nogil:
    """Whether it would have to be a reflexive to stand for its verb's subject."""
    cdef const Word* head = tree.at(mention.head)
    if head.head == NONE or head.reflex or head.poss or mention.person in (1, 2):
        return False
    if head.function == OBLIQUE and mention.atoms.kind == PRONOUN:
        # After another object it may well be the subject: "She took the dog with her."
        if tree.find_function(head.head, OBJECT) == NONE:
            return knowledge.of(mention.atoms.marker).role & MARKS_OBJECT
    return head.function == OBJECT


cdef int subject_of(Tree tree, int verb) noexcept nogil:
    """A verb without one shares that of its head, unless that has an object to give it."""
    cdef const Word* word
    cdef int _, subject
    for _ in range(LONGEST_CLIMB):
        word, subject = tree.at(verb), tree.find_function(verb, SUBJECT)
        if subject != NONE or word.head == NONE:
            return subject
        if word.relation != CONJ:
            if word.function != DEPENDENT_VERB or tree.find_function(word.head, OBJECT) != NONE:
                break
        verb = word.head
    return NONE


def relate_to_names(Mentions mentions not None):
    """Call this once the names have their characters."""
    cdef Tree tree = mentions.tree
    cdef vector[int] mention_at = vector[int](tree.length, NONE)
    cdef Mention* items = mentions.items.data()
    cdef int i, word
    with nogil:
        for i in range(<int>mentions.items.size()):
            mention_at[items[i].head] = i
        for i in range(<int>mentions.items.size()):
            if items[i].atoms.kind == NOUN_PHRASE and not items[i].is_coordination:
                word = tree.find_function(items[i].head, APPOSITION)
                if word != NONE and word < items[i].end and mention_at[word] != NONE:
                    take_name(&items[i], &items[mention_at[word]])
        for i in range(<int>mentions.items.size()):
            if items[i].atoms.kind == PRONOUN and items[i].person == 3:
                word = subject_ahead(tree, items[i].head)
                if word != NONE and mention_at[word] != NONE:
                    look_ahead(&items[i], &items[mention_at[word]])


cdef void take_name(Mention* phrase, const Mention* name) noexcept nogil:
    """`His wife, Nora` is Nora."""
    if name.character and not phrase.character and phrase.referents & name.referents & PERSON:
        if phrase.referents == phrase.atoms.sort:
            phrase.character, phrase.atoms.fame = name.character, name.atoms.fame
            phrase.atoms.sort = phrase.referents = name.referents


cdef int subject_ahead(Tree tree, int pronoun) noexcept nogil:
    """As in "When she woke, Nora was alone"."""
    cdef int _, subject, word = pronoun
    for _ in range(LONGEST_CLIMB):
        word = tree.at(word).head
        if word == NONE:
            break
        subject = tree.find_function(word, SUBJECT)
        if subject != NONE and tree.at(subject).left > pronoun:
            return subject
    return NONE


cdef void look_ahead(Mention* pronoun, const Mention* subject) noexcept nogil:
    if pronoun.referents & subject.referents and pronoun.atoms.in_speech == subject.atoms.in_speech:
        pronoun.atoms.ahead, pronoun.character_ahead = subject.atoms.kind, subject.character
