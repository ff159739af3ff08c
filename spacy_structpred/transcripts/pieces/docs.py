"""Make one Doc of the pieces that a transcript comes in."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.extensions.registration import register_time_extension
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import ITALIC, TIMES, UNSPOKEN
from spacy_structpred.doc.presets import are_among
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.doc.tokenizing import span_at, tokenize
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.pieces.italics import italic_rows
from spacy_structpred.transcripts.pieces.piece import Piece, is_in_brackets, lines_of, text_of
from spacy_structpred.transcripts.pieces.placing import (
    Placed,
    composed,
    placed_lines,
    time_rows,
    turns_of,
)
from spacy_structpred.transcripts.speaker_labels import with_labels_read

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")


def make_doc(pieces: Iterable[Piece], nlp: Language, options: ReadOptions) -> Doc:
    register_time_extension()
    lines = lines_of(composed(pieces))
    if options.speaker_lines:
        lines = list(with_labels_read(lines))
    text = "".join(map(text_of, lines))
    shown = placed_lines(lines)
    placed = list(chain.from_iterable(shown))

    turns = turns_of(placed)
    sounds = list(_sounds(shown, text, options))
    pauses = [] if options.pause is None else list(_after_silences(placed, options.pause))
    extents = [*(turn[:2] for turn in turns), *sounds]
    # Where no blank parts two cues, a tokenizer for another script would make one token of both.
    cues = [b[0].start for a, b in pairwise(shown) if _is_next_cue(a[-1], b[0])]
    cuts = [*pauses, *cues, *(offset for extent in extents for offset in extent)]
    doc = tokenize(text, options.tokenizer(nlp), cuts)
    if turns:
        set_spans(doc, SPEAKERS, [span_at(doc, *turn) for turn in turns])
    TIMES.set(doc, time_rows(placed, {offset for sound in sounds for offset in sound}))
    styled = [(item.start, item.end, item.piece.italics) for item in placed if item.piece.italics]
    ITALIC.set(doc, italic_rows(text, styled))
    mark_breaks(doc, text, pauses)
    mark_unspoken(doc, sounds)
    return doc


def mark_breaks(doc: Doc, text: str, offsets: Iterable[int] = ()) -> None:
    """Start a sentence after each blank line and at each offset, and leave the rest open."""
    offsets = [*offsets, *(blank.end() for blank in _BLANK_LINE.finditer(text))]
    if offsets and len(doc):
        marks = are_among(doc.to_array(IDX), [0, *offsets]).astype(np.uint64)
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


def _is_next_cue(before: Placed, item: Placed) -> bool:
    return before.end == item.start and before.piece.seconds != item.piece.seconds


def _sounds(lines: list[list[Placed]], text: str, options: ReadOptions) -> Iterator[Extent]:
    """Headings, and lines that have words only in brackets. In prose, that is just an aside."""
    for line in lines:
        start, end = line[0].start, line[-1].end
        is_transcript = line[0].piece.seconds or options.speaker_lines
        if line[0].piece.is_heading or (is_transcript and is_in_brackets(text[start:end])):
            yield start, end


def _after_silences(placed: list[Placed], pause: float) -> Iterator[int]:
    """It is silent when all that came before has ended. A word without times may fill any gap."""
    silent_from, is_known = -math.inf, False
    for item in placed:
        if seconds := item.piece.seconds:
            # Rounded, because 2.3 - 1.3 is less than 1 in floating point.
            if is_known and round(seconds[0] - silent_from, 6) >= pause:
                yield item.start
            silent_from = max(silent_from, seconds[1])
        is_known = bool(seconds)
