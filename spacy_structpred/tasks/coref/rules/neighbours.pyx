"""What the tree says about a mention and the others in its sentence."""

from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.knowledge cimport MARKS_OBJECT, PERSON, Knowledge
from spacy_structpred.tasks.coref.mentions.description cimport NOUN_PHRASE, PRONOUN, Mention, Mentions
from spacy_structpred.tasks.coref.mentions.tree cimport (
    APPOSITION,
    CONJ,
    DEPENDENT_VERB,
    NONE,
    OBJECT,
    OBLIQUE,
    SUBJECT,
    Tree,
    Word,
)

cdef enum:
    LONGEST_CLIMB = 4


def find_subjects_and_owners(Mentions mentions not None, Knowledge knowledge not None):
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


cdef bint is_object(Tree tree, Knowledge knowledge, const Mention* mention) noexcept nogil:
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
