# cython: boundscheck=True, wraparound=True
"""The turns of a text as arrays: where each stands, and whom its tag and its speech name."""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libcpp.algorithm cimport binary_search, lower_bound, upper_bound
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.mentions.tree cimport OBJECT
from spacy_structpred.tasks.coref.speakers.options cimport NOBODY, NOUN, PRONOUN

import numpy as np

from spacy_structpred.tasks.coref.speakers.parts import calls_in, forms_in
from spacy_structpred.tasks.coref.speakers.scene import APPEALS, SECOND_PERSON
from spacy_structpred.tasks.coref.speakers.tags import Tags
from spacy_structpred.tasks.coref.speakers.turns import conversations

SHORT_PAUSE = 30  # After more words of narration, a turn need not be meant for its neighbour.

cdef enum:
    LONGEST_BEAT = 60
    LONGEST_TAG = 15
    # It is a dialogue if one in so many of the nearby turns retorts, asks, exclaims or addresses
    # somebody.
    TURNS_PER_APPEAL = 3
    TURNS_NEARBY = 6
    LONGEST_RETORT = 6  # With its punctuation.


# A turn. Each field is a column of the Layout.
cdef struct Row:
    int64_t talk_start, talk_end, first_quote, last_quote, start, end, stop
    int64_t paragraph_start, paragraph_end, pause_start, pause
    int64_t tag, verb, hearer


