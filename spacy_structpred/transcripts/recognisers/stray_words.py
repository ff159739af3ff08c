"""A diariser often gives one word of a sentence to another speaker. Give it back."""

from collections.abc import Sequence

from spacy_structpred.lang.borrowed import BACKCHANNELS, SHORT_ANSWERS
from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.pieces.piece import Piece, gap_between

_CLOSING_MARKS = "\"'”’»)」』"
_NEAR = 30  # In pieces. A text without a final mark so near is bare.
# In seconds
_TOUCHING = 0.6
_PAUSE = 1.0
_OVERLAP = 0.1


def with_strays_returned(pieces: Sequence[Piece]) -> list[Piece]:
    result = list(pieces)
    places = [i for i, piece in enumerate(pieces) if piece.text.strip()]
    for n in range(1, len(places) - 1):
        before, word, after = (result[i] for i in places[n - 1 : n + 2])
        if before.speaker and before.speaker == after.speaker != word.speaker:
            near = (result[i] for i in places[max(n - _NEAR, 0) : n + _NEAR])
            if _is_stray(before, word, after, has_marks=any(map(_ends_sentence, near))):
                result[places[n]] = word._replace(speaker=before.speaker)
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
