"""Tell a transcript with times from prose, a schedule, a log or a list of results."""

import re
from itertools import pairwise
from statistics import median_low

from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.speaker_labels import are_labelled
from spacy_structpred.transcripts.timed_text.entries import Entry
from spacy_structpred.transcripts.timed_text.layouts import FOOTER, TABLE_HEADER, Layout, entries_in
from spacy_structpred.transcripts.timed_text.lrc import STAMP, TAG

_LONGEST_LINE_JUDGED = 5000
_MOST_HEADINGS = 8  # Otter's longest header has six lines.
_MOST_LINES_A_TIME = 4
_MINUTE, _HOUR = 60, 3600  # Times are in seconds.
_LONGEST_CUE = 10
_WAKING_HOURS = range(5, 24)
# Seconds for a character of speech, with its pauses.
_FASTEST_PACE, _SLOWEST_PACE = 0.025, 0.3
_STEADY_PACES = 0.035, 0.17
_DIARY_PACE = 1.0
_FINAL_MARKS = tuple(FINAL_MARKS)
_NUMBERED_SPEAKER = re.compile(r"Speaker[ _]\w{1,2}", re.I)
_FRACTION = re.compile(r"\d+:\d+[.,]\d+")
_PART_OF_A_TIME = re.compile(r":\d\d|s\]")  # As in "0:05" and "[1s -> 2s]"
_HOURS = re.compile(r"\W?\d+:\d\d:\d\d")
_LOG_LEVEL = re.compile(r"\W?(?:DEBUG|INFO|WARN|WARNING|ERROR)\b")


def timed_layout(first_lines: list[str]) -> Layout | None:
    """The layout of a text that starts with these lines, or None if it is no timed text."""
    lines = [line[:_LONGEST_LINE_JUDGED].strip() for line in first_lines]
    filled = list(filter(None, lines))
    if filled and TABLE_HEADER.fullmatch(filled[0]):
        return Layout.TABLE if all(map(Layout.TABLE.match, filled[1:2])) else None
    if _is_lrc(filled):
        return Layout.LRC
    if not any(map(_PART_OF_A_TIME.search, filled)):
        return None
    for layout, is_speech in _JUDGES.items():
        entries = entries_in(enumerate(lines), layout)
        if entries and _fill_the_text(entries) and is_speech(entries, lines):
            return layout
    return None


def _is_lrc(lines: list[str]) -> bool:
    untagged = [line for line in lines if not TAG.match(line)]
    stamps = [stamp[1] for stamp in map(STAMP.match, untagged) if stamp]
    has_signs = len(untagged) < len(lines) and bool(TAG.match(lines[0]))
    return 2 * len(stamps) > len(untagged) and (has_signs or all(map(_FRACTION.fullmatch, stamps)))


def _fill_the_text(entries: list[Entry]) -> bool:
    """Prose may quote a line or two. In a list of results no text follows the times."""
    headings = entries[0].headings
    n_spoken = sum(bool(entry.lines) for entry in entries)
    n_sentences = sum(heading.endswith((".", ":")) for heading in headings)
    is_introduced = n_spoken <= 2 * n_sentences + any(h[0] != "#" for h in headings)
    return 2 * n_spoken > len(entries) and len(headings) <= _MOST_HEADINGS and not is_introduced


def _are_ranges(entries: list[Entry], lines: list[str]) -> bool:
    """A programme has `[9:00 - 9:30]`."""
    is_precise = any(entry.start % 1 or (entry.end or 0) % 1 for entry in entries)
    has_arrow = "->" in lines[entries[0].line].partition("]")[0]
    return _has_many_times(entries) and (is_precise or has_arrow or _starts_early(entries))


def _are_brackets(entries: list[Entry], lines: list[str]) -> bool:
    """Logs and chats have the time of day."""
    first = entries[0]
    if any(_LOG_LEVEL.match(entry.text) for entry in entries) or not _has_many_times(entries):
        return False
    if not _HOURS.match(lines[first.line]):
        return len(entries) > 1 and (_starts_early(entries) or _is_extract(entries))
    if not any(lines[entry.line - 1] for entry in entries[1:]):  # Our own paragraphs
        return not _is_time_of_day(first.start)
    is_talk = first.start < _HOUR and _are_labelled(entries)
    return is_talk or first.start < _MINUTE or _is_extract(entries)


