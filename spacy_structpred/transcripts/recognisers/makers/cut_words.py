"""Put segments end to end, where the blank at the start of each says what comes between them."""

import re
from collections.abc import Sequence

from spacy_structpred.transcripts.pieces.blanks import SEAM, continues_word, whole_words
from spacy_structpred.transcripts.pieces.piece import Piece

# In Thai, Lao, Burmese and Khmer a blank ends a phrase, as a mark does elsewhere.
_BLANK_AS_MARK = re.compile("\\s+[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_SOUND_STARTS = "[(*♪"
_LONGEST_GAP = 0.5  # In seconds, between the parts of one word


def end_to_end(
    texts: Sequence[str], segments: Sequence[list[Piece]], has_cut_words: bool
) -> list[Piece]:
    """`texts` are those of the segments as the file has them."""
    has_cut_words &= any(text.startswith(" ") for text in texts)
    pieces: list[Piece] = []
    before = ""
    for text, own in zip(texts, segments):
        if pieces and own and _BLANK_AS_MARK.match(text):
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text.replace(SEAM, " "))
        if has_cut_words and pieces and own and _is_cut(before, text, pieces[-1], own[0]):
            pieces[-1:] = [*_mended(pieces[-1], own[0]), *own[1:]]
        else:
            pieces += own
        before = text or before
    return pieces


def _is_cut(before: str, text: str, last: Piece, first: Piece) -> bool:
    if not (before and text) or text[0] in _SOUND_STARTS:
        return False
    if last.seconds and first.seconds and first.seconds[0] - last.seconds[1] > _LONGEST_GAP:
        return False
    return continues_word(before, first._replace(text=text))


def _mended(last: Piece, first: Piece) -> list[Piece]:
    """Timed parts become one word. Lines keep their own times."""
    parts = [last._replace(text=last.text.rstrip()), first._replace(starts_line=False)]
    return parts if any(len(part.text.split()) > 1 for part in parts) else whole_words(parts)
