"""Make the cues of a Doc: time its words, choose the breaks, and time the cues."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_structpred.doc.extensions.registration import time_range
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.transcripts.clocks import clock
from spacy_structpred.transcripts.spoken.times import timed_passages
from spacy_structpred.transcripts.spoken.words import Word, joined, mark_of_turns, words_of
from spacy_structpred.transcripts.subtitles.break_costs import Grammar
from spacy_structpred.transcripts.subtitles.layout import lay_out
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from spacy_structpred.transcripts.time_order import Timed, TimesStartAgain, time_order

MOST_HOURS = 99  # SRT has two digits for them.
_LONGEST_PHRASE = 12  # In words
_UNNOTICED_SHIFT = 1.0  # In seconds

# In milliseconds
_LINGERING = 500  # A cue stays this long after its last word.
_FLICKER = 500  # A shorter gap between two cues is closed.
_EARLINESS = 500  # A cue that is too brief may start so long before its first word.
_SLIGHT_OVERLAP = 500  # A cue ends so much sooner, rather than share the screen.


class SubtitleError(ValueError):
    """Docs of which no subtitles can be made."""


@dataclass(frozen=True)
class Cue:
    start: int  # In milliseconds.
    end: int
    words: list[Sequence[Word]]  # Of each line

    @property
    def lines(self) -> list[str]:
        return list(map(joined, self.words))

    @property
    def speaker(self) -> str:
        return self.words[0][0].speaker


class _Speech(NamedTuple):
    """Of a cue, in milliseconds."""

    start: int
    end: int
    reading_time: int


def cues_of(doc: Doc, options: SubtitleOptions, has_voice_tags: bool = True) -> list[Cue]:
    """In the order of their starts. Without tags or names, a mark shows each change of speaker."""
    passages, grammar = _passages(doc), Grammar(doc)
    words = [word for passage in passages for word in passage]

    def laid_out(changes: set[int]) -> list[list[Sequence[Word]]]:
        labels = _labels(words, changes, options.speaker_names, has_voice_tags)
        shown = (list(_labelled(passage, labels)) for passage in passages)
        cues = (cue for own in shown for cue in lay_out(own, grammar.break_costs(own), options))
        return sorted(cues, key=lambda cue: cue[0][0].start)

    changes = _changes_of_speaker(words)
    cues = laid_out(changes)
    # After a remark by somebody else, the first speaker may go on in the middle of a turn.
    resumptions = _changes_of_speaker([cue[0][0] for cue in cues]) - changes
    if resumptions and (options.speaker_names or not has_voice_tags):
        cues = laid_out(changes | resumptions)
    speech = [_speech_of(cue, options) for cue in cues]
    timed = [Cue(*times, cue) for cue, times in zip(cues, _schedule(speech, options))]
    return sorted(timed, key=lambda cue: cue.start)


def _speech_of(lines: list[Sequence[Word]], options: SubtitleOptions) -> _Speech:
    reading_time = options.reading_time(len(joined(word for line in lines for word in line)))
    start, end = lines[0][0].start, lines[-1][-1].end
    return _Speech(round(1000 * start), round(1000 * end), ceil(1000 * reading_time))


def _passages(doc: Doc) -> list[Sequence[Word]]:
    words, rows = [word for word in words_of(doc) if not word.is_heading], TIMES.get(doc)
    if words and not rows:
        raise SubtitleError(
            "The text has no times, and subtitles need them. "
            "Start from a recogniser's output with times, or from other subtitles."
        )
    passages = timed_passages(words, rows)
    if any(passage[-1].end > 3600 * MOST_HOURS for passage in passages):
        raise SubtitleError(
            f"The times go beyond {MOST_HOURS} hours, which subtitles cannot. Are they in seconds?"
        )
    if len(passages) > 1:
        _check_is_one_recording(doc, passages)
    _warn_of_moved_words(words)
    return passages


def _check_is_one_recording(doc: Doc, passages: list[Sequence[Word]]) -> None:
    """Two people may fill the same time, but one person cannot do so twice."""
    row_ends = {row[0]: row[1] for row in TIMES.get(doc)}
    phrases: dict[str, list[Timed]] = defaultdict(list)
    for words in (phrase for passage in passages for phrase in _phrases(passage, row_ends)):
        own = phrases[words[0].speaker]
        given = time_range(doc[words[0].first.i : words[-1].last.i + 1])
        if given and given[0] < given[1] and not (own and own[-1][:2] == given):
            own.append(Timed(*given, words[0].speaker, joined(words)))
    try:
        for own in phrases.values():
            time_order(own)
    except TimesStartAgain as error:
        raise SubtitleError(f"No subtitles can be made, because {error}.") from None


def _phrases(words: Sequence[Word], row_ends: dict[int, int]) -> Iterator[Sequence[Word]]:
    """The source's cues and the sentences. Single words have too many wrong times to judge by."""
    first = 0
    for i, word in enumerate(words):
        starts_cue = row_ends.get(word.start_char, 0) > word.end_char
        if i and (starts_cue or word.starts_sentence or i - first == _LONGEST_PHRASE):
            yield words[first:i]
            first = i
    yield words[first:]


