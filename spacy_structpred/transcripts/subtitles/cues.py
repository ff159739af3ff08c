"""Make the cues of a Doc: time its words, choose the breaks, and time the cues."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from math import ceil
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_structpred.doc.extensions.registration import time_range
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.transcripts.clocks import clock
from spacy_structpred.transcripts.spoken.times import moved_words, timed_passages
from spacy_structpred.transcripts.spoken.words import (
    Word,
    joined,
    length_of,
    mark_of_turns,
    words_of,
)
from spacy_structpred.transcripts.subtitles.break_costs import BreakCosts
from spacy_structpred.transcripts.subtitles.layout import lay_out
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from spacy_structpred.transcripts.subtitles.schedule import Speech, schedule
from spacy_structpred.transcripts.time_order import Timed, TimesStartAgain, time_order

MOST_HOURS = 99  # SRT has two digits for them.
_LONGEST_PHRASE = 12  # In words
_UNNOTICED_SHIFT = 1.0  # In seconds


class SubtitleError(ValueError):
    """Docs of which no subtitles can be made."""


class Cue(NamedTuple):
    start: int  # In milliseconds.
    end: int
    words: list[list[Word]]  # Of each line

    @property
    def lines(self) -> list[str]:
        return list(map(joined, self.words))

    @property
    def speaker(self) -> str:
        return self.words[0][0].speaker


def cues_of(doc: Doc, options: SubtitleOptions, has_voice_tags: bool = True) -> list[Cue]:
    """In the order of their starts. Without tags or names, a mark shows each change of speaker."""
    if not (passages := _passages(doc)):
        return []
    words, costs = list(chain.from_iterable(passages)), BreakCosts(doc)
    has_turns = SPEAKERS in doc.spans

    def laid_out(changes: set[int]) -> list[list[list[Word]]]:
        labels = _labels(words, changes, options.speaker_names, has_voice_tags) if has_turns else {}
        shown = [list(_labelled(own, labels)) for own in passages] if labels else passages
        cues = (cue for own in shown for cue in lay_out(own, costs.of(own), options))
        return sorted(cues, key=lambda cue: cue[0][0].start)

    changes = _changes_of_speaker(words) if has_turns else set()
    cues = laid_out(changes)
    # After a remark by somebody else, the first speaker may go on in the middle of a turn.
    resumptions = _changes_of_speaker([cue[0][0] for cue in cues]) - changes
    if resumptions and (options.speaker_names or not has_voice_tags):
        cues = laid_out(changes | resumptions)
    speech = [_speech_of(cue, options) for cue in cues]
    timed = [Cue(*times, cue) for cue, times in zip(cues, schedule(speech, options))]
    return sorted(timed, key=lambda cue: cue.start)


def _speech_of(lines: list[list[Word]], options: SubtitleOptions) -> Speech:
    reading_time = options.reading_time(length_of(lines))
    start, end = lines[0][0].start, lines[-1][-1].end
    return Speech(round(1000 * start), round(1000 * end), ceil(1000 * reading_time))


def _passages(doc: Doc) -> list[list[Word]]:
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


def _check_is_one_recording(doc: Doc, passages: list[list[Word]]) -> None:
    """Two people may fill the same time, but one person cannot do so twice."""
    row_ends = {row[0]: row[1] for row in TIMES.get(doc)}
    phrases: dict[str, list[Timed]] = defaultdict(list)
    for words in (phrase for passage in passages for phrase in _phrases(passage, row_ends)):
        own = phrases[words[0].speaker]
        given = time_range(doc[words[0].first : words[-1].last + 1])
        if given and given[0] < given[1] and not (own and own[-1][:2] == given):
            own.append(Timed(*given, words[0].speaker, joined(words)))
    try:
        for own in phrases.values():
            time_order(own)
    except TimesStartAgain as error:
        raise SubtitleError(f"No subtitles can be made, because {error}.") from None


def _phrases(words: list[Word], row_ends: dict[int, int]) -> Iterator[list[Word]]:
    """The source's cues and the sentences. Single words have too many wrong times to judge by."""
    first = 0
    for i, word in enumerate(words):
        starts_cue = row_ends.get(word.start_char, 0) > word.end_char
        if i and (starts_cue or word.starts_sentence or i - first == _LONGEST_PHRASE):
            yield words[first:i]
            first = i
    yield words[first:]


def _warn_of_moved_words(words: list[Word]) -> None:
    if moved := moved_words(words, _UNNOTICED_SHIFT):
        word, *others = moved
        given = word.given_start
        warnings.warn(
            f"{word.text!r} cannot have been said at {clock(max(given, 0))}, so it is shown with "
            f"the words around it, at {clock(word.start)}."
            + f" Other words with such times: {len(others)}."
            * bool(others),
            stacklevel=2,
        )


def _changes_of_speaker(words: list[Word]) -> set[int]:
    """The offsets of the words that another person says than the word before."""
    return {word.start_char for before, word in pairwise(words) if word.speaker != before.speaker}


def _labels(
    words: list[Word], changes: set[int], has_names: bool, has_voice_tags: bool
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


def _labelled(words: list[Word], labels: dict[int, str]) -> Iterator[Word]:
    """A mark stays with its word. A name is laid out as if it began that word's first token."""
    for word in words:
        label = labels.get(word.start_char, "")
        if label.endswith(":"):
            yield from _named(word, label)
        elif label:
            marked = word.copy()
            marked.text, marked.starts_paragraph = f"{label} {word.text}", True
            marked.italicised = word.italicised and f"{label} {word.italicised}"
            yield marked
        else:
            yield word


def _named(word: Word, name: str) -> list[Word]:
    texts = name.split(" ")
    parts = [word.copy() for _ in range(len(texts) + 1)]
    for part, text in zip(parts, texts):
        part.text, part.italicised, part.last, part.end = text, "", word.first, word.start
    for part in parts[1:]:
        part.follows_space, part.starts_sentence, part.starts_paragraph = True, False, False
    parts[0].starts_paragraph = True
    return parts
