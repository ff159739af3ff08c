"""Cut a Doc's words into passages that are timed apart, so that none displaces another.

Text has one order, but people talk at once, and a Doc may have been joined from two recordings.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from spacy_structpred.doc.offset_rows import Rows, overlapping
from spacy_structpred.transcripts.spoken.times import Stretch, set_times, stretches_of
from spacy_structpred.transcripts.spoken.words import Word

_SLIGHT_OVERLAP = 1.0  # In seconds. The earlier cue just ends sooner.
# So many words in a row must go back in time to be believed, at a sentence's start and elsewhere.
_WITNESSES = {True: 2, False: 8}


def timed_passages(words: Sequence[Word], rows: Rows) -> list[Sequence[Word]]:
    """Set the words' times from the rows of TIMES. Inside a passage they rise."""
    starts = sorted({0, *_cuts(words, stretches_of(rows, key=itemgetter(2, 3)))})
    passages = [words[start:stop] for start, stop in pairwise([*starts, len(words)]) if words]
    for passage in passages:
        set_times(passage, overlapping(rows, passage[0].start_char, passage[-1].end_char))
    return passages


def _cuts(words: Sequence[Word], stretches: list[Stretch]) -> Iterator[int]:
    starts, ends = [word.start_char for word in words], [word.end_char for word in words]
    places = [
        range(bisect_right(ends, stretch.start_char), bisect_left(starts, stretch.end_char))
        for stretch in stretches
    ]
    for i, (earlier, own) in enumerate(pairwise(places), start=1):
        before, stretch = stretches[i - 1], stretches[i]
        if not (earlier and own) or own.start < earlier.stop:
            continue
        # Words without times go with their sentence.
        openings = (j for j in range(own.start, earlier.stop - 1, -1) if words[j].starts_sentence)
        word = words[cut := next(openings, own.start)]
        is_other_speaker = words[earlier.start].speaker != word.speaker
        if len(earlier) > 1 or is_other_speaker:
            is_cut = _cannot_give_way(before, stretch, is_other_speaker)
        elif stretch.start >= before.start:
            is_cut = False
        else:
            is_sentence = word.starts_sentence and _ends_sentence(words, own)
            is_near = word.starts_sentence and before.start - stretch.start <= _SLIGHT_OVERLAP
            is_believable = len(own) > 1 or word.starts_unnamed_turn or is_sentence or is_near
            is_cut = is_believable or _go_back(stretches, i, _WITNESSES[word.starts_sentence])
        if is_cut:
            yield cut


def _ends_sentence(words: Sequence[Word], place: range) -> bool:
    return place.stop == len(words) or words[place.stop].starts_sentence


def _cannot_give_way(before: Stretch, after: Stretch, is_other_speaker: bool) -> bool:
    """YouTube shows each cue until the one after next, so an overlap alone means little."""
    if after.start < before.start or after.given_end < min(before.end, before.given_end):
        return True
    if is_other_speaker:
        return after.start < before.end
    end = before.soonest_end if before.is_crammed else before.end
    return after.start < before.soonest_end and end - after.start > _SLIGHT_OVERLAP


def _go_back(stretches: list[Stretch], first: int, count: int) -> bool:
    """Whether so many start no later than the last two, of which one may be wrong."""
    reached = min(stretch.start for stretch in stretches[max(first - 2, 0) : first])
    starts = [stretch.start for stretch in stretches[first : first + count]]
    return len(starts) == count and max(starts) <= reached
