"""The `transcript` format: paragraphs to read, each with its time and its speaker."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple, TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, RECORD
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.transcripts.clocks import clock
from spacy_structpred.transcripts.runs import runs_of
from spacy_structpred.transcripts.spoken.times import timed_passages
from spacy_structpred.transcripts.spoken.words import (
    Word,
    joined,
    mark_of_turns,
    printable,
    words_of,
)

# The lengths of paragraphs, in characters.
_SHORTEST = 150
_IDEAL = 450
_LONGEST_UNCUT = 750
_LONGEST_SENTENCE = 1500  # Beyond that, the text is taken to have no sentences.
# Ending this far from the ideal length is worth a pause of one second.
_TOLERANCE = 300
# In seconds. Such a silence starts a paragraph, before a sentence and inside one.
_SILENCE_BEFORE, _SILENCE_INSIDE = 5.0, 20.0


class Transcript(NamedTuple):
    """That of one Doc."""

    paragraphs: str  # With blank lines between them
    name: str | None
    is_record: bool


def write_transcript(docs: Iterable[Doc], file: TextIO) -> None:
    """Write paragraphs like `[00:01:02] Agent: Good morning.`, with what a Doc has of these."""
    join_transcript(map(render_transcript, docs), file)


def render_transcript(doc: Doc) -> Transcript:
    name = printable(str(doc.user_data[DOC_ID])) if DOC_ID in doc.user_data else None
    return Transcript("\n\n".join(_lines(doc)), name, RECORD in doc.user_data)


def join_transcript(rendered: Iterable[Transcript], file: TextIO) -> None:
    separator = ""
    for heading, paragraphs in _with_headings(rendered):
        for text in filter(None, (heading, paragraphs)):
            file.write(f"{separator}{text}\n")
            separator = "\n"


def _with_headings(rendered: Iterable[Transcript]) -> Iterator[tuple[str, str]]:
    """A Doc that is alone needs none."""
    rendered = iter(rendered)
    opening = list(islice(rendered, 1))
    # A record may come from a program that waits for its answer before it sends the next.
    is_record = any(first.is_record for first in opening)
    if not is_record:
        opening += islice(rendered, 1)
    for number, (paragraphs, name, _) in enumerate(chain(opening, rendered), start=1):
        heading = f"# {number if name is None else name}"
        yield heading if is_record or len(opening) > 1 else "", paragraphs


def _lines(doc: Doc) -> Iterator[str]:
    words = words_of(doc)
    if rows := TIMES.get(doc):
        for passage in timed_passages([word for word in words if not word.is_heading], rows):
            passage[0].starts_paragraph |= passage[0].starts_sentence
    mark = mark_of_turns(words, [i for i, word in enumerate(words) if word.starts_unnamed_turn])
    for section in runs_of(words, _must_part):
        for paragraph in _paragraphs(section):
            first = paragraph[0]
            time = f"[{clock(first.start)}] " if rows else ""
            unnamed = f"{mark} " if first.starts_unnamed_turn else ""
            speaker = f"{first.speaker}: " if first.speaker else unnamed
            yield ("# " if first.is_heading else time + speaker) + joined(paragraph)


def _must_part(before: Word, word: Word) -> bool:
    """Whether a paragraph starts here, however short that leaves it."""
    silence = _SILENCE_BEFORE if word.starts_sentence else _SILENCE_INSIDE
    return word.starts_paragraph or word.start - before.end >= silence


def _paragraphs(words: list[Word]) -> Iterator[list[Word]]:
    offsets = list(accumulate((len(word.text) + word.follows_space for word in words), initial=0))
    start = 0
    while start < len(words):
        stop = _end_of_paragraph(words, offsets, start)
        yield words[start:stop]
        start = stop


def _end_of_paragraph(words: list[Word], offsets: list[int], start: int) -> int:
    rest = offsets[-1] - offsets[start]
    if rest <= _LONGEST_UNCUT:
        return len(words)
    first = bisect_left(offsets, offsets[start] + _SHORTEST)
    stop = bisect_right(offsets, offsets[start] + min(rest - _SHORTEST, _LONGEST_SENTENCE))
    places: Sequence[int] = [i for i in range(first, stop) if words[i].starts_sentence]
    if not places and rest > _LONGEST_SENTENCE:
        places = range(first, stop)

    def merit(i: int) -> float:
        pause = words[i].start - words[i - 1].end
        return pause - ((offsets[i] - offsets[start] - _IDEAL) / _TOLERANCE) ** 2

    return max(places, key=merit, default=len(words))
