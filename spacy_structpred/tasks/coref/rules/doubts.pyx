"""Check each replacement against its own pronoun, whatever the chain of links says."""

from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.links.contrasts cimport is_near_noun
from spacy_structpred.tasks.coref.mentions.description cimport (
    FEMALE,
    LOGIT,
    MALE,
    NAME,
    PRONOUN,
    THING,
    Mention,
    Mentions,
    differ,
    product,
)
from spacy_structpred.tasks.coref.mentions.tree cimport NONE

import numpy as np

cdef enum:
    RIVAL_REACH = 12  # In mentions.


def misfits(Mentions mentions not None, const int[::1] clusters):
    """Whether each is a third-person pronoun that the latest noun of its cluster does not fit."""
    cdef int i, noun, size = mentions.items.size()
    if len(clusters) != size:
        raise ValueError("There must be a cluster for each mention.")
    result = np.zeros(size, np.uint8)
    cdef uint8_t[::1] is_misfit = result
    cdef const Mention* items = mentions.items.data()
    cdef vector[int] latest_noun = vector[int](size, NONE)
    with nogil:
        for i in range(size):
            if not 0 <= clusters[i] <= i:
                raise ValueError("A cluster is known by its first mention.")
            noun = latest_noun[clusters[i]]
            if items[i].atoms.kind != PRONOUN:
                latest_noun[clusters[i]] = i
            elif items[i].person == 3 and noun != NONE:
                if items[noun].end > items[i].head:
                    is_misfit[i] = True  # As in `a man in his car`
                elif items[i].referents in (MALE, FEMALE):
                    is_misfit[i] = is_unlikely_person(&items[i], &items[noun])
                else:
                    is_misfit[i] = has_better_rival(items, &clusters[0], i, noun)
    return result.view(bool)


cdef bint is_unlikely_person(const Mention* pronoun, const Mention* noun) noexcept nogil:
    """A noun that was last heard in a quote, where it is often the hearer's. A name that mostly
    has the other gender. Or one that may as well be a place's, and is not near.
    """
    if noun.atoms.in_speech and not pronoun.atoms.in_speech:
        return True
    if noun.referents != pronoun.referents and differ(noun.atoms.leaning, pronoun.referents):
        return True
    if noun.atoms.kind != NAME or noun.character or not noun.referents & THING:
        return False
    return pronoun.sentence - noun.sentence > 1


cdef bint has_better_rival(
    const Mention* items, const int* clusters, int pronoun, int noun
) noexcept nogil:
    """In "The firm sold a phone. It costs little", phones are far likelier to cost than firms."""
    cdef const Mention* own = &items[pronoun]
    cdef int i, enough = max(product(own, &items[noun]) + LOGIT, -LOGIT)
    for i in range(max(pronoun - RIVAL_REACH, 0), pronoun):
        if clusters[i] != clusters[pronoun] and is_near_noun(own, &items[i]):
            if own.referents & items[i].referents and not differ(own.number, items[i].number):
                if items[i].end <= own.start and 0 != product(own, &items[i]) > enough:
                    return True
    return False
