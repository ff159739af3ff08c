# cython: boundscheck=True, wraparound=True
"""The part that each mention plays in a scene: its form, and whether it acts or is called.

The arrays have a row for each mention. A word without a head has -1, which is the last word.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libcpp.algorithm cimport find
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.mentions.description cimport FEMALE
from spacy_structpred.tasks.coref.mentions.tree cimport SUBJECT
from spacy_structpred.tasks.coref.speakers.options cimport NAME, NOBODY, NOUN, PRONOUN
from spacy_structpred.text cimport universal as ud
from spacy_structpred.text.spelling cimport Spelling

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import NUMBER_ATOMS, NUMBERS
from spacy_structpred.tasks.coref.speakers import narration, scene as scenes, turns

cdef enum:
    START, END, HEAD  # The columns of spans

cdef enum:
    LABEL = 1  # The columns of relations
    FUNCTION = 2
    DEEPEST_CLAUSE = 4
    LONGEST_CALL = 5

cdef int FIRST_PERSON = scenes.FIRST_PERSON
cdef uint32_t PLURAL = NUMBER_ATOMS[NUMBERS.index("Plur")]
cdef vector[uint32_t] POSSESSORS = narration.POSSESSORS, LISTED = turns.LISTED
cdef vector[uint32_t] COMMAS = scenes.COMMAS, AFTER_CALL = scenes.COMMAS | scenes.EXCLAMATIONS


# The model chooses the speaker of all but the last.
cpdef enum TagKind:
    NO_TAG = 1
    PRONOUN_TAG
    NOUN_TAG
    SURE_TAG


def is_among(const uint32_t[:] values, vector[uint32_t] few):
    """For short texts, `np.isin` is slow to start."""
    result = np.empty(len(values), bool)
    cdef uint8_t[::1] is_found = result
    cdef Py_ssize_t i
    for i in range(len(values)):
        is_found[i] = has(few, values[i])
    return result


def forms_in(scene):
    """The Form of each mention. The I of the narration is as good as a name."""
    cast = scene.cast
    cdef const int[:, :] spans = cast.spans
    cdef const uint32_t[:, ::1] tags = scene.discourse.words.tags
    cdef const uint8_t[:] is_name = cast.is_name, is_listed = cast.is_listed, persons = cast.persons
    cdef const int64_t[:] quotes = scene.quotes_around
    result = np.empty(len(spans), np.int64)
    cdef int64_t[::1] forms = result
    cdef int i
    for i in range(len(spans)):
        if is_name[i] or is_listed[i] or quotes[i] < 0 and persons[i] == FIRST_PERSON:
            forms[i] = NAME
        else:
            forms[i] = PRONOUN if tag_of(tags, spans[i, HEAD]).pos in (ud.PRON, ud.DET) else NOUN
    return result


def calls_in(scene):
    """The names and nouns that punctuation sets off in a quote: `Yes, mother.`"""
    cast, discourse = scene.cast, scene.discourse
    cdef const int[:, :] spans = cast.spans
    cdef const uint8_t[:] may_speak = cast.may_speak, persons = cast.persons
    cdef const uint8_t[:] is_person = cast.is_person, is_name = cast.is_name
    cdef const int64_t[:] quotes = scene.quotes_around
    cdef const uint32_t[:, ::1] spelling = discourse.words.spelling, tags = discourse.words.tags
    cdef const uint32_t[:, ::1] relations = discourse.relations
    cdef const int[:] heads = discourse.heads
    cdef int i, start, end, head
    calls = []
    for i in range(len(spans)):
        if quotes[i] < 0 or persons[i] or not (may_speak[i] and (is_person[i] or is_name[i])):
            continue
        start, end, head = spans[i, START], spans[i, END], spans[i, HEAD]
        is_bare = is_noun(tags, head) and tag_of(tags, start).pos != ud.DET
        is_listed = has(LISTED, relations[head, LABEL]) and is_noun(tags, heads[head])
        if is_bare and not is_listed and is_set_off(spelling, start, end):
            calls.append(i)
    return np.array(calls, np.int64)


def find_figures(scene, const int64_t[:] forms, const uint8_t[:] is_tag):
    """The mentions that are actors, the cluster of each figure, and the figure of each mention."""
    cast = scene.cast
    cdef const int[:, :] spans = cast.spans
    cdef const int[:] clusters = cast.clusters
    cdef const uint8_t[:] may_speak = cast.may_speak, persons = cast.persons
    cdef const uint8_t[:] is_person = cast.is_person
    cdef const int64_t[:] quotes = scene.quotes_around
    cdef const uint32_t[:, ::1] tags = scene.discourse.words.tags
    cdef vector[uint8_t] is_figure = vector[uint8_t](len(spans))  # For each cluster.
    cdef vector[int] may_act
    cdef bint is_somebody
    cdef int i, after
    for i in range(len(spans)):
        # A title is a mention of its own until the filter drops it.
        after = min(spans[i, END], <int>len(tags) - 1)
        is_somebody = may_speak[i] and not persons[i]
        is_somebody &= forms[i] == PRONOUN or tag_of(tags, after).pos != ud.PROPN
        is_somebody |= quotes[i] < 0 and persons[i] == FIRST_PERSON
        if is_tag[i] or is_somebody and (is_person[i] or forms[i] == NAME):
            is_figure[clusters[i]] = True
        if is_somebody and quotes[i] < 0 and not is_tag[i]:
            may_act.push_back(i)
    actors = actors_among(may_act, spans, scene)
    for i in actors:
        is_figure[clusters[i]] = True

    figures, result = [], np.empty(len(spans), np.int32)
    cdef int[::1] numbers = result
    for i in range(len(spans)):
        numbers[i] = len(figures) if is_figure[i] else NOBODY
        if is_figure[i]:
            figures.append(i)
    return np.array(actors, np.int64), np.array(figures, np.int32), result.take(cast.clusters)


cdef list actors_among(const vector[int]& mentions, const int[:, :] spans, scene):
    """In each sentence the highest subject, or else its owner: `Her eyes shone.`"""
    cdef const uint32_t[:, ::1] relations = scene.discourse.relations
    cdef const int[:] heads = scene.discourse.heads
    cdef vector[int] sentences = number_sentences(scene.discourse.starts, scene.quote_rows)
    cdef vector[int] best = vector[int](sentences.back() + 1, NOBODY), best_ranks = best
    cdef int _, mention, word, sentence, rank
    for i in range(mentions.size()):
        mention = mentions[i]
        word = spans[mention, HEAD]
        sentence, rank = sentences[word], has(POSSESSORS, relations[word, LABEL])
        word = heads[word] if rank else word
        if relations[word, FUNCTION] != SUBJECT:
            continue
        for _ in range(DEEPEST_CLAUSE):
            rank += 2 * (heads[word] != word)
            word = heads[word]
        if best[sentence] == NOBODY or rank < best_ranks[sentence]:
            best[sentence], best_ranks[sentence] = mention, rank
    return sorted([mention for mention in best if mention != NOBODY])


cdef vector[int] number_sentences(const uint8_t[:] starts, const int[:, :] quotes) except *:
    """For each word. One begins after each quote too."""
    cdef vector[int] numbers = vector[int](len(starts) + 1)
    cdef int i, number = 0
    for i in range(len(quotes)):
        numbers[quotes[i, END]] = True
    for i in range(len(starts)):
        number += numbers[i] or starts[i]
        numbers[i] = number
    numbers.pop_back()
    return numbers


def kinds_of_tags(scene, layout, figures):
    """A TagKind for each turn.

    A pronoun without a gender says too little to overrule its link. A noun may be a character's
    if it is one person, or no noun at all: `the other`.
    """
    cdef const int64_t[:] tags = layout.tags, forms = figures.forms
    cdef const int[:, :] spans = scene.cast.spans
    cdef const uint8_t[:] is_person = scene.cast.is_person, genders = scene.cast.genders
    cdef const uint32_t[:, ::1] word_tags = scene.discourse.words.tags
    cdef const ud.TagRow* head
    cdef vector[uint8_t] goes_on
    result = np.empty(len(tags), np.int64)
    cdef int64_t[::1] kinds = result
    cdef int turn, tag
    for turn in range(len(tags)):
        tag = tags[turn]
        kinds[turn] = NO_TAG if tag == NOBODY else SURE_TAG
        if tag != NOBODY and forms[tag] == NOUN:
            head = tag_of(word_tags, spans[tag, HEAD])
            if (is_person[tag] or head.pos == ud.ADJ) and head.number != PLURAL:
                kinds[turn] = NOUN_TAG
        elif tag != NOBODY and forms[tag] == PRONOUN and genders[tag]:
            if goes_on.empty():
                goes_on = tags_go_on(layout, figures, genders)
            if not goes_on[turn]:
                kinds[turn] = PRONOUN_TAG
    return result


cdef vector[uint8_t] tags_go_on(layout, figures, const uint8_t[:] genders) except *:
    """Whether each tag's figure has acted by name since the last turn, and nobody else of that
    gender has been narrated since: `Bo came in. "Go," he said.`
    """
    named = figures.actors[figures.forms[figures.actors] == <int>NAME]
    cdef const int64_t[:] leads = layout.last(named, layout.pause_starts, layout.starts)
    cdef const int64_t[:] tags = layout.tags
    cdef const int[:] numbers = figures.numbers
    cdef const uint8_t[:] is_narrated = figures.is_narrated
    cdef vector[int] runs = vector[int](len(numbers))
    cdef int i, gender, run = 0, latest = NOBODY
    for gender in range(FEMALE + 1):
        for i in range(len(numbers)):
            if genders[i] == gender and is_narrated[i] and numbers[i] != NOBODY:
                run += numbers[i] != latest
                runs[i], latest = run, numbers[i]
    cdef vector[uint8_t] goes_on = vector[uint8_t](len(tags))
    for i in range(len(tags)):
        if leads[i] != NOBODY and tags[i] != NOBODY:
            goes_on[i] = runs[leads[i]] == runs[tags[i]]
    return goes_on


cdef inline bint is_set_off(const uint32_t[:, ::1] spelling, int start, int end):
    cdef const Spelling* before = <const Spelling*>&spelling[start - 1, 0]
    cdef const Spelling* after = <const Spelling*>&spelling[min(end, <int>len(spelling) - 1), 0]
    if not (before.mark and after.mark) or end - start > LONGEST_CALL:
        return False
    return has(COMMAS, before.form) or has(AFTER_CALL, after.form)


cdef inline const ud.TagRow* tag_of(const uint32_t[:, ::1] tags, int word) except NULL:
    return <const ud.TagRow*>&tags[word, 0]


cdef inline bint is_noun(const uint32_t[:, ::1] tags, int word):
    return tag_of(tags, word).pos in (ud.NOUN, ud.PROPN)


cdef inline bint has(vector[uint32_t]& few, uint32_t value) noexcept:
    return find(few.begin(), few.end(), value) != few.end()
