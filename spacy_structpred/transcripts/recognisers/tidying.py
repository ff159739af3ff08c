"""What the pieces of every recogniser need before they become a Doc.

A *marker* is what it writes in place of a word: a hesitation, or one that it does not know.
A *stray* is one word of a sentence that a diariser gave to another speaker.
"""

import re
from collections.abc import Sequence
from itertools import chain

from spacy_structpred.lang.borrowed import BACKCHANNELS, SHORT_ANSWERS
from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.pieces.alignment import WORD_OR_BLANKS
from spacy_structpred.transcripts.pieces.blanks import with_seams_closed
from spacy_structpred.transcripts.pieces.piece import Piece, gap_between, lines_of, text_of
from spacy_structpred.transcripts.recognisers.order import in_time_order
from spacy_structpred.transcripts.turn_marks import with_turns_marked

_MARKER = re.compile(
    r"""(?<![0-9a-z])%(?:hesitation|hes|u[hm]|a[hm]|e[hr]|hm|mm)\b
    | <(?:unk|unknown|oov|hes|hesitation|inaudible|unintelligible|(?:spoken_)?noise|sil|eps)>
    | \[(?:unk|oov|hes|hesitation|(?:vocalized|spoken)[-_]noise)\]""",
    re.I | re.X,
)
_START_OF_MARKER = re.compile(r"[%<\[]\w")
_PAUSE_MARKS = ",;:、，"

_CLOSING_MARKS = "\"'”’»)」』"
_NEAR = 30  # In pieces. A text without a final mark so near is bare.
# In seconds
_TOUCHING = 0.6
_PAUSE = 1.0
_OVERLAP = 0.1


def tidied(pieces: list[Piece]) -> list[Piece]:
    # Only channels start turns that have names, and those were merged by whole utterances.
    if not any(piece.starts_turn and piece.speaker for piece in pieces):
        pieces = in_time_order(pieces)
    marked = list(chain.from_iterable(with_turns_marked(lines_of(pieces))))
    return _with_strays_returned(with_seams_closed(_without_markers(marked)))


def _without_markers(pieces: list[Piece]) -> list[Piece]:
    """A marker's marks go to the words beside it. A piece that was only a marker stays, empty."""
    if not _START_OF_MARKER.search(text_of(pieces)):
        return pieces
    kept: list[Piece] = []
    last = -1  # The place of the last piece that has text
    opening = ""
    for piece in pieces:
        if opening or _MARKER.search(piece.text):
            is_same_turn = last >= 0 and kept[last].speaker == piece.speaker
            before = kept[last].text if is_same_turn and not piece.starts_turn else ""
            words, opening = _cleaned([before], piece.text, opening)
            if before:
                kept[last] = kept[last].replace(text=words[0])
            piece = piece.replace(text="".join(words[1:]))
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


def _with_strays_returned(pieces: Sequence[Piece]) -> list[Piece]:
    result = list(pieces)
    if len({piece.speaker for piece in pieces}) < 2:
        return result
    places = [i for i, piece in enumerate(pieces) if piece.text.strip()]
    for n in range(1, len(places) - 1):
        before, word, after = result[places[n - 1]], result[places[n]], result[places[n + 1]]
        if before.speaker and before.speaker == after.speaker != word.speaker:
            near = (result[i] for i in places[max(n - _NEAR, 0) : n + _NEAR])
            if _is_stray(before, word, after, has_marks=any(map(_ends_sentence, near))):
                result[places[n]] = word.replace(speaker=before.speaker)
    return result


def _is_stray(before: Piece, word: Piece, after: Piece, has_marks: bool) -> bool:
    """Whatever hints at a real turn lets the word stay with its speaker."""
    text = word.text.strip()
    bare = text.strip("".join(c for c in text if not c.isalnum())).lower()
    gaps = gap_between(before, word), gap_between(word, after)
    if word.starts_turn or len(text.split()) > 1 or bare in BACKCHANNELS:
        return False
    if min(gaps) < -_OVERLAP or min(gaps) >= _PAUSE:
        return False
    is_own_line = word.starts_line and after.starts_line
    if not has_marks:
        is_in_line = not (word.starts_line or after.starts_line)
        return is_in_line and max(gaps) < _TOUCHING and bare not in SHORT_ANSWERS
    if _ends_sentence(word):  # The last word of the sentence, or an answer that completes it
        is_attached = not word.starts_line and gaps[0] < _TOUCHING and _runs_on(before)
        return is_attached and text.islower() and bare not in SHORT_ANSWERS
    if _ends_sentence(before):  # The first word of the next
        is_attached = not after.starts_line and gaps[1] < _TOUCHING and _runs_on(word)
        return is_attached and not _may_start_sentence(after)
    if is_own_line and (not text.islower() or _may_start_sentence(after)):
        return False
    is_set_off = not (_runs_on(before) or _runs_on(word))
    return not (is_set_off or (bare in SHORT_ANSWERS and not (text.islower() and _runs_on(word))))


def _ends_sentence(piece: Piece) -> bool:
    return piece.text.rstrip().rstrip(_CLOSING_MARKS).endswith(tuple(FINAL_MARKS))


def _runs_on(piece: Piece) -> bool:
    return piece.text.rstrip()[-1].isalnum()


def _may_start_sentence(piece: Piece) -> bool:
    return piece.text.lstrip()[0].isupper()
