"""What follows from the links that a search has chosen."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.facts cimport HEARER, SPEAKER
from spacy_structpred.tasks.coref.mentions.description cimport (
    ANYTHING,
    NAME,
    PRONOUN,
    THING,
    THINGS,
    Mention,
    Mentions,
)
from spacy_structpred.tasks.coref.mentions.tree cimport IS_SURE, NO_NAME, NONE, ORGANIZATION_NAME

import numpy as np

cdef enum:
    # An `it` or `they` that is more sentences than this from its cluster's last noun has mostly
    # drifted to something else.
    FRESH_SENTENCES = 2


def describe_clusters(Mentions mentions not None, const int[::1] clusters):
    """For each mention, the Referents that its whole cluster allows, and the NameType of the
    cluster's first mention that has one.
    """
    _check(mentions, clusters, 0)
    result = np.empty(len(clusters), np.uint8), np.zeros(len(clusters), np.uint8)
    cdef uint8_t[::1] referents = result[0], name_types = result[1]
    referents[:] = ANYTHING
    cdef const Mention* mention
    cdef int i
    for i in range(len(clusters)):
        mention = &mentions.items[i]
        referents[clusters[i]] &= mention.referents
        if mention.atoms.kind == NAME and name_types[clusters[i]] <= NO_NAME:
            name_types[clusters[i]] = mention.atoms.name_type & ~IS_SURE
        if mention.is_organization and name_types[clusters[i]] <= NO_NAME:
            name_types[clusters[i]] = ORGANIZATION_NAME
    for i in range(clusters.shape[0] - 1, -1, -1):
        referents[i], name_types[i] = referents[clusters[i]], name_types[clusters[i]]
    return result


def describe_mentions(Mentions mentions not None):
    """Whether each is a name, and 1 for `I`, 2 for `you` and 0 for all others."""
    result = np.empty((2, mentions.items.size()), np.uint8)
    cdef uint8_t[::1] is_name = result[0], persons = result[1]
    cdef const Mention* mention
    cdef size_t i
    for i in range(mentions.items.size()):
        mention = &mentions.items[i]
        is_name[i] = (mention.atoms.kind == NAME or mention.character != 0) and not mention.role
        persons[i] = (mention.role == SPEAKER) + 2 * (mention.role == HEARER)
    return result[0].view(bool), result[1]


def characters_of(Mentions mentions not None):
    return np.array([mention.character for mention in mentions.items], np.int32)


def certainties(
    Mentions mentions not None,
    const int[::1] antecedents,
    const int[::1] clusters,
    const float[::1] leads,
):
    """For each third-person pronoun, the smallest lead among the links between it and what would
    replace it: a name, or else its cluster's first noun. Other mentions have infinity.
    """
    _check(mentions, antecedents, NONE)
    _check(mentions, clusters, 0)
    if len(leads) != len(antecedents):
        raise ValueError("There must be a lead for each mention.")
    cdef int i, before, cluster, size = len(antecedents)
    cdef vector[float] to_first = vector[float](size, INFINITY), to_name = to_first
    cdef vector[uint8_t] reaches_name = vector[uint8_t](size)
    cdef vector[int] main = vector[int](size, NONE)
    cdef const Mention* items = mentions.items.data()
    cdef float lead
    for i in range(size):
        before = antecedents[i]
        if before != NONE:
            lead = INFINITY if repeats_noun(&items[i], &items[before]) else leads[i]
            to_first[i], to_name[i] = min(lead, to_first[before]), min(lead, to_name[before])
            reaches_name[i] = reaches_name[before]
        if items[i].atoms.kind == NAME:
            to_name[i], reaches_name[i] = INFINITY, True
        if items[i].atoms.kind != PRONOUN:
            before = main[clusters[i]]
            if before == NONE or items[i].atoms.kind == NAME and items[before].atoms.kind != NAME:
                main[clusters[i]] = i

    result = np.empty(size, np.float32)
    cdef float[::1] certainty = result
    certainty[:] = INFINITY
    cdef vector[int] latest_noun = main
    for i in range(size):
        cluster = clusters[i]
        if items[i].atoms.kind != PRONOUN:
            latest_noun[cluster] = i
        elif items[i].person == 3 and main[cluster] != NONE:
            through_first = min(to_first[i], to_first[main[cluster]])
            certainty[i] = to_name[i] if reaches_name[i] else through_first
            if items[i].referents != ANYTHING and items[i].referents & (THING | THINGS):
                if items[i].sentence - items[latest_noun[cluster]].sentence > FRESH_SENTENCES:
                    certainty[i] = -INFINITY
    return result


cdef inline bint repeats_noun(const Mention* mention, const Mention* before) noexcept nogil:
    """If such a link is wrong, a pronoun still gets the right words."""
    return mention.atoms.kind != PRONOUN and mention.core == before.core


cdef int _check(Mentions mentions, const int[::1] numbers, int lowest) except -1:
    cdef int i
    if len(numbers) != len(mentions):
        raise ValueError("There must be a number for each mention.")
    for i in range(len(numbers)):
        if not lowest <= numbers[i] <= i:
            raise ValueError("A mention can only refer to an earlier one.")
    return 0
