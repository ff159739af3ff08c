"""Subtitles: SRT, WebVTT and SBV."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.captions.cues import read_cues
from spacy_structpred.transcripts.captions.markup import as_timed, cues_as_pieces
from spacy_structpred.transcripts.pieces.cue_docs import checked_order, doc_of_cues
from spacy_structpred.transcripts.pieces.piece import Piece, extent_of, lines_of, text_of
from spacy_structpred.transcripts.speaker_labels import SHOWS_NAMES, are_labelled

_LONGEST_OVERLAP = 100
_MOMENT = 0.1  # In seconds: a few frames

_Words = list[tuple[str, str]]  # Each with its speaker


def read_vtt(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its words or cues, and its voices' names."""
    yield _read(Path(path), "vtt", nlp, ReadOptions(**options))


def read_srt(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its cues, or of its highlighted words."""
    yield _read(Path(path), "srt", nlp, ReadOptions(**options))


def read_sbv(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its cues."""
    yield _read(Path(path), "sbv", nlp, ReadOptions(**options))


def _read(path: Path, format: str, nlp: Language, options: ReadOptions) -> Doc:
    cues = read_cues(path, format, options)
    order = checked_order(list(map(as_timed, cues)), [cue.line for cue in cues], path)
    cues = [cues[i] for i in order]
    if format == "sbv":
        cues = [cue._replace(text=cue.text.replace("[br]", "\n")) for cue in cues]
    spoken = _without_repeats(list(cues_as_pieces(cues)))
    openings = ["" if cue[0].speaker else text_of(lines_of(cue)[0]) for cue in spoken if cue]
    if options.speaker_lines or not are_labelled(openings):
        return doc_of_cues(spoken, path, nlp, options)
    doc = doc_of_cues(spoken, path, nlp, replace(options, speaker_lines=True))
    doc.user_data[SHOWS_NAMES] = True
    return doc


def _without_repeats(cues: list[list[Piece]]) -> list[list[Piece]]:
    """Automatic captions roll: each takes the place of the one before, and shows its end again.

    People repeat themselves too, so words go only where most of a file is like that.
    """
    words = list(map(_words, cues))
    repeats: list[_Words] = [[]]
    for (before, after), pair in zip(pairwise(words), pairwise(cues)):
        repeats.append(_overlap(before, after) if before and after and _follows(*pair) else [])
    if 2 * sum(map(bool, repeats)) < sum(map(bool, cues)):
        return cues
    rests = [list(_after(cue, repeat)) for cue, repeat in zip(cues, repeats)]
    goes_on = [(repeat, rest[0]) for repeat, rest in zip(repeats, rests) if repeat and rest]
    adds_lines = any(len(repeat) > 1 and added.starts_line for repeat, added in goes_on)
    adds_words = sum(len(repeat) > 1 or added.starts_line for repeat, added in goes_on) > 1
    return rests if adds_lines or adds_words else cues


def _follows(before: list[Piece], after: list[Piece]) -> bool:
    """Between two of its cues, YouTube shows what they share for a hundredth of a second."""
    (start, end), (next_start, next_end) = (extent_of(cue) or (0, 0) for cue in (before, after))
    return round(min(next_start - end, end - start, next_end - next_start), 3) <= _MOMENT


def _words(cue: list[Piece]) -> _Words:
    return [
        (speaker, word)
        for speaker, pieces in groupby(cue, key=lambda piece: piece.speaker)
        for word in text_of(pieces).split()
    ]


def _overlap(before: _Words, after: _Words) -> _Words:
    sizes = range(min(len(before), len(after), _LONGEST_OVERLAP), 0, -1)
    return next((after[:size] for size in sizes if before[-size:] == after[:size]), [])


def _after(cue: list[Piece], repeat: _Words) -> Iterator[Piece]:
    n_to_drop = sum(len(word) + 1 for _, word in repeat)
    for piece in cue:
        if n_to_drop <= 0:
            yield piece
        elif rest := piece.text[n_to_drop:]:
            yield piece.replace(text=rest, starts_line=False)
        n_to_drop -= len(piece.text)
