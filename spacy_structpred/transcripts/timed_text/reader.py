"""Read timed text whose layout has been found."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line, numbered_lines
from spacy_structpred.transcripts.pieces.cue_docs import doc_of_cues, within_limit
from spacy_structpred.transcripts.speaker_labels import are_labelled
from spacy_structpred.transcripts.timed_text.entries import Entry, as_cues, in_order
from spacy_structpred.transcripts.timed_text.layouts import Layout, entries_in
from spacy_structpred.transcripts.timed_text.lrc import lrc_entries

_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_IMPOSSIBLE_PACE = 2.0  # Seconds for a character of speech


def read_lrc(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its lines or words."""
    path, chosen = Path(path), ReadOptions(**options)
    yield read_timed_lines(Layout.LRC, numbered_lines(path, chosen.encoding), path, nlp, chosen)


def read_timed_lines(
    layout: Layout, lines: Iterable[Line], path: Path, nlp: Language, options: ReadOptions
) -> Doc:
    """`lines` are all the numbered lines of `path`, also those that showed the layout."""
    if layout is Layout.LRC:
        return doc_of_cues(as_cues(lrc_entries(lines, path, options)), path, nlp, options)

    def spoken_text(line: str) -> str:
        match = layout.match(line)
        return (match["text"] or "") if match else line

    entries = entries_in(within_limit(lines, path, options, spoken_text), layout)
    if layout is Layout.TABLE:
        _check_rows(entries, path)
        _read_cells(entries)
    openings = ["" if entry.speaker else entry.lines[0] for entry in entries if entry.lines]
    # Our own transcripts may be too short for a name to recur.
    if are_labelled(openings, must_recur=layout is not Layout.BRACKETS):
        options = replace(options, speaker_lines=True)
    return doc_of_cues(as_cues(in_order(entries, path)), path, nlp, options)


def _check_rows(entries: list[Entry], path: Path) -> None:
    """A row with a bad time must not pass for more of the text before it."""
    for entry in entries:
        for line in (*entry.headings, *entry.lines[1:]):
            if "\t" in line:
                cause = f"the row {line[:60]!r} is not a start, an end and a text"
                raise FormatError(path, None, cause)


def _read_cells(entries: list[Entry]) -> None:
    """Whisper writes milliseconds and quotes nothing. Its imitators and spreadsheets differ."""
    duration = sum((entry.end or 0) - entry.start for entry in entries)
    unit = 1000 if duration > _IMPOSSIBLE_PACE * sum(len(entry.text) for entry in entries) else 1
    for entry in entries:
        entry.start, entry.end = entry.start / unit, (entry.end or 0) / unit
        if (cell := _QUOTED_CELL.fullmatch(entry.text)) and re.search('""|,', cell[1]):
            entry.lines = [cell[1].replace('""', '"')]
