"""Split a file of captions into its cues. webvtt-py knows the syntax."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, numbered_lines
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.cue_docs import within_limit
from spacy_structpred.transcripts.pieces.piece import Seconds

TIMESTAMP = r"(?:\d{1,10}:)?\d\d?:\d\d?[.,]\d+"
ARROW_TIMING = re.compile(rf"\s*{TIMESTAMP}\s*-->\s*{TIMESTAMP}")
SBV_TIMING = re.compile(rf"\s*{TIMESTAMP},{TIMESTAMP}\s*$")

_STARTS = {"vtt": "WEBVTT", "srt": "a cue's number and then its times", "sbv": "a cue's times"}
_NOT_SPEECH = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
# Also a timing with a mistake in it
_TIMING_OR_SO = re.compile(r"\s*\d+:[\d:.,]+\s*(?:-+>|[–—]>|→|,\s*\d+:)")
_UNPADDED_TIME = re.compile(r"\s*\d+:(?:\d:|\d+:\d\.)")
_TAG = re.compile(r"<[^<>]{1,200}>")
_FRACTION = re.compile(r"(:\d\d?[.,])(\d+)")
# Stands for an arrow in a cue's text. It is half of a surrogate pair, which no input has.
_HIDDEN_ARROW = "\ud800"


class Cue(NamedTuple):
    text: str  # With its markup
    seconds: Seconds
    line: int | None = None  # That of its times


def read_cues(path: Path, format: str, options: ReadOptions) -> list[Cue]:
    timing = SBV_TIMING if format == "sbv" else ARROW_TIMING
    source = within_limit(numbered_lines(path, options.encoding), path, options, _shown_text)
    lines = dict(_tidied(source, timing))
    if not any(lines.values()):
        return []
    texts = "\n".join(lines.values()).strip().split("\n")
    texts = list(_with_text_in_each_cue(_with_whole_fractions(texts, timing), timing))
    try:
        captions = webvtt.from_buffer(texts, format=format).captions
    except MalformedFileError:
        raise FormatError(path, 1, f"the file must start with {_STARTS[format]}") from None
    except (MalformedCaptionError, ValueError) as error:
        raise FormatError(path, None, f"a cue is malformed ({error})") from None
    _check_nothing_is_lost(path, lines, captions, timing)
    numbers = (number for number, line in lines.items() if timing.match(line))
    return [
        Cue(
            caption.raw_text.replace(_HIDDEN_ARROW, "-->"),
            (seconds(caption.start), seconds(caption.end)),
            next(numbers, None),
        )
        for caption in captions
    ]


def _shown_text(line: str) -> str:
    return "" if line.isdigit() or _TIMING_OR_SO.match(line) else _TAG.sub("", line)


def _tidied(lines: list[tuple[int, str]], timing: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """The lines in a form in which the library takes each for what it is.

    YouTube's cues have a line with just a blank, which some programs trim. It ends no cue.
    """
    texts = [*(line.strip() for _, line in lines), "", ""]
    before = ""
    for (number, line), text, after, second in zip(lines, texts, texts[1:], texts[2:]):
        is_padding = not text and before and (line or timing.match(before))
        starts_block = _NOT_SPEECH.match(after) or any(map(_TIMING_OR_SO.match, (after, second)))
        if not (is_padding and after and not starts_block):
            yield number, text if timing.match(text) else text.replace("-->", _HIDDEN_ARROW)
            before = text


def _with_text_in_each_cue(lines: list[str], timing: re.Pattern[str]) -> Iterator[str]:
    """The library refuses some files that start with an empty cue."""
    for line, after in pairwise([*lines, ""]):
        yield line
        if timing.match(line) and not after:
            yield "<i></i>"


def _with_whole_fractions(lines: list[str], timing: re.Pattern[str]) -> list[str]:
    """Give each time three decimals. The library would take SRT's `02.5` for 2.005 seconds."""
    pad = str.rjust if _counts_milliseconds(list(filter(timing.match, lines))) else str.ljust

    def whole(time: re.Match[str]) -> str:
        return time[1] + pad(time[2], 3, "0")[:3]

    return [_FRACTION.sub(whole, line) if timing.match(line) else line for line in lines]


def _counts_milliseconds(timings: list[str]) -> bool:
    """Older Teams files pad no field: beside `0:0:4.480`, their `0:0:2.90` is 2.09 seconds."""
    fractions = {digits for line in timings for _, digits in _FRACTION.findall(line)}
    return (
        any(map(_UNPADDED_TIME.match, timings))
        and any(len(digits) == 3 and digits.endswith("0") for digits in fractions)
        and not any(digits.startswith("0") for digits in fractions - {"0"})
    )


def _check_nothing_is_lost(
    path: Path, lines: dict[int, str], captions: list[webvtt.Caption], timing: re.Pattern[str]
) -> None:
    """The library passes over a block that it cannot read, or takes it for more of the last cue."""
    read = {line for caption in captions for line in caption.lines}
    is_in_header = True
    for has_text, group in groupby(lines.items(), key=lambda item: bool(item[1])):
        numbers, block = zip(*group)
        if not has_text or _NOT_SPEECH.match(block[0]):
            continue
        is_in_cue = False
        for number, line, after in zip(numbers, block, [*block[1:], ""]):
            shown = line.replace(_HIDDEN_ARROW, "-->")
            if timing.match(line) and line in read:
                raise FormatError(path, number, "this cue lacks its number or a blank line")
            if timing.match(line):
                is_in_header, is_in_cue = False, True
            elif not is_in_cue and _TIMING_OR_SO.match(shown):
                cause = "is not a cue's start and end, so this is no well-formed cue"
                raise FormatError(path, number, f"{shown[:60]!r} {cause}")
            elif not (is_in_header or line in read or _is_identifier(line, after)):
                raise FormatError(path, number, "this text belongs to no well-formed cue")


def _is_identifier(line: str, after: str) -> bool:
    """A blank line may have slipped in between an SRT cue's number and its times."""
    return bool(_TIMING_OR_SO.match(after.replace(_HIDDEN_ARROW, "-->"))) or line.isdigit()
