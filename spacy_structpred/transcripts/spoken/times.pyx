"""Give every word of a Doc its own time.

Text has one order, but people talk at once, and a Doc may have been joined from two recordings.
So the words are cut into passages that are timed apart, and none displaces another.
"""

from libc.math cimport INFINITY
from libcpp.algorithm cimport lower_bound, reverse
from libcpp.vector cimport vector

from spacy_structpred.transcripts.spoken.words cimport Word

from itertools import pairwise

from spacy_structpred.doc.offset_rows import overlapping
from spacy_structpred.transcripts import clocks

# Seconds for a character of speech.
cdef double FASTEST_PACE = clocks.FASTEST_PACE, USUAL_PACE = clocks.USUAL_PACE
cdef double SLOWEST_PACE = 0.15
cdef double CRAMMED_PACE = 0.01  # Text that has less time was not aligned: its end means nothing.
# A source may stretch a word or a cue over the silence that follows it. Not even song is so slow.
cdef double STRETCHED_PACE = 0.5
cdef double LONGEST_WORD = 3.0  # In seconds.
cdef double SLIGHT_OVERLAP = 1.0  # In seconds. The earlier cue just ends sooner.
# So many words in a row must go back in time to be believed, at a sentence's start and elsewhere.
cdef size_t WITNESSES_AT_START = 2, WITNESSES_INSIDE = 8


# Text that has one time, such as a word or a cue.
cdef struct Stretch:
    Py_ssize_t start_char
    Py_ssize_t end_char
    double start
    double end  # Of the speech
    double given_end


# The numbers of some words in a row.
cdef struct Place:
    Py_ssize_t first
    Py_ssize_t stop


def timed_passages(list words not None, rows):
    """Set the words' times from the rows of TIMES. Inside a passage they rise."""
    if not words:
        return []
    starts = sorted({0, *cuts_of(words, stretches_of(read_rows(rows), by_start_alone=False))})
    passages = [words[start:stop] for start, stop in pairwise([*starts, len(words)])]
    for passage in passages:
        start_char, end_char = passage[0].start_char, passage[len(passage) - 1].end_char
        set_times(passage, read_rows(overlapping(rows, start_char, end_char)))
    return passages


def moved_words(list words not None, double least_shift):
    """Those that start more than so many seconds outside of the times that the source gave."""
    cdef Word word
    return [
        word
        for word in words
        if word.has_given_times
        and max(word.given_start - word.start, word.start - word.given_end) > least_shift
    ]


cdef vector[Stretch] read_rows(rows):
    cdef vector[Stretch] stretches
    stretches.reserve(len(rows))
    for start_char, end_char, start, end in rows:
        stretches.push_back(Stretch(start_char, end_char, start, end, end))
    return stretches


cdef inline Py_ssize_t size_of(Stretch stretch) noexcept:
    return stretch.end_char - stretch.start_char


cdef inline bint is_crammed(Stretch stretch) noexcept:
    return stretch.given_end - stretch.start < CRAMMED_PACE * size_of(stretch)


cdef inline double time_at(Stretch stretch, Py_ssize_t offset) noexcept:
    cdef double share = <double>(offset - stretch.start_char) / size_of(stretch)
    return stretch.start + (stretch.end - stretch.start) * min(max(share, 0.0), 1.0)


cdef vector[Stretch] stretches_of(vector[Stretch] rows, bint by_start_alone):
    """Rows that have the same times, such as the lines of a cue, are one stretch.

    So are words that an aligner crammed together.
    """
    cdef vector[Stretch] stretches
    cdef size_t first = 0, stop
    while first < rows.size():
        own, stop = rows[first], first + 1
        own.start = max(own.start, 0.0)
        while stop < rows.size() and are_at_once(rows[first], rows[stop], by_start_alone):
            own.end_char, own.given_end = rows[stop].end_char, max(own.given_end, rows[stop].end)
            stop += 1
        if not stretches.empty() and is_crammed(own) and is_crammed_before(stretches.back(), own):
            own.start_char, own.start = stretches.back().start_char, stretches.back().start
            stretches.pop_back()
        own.end = own.start + duration_of(own)
        stretches.push_back(own)
        first = stop
    return stretches


