"""The atoms of a text that has stems. They stand in for knowledge of the language's words."""

from libc.stdint cimport uint32_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport bucket
from spacy_structpred.tasks.coref.mentions.description cimport Mention, Mentions
from spacy_structpred.tasks.coref.mentions.tree cimport NONE, RELATIVE_CLAUSE, SUBJECT, Tree, Word
from spacy_structpred.text cimport universal as ud
from spacy_structpred.text.spelling cimport PUNCTUATION, Spelling

cdef enum:
    LONGEST_CLIMB = 8
    LONG_AGO = 8  # In sentences.
    OFTEN = 3  # Larger counts are all one to the atoms.


def describe_inflected(Mentions mentions not None):
    cdef Tree tree = mentions.tree
    cdef unordered_map[uint32_t, int] n_uses, n_as_subject, n_with_base
    cdef Mention* mention
    cdef const Word* head
    cdef const Spelling* verb
    cdef int i, n_subjects
    with nogil:
        for i in range(<int>mentions.items.size()):
            mention = &mentions.items[i]
            head = tree.at(mention.head)
            mention.binder = binder_of(tree, mention.head)
            mention.atoms.base = head.base
            mention.atoms.ending = tree.spelled(mention.head).suffix4 or head.word
            if head.head != NONE:
                verb = tree.spelled(head.head)
                mention.atoms.verb = verb.prefix4 or verb.word
            mention.atoms.base_seen = min(n_with_base[head.base], OFTEN - 1)
            mention.atoms.base_seen += OFTEN * (head.base != head.word)
            n_with_base[head.base] += 1
            n_uses[head.word] += 1
            n_as_subject[head.word] += head.function == SUBJECT
        # People are subjects more often than things are, whatever their grammatical gender.
        for i in range(<int>mentions.items.size()):
            mention = &mentions.items[i]
            n_subjects = n_as_subject[mention.atoms.head]
            mention.atoms.agency = (OFTEN + 1) * (OFTEN * n_subjects // n_uses[mention.atoms.head])
            mention.atoms.agency += min(n_subjects, OFTEN)
        count_dashes(tree, mentions)


cdef int count_dashes(Tree tree, Mentions mentions) except -1 nogil:
    """A sentence that opens with a mark, which is mostly a dash, may be a new speaker's turn."""
    cdef vector[int] n_before = vector[int](tree.length), opened = vector[int](1, -LONG_AGO)
    cdef Mention* mention
    cdef int i, since
    for i in range(tree.length):
        if tree.at(i).mark == PUNCTUATION and tree.at(i).sentence != tree.at(i - 1).sentence:
            opened.push_back(tree.at(i).sentence)
        n_before[i] = opened.size() - 1
    for i in range(<int>mentions.items.size()):
        mention = &mentions.items[i]
        mention.n_dashes = n_before[mention.head]
        since = mention.sentence - opened[mention.n_dashes]
        mention.atoms.since_dash = bucket(min(since, LONG_AGO))
    return 0


cdef int binder_of(Tree tree, int start) noexcept nogil:
    """The word that a reflexive would stand for here: the nearest subject above it. In a relative
    clause without a subject of its own, that is the noun which the clause is about.
    """
    cdef const Word* subject
    cdef int _, found, word = start
    for _ in range(LONGEST_CLIMB):
        if tree.at(word).head == NONE:
            break
        if word != start and tree.at(word).function == RELATIVE_CLAUSE:
            return tree.at(word).head
        found = tree.find_function(tree.at(word).head, SUBJECT)
        subject = tree.at(found)
        if found not in (NONE, word):
            if tree.at(subject.head).function != RELATIVE_CLAUSE:
                return found
            if subject.pos != ud.PRON or subject.person:
                return found
        word = tree.at(word).head
    return NONE