def _are_names(entries: list[Entry], lines: list[str]) -> bool:
    """A chat that was copied looks the same."""
    names = [entry.speaker for entry in entries if entry.speaker]
    is_otters = any(map(FOOTER.fullmatch, lines)) or any(entry.starts_turn for entry in entries)
    if is_otters or any(map(_NUMBERED_SPEAKER.fullmatch, names)):
        return True
    if len(names) < 2:
        return False
    if entries[0].start < _MINUTE:
        return not (_are_titles(entries) and _are_round(entries))
    has_pace = _is_steady_speech if _may_be_clock(entries) else _has_pace_of_speech
    return len(set(names)) < len(names) and has_pace(entries)


def _are_clocks(entries: list[Entry], lines: list[str]) -> bool:
    stamps = [stamp for entry in entries if (stamp := Layout.CLOCKS.match(lines[entry.line]))]
    if any(stamp["in_words"] for stamp in stamps):
        return True
    if len(entries) < 2 or any(_LOG_LEVEL.match(entry.text) for entry in entries):
        return False
    stand_alone = not any(stamp["text"] for stamp in stamps)
    if stand_alone and entries[0].start < _MINUTE and not _are_titles(entries):
        return True
    if _starts_early(entries):
        return _has_many_times(entries)
    runs_on = stand_alone and _run_on(entries) and _has_pace_of_speech(entries)
    return runs_on or _is_extract(entries)


_JUDGES = {
    Layout.RANGES: _are_ranges,
    Layout.BRACKETS: _are_brackets,
    Layout.NAMES: _are_names,
    Layout.CLOCKS: _are_clocks,
}


def _has_many_times(entries: list[Entry]) -> bool:
    return sum(len(entry.lines) for entry in entries) < _MOST_LINES_A_TIME * len(entries)


def _starts_early(entries: list[Entry]) -> bool:
    """And is no list of chapters, and no programme or diary of the night."""
    is_slow = _pace(entries) > _SLOWEST_PACE
    is_list = _are_round(entries) + _are_titles(entries) + is_slow >= 2
    is_list |= len(entries) > 2 and _pace(entries) > _DIARY_PACE
    is_dense = all(b.start - a.start <= _LONGEST_CUE for a, b in pairwise(entries))
    return entries[0].start < _MINUTE and (is_dense or not is_list)


def _is_extract(entries: list[Entry]) -> bool:
    """From the middle of a recording. What may be minutes or a chat needs sentences that run on."""
    if not _is_steady_speech(entries) or _are_titles(entries):
        return False
    return not _may_be_clock(entries) or (_run_on(entries) and not _are_labelled(entries))


def _may_be_clock(entries: list[Entry]) -> bool:
    """Read as hours and minutes, or with seconds too."""
    return _is_time_of_day(entries[0].start * _MINUTE) or _is_time_of_day(entries[0].start)


def _has_pace_of_speech(entries: list[Entry]) -> bool:
    return _FASTEST_PACE <= _pace(entries) <= _SLOWEST_PACE and not _are_round(entries)


def _is_steady_speech(entries: list[Entry]) -> bool:
    """Verses are numbered one by one, and nobody chats at an even pace."""
    if _is_time_of_day(entries[0].start) or _are_round(entries):
        return False
    if all(b.start - a.start <= 1 for a, b in pairwise(entries)):
        return False
    paces, (fastest, slowest) = _paces(entries), _STEADY_PACES
    return sum(fastest <= pace <= slowest for pace in paces) >= max(2, 2 / 3 * len(paces))


def _is_time_of_day(seconds: float) -> bool:
    return seconds // _HOUR in _WAKING_HOURS


def _run_on(entries: list[Entry]) -> bool:
    n_run_on = sum(
        not entry.text.endswith(_FINAL_MARKS) and following.text[:1].islower()
        for entry, following in pairwise(entries)
    )
    return n_run_on >= max(2, len(entries) / 3)


def _are_labelled(entries: list[Entry]) -> bool:
    return are_labelled([entry.text for entry in entries], must_recur=False)


def _are_round(entries: list[Entry]) -> bool:
    """As hours and minutes, they would be those of a schedule."""
    starts = [entry.start for entry in entries]
    return not any(start % 5 for start in starts) and all(b - a >= 15 for a, b in pairwise(starts))


def _are_titles(entries: list[Entry]) -> bool:
    texts = [entry.text for entry in entries if entry.lines]
    return all(text[0].isupper() and not text.endswith(_FINAL_MARKS) for text in texts)


def _pace(entries: list[Entry]) -> float:
    return median_low(_paces(entries) or [0.0])


def _paces(entries: list[Entry]) -> list[float]:
    return [(b.start - a.start) / len(a.text) for a, b in pairwise(entries) if a.lines]