cdef bint are_at_once(Stretch one, Stretch other, bint by_start_alone) noexcept:
    if by_start_alone:
        return max(one.start, 0.0) == max(other.start, 0.0)
    return one.start == other.start and one.end == other.end


cdef bint is_crammed_before(Stretch before, Stretch after) noexcept:
    return is_crammed(before) and 0 <= after.start - before.start < CRAMMED_PACE * size_of(before)


cdef double duration_of(Stretch stretch) noexcept:
    cdef double given = stretch.given_end - stretch.start
    if is_crammed(stretch):
        return USUAL_PACE * size_of(stretch)
    if given > STRETCHED_PACE * size_of(stretch):
        return min(given, max(SLOWEST_PACE * size_of(stretch), LONGEST_WORD))
    return given


cdef list cuts_of(list words, vector[Stretch] stretches):
    cdef vector[Place] places = places_of(words, stretches)
    cdef list cuts = []
    cdef Word word
    cdef Py_ssize_t cut
    cdef size_t i
    cdef bint is_other_speaker, is_cut
    for i in range(1, places.size()):
        earlier, own = places[i - 1], places[i]
        if earlier.first >= earlier.stop or own.first >= own.stop or own.first < earlier.stop:
            continue
        # Words without times go with their sentence.
        cut = last_sentence_start(words, earlier.stop, own.first)
        word = words[cut]
        is_other_speaker = (<Word>words[earlier.first]).speaker != word.speaker
        if earlier.stop - earlier.first > 1 or is_other_speaker:
            is_cut = cannot_give_way(stretches[i - 1], stretches[i], is_other_speaker)
        elif stretches[i].start >= stretches[i - 1].start:
            is_cut = False
        else:
            is_cut = is_believable(word, words, own, stretches[i - 1].start - stretches[i].start)
            n_witnesses = WITNESSES_AT_START if word.starts_sentence else WITNESSES_INSIDE
            is_cut = is_cut or go_back(stretches, i, n_witnesses)
        if is_cut:
            cuts.append(cut)
    return cuts


cdef vector[Place] places_of(list words, vector[Stretch]& stretches):
    """The words that have a part in each stretch."""
    cdef vector[Place] places
    cdef Py_ssize_t first = 0, stop = 0
    for stretch in stretches:
        while first < len(words) and (<Word>words[first]).end_char <= stretch.start_char:
            first += 1
        while stop < len(words) and (<Word>words[stop]).start_char < stretch.end_char:
            stop += 1
        places.push_back(Place(first, stop))
    return places


cdef Py_ssize_t last_sentence_start(list words, Py_ssize_t first, Py_ssize_t last) noexcept:
    """Among these words and those between them. If there is none, it is `last`."""
    cdef Py_ssize_t i
    for i in range(last, first - 1, -1):
        if (<Word>words[i]).starts_sentence:
            return i
    return last


cdef bint cannot_give_way(Stretch before, Stretch after, bint is_other_speaker) noexcept:
    """YouTube shows each cue until the one after next, so an overlap alone means little."""
    if after.start < before.start or after.given_end < min(before.end, before.given_end):
        return True
    if is_other_speaker:
        return after.start < before.end
    cdef double soonest_end = before.start + FASTEST_PACE * size_of(before)
    cdef double end = soonest_end if is_crammed(before) else before.end
    return after.start < soonest_end and end - after.start > SLIGHT_OVERLAP


cdef bint is_believable(Word word, list words, Place own, double step_back) noexcept:
    """Whether the stretch with the words at `own` may go back in time without witnesses."""
    if own.stop - own.first > 1 or word.starts_unnamed_turn:
        return True
    cdef bint ends_sentence = own.stop == len(words) or (<Word>words[own.stop]).starts_sentence
    return word.starts_sentence and (ends_sentence or step_back <= SLIGHT_OVERLAP)


cdef bint go_back(vector[Stretch]& stretches, size_t first, size_t count) noexcept:
    """Whether so many start no later than the last two, of which one may be wrong."""
    if first + count > stretches.size():
        return False
    cdef double reached = min(stretches[first - min(first, 2)].start, stretches[first - 1].start)
    for i in range(first, first + count):
        if stretches[i].start > reached:
            return False
    return True


