"""Leave out what a recogniser writes in place of a word: a hesitation, or one it does not know."""

import re
from collections.abc import Iterable

from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import WORD_OR_BLANKS

_MARKER = re.compile(
    r"""(?<![0-9a-z])%(?:hesitation|hes|u[hm]|a[hm]|e[hr]|hm|mm)\b
    | <(?:unk|unknown|oov|hes|hesitation|inaudible|unintelligible|(?:spoken_)?noise|sil|eps)>
    | \[(?:unk|oov|hes|hesitation|(?:vocalized|spoken)[-_]noise)\]""",
    re.I | re.X,
)
_PAUSE_MARKS = ",;:、，"


def without_markers(pieces: Iterable[Piece]) -> list[Piece]:
    """A marker's marks go to the words beside it. A piece that was only a marker stays, empty."""
    kept: list[Piece] = []
    last = -1  # The place of the last piece that has text
    opening = ""
    for piece in pieces:
        if opening or _MARKER.search(piece.text):
            is_same_turn = last >= 0 and kept[last].speaker == piece.speaker
            before = kept[last].text if is_same_turn and not piece.starts_turn else ""
            words, opening = _cleaned([before], piece.text, opening)
            if before:
                kept[last] = kept[last]._replace(text=words[0])
            piece = piece._replace(text="".join(words[1:]))
        if piece.text.strip():
            last = len(kept)
        kept.append(piece)
    return kept


def _cleaned(words: list[str], text: str, opening: str) -> tuple[list[str], str]:
    """Add the words of `text`. Also return any marks that wait for the next word."""
    for word in WORD_OR_BLANKS.findall(text):
        first, *others = _MARKER.split(word)
        rest = "".join([first, *others])
        if not others or any(map(str.isalnum, rest)):
            words.append(opening + rest)
            opening = ""
        elif not (closing := "".join(others).strip()):
            opening += first
        else:
            if opening or first:  # Brackets or quotation marks held nothing else.
                closing = "".join(mark for mark in closing if mark in FINAL_MARKS + _PAUSE_MARKS)
            words[-1], opening = _with_marks(words[-1], closing), ""
    return words, opening


def _with_marks(word: str, marks: str) -> str:
    """No word gets two marks of which one would do."""
    text = word.rstrip()
    if not (text and marks):
        return word
    blank = word[len(text) :]
    if text.rstrip("\"'”’)").endswith(tuple(FINAL_MARKS)):
        marks = marks.lstrip(FINAL_MARKS + _PAUSE_MARKS)
    elif marks[0] in FINAL_MARKS + _PAUSE_MARKS:
        text = text.rstrip(_PAUSE_MARKS)
    return text + marks + blank
