"""Find out what each mention may stand for, from its words and its place in the tree."""

from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport atom_of
from spacy_structpred.tasks.coref.knowledge cimport (
    ANYTHING,
    FEMALE,
    GROUP,
    HEARER,
    MALE,
    MARKS_OBJECT,
    NEEDS_NO_SUBJECT,
    ORGANIZATION,
    PEOPLE,
    PERSON,
    PRESENTS_CLAUSE,
    SAYS,
    SEVERAL,
    SPEAKER,
    THING,
    THINGS,
    Fact,
    Knowledge,
)
from spacy_structpred.tasks.coref.mentions.description cimport (
    NAME,
    NOUN_PHRASE,
    PRONOUN,
    Mention,
    Mentions,
    gender_of,
    number_of,
)
from spacy_structpred.tasks.coref.mentions.tree cimport (
    CLAUSE,
    COP,
    EXPLETIVE,
    IS_SURE,
    NONE,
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

import numpy as np

from spacy_structpred.tasks.coref.mentions import agreement

cdef int N_USAGES = agreement.N_USAGES, N_NUMBERS = len(agreement.NUMBERS)
cdef int SINGULAR = agreement.NUMBERS.index("Sing"), PLURAL = agreement.NUMBERS.index("Plur")
cdef vector[int] REFERENTS_OF_USAGE = agreement.REFERENTS_OF_USAGE


def assign_sorts(Mentions mentions not None, Knowledge knowledge not None):
    """Give each mention its sort and its voice, and mark those that are empty."""
    cdef Tree tree = mentions.tree
    cdef Mention* mention
    cdef Fact fact
    cdef int i
    mentions.are_inflected = not knowledge.has_pronouns
    with nogil:
        for i in range(<int>mentions.items.size()):
            mention = &mentions.items[i]
            fact = knowledge.of(mention.atoms.head)
            if knowledge.has_pronouns:
                sort_by_facts(tree, knowledge, mention, fact)
            else:
                sort_by_morphology(tree.at(mention.head), mention, fact)
            find_voice(tree.at(mention.head), mention)


def column_of_sorts(Mentions mentions not None):
    result = np.empty(mentions.items.size(), np.uint8)
    cdef uint8_t[::1] sorts = result
    cdef size_t i
    for i in range(mentions.items.size()):
        sorts[i] = mentions.items[i].atoms.sort
    return result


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


cdef void sort_by_facts(Tree tree, Knowledge knowledge, Mention* mention, Fact fact) noexcept nogil:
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
            referents = REFERENTS_OF_USAGE[fact.told % N_USAGES]
        mention.is_organization = fact.role & ORGANIZATION
        mention.atoms.sense = fact.sense * (mention.atoms.kind != NAME or mention.has_determiner)
    if mention.is_coordination:
        # Two things may be one `it`, as in "research and development".
        referents = SEVERAL | referents & THING
    mention.atoms.sort = mention.referents = referents


cdef bint is_circumstance(Knowledge knowledge, const Mention* mention) noexcept nogil:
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


cdef bint is_placeholder(Tree tree, Knowledge knowledge, const Word* it) noexcept nogil:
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


cdef void find_voice(const Word* head, Mention* mention) noexcept nogil:
    """Inside a quote, `I` and `you` each have a voice of their own, until the speaker is found."""
    if mention.role and head.speech:
        mention.voice = atom_of(head.speech, mention.role)
    elif mention.role == SPEAKER:
        mention.voice = head.speaker
