"""Where the times stand in a transcript that is plain text, and what stands between them."""

import re
from collections.abc import Iterable
from enum import Enum
from itertools import chain, pairwise

from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.timed_text.entries import Entry

_CLOCK = r"(?:\d{1,3}:[0-5]\d|\d{1,3}):[0-5]\d"
_TIME = rf"{_CLOCK}(?:[.,]\d{{1,3}}(?!\d))?"
_NUMBER = r"\d{1,12}(?:\.\d+)?"
# YouTube's page repeats each time in words, for screen readers: `1:041 minute, 4 secondsso we`.
_IN_WORDS = r"(?:\d+ hours?(?:, )?)?(?:\d+ minutes?(?:, )?)?(?:\d+ seconds?)?"
_NAME = r"[\w+][^][:;!?\"“”\t]{0,59}?"


class Layout(Enum):
    """Each has the pattern of a line that starts an entry. LRC has a reader of its own."""

    LRC = None
    TABLE = re.compile(rf"(?P<start>{_NUMBER})\t(?P<end>{_NUMBER})(?:\t(?P<text>.*))?")
    RANGES = re.compile(
        rf"\[(?P<start>{_TIME}|{_NUMBER}s) ?(?:--?>|[-–]) ?(?P<end>{_TIME}|{_NUMBER}s)\]"
        r"(?P<text>.*)"
    )
    BRACKETS = re.compile(rf"[\[(](?P<start>{_TIME})[\])](?P<text>.*)")
    NAMES = re.compile(
        rf"(?:(?P<speaker>{_NAME}):?(?:(?P<gap> {{2,20}}|\t)| ))?"
        rf"(?P<bracket>[\[(])?(?P<start>{_TIME})(?(bracket)[\])](?:(?::|(?<=\]) )(?P<text>.*))?)"
    )
    CLOCKS = re.compile(
        rf"(?P<start>{_CLOCK}(?:\.\d{{1,3}})?)"
        rf"(?:(?=\d+ (?:hour|minute|second))(?P<in_words>{_IN_WORDS})|\s+(?:[-–|] )?|(?![\d:.,]))"
        r"(?P<text>.*)"
    )

    def match(self, line: str) -> re.Match[str] | None:
        return self.value.fullmatch(line) if self.value else None


TABLE_HEADER = re.compile(r"start *\t *end *\t *text", re.I)
FOOTER = re.compile(r"Transcribed by (?:https?://)?otter\.ai/?", re.I)
# What Whisper and whisper.cpp print besides the transcript.
CHATTER = re.compile(
    r"Detecting language using|Detected language(?::| ')|(?:whisper|ggml|output)_\w+ ?:|main:"
    r"|system_info:|.*\.py:\d+: \w*Warning: |warnings\.warn\("
)
TURN_ENDS = "[SPEAKER_TURN]"  # As whisper.cpp prints it
_ONLY_CLOCK = re.compile(_CLOCK)
_ONLY_IN_WORDS = re.compile(_IN_WORDS)
_HEADING = re.compile(r"Chapter \d+: |# (?!.*#$)")  # Between two #, it is sung.
_LONGEST_TITLE = 100
_NOBODY = "Unknown Speaker"  # Otter's name for all whom it cannot tell apart


def entries_in(lines: Iterable[tuple[int, str]], layout: Layout) -> list[Entry]:
    """A line without a time goes on with the entry before it. Before the first it is a heading."""
    entries: list[Entry] = []
    headings: list[str] = []
    stripped = ((number, line.strip()) for number, line in lines)
    own = ((number, line) for number, line in stripped if not _is_left_out(line, layout))
    for (number, line), (_, after) in pairwise(chain(own, [(0, "")])):
        if match := _stamp(line, after, layout, entries):
            entries.append(_entry(number, match))
            entries[-1].headings, headings = headings, []
        elif not entries or _HEADING.match(line):
            headings.append(line)
        elif entries[-1].lines or not _is_time_in_words(line, entries[-1].start):
            entries[-1].lines.append(line)
    if headings and entries:
        entries.append(Entry(number, entries[-1].start, headings=headings))
    if layout in (Layout.CLOCKS, Layout.BRACKETS):
        _find_names(entries)
    if layout is Layout.CLOCKS:
        _find_chapters(entries)
    _read_turn_ends(entries)
    return entries


def _is_left_out(line: str, layout: Layout) -> bool:
    """It is empty, or the program's own."""
    own = {Layout.TABLE: TABLE_HEADER.fullmatch, Layout.RANGES: CHATTER.match}
    return not line or bool(own.get(layout, FOOTER.fullmatch)(line))


def _stamp(line: str, after: str, layout: Layout, entries: list[Entry]) -> re.Match[str] | None:
    """Speech may itself start or end with a time of day: `10:30 is fine`, `Meet at 10:30`."""
    match = layout.match(line)
    is_due = bool(entries) and not entries[-1].lines
    if match and layout is Layout.CLOCKS and is_due and not match["in_words"]:
        return None if match["text"] or _ONLY_CLOCK.fullmatch(after) else match
    if match and layout is Layout.NAMES and match["speaker"]:
        is_set_off = match["gap"] or match["bracket"]
        return match if is_set_off or (_is_name(match["speaker"]) and not is_due) else None
    return match


def _is_name(text: str) -> bool:
    return bool(re.fullmatch(_NAME, text)) and not any(map(str.islower, text.split()))


def _entry(number: int, match: re.Match[str]) -> Entry:
    fields = match.groupdict()
    start = seconds(match["start"].rstrip("s"))
    end = seconds(match["end"].rstrip("s")) if "end" in fields else None
    speaker, text = (" ".join((fields.get(name) or "").split()) for name in ("speaker", "text"))
    entry = Entry(number, start, end, speaker, [text] if text else [])
    if speaker == _NOBODY:
        entry.speaker, entry.starts_turn = "", True
    return entry


def _is_time_in_words(line: str, start: float) -> bool:
    if not _ONLY_IN_WORDS.fullmatch(line):
        return False
    units = {"h": 3600, "m": 60, "s": 1}
    return start == sum(float(n) * units[unit] for n, unit in re.findall(r"(\d+) (\w)", line))


def _find_names(entries: list[Entry]) -> None:
    """Word's transcripts have the name after the time, and the speech below."""
    if all(len(entry.lines) > 1 and _is_name(entry.lines[0]) for entry in entries):
        names = [entry.lines[0] for entry in entries]
        if len(set(names)) < len(names) or all(name[-1].isdigit() for name in names):
            for entry in entries:
                entry.speaker = entry.lines.pop(0)


def _find_chapters(entries: list[Entry]) -> None:
    """YouTube gives each cue one line. A second is the title of the next cue's chapter."""
    if 2 * sum(len(entry.lines) == 1 for entry in entries) < len(entries):
        return
    for entry, following in pairwise(entries):
        title = entry.lines[-1] if len(entry.lines) == 2 else ""
        is_title = title[:1].isalnum() and not title[0].islower() and title[-1] not in ".,"
        if is_title and len(title) <= _LONGEST_TITLE:
            following.headings.insert(0, entry.lines.pop())


def _read_turn_ends(entries: list[Entry]) -> None:
    has_ended = False
    for entry in entries:
        entry.starts_turn |= has_ended
        if has_ended := bool(entry.lines) and entry.lines[-1].endswith(TURN_ENDS):
            rest = entry.lines.pop().removesuffix(TURN_ENDS).strip()
            entry.lines += [rest] if rest else []