@cython.final
cdef class Layout:
    """The arrays have a row for each of `turns`, unless their names say otherwise. A mention is
    NOBODY where there is none. The scene must have a quote and a mention.
    """

    cdef readonly list turns
    cdef readonly object talk_starts, talk_ends  # Of its conversation, in turns.
    cdef readonly object first_quotes, last_quotes, starts, ends, stops
    cdef readonly object paragraph_starts, paragraph_ends, pause_starts, pauses
    # Whether it opens its paragraph, with no more than a short tag since the last speech.
    cdef readonly object follows
    cdef readonly object tags, verbs, hearers, calls, has_you, is_dialogue
    cdef readonly object forms_of_mentions, tags_of_quotes, all_calls
    cdef readonly bint is_report  # Of the whole text.

    cdef object scene
    cdef const int[:, :] spans
    cdef const int64_t[::1] forms, quote_tags
    cdef vector[int] breaks  # Where the paragraphs start, and where the last ends.

    def __init__(self, scene):
        self.scene, self.spans = scene, scene.cast.spans
        self.breaks = [0, *scene.paragraph_starts, scene.n_words]
        talks, tags = list(conversations(scene)), Tags(scene)
        speakers = [tags.speaker(quote) for talk in talks for turn in talk for quote in turn.quotes]
        self.quote_tags = self.tags_of_quotes = np.array(speakers, np.int64)
        self.forms = self.forms_of_mentions = forms_in(scene)
        self.all_calls = calls_in(scene)
        self.lay_out(talks)
        if not self.is_report or len(self.turns) == 1:
            return
        goes_on = (self.follows & (self.tags < 0)).tolist()
        if any(goes_on):  # A source goes on until another is named.
            are_joined = iter(goes_on)
            self.lay_out([joined(talk, are_joined) for talk in talks])
            self.is_report, self.is_dialogue = True, np.zeros_like(self.is_dialogue)

    def first(self, mentions, starts, ends):
        """Of these mentions, which are in text order, the first in each stretch of words."""
        return self.outermost(mentions, starts, ends, False)

    def last(self, mentions, starts, ends):
        return self.outermost(mentions, starts, ends, True)

    cdef outermost(
        self, const int64_t[:] mentions, const int64_t[:] starts, const int64_t[:] ends, bint last
    ):
        cdef vector[int64_t] words = vector[int64_t](len(mentions))
        result = np.empty(len(starts), np.int64)
        cdef int64_t[::1] found = result
        cdef int i, low, high
        for i in range(len(mentions)):
            words[i] = self.spans[mentions[i], 0]
        for i in range(len(starts)):
            low = lower_bound(words.begin(), words.end(), starts[i]) - words.begin()
            high = lower_bound(words.begin(), words.end(), ends[i]) - words.begin()
            found[i] = mentions[high - 1 if last else low] if low < high else NOBODY
        return result

    cdef int lay_out(self, list talks) except -1:
        self.turns = [turn for talk in talks for turn in talk]
        table = np.empty((len(self.turns), sizeof(Row) // sizeof(int64_t)), np.int64)
        cdef int64_t[:, ::1] view = table
        cdef Row* rows = <Row*>&view[0, 0]
        cdef int i = 0, talk_start
        for talk in talks:
            talk_start = i
            for turn in talk:
                rows[i].talk_start, rows[i].talk_end = talk_start, talk_start + len(talk)
                self.read_speech(turn, &rows[i])
                i += 1
        self.find_paragraphs(rows)
        self.find_hearers(rows)
        (
            self.talk_starts, self.talk_ends, self.first_quotes, self.last_quotes,
            self.starts, self.ends, self.stops,
            self.paragraph_starts, self.paragraph_ends, self.pause_starts, self.pauses,
            self.tags, self.verbs, self.hearers,
        ) = table.T
        self.calls = self.first(self.all_calls, self.starts, self.ends)
        is_you = (self.scene.cast.persons == SECOND_PERSON) & (self.scene.quotes_around >= 0)
        self.has_you = self.first(is_you.nonzero()[0], self.starts, self.ends) >= 0
        self.find_followers(rows)
        return self.find_dialogue(rows)

    cdef int read_speech(self, turn, Row* row) except -1:
        cdef list quotes = turn.quotes
        row.first_quote = quotes[0].number
        row.last_quote = row.first_quote + len(quotes) - 1
        row.start = self.scene.quotes[row.first_quote][0]
        row.end = self.scene.quotes[row.last_quote][1]
        row.stop = self.scene.final_stop(row.last_quote)
        cdef int quote, best = row.first_quote
        for quote in range(row.first_quote, row.last_quote + 1):
            if self.rank_of_tag(quote) < self.rank_of_tag(best):
                best = quote
        row.tag, row.verb = self.quote_tags[best], quotes[best - row.first_quote].verb
        return 0

    cdef inline int rank_of_tag(self, int quote):
        """Of a turn's tags, a name says most, and then a noun."""
        cdef int tag = self.quote_tags[quote]
        return PRONOUN + 1 if tag == NOBODY else self.forms[tag]

    cdef int find_paragraphs(self, Row* rows) except -1:
        """The words that belong to each turn. If a paragraph has several turns, or the text has
        no paragraphs, a turn has its tag and the sentence before it.
        """
        cdef int i, n_turns = len(self.turns)
        cdef Row* row
        for i in range(n_turns):
            row, pause = &rows[i], self.turns[i].pause
            row.paragraph_start = self.breaks[
                upper_bound(self.breaks.begin(), self.breaks.end(), row.start)
                - self.breaks.begin() - 1
            ]
            row.paragraph_end = self.breaks[
                lower_bound(self.breaks.begin(), self.breaks.end(), row.end) - self.breaks.begin()
            ]
            if i + 1 < n_turns and row.paragraph_end > rows[i + 1].start:
                row.paragraph_end = self.turns[i + 1].pause.start
            if row.paragraph_start < pause.start:
                sentences = self.scene.sentences_in(pause[-LONGEST_BEAT:])
                row.paragraph_start = sentences[-1].start if sentences else row.start
            row.pause_start = rows[i - 1].paragraph_end if i else 0
            row.pause = row.paragraph_start - row.pause_start
        return 0

    cdef int find_hearers(self, Row* rows) except -1:
        """In `she said with energy`, only a parser finds a hearer."""
        cdef int i, hearer
        for i in range(len(self.turns)):
            rows[i].hearer = hearer = self.turns[i].hearer
            if hearer != NOBODY and self.forms[hearer] == NOUN:
                function = self.scene.discourse.relations.item(self.spans[hearer, 2], 2)
                if function != <int>OBJECT and not self.scene.cast.is_person.item(hearer):
                    rows[i].hearer = NOBODY
        return 0

    cdef int find_followers(self, const Row* rows) except -1:
        self.follows = np.zeros(len(self.turns), bool)
        cdef uint8_t[::1] follows = self.follows
        cdef int i
        for i in range(len(self.turns)):
            if rows[i].talk_start < i and rows[i].start == rows[i].pause_start:
                follows[i] = rows[i].start - rows[i - 1].end <= LONGEST_TAG and binary_search(
                    self.breaks.begin() + 1, self.breaks.end(), rows[i].start
                )
        return 0

    cdef int find_dialogue(self, const Row* rows) except -1:
        """A turn is in one, or else in a report, which quotes its sources one after another."""
        cdef int i, low, high, n_turns = len(self.turns)
        cdef const uint8_t[::1] has_you = self.has_you
        cdef const int64_t[::1] calls = self.calls
        cdef vector[int] n_appeals = vector[int](n_turns + 1)  # Before each turn.
        cdef bint appeals
        for i in range(n_turns):
            appeals = has_you[i] or calls[i] != NOBODY or rows[i].stop in APPEALS
            appeals |= rows[i].end - rows[i].start <= LONGEST_RETORT
            n_appeals[i + 1] = n_appeals[i] + appeals
        self.is_report = n_appeals[n_turns] * TURNS_PER_APPEAL < n_turns
        self.is_dialogue = np.empty(n_turns, bool)
        cdef uint8_t[::1] is_dialogue = self.is_dialogue
        for i in range(n_turns):
            low, high = max(i - TURNS_NEARBY, 0), min(i + TURNS_NEARBY + 1, n_turns)
            is_dialogue[i] = (n_appeals[high] - n_appeals[low]) * TURNS_PER_APPEAL >= high - low
        return 0


cdef list joined(list talk, are_joined):
    """`are_joined` tells of each turn whether it belongs to the one before."""
    turns = []
    for turn, is_joined in zip(talk, are_joined):
        if is_joined:
            turns[-1].quotes += turn.quotes
        else:
            turns.append(turn)
    return turns
