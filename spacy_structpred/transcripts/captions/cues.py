"""Split a file of captions into its cues, and refuse one in which some text would be lost."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, numbered_lines
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.cue_docs import within_limit
from spacy_structpred.transcripts.pieces.piece import Seconds

TIMESTAMP = r"(?:\d{1,10}:)?\d\d?:\d\d?[.,]\d+"
ARROW_TIMING = re.compile(rf"\s*({TIMESTAMP})\s*-->\s*({TIMESTAMP})")
SBV_TIMING = re.compile(rf"\s*({TIMESTAMP}),({TIMESTAMP})\s*$")

_STARTS = {"vtt": "WEBVTT", "srt": "a cue's number and then its times", "sbv": "a cue's times"}
_NOT_SPEECH = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
# Also a timing with a mistake in it
_TIMING_OR_SO = re.compile(r"\s*\d+:[\d:.,]+\s*(?:-+>|[–—]>|→|,\s*\d+:)")
_UNPADDED_TIME = re.compile(r"\d+:(?:\d:|\d+:\d\.)")
_OVER_59 = re.compile(r"[6-9]\d(?::\d+)?[.,]")
_DECIMAL_MARK = re.compile("[.,]")
_TAG = re.compile(r"<[^<>]{1,200}>")


class Cue(NamedTuple):
    text: str  # With its markup
    seconds: Seconds
    line: int  # That of its times


class _Line(NamedTuple):
    """One that is not blank."""

    number: int = 0
    text: str = ""
    starts_block: bool = True
    times: tuple[str, ...] = ()  # The start and the end, if it is a cue's timing


def read_cues(path: Path, format: str, options: ReadOptions) -> list[Cue]:
    source = within_limit(numbered_lines(path, options.encoding), path, options, _shown_text)
    lines = list(_filled_lines(source, SBV_TIMING if format == "sbv" else ARROW_TIMING))
    if not lines:
        return []
    _check_start(lines, path, format)
    texts = _texts_by_timing(lines, path, format)
    pad = str.rjust if _counts_milliseconds(list(texts)) else str.ljust

    def in_seconds(time: str) -> float:
        whole, fraction = _DECIMAL_MARK.split(time)
        return seconds(f"{whole}.{pad(fraction, 3, '0')[:3]}")

    return [
        Cue("\n".join(text), (in_seconds(line.times[0]), in_seconds(line.times[1])), line.number)
        for line, text in texts.items()
    ]


def _shown_text(line: str) -> str:
    return "" if line.isdigit() or _TIMING_OR_SO.match(line) else _TAG.sub("", line)


def _filled_lines(lines: list[tuple[int, str]], timing: re.Pattern[str]) -> Iterator[_Line]:
    """YouTube's cues have a line with just a blank, which some programs trim. It ends no block."""
    texts = [*(line.strip() for _, line in lines), "", ""]
    starts_block, follows_timing = True, False
    for (number, line), text, after, second in zip(lines, texts, texts[1:], texts[2:]):
        if text:
            match = timing.match(text)
            yield _Line(number, text, starts_block, match.groups() if match else ())
            starts_block, follows_timing = False, bool(match)
        elif not (line or follows_timing) or not after:
            starts_block = True
        else:
            # Directly after YouTube's blank, "NOTE" is a word of a caption in capitals.
            is_note = _NOT_SPEECH.match(after) and not (line and follows_timing)
            starts_block |= any((is_note, *map(_TIMING_OR_SO.match, (after, second))))


def _check_start(lines: list[_Line], path: Path, format: str) -> None:
    first, second, *_ = *lines[:2], _Line()
    is_right = {
        "vtt": first.text.startswith("WEBVTT"),
        "srt": first.text.isdigit() and second.times,
        "sbv": first.times,
    }
    if not is_right[format]:
        raise FormatError(path, 1, f"the file must start with {_STARTS[format]}")


def _texts_by_timing(lines: list[_Line], path: Path, format: str) -> dict[_Line, list[str]]:
    """A cue's text ends with its block. In SRT it goes on until the next cue's number."""
    texts: dict[_Line, list[str]] = {}
    text: list[str] = []
    is_in_cue = is_in_note = False
    for line, after in pairwise([*lines, _Line()]):
        if line.starts_block:
            is_in_cue = False
            is_in_note = format != "sbv" and bool(_NOT_SPEECH.match(line.text))
        touches_timing = after.times and not after.starts_block
        is_number = line.text.isdigit() and after.times and (touches_timing or line.starts_block)
        if format == "srt" and is_number:
            continue
        if touches_timing and format != "vtt":
            raise FormatError(path, after.number, "this cue lacks its number or a blank line")
        if format == "vtt" and any(map(_OVER_59.search, line.times)):
            raise FormatError(path, line.number, "a time has more than 59 minutes or seconds")
        if line.times:
            text = texts[line] = []
            is_in_cue = True
        elif not (is_in_cue or is_in_note) and _TIMING_OR_SO.match(line.text):
            cause = "is not a cue's start and end, so this is no well-formed cue"
            raise FormatError(path, line.number, f"{line.text[:60]!r} {cause}")
        elif is_in_cue or format == "srt":
            text.append(line.text)
        elif texts and not (is_in_note or touches_timing):  # Nor a header, nor a cue's name
            # A cue's number may stand apart from its times, or end a file that was cut off.
            is_loose_number = is_number or line.text == str(len(texts) + 1)
            if format == "sbv" or not is_loose_number:
                raise FormatError(path, line.number, "this text belongs to no well-formed cue")
    return texts


def _counts_milliseconds(timings: list[_Line]) -> bool:
    """Older Teams files pad no field: beside `0:0:4.480`, their `0:0:2.90` is 2.09 seconds."""
    if not any(_UNPADDED_TIME.match(line.text) for line in timings):
        return False
    fractions = {_DECIMAL_MARK.split(time)[1] for line in timings for time in line.times}
    has_final_zero = any(len(digits) == 3 and digits.endswith("0") for digits in fractions)
    return has_final_zero and not any(digits.startswith("0") for digits in fractions - {"0"})
