"""Make one Doc of the pieces that a transcript comes in."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.extensions.registration import register_time_extension
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import ITALIC, TIMES, UNSPOKEN
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.doc.tokenizing import span_at, tokenize, without_blanks
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.pieces.italics import italic_rows
from spacy_structpred.transcripts.pieces.piece import Piece, is_in_brackets, lines_of, text_of
from spacy_structpred.transcripts.runs import runs_of
from spacy_structpred.transcripts.speaker_labels import with_labels_read

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")


class _Placed(NamedTuple):
    """A piece in the whole text, without its whitespace."""

    start: int
    end: int
    piece: Piece


def make_doc(pieces: Iterable[Piece], nlp: Language, options: ReadOptions) -> Doc:
    register_time_extension()
    lines = lines_of(map(_composed, pieces))
    if options.speaker_lines:
        lines = list(with_labels_read(lines))
    text = "".join(map(text_of, lines))
    placed_lines = list(_placed(lines, text))
    placed = [item for line in placed_lines for item in line]

    turns = list(_turns(placed))
    sounds = list(_sounds(placed_lines, text, options))
    pauses = [] if options.pause is None else list(_after_silences(placed, options.pause))
    extents = [*(turn[:2] for turn in turns), *sounds]
    # Where no blank parts two cues, a tokenizer for another script would make one token of both.
    cues = [b[0].start for a, b in pairwise(placed_lines) if _is_next_cue(a[-1], b[0])]
    cuts = [*pauses, *cues, *(offset for extent in extents for offset in extent)]
    doc = tokenize(text, options.tokenizer(nlp), cuts)
    if turns:
        set_spans(doc, SPEAKERS, [span_at(doc, *turn) for turn in turns])
    TIMES.set(doc, _time_rows(placed, {offset for sound in sounds for offset in sound}))
    ITALIC.set(doc, italic_rows(text, ((*item[:2], item.piece.italics) for item in placed)))
    mark_breaks(doc, text, pauses)
    mark_unspoken(doc, sounds)
    return doc


def mark_breaks(doc: Doc, text: str, offsets: Iterable[int] = ()) -> None:
    """Start a sentence after each blank line and at each offset, and leave the rest open."""
    offsets = [*offsets, *(blank.end() for blank in _BLANK_LINE.finditer(text))]
    if offsets and len(doc):
        marks = np.isin(doc.to_array(IDX), [0, *offsets]).astype(np.uint64)
        doc.from_array([SENT_START], marks)


def mark_unspoken(doc: Doc, extents: Sequence[Extent]) -> None:
    """Make each a sentence of its own, in which coreference finds no mention."""
    if not extents:
        return
    UNSPOKEN.set(doc, list(map(list, extents)))
    marks = doc.to_array(SENT_START).view(np.int64)
    for extent in extents:
        span = span_at(doc, *extent)
        after = next((token.i for token in doc[span.end :] if not token.is_space), len(doc))
        marks[span.start : after] = -1
        marks[span.start] = marks[after : after + 1] = 1
    doc.from_array([SENT_START], marks.view(np.uint64))


def _composed(piece: Piece) -> Piece:
    """Tokenizers do not take a combining accent for a letter."""
    if piece.text.isascii() and piece.speaker.isascii():
        return piece
    return piece._replace(
        text=normalize("NFC", piece.text), speaker=normalize("NFC", piece.speaker)
    )


def _placed(lines: list[list[Piece]], text: str) -> Iterator[list[_Placed]]:
    end, starts_turn = 0, False
    for line in lines:
        placed = []
        for piece in line:
            start, end = end, end + len(piece.text)
            starts_turn |= piece.starts_turn  # An empty piece leaves that to the next.
            if piece.text.strip():
                if starts_turn:
                    piece, starts_turn = piece._replace(starts_turn=True), False
                placed.append(_Placed(*without_blanks(text, start, end), piece))
        if placed:
            yield placed


def _is_next_cue(before: _Placed, item: _Placed) -> bool:
    return before.end == item.start and before.piece.seconds != item.piece.seconds


def _turns(placed: list[_Placed]) -> Iterator[tuple[int, int, str]]:
    """Speech without a name is a turn, labelled "", only beside a marked change of speaker."""
    runs = runs_of(
        (item for item in placed if not item.piece.is_heading),
        lambda a, b: a.piece.speaker != b.piece.speaker or _is_unnamed_change(b.piece),
    )
    for run, following in zip_longest(runs, runs[1:]):
        first = run[0].piece
        ends_at_mark = following and _is_unnamed_change(following[0].piece)
        if first.speaker or first.starts_turn or ends_at_mark:
            yield run[0].start, run[-1].end, first.speaker


def _is_unnamed_change(piece: Piece) -> bool:
    return piece.starts_turn and not piece.speaker


def _sounds(lines: list[list[_Placed]], text: str, options: ReadOptions) -> Iterator[Extent]:
    """Headings, and lines that have words only in brackets. In prose, that is just an aside."""
    for line in lines:
        start, end = line[0].start, line[-1].end
        is_transcript = line[0].piece.seconds or options.speaker_lines
        if line[0].piece.is_heading or (is_transcript and is_in_brackets(text[start:end])):
            yield start, end


def _after_silences(placed: list[_Placed], pause: float) -> Iterator[int]:
    """It is silent when all that came before has ended. A word without times may fill any gap."""
    silent_from, is_known = -math.inf, False
    for start, _, piece in placed:
        if piece.seconds:
            # Rounded, because 2.3 - 1.3 is less than 1 in floating point.
            if is_known and round(piece.seconds[0] - silent_from, 6) >= pause:
                yield start
            silent_from = max(silent_from, piece.seconds[1])
        is_known = bool(piece.seconds)


def _time_rows(placed: list[_Placed], edges_of_sounds: set[int]) -> list[list[Any]]:
    """The lines of a cue share one row, as far as they are the speech of one speaker."""
    rows: list[list[Any]] = []
    before = Piece("")
    for start, end, piece in placed:
        if piece.seconds:
            is_same = (piece.seconds, piece.speaker) == (before.seconds, before.speaker)
            is_same &= not piece.starts_turn
            if is_same and piece.starts_line and edges_of_sounds.isdisjoint((rows[-1][1], start)):
                rows[-1][1] = end
            else:
                rows.append([start, end, *piece.seconds])
        before = piece
    return rows