def _warn_of_moved_words(words: Sequence[Word]) -> None:
    moved = [
        (word, word.given[0])
        for word in words
        if word.given
        and max(word.given[0] - word.start, word.start - word.given[1]) > _UNNOTICED_SHIFT
    ]
    if moved:
        (word, given), *others = moved
        warnings.warn(
            f"{word.text!r} cannot have been said at {clock(max(given, 0))}, so it is shown with "
            f"the words around it, at {clock(word.start)}."
            + f" Other words with such times: {len(others)}."
            * bool(others),
            stacklevel=2,
        )


def _changes_of_speaker(words: Sequence[Word]) -> set[int]:
    """The offsets of the words that another person says than the word before."""
    return {word.start_char for before, word in pairwise(words) if word.speaker != before.speaker}


def _labels(
    words: Sequence[Word], changes: set[int], has_names: bool, has_voice_tags: bool
) -> dict[int, str]:
    """The name or the mark that stands before a word, by that word's offset."""
    labels, marked = {}, []
    for i, word in enumerate(words):
        is_change = word.start_char in changes
        if has_names and word.speaker and (is_change or not i):
            labels[word.start_char] = f"{word.speaker}:"
        elif word.starts_unnamed_turn or (is_change and not has_voice_tags):
            marked.append(i)
    mark = mark_of_turns(words, marked)
    return labels | {words[i].start_char: mark for i in marked}


def _labelled(words: Sequence[Word], labels: dict[int, str]) -> Iterator[Word]:
    """A mark stays with its word. A name is laid out as if it began that word's first token."""
    for word in words:
        label = labels.get(word.start_char, "")
        if label.endswith(":"):
            for i, part in enumerate(label.split(" ")):
                yield replace(
                    word,
                    text=part,
                    italicised="",
                    last=word.first,
                    end=word.start,
                    starts_paragraph=not i,
                )
                word = replace(
                    word, follows_space=True, starts_sentence=False, starts_paragraph=False
                )
        elif label:
            text, italicised = (own and f"{label} {own}" for own in (word.text, word.italicised))
            word = replace(word, text=text, italicised=italicised, starts_paragraph=True)
        yield word


def _schedule(speech: Sequence[_Speech], options: SubtitleOptions) -> list[tuple[int, int]]:
    """When each cue is on the screen. From here on, all times are whole milliseconds.

    `speech` has the times from the first word of each cue to its last, in order of starts.
    """
    times: dict[int, tuple[int, int]] = {}
    for lane in _lanes(speech):
        times.update(zip(lane, _in_turn([speech[i] for i in lane], options)))
    return [times[i] for i in range(len(speech))]


def _lanes(speech: Sequence[_Speech]) -> list[list[int]]:
    """The numbers of cues that can follow each other. Only crosstalk needs more than one lane."""
    lanes: list[list[int]] = []
    free: list[int] = []
    busy: list[tuple[int, int]] = []
    for i, (start, end, _) in enumerate(speech):
        while busy and busy[0][0] <= start:
            heappush(free, heappop(busy)[1])
        if not free:
            free.append(len(lanes))
            lanes.append([])
        lane = heappop(free)
        lanes[lane].append(i)
        heappush(busy, (max(end - _SLIGHT_OVERLAP, min(end, start + _SLIGHT_OVERLAP)), lane))
    return lanes


def _in_turn(speech: Sequence[_Speech], options: SubtitleOptions) -> list[tuple[int, int]]:
    most = floor(1000 * options.max_duration)
    least = min(max(ceil(1000 * options.min_duration), 1), most)
    gap = ceil(1000 * options.min_gap)
    starts = _starts(speech, least + gap)
    times = []
    for start, next_start, own in zip(starts, starts[1:], speech):
        end = max(own.end + _LINGERING, start + least, start + own.reading_time)
        if next_start - gap - end < _FLICKER:
            # Where the words leave no room for the gap, a cue keeps half of its time.
            end = max(next_start - gap, (start + next_start + 1) // 2)
        times.append((start, min(end, start + most)))
    return times


def _starts(speech: Sequence[_Speech], least: int) -> list[int]:
    """They rise strictly. There is one more than there are cues, too late to limit the last."""
    starts: list[int] = []
    for first_sound, *_ in speech:
        starts.append(max(first_sound, starts[-1] + 1) if starts else first_sound)
    if speech:
        starts.append(
            max(starts[-1], speech[-1].end)
            + speech[-1].reading_time
            + least
            + _LINGERING
            + _FLICKER
        )
    for i in range(len(speech) - 1):
        # A cue that is too brief takes from the silence before it.
        is_free_from = max(speech[i - 1][1], starts[i - 1] + least) if i else 0
        earliest = max(is_free_from, speech[i][0] - _EARLINESS)
        starts[i] = min(starts[i], max(starts[i + 1] - least, earliest))
    return starts
