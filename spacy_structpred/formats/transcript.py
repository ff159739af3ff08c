"""Make one Doc of the pieces that a transcript comes in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from unicodedata import normalize

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.extensions.times import register_time_extension
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.tokenizing import span_at, tokenize, without_blanks

# Up to three words and a colon, so that neither a time nor an address is taken for a name.
_SPEAKER_LABEL = re.compile(
    r"[^\S\n]*(?:- |>> ?)?(\w[\w.'’-]{0,29}(?:[^\S\n][\w.'’-]{1,30}){0,2}):(?:[^\S\n]+|$)"
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")


@dataclass(frozen=True)
class Piece:
    """A word, a cue or a line, with the whitespace that follows it."""

    text: str
    seconds: tuple[float, float] | None = None
    speaker: str = ""


def make_doc(pieces: Iterable[Piece], nlp: Language, options: ReadOptions) -> Doc:
    register_time_extension()
    # Tokenizers do not take a combining accent for a letter.
    pieces = (replace(piece, text=normalize("NFC", piece.text)) for piece in pieces)
    pieces = list(_with_labels_read(pieces) if options.speaker_lines else pieces)
    text = "".join(piece.text for piece in pieces)
    ends = np.cumsum([len(piece.text) for piece in pieces], dtype=int).tolist()
    extents = (without_blanks(text, end - len(piece.text), end) for piece, end in zip(pieces, ends))
    placed = [(piece, start, end) for piece, (start, end) in zip(pieces, extents) if start < end]

    turns = []
    for speaker, turn in groupby(placed, key=lambda item: item[0].speaker):
        _, starts, stops = zip(*turn)
        turns += [(starts[0], stops[-1], speaker)] if speaker else []
    doc = tokenize(text, options.tokenizer(nlp), (offset for turn in turns for offset in turn[:2]))
    if turns:
        set_spans(doc, SPEAKERS, [span_at(doc, *turn) for turn in turns])

    times = [[start, end, *piece.seconds] for piece, start, end in placed if piece.seconds]
    TIMES.set(doc, times)
    pauses = []
    if options.pause is not None:
        pauses = [int(b[0]) for a, b in pairwise(times) if b[2] - a[3] >= options.pause]
    mark_breaks(doc, text, pauses)
    return doc


def mark_breaks(doc: Doc, text: str, offsets: Iterable[int] = ()) -> None:
    """Start a sentence after each blank line and at each offset, and leave the rest open."""
    offsets = [*offsets, *(blank.end() for blank in _BLANK_LINE.finditer(text))]
    if offsets and len(doc):
        marks = np.isin(doc.to_array(IDX), [0, *offsets]).astype(np.uint64)
        doc.from_array([SENT_START], marks)


def _with_labels_read(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A speaker goes on until the next label."""
    speaker = ""
    for piece in pieces:
        if label := _SPEAKER_LABEL.match(piece.text):
            speaker, piece = label[1], replace(piece, text=piece.text[label.end() :])
        yield replace(piece, speaker=piece.speaker or speaker)
