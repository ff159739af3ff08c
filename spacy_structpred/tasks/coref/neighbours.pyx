"""What the tree says about a mention and a name near it."""

from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.knowledge cimport PERSON
from spacy_structpred.tasks.coref.mentions cimport NOUN_PHRASE, PRONOUN, Mention, Mentions
from spacy_structpred.tasks.coref.tree cimport APPOSITION, NONE, SUBJECT, Tree

cdef enum:
    LONGEST_CLIMB = 4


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
