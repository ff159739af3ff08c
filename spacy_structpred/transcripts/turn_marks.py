"""Read the dashes and the `>>` with which captions mark a change of speaker."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spacy_structpred.transcripts.pieces.piece import Piece, is_in_brackets, lines_of, text_of

_CHEVRONS = re.compile(r"(?<!\S)>>+\s*")
_DASH = re.compile(r"[-‐–—－](?![-–—>])\s*(?=\S)")
_INNER_DASH = re.compile(r"(?<=[.?!…。？！]\s)[-‐–—－](?![-–—>\d])\s*(?=\S)")
_MINUS = re.compile(r"[-‐–－][$€£.,]?\d")
_SENTENCE_MARK = re.compile(r"[.?!…。？！؟।](?!\w)")
# A dash that touches its word shows an interruption. After a blank it says that more follows.
_OPEN_END = re.compile(r"(?:[\w,;:]|\s[-–—])$")
_ENDING = 3  # Characters that show how a line ends


def with_turns_marked(cues: Sequence[list[Piece]]) -> Iterator[list[Piece]]:
    """The same cues, in which `starts_turn` stands for the marks."""
    shown = [lines_of(cue) for cue in cues]
    texts = [[text_of(line).rstrip() for line in lines] for lines in shown]
    if not any(">>" in text or _DASH.match(text) for own in texts for text in own):
        yield from cues
        return
    has_sentences = any(_SENTENCE_MARK.search(text) for own in texts for text in own)
    has_chevrons = any(_CHEVRONS.match(text) for own in texts for text in own)
    before = ""
    for lines, own in zip(shown, texts):
        pieces: list[Piece] = []
        is_dialogue, has_turn = _is_dialogue(own), False
        for line, text in zip(lines, own):
            marks = [
                mark.span()
                for mark in _CHEVRONS.finditer(text_of(line))
                if has_chevrons or _SENTENCE_MARK.search(text[mark.start() - 2 : mark.start()])
            ]
            if not marks and (dash := _DASH.match(text)):
                is_reply = is_dialogue and has_turn
                if is_reply or _starts_turn(text, before if has_sentences else "", is_dialogue):
                    marks = [dash.span(), *(mark.span() for mark in _INNER_DASH.finditer(text))]
            pieces += _without(marks, line) if marks and not line[0].speaker else line
            before, has_turn = text[-_ENDING:], has_turn or bool(marks)
        yield pieces


def turn_mark(neighbours: Iterable[tuple[str, str]], words: Iterable[str]) -> str:
    """The mark to write between these pairs of words: a dash, unless one would be misread."""
    if not any(map(_SENTENCE_MARK.search, words)):
        return "-"
    are_clear = (_starts_turn(f"- {after}", before, False) for before, after in neighbours)
    return "-" if all(are_clear) else ">>"


def _is_dialogue(lines: list[str]) -> bool:
    dashed = list(filter(_DASH.match, lines))
    return len(dashed) > 1 and not all(map(_MINUS.match, dashed))


def _starts_turn(line: str, before: str, is_dialogue: bool) -> bool:
    """Whether the dash does that, and is no minus, no bullet and no part of a sentence or sound."""
    is_open = bool(_OPEN_END.search(before))
    is_lower_case = line[1:].lstrip()[0].islower()
    if is_lower_case and (is_open or before.endswith(("-", "–", "—"))):
        return False
    return is_dialogue or not (is_open or _MINUS.match(line) or is_in_brackets(line))


def _without(marks: list[tuple[int, int]], line: list[Piece]) -> Iterator[Piece]:
    """What follows a mark starts a line and a turn."""
    marks, offset, done = marks[::-1], 0, 0
    for piece in line:
        end = offset + len(piece.text)
        part = piece
        while marks and marks[-1][0] < end:
            start, stop = marks.pop()
            if start > done:
                yield part.replace(text=piece.text[done - offset : start - offset])
            part, done = piece.replace(starts_line=True, starts_turn=True), stop
        yield part.replace(text=piece.text[done - offset :])
        offset, done = end, max(done, end)
