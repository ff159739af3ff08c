"""Divide words into cues and lines, so that the sum of all costs is least.

A cue holds a bounded number of words, so the dynamic programme takes linear time.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libcpp.vector cimport vector

from spacy_structpred.transcripts.spoken.words cimport Word

import sys
from unicodedata import east_asian_width

cdef double LONG_SILENCE = 2.0  # In seconds. No cue goes on through one.

# The costs are on the scale of `break_costs`, which are those of a break between lines.
cdef double CUE = 5.0
cdef double BREAK_BETWEEN_CUES = 2.0  # A factor: the reader cannot look back.
cdef double UNEVEN_LINES = 20.0  # For a full line beside an empty one.
cdef double ORPHAN = 35.0  # For a line with a scrap of a sentence.
cdef double SECOND_SENTENCE = 4.0
cdef double SENTENCE_INSIDE_LINE = 8.0
# For each end of a cue of several sentences that is inside one.
cdef double PART_BESIDE_SENTENCE = 25.0
cdef double SOUND_BESIDE_SPEECH = 40.0
cdef double SECOND_OF_PAUSE = 14.0
cdef double TOO_BRIEF = 60.0
# For each that a cue lacks to be read at the greatest reading speed.
cdef double SECOND_TOO_FAST = 12.0
# For a cue that has no time. It falls to nothing at twice the least duration.
cdef double HURRIED = 16.0

cdef double UNNOTICED_PAUSE = 0.25  # In seconds.
cdef double SCRAP = 0.25  # As a share of a line.


# The place before a word, or after the last one.
cdef struct Place:
    double break_cost
    double start  # The times of the word
    double end
    bint follows_space
    bint is_boundary  # Of sentences
    bint ends_cue  # No cue goes on through it.
    Py_ssize_t longest_line  # The place at which that from here stops
    size_t first_line  # Where the costs of the lines from here are
    # Sums over all that comes before
    Py_ssize_t offset
    Py_ssize_t n_boundaries
    double joining_costs  # With that at this place


# The best way to put the words from a cue's start up to `stop` into some number of lines.
cdef struct Lines:
    double cost
    Py_ssize_t stop
    Py_ssize_t previous  # The same without its last line, as an index into `tried`


def lay_out(list words not None, vector[double] break_costs, options):
    """The lines of each cue."""
    if break_costs.size() != <size_t>len(words) + 1:
        raise ValueError("There must be a cost before each word, and after the last.")
    cdef _Layout layout = _Layout(words, break_costs, options)
    # For each place: the least cost of all the words before it, and the start of their last cue.
    cdef vector[double] best = vector[double](len(words) + 1, INFINITY)
    cdef vector[Py_ssize_t] cue_starts = vector[Py_ssize_t](len(words) + 1, 0)
    cdef Py_ssize_t start, stop
    cdef double total
    best[0] = 0.0
    for start in range(len(words)):
        PyErr_CheckSignals()
        layout.find_cues_from(start)
        for cue in layout.cues:
            total = best[start] + cue.cost
            if total < best[cue.stop]:
                best[cue.stop], cue_starts[cue.stop] = total, start
    cues, stop = [], len(words)
    while stop:
        cues.append(layout.lines_of_cue(words, cue_starts[stop], stop))
        stop = cue_starts[stop]
    return cues[::-1]


@cython.final
cdef class _Layout:
    """What each possible line and cue costs. Both are the words from `start` up to `stop`."""

    cdef Py_ssize_t n_words, max_lines
    cdef double max_line_length, room, min_duration, max_duration, min_gap
    cdef object options
    cdef vector[Place] places
    cdef vector[double] line_costs  # From each place, for one word, for two and so on
    # By width, and as far as they have been needed
    cdef vector[double] squares, reading_times
    # What `find_cues_from` leaves: all lines, and the cue for each number of words from 1 up.
    cdef vector[Lines] tried, cues

    def __init__(self, list words, vector[double] break_costs, options):
        self.n_words, self.options = len(words), options
        self.max_lines = min(options.max_lines, len(words))
        self.max_line_length = options.max_line_length
        self.room = min(options.max_lines * (options.max_line_length + 1), sys.maxsize)
        self.min_duration, self.max_duration = options.min_duration, options.max_duration
        self.min_gap = options.min_gap
        self.read_places(words, break_costs)
        self.find_lines()

    cdef read_places(self, list words, vector[double]& break_costs):
        cdef Place place = Place(0, 0, 0, False, False, False, 0, 0, 0, 0, 0)
        cdef Word before = None, word
        for word in words:
            place.break_cost = break_costs[self.places.size()]
            place.start, place.end = word.start, word.end
            place.follows_space, place.is_boundary = word.follows_space, word.starts_sentence
            if before is not None:
                place.joining_costs += joining_cost(before, word)
                place.ends_cue = word.starts_paragraph or word.start - before.end >= LONG_SILENCE
            self.places.push_back(place)
            place.offset += width_of(word.text) + word.follows_space
            place.n_boundaries += word.starts_sentence
            before = word
        place.break_cost, place.start = break_costs.back(), INFINITY
        place.is_boundary = place.ends_cue = True
        self.places.push_back(place)

    cdef find_lines(self):
        """One word always fits."""
        cdef Py_ssize_t start, stop, longest = 0
        for start in range(self.n_words):
            longest = max(longest, start + 1)
            while (
                not self.places[longest].ends_cue
                and self.width(start, longest + 1) <= self.max_line_length
                and self.is_brief(start, longest + 1)
            ):
                longest += 1
            self.places[start].longest_line = longest
            self.places[start].first_line = self.line_costs.size()
            self.extend_tables(self.width(start, longest))
            for stop in range(start + 1, longest + 1):
                self.line_costs.push_back(self.line_cost(start, stop))

    cdef list lines_of_cue(self, list words, Py_ssize_t start, Py_ssize_t stop):
        self.find_cues_from(start)
        lines, last = [], self.cues.at(stop - start - 1)
        while last.stop > start:
            earlier = self.tried[last.previous]
            lines.append(words[earlier.stop : last.stop])
            last = earlier
        return lines[::-1]

    cdef find_cues_from(self, Py_ssize_t start):
        cdef Py_ssize_t last_stop = self.last_stop(start), fewer_lines_reach = start, n_lines
        cdef Py_ssize_t first_stop
        cdef size_t first = 0, n_tried, i
        self.extend_tables(self.width(start, last_stop))
        self.cues.clear()
        self.tried.assign(1, Lines(0.0, start, 0))
        for n_lines in range(1, self.max_lines + 1):
            n_tried = self.tried.size()
            # Text takes no more lines than it needs, but its first lines may be short.
            first_stop = fewer_lines_reach if n_lines == self.max_lines else self.tried[first].stop
            self.try_another_line(first, first_stop + 1, last_stop)
            first = n_tried
            for i in range(first, self.tried.size()):
                cue = self.tried[i]
                if cue.stop > fewer_lines_reach:
                    cue.cost -= self.squares[self.width(start, cue.stop)] / n_lines
                    cue.cost += self.cue_cost(start, cue.stop)
                    self.cues.push_back(cue)
            fewer_lines_reach = self.tried.back().stop
            if fewer_lines_reach == last_stop:
                break

    cdef try_another_line(self, size_t first, Py_ssize_t earliest_stop, Py_ssize_t last_stop):
        """After each of `tried` from `first` on. Their stops rise by ones, and so do the new."""
        cdef size_t n_tried = self.tried.size(), i
        cdef Py_ssize_t start, stop, first_stop
        cdef Py_ssize_t reach = self.places[self.tried.back().stop].longest_line
        cdef double cost_so_far, cost
        cdef double* costs
        cdef Lines* best
        for stop in range(earliest_stop, min(reach, last_stop) + 1):
            self.tried.push_back(Lines(INFINITY, stop, first))
        for i in range(first, n_tried):
            start, cost_so_far = self.tried[i].stop, self.tried[i].cost
            costs = self.line_costs.data() + self.places[start].first_line
            first_stop = max(start + 1, earliest_stop)
            best = self.tried.data() + n_tried + (first_stop - earliest_stop)
            for stop in range(first_stop, min(self.places[start].longest_line, last_stop) + 1):
                cost = cost_so_far + costs[stop - start - 1]
                best.previous = i if cost < best.cost else best.previous
                best.cost = min(best.cost, cost)
                best += 1

    cdef Py_ssize_t last_stop(self, Py_ssize_t start) noexcept:
        """Of a cue. One word always fits."""
        cdef Py_ssize_t stop = start + 1
        while (
            not self.places[stop].ends_cue
            and self.width(start, stop) < self.room
            and self.is_brief(start, stop + 1)
        ):
            stop += 1
        return stop

    cdef inline bint is_brief(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        return self.places[stop - 1].end - self.places[start].start <= self.max_duration

    cdef extend_tables(self, Py_ssize_t widest):
        """The sum of the squares for a cue's lines is least where the lines are equally long."""
        cdef object width  # Python's power may differ from a product in its last bit.
        for width in range(self.squares.size(), widest + 1):
            self.squares.push_back(2 * UNEVEN_LINES * (width / self.options.max_line_length) ** 2)
            self.reading_times.push_back(self.options.reading_time(width))

    cdef inline double line_cost(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        """With the break after it."""
        cdef double cost = self.places[stop].break_cost + self.squares[self.width(start, stop)]
        cost += SENTENCE_INSIDE_LINE * self.n_inner_boundaries(start, stop)
        return cost + ORPHAN * self.is_orphan(start, stop)

    cdef double cue_cost(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        """Beyond that of its lines."""
        cdef Place* opening = &self.places[start]
        cdef Place* closing = &self.places[stop]
        cdef double cost = CUE + (BREAK_BETWEEN_CUES - 1) * closing.break_cost
        cost += self.places[stop - 1].joining_costs - opening.joining_costs
        if self.n_inner_boundaries(start, stop):
            cost += PART_BESIDE_SENTENCE * (2 - opening.is_boundary - closing.is_boundary)
        cdef double least = self.min_duration, time = closing.start - opening.start - self.min_gap
        cost += SECOND_TOO_FAST * max(self.reading_times[self.width(start, stop)] - time, 0.0)
        if least and time < 2 * least:
            cost += HURRIED * (1 - time / (2 * least)) + TOO_BRIEF * (time < least)
        return cost

    cdef inline bint is_orphan(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        if self.places[start].is_boundary and self.places[stop].is_boundary:
            return False
        return stop - start == 1 or self.width(start, stop) < SCRAP * self.max_line_length

    cdef inline Py_ssize_t n_inner_boundaries(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        return self.places[stop].n_boundaries - self.places[start + 1].n_boundaries

    cdef inline Py_ssize_t width(self, Py_ssize_t start, Py_ssize_t stop) noexcept:
        cdef Place* opening = &self.places[start]
        return self.places[stop].offset - opening.offset - opening.follows_space


cdef double joining_cost(Word before, Word after):
    """Of having both words in one cue."""
    cdef double pause = min(after.start - before.end, LONG_SILENCE)
    cdef double cost = SECOND_OF_PAUSE * max(pause - UNNOTICED_PAUSE, 0.0)
    if after.starts_sentence:
        is_at_sound = before.text.endswith(("]", ")")) or after.text.startswith(("[", "("))
        cost += SOUND_BESIDE_SPEECH if is_at_sound else SECOND_SENTENCE
    return cost


cdef Py_ssize_t width_of(str text):
    cdef Py_ssize_t width = len(text)
    for character in text:
        if character > 0x7F:
            width += east_asian_width(character) in ("W", "F")
    return width
