"""LRC, the format of lyrics."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.cue_docs import within_limit
from spacy_structpred.transcripts.timed_text.entries import Entry, in_order

_TIME = r"(?:\d{1,2}:(?=\d+:\d+[.,]))?\d{1,4}:\d\d?(?:[.,:]\d{1,3})?"
STAMP = re.compile(rf"\s*\[ ?({_TIME}) ?\]")
TAG = re.compile(r"\[([A-Za-z_]{2,16}|#) ?:(.*)\]$")

_WORD_STAMP = re.compile(rf"[<\[] ?({_TIME}) ?[>\]]")
_HUNDREDTHS = re.compile(r"^(\d+:\d+):(\d+)$")
_OFFSET = re.compile(r"[-+]?\d{1,9}(?:\.\d+)?")
_MISTYPED_STAMP = re.compile(r"\[-?\d+[:.]")
# In duets: a man, a woman or both, or numbered voices.
_SINGER = re.compile(r"\s*([MFD]|v\d):(?:\s+|(?=<))")


def lrc_entries(lines: Iterable[Line], path: Path, options: ReadOptions) -> list[Entry]:
    """In the order in which they are sung."""
    entries: list[Entry] = []
    later_starts: dict[int, list[float]] = {}  # A chorus is written once, with all of its times.
    headings: list[str] = []
    offset, singer = 0.0, ""
    for number, line in within_limit(lines, path, options, lambda line: _WORD_STAMP.sub("", line)):
        starts, text = _split_stamps(line.strip())
        if starts:
            if named := _SINGER.match(text):
                singer, text = named[1], text[named.end() :]
            entries.append(_entry(number, min(starts), singer, text))
            later_starts[number] = sorted(set(starts))[1:]
        elif tag := TAG.match(text):
            offset = _offset(tag[2], path, number) if tag[1].lower() == "offset" else offset
        elif _MISTYPED_STAMP.match(text):
            raise FormatError(path, number, f"{text[:60]!r} starts with no time like [01:02.50]")
        elif text and not text.startswith("#"):
            (entries[-1].lines if entries else headings).append(text)
    if headings and not entries:
        raise FormatError(path, None, "no line starts with a time like [01:02.50], as in LRC")
    if sum((len(e.text) + 1) * len(later_starts[e.line]) for e in entries) > options.max_length:
        raise FormatError(path, None, too_long(options.max_length))
    sung = [
        _moved(entry, start - entry.start - offset)
        for entry in in_order(entries, path)
        for start in (entry.start, *later_starts[entry.line])
    ]
    sung.sort(key=lambda entry: entry.start)
    if sung:
        sung[0].headings = headings
    return sung


def _split_stamps(line: str) -> tuple[list[float], str]:
    starts, done = [], 0
    while stamp := STAMP.match(line, done):
        starts.append(_seconds(stamp[1]))
        done = stamp.end()
    return starts, line[done:]


def _entry(number: int, start: float, singer: str, text: str) -> Entry:
    parts = _WORD_STAMP.split(text)
    plain = "".join(parts[0::2]).strip()
    entry = Entry(number, start, speaker=singer, lines=[plain] if plain else [])
    if len(parts) > 1 and plain:
        entry.words = list(zip([start, *map(_seconds, parts[1::2])], parts[0::2]))
        while not entry.words[-1][1].strip():  # A stamp after the last word is its end.
            entry.end = entry.words.pop()[0]
    return entry


def _seconds(time: str) -> float:
    return seconds(_HUNDREDTHS.sub(r"\1.\2", time))


def _offset(value: str, path: Path, number: int) -> float:
    """In seconds. A positive one makes the lyrics come sooner."""
    value = value.replace(" ", "").removesuffix("ms") or "0"
    if not _OFFSET.fullmatch(value):
        raise FormatError(path, number, f"the offset {value[:20]!r} is no number of milliseconds")
    return float(value) / 1000


def _moved(entry: Entry, shift: float) -> Entry:
    def moved(time: float) -> float:
        return max(round(time + shift, 3), 0.0)

    words = [(moved(start), text) for start, text in entry.words]
    end = None if entry.end is None else moved(entry.end)
    return replace(entry, start=moved(entry.start), end=end, words=words)
