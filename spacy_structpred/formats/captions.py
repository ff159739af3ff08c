"""Subtitles: SRT and WebVTT."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import webvtt
from spacy.language import Language
from spacy.tokens import Doc
from webvtt.errors import MalformedCaptionError, MalformedFileError

from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import FormatError, numbered_lines
from spacy_structpred.formats.transcript import Piece, make_doc

_TIMESTAMP = r"(?:\d+:)?\d\d?:\d\d?[.,]\d+"
_TIMING = re.compile(rf"\s*{_TIMESTAMP}\s*-->\s*{_TIMESTAMP}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
# Only real markup: a caption may also say "a < b".
_MARKUP = re.compile(
    rf"</?(?:[bciuv]|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<{_TIMESTAMP}>|\{{\\[^{{}}]*\}}", re.I
)
_LONGEST_OVERLAP = 100


def read_vtt(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its cues and the names of its voices."""
    yield _read(Path(path), "vtt", nlp, ReadOptions(**options))


def read_srt(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its cues."""
    yield _read(Path(path), "srt", nlp, ReadOptions(**options))


def _read(path: Path, format: str, nlp: Language, options: ReadOptions) -> Doc:
    cues = [list(_lines_of(caption)) for caption in _parse(path, format, options.encoding)]
    return make_doc(_without_repeats([cue for cue in cues if cue]), nlp, options)


def _parse(path: Path, format: str, encoding: str | None) -> list[webvtt.Caption]:
    lines = list(numbered_lines(path, encoding))
    texts = "\n".join(line.rstrip() or line for _, line in lines).strip().split("\n")
    if texts == [""]:
        return []
    timing_lines = [(number, line) for number, line in lines if "-->" in line]
    for number, line in timing_lines:
        if not _TIMING.match(line) and re.match(r"\s*\d+:", line):
            raise FormatError(path, number, f"{line.strip()[:60]!r} is not a cue's start --> end")
    try:
        captions = webvtt.from_buffer(texts, format=format).captions
    except MalformedFileError:
        start = "WEBVTT" if format == "vtt" else "a cue's number and then its times"
        raise FormatError(path, 1, f"the file must start with {start}") from None
    except (MalformedCaptionError, ValueError) as error:
        raise FormatError(path, None, f"a cue is malformed ({error})") from None
    _check_nothing_is_lost(path, lines, captions)
    return captions


def _check_nothing_is_lost(
    path: Path, lines: list[tuple[int, str]], captions: list[webvtt.Caption]
) -> None:
    """The library passes over a block that it cannot read."""
    read = {line.strip() for caption in captions for line in caption.lines}
    is_skipped = True  # The header, comments and styles are not speech.
    for (_, before), (number, line), (_, after) in zip(
        [(0, "WEBVTT"), *lines], lines, [*lines[1:], (0, "")]
    ):
        if _TIMING.match(line):
            is_skipped = False
        elif not before.strip() and line.strip() and not is_skipped:
            is_skipped = line.startswith(("NOTE", "STYLE", "REGION"))
        is_text = line.strip() and not (is_skipped or _TIMING.match(line) or _TIMING.match(after))
        if is_text and line.strip() not in read:
            raise FormatError(path, number, "this text belongs to no well-formed cue")


def _lines_of(caption: webvtt.Caption) -> Iterator[Piece]:
    start, end = (
        3600 * time.hours + 60 * time.minutes + time.seconds + time.milliseconds / 1000
        for time in (caption.start_time, caption.end_time)
    )
    parts = ["", *_VOICE.split(caption.raw_text)]
    for speaker, part in zip(parts[0::2], parts[1::2]):
        for line in html.unescape(_MARKUP.sub("", part)).splitlines():
            if words := line.split():
                yield Piece(" ".join(words) + " ", (start, end), html.unescape(speaker).strip())


def _without_repeats(cues: Sequence[list[Piece]]) -> Iterator[Piece]:
    """Automatic captions roll: each shows the end of the one before again.

    People repeat themselves too, so words go only where most of a file is like that.
    """
    words = [[word for line in cue for word in line.text.split()] for cue in cues]
    overlaps = [0, *(_overlap(before, after) for before, after in pairwise(words))]
    adds_to_repeat = any(1 < overlap < len(shown) for overlap, shown in zip(overlaps, words))
    is_rolling = adds_to_repeat and 2 * sum(map(bool, overlaps)) >= len(cues)
    for cue, overlap in zip(cues, overlaps):
        for line in cue:
            line_words = line.text.split()
            if new_words := line_words[overlap * is_rolling :]:
                yield replace(line, text=" ".join(new_words) + " ")
            overlap = max(overlap - len(line_words), 0)


def _overlap(before: list[str], after: list[str]) -> int:
    sizes = range(min(len(before), len(after), _LONGEST_OVERLAP), 0, -1)
    return next((size for size in sizes if before[-size:] == after[:size]), 0)