cdef set_times(list words, vector[Stretch] rows):
    """Afterwards no word starts before the one before it has ended."""
    cdef vector[Stretch] stretches = rising(stretches_of(rows, by_start_alone=True))
    cdef size_t first = 0, stop = 0, j
    cdef Py_ssize_t n_done = 0, i
    cdef Word word
    note_given_times(words, rows)
    for j in range(1, stretches.size()):
        stretches[j - 1].end = min(stretches[j - 1].end, stretches[j].start)
    for i in range(len(words)):
        word = words[i]
        while first < stretches.size() and stretches[first].end_char <= word.start_char:
            first += 1
        while stop < stretches.size() and stretches[stop].start_char < word.end_char:
            stop += 1
        if first < stop:
            word.start = time_at(stretches[first], word.start_char)
            word.end = min(time_at(stretches[stop - 1], word.end_char), word.start + LONGEST_WORD)
            estimate(words, n_done, i)
            n_done = i + 1
    estimate(words, n_done, len(words))
    make_room(words)


cdef note_given_times(list words, vector[Stretch]& rows):
    """Text that the source gave no time to say has none that could be kept."""
    cdef size_t i = 0
    cdef Word word
    for word in words:
        while i < rows.size() and rows[i].end_char <= word.start_char:
            i += 1
        if i < rows.size() and rows[i].start_char < word.end_char and not is_crammed(rows[i]):
            word.has_given_times = True
            word.given_start, word.given_end = rows[i].start, rows[i].end


cdef vector[Stretch] rising(vector[Stretch] stretches):
    """The most that start in order, so that one wrong time does not displace all that follows."""
    # For each length, the end of the rising chain that ends earliest, and that stretch's start.
    cdef vector[Py_ssize_t] tails = [-1]
    cdef vector[double] starts = [-INFINITY]
    cdef vector[Py_ssize_t] previous
    cdef vector[Stretch] chain
    cdef size_t length
    cdef Py_ssize_t i
    for i in range(<Py_ssize_t>stretches.size()):
        length = lower_bound(starts.begin() + 1, starts.end(), stretches[i].start) - starts.begin()
        previous.push_back(tails[length - 1])
        if length == tails.size():
            tails.resize(length + 1)
            starts.resize(length + 1)
        tails[length], starts[length] = i, stretches[i].start
    i = tails.back()
    while i >= 0:
        chain.push_back(stretches[i])
        i = previous[i]
    reverse(chain.begin(), chain.end())
    return chain


cdef estimate(list words, Py_ssize_t first, Py_ssize_t stop):
    """Time the words between two timed ones. Each stays near the rest of its sentence."""
    if first == stop:
        return
    cdef double earliest = (<Word>words[first - 1]).end if first else 0.0
    cdef double latest = (<Word>words[stop]).start if stop < len(words) else INFINITY
    cdef Word word
    cdef Py_ssize_t size = sum([len(word.text) for word in words[first:stop]])
    cdef double pace = max((latest - earliest) / size, FASTEST_PACE)
    if pace > SLOWEST_PACE:  # There was a silence too.
        pace = USUAL_PACE
    cdef double spare = max(latest - earliest - pace * size, 0.0), now = earliest
    cdef Py_ssize_t silence_before = place_of_silence(words, first, stop), i
    for i in range(first, stop):
        word = words[i]
        word.start = now + spare if i == silence_before else now
        word.end = now = word.start + pace * len(word.text)


cdef Py_ssize_t place_of_silence(list words, Py_ssize_t first, Py_ssize_t stop) noexcept:
    """The word before which the time that the untimed words do not need is spent."""
    if stop == len(words):
        return stop
    return last_sentence_start(words, first, stop) if first else first


cdef make_room(list words):
    """Where untimed words had too little time, those that follow hurry until they catch up."""
    cdef Word before, word
    cdef double duration
    cdef Py_ssize_t i
    for i in range(1, len(words)):
        before, word = words[i - 1], words[i]
        if word.start < before.end:
            duration = min(word.end - word.start, FASTEST_PACE * len(word.text))
            word.start, word.end = before.end, max(word.end, before.end + duration)
