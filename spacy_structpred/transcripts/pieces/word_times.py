"""Give a transcript's own text the times of its words."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from unicodedata import normalize

from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.transcripts.pieces.blanks import spaced, whole_words
from spacy_structpred.transcripts.pieces.piece import LETTER, Piece, Seconds, extent_of, text_of

WORD_OR_BLANKS = re.compile(r"\S+\s*|\s+")
# To find the place again after a difference: so many words must match, within so many letters.
_SEARCHES = ((1, 0), (2, 60), (5, 5000))
_LONGEST_WORD = 2.0  # In seconds
_N_VOTES = 200  # So many words of a line decide who speaks it.

_Place = tuple[int, int, Piece]


def timed_by(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """Cut the lines into their words, which may lack the lines' marks, case and blanks.

    Where most of the words are not in the lines, the lines count if they have their own times.
    """
    words = [word for word in words if word.text.strip()]
    places = list(_places(text_of(lines), words))
    if 2 * len(places) < len(words):
        return _with_main_speakers(lines, words) if extent_of(lines) else spaced(words)
    if not any(word.seconds or word.speaker for word in words):
        return list(lines)
    pieces, offset = [], 0
    places.reverse()
    for line in lines:
        own = []
        while places and places[-1][0] < offset + len(line.text):
            start, end, word = places.pop()
            own.append((start - offset, end - offset, word))
        pieces += _cut(line, own) if own else [line]
        offset += len(line.text)
    return pieces


def with_gaps_timed(pieces: Sequence[Piece], bounds: Seconds | None = None) -> list[Piece]:
    """Untimed pieces share the time between their neighbours, or up to the segment's `bounds`."""
    runs = [list(run) for _, run in groupby(pieces, key=lambda piece: bool(piece.seconds))]
    first, last = (Piece("", bounds and (bounds[side],) * 2) for side in (0, 1))
    result: list[Piece] = []
    for run, after in zip(runs, [*(run[0] for run in runs[1:]), last]):
        before = result[-1] if result else first
        if not run[0].seconds and before.seconds and after.seconds:
            end = (
                after.seconds[0] if after is not last else max(after.seconds[0], before.seconds[1])
            )
            speaker = before.speaker if result else after.speaker
            run = list(_sharing(run, min(before.seconds[1], end), end, speaker))
        result += run
    return result


def until_next(text: str, start: float, next_start: float) -> Seconds:
    """The times of a text of which only the start is known. No word lasts through a long pause."""
    is_one_word = len(text.split()) == 1 and not UNSPACED.search(text)
    end = min(next_start, round(start + _LONGEST_WORD, 3)) if is_one_word else next_start
    return start, max(start, end)


def _with_main_speakers(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """A line without a speaker gets the one who says most of the words in its time."""
    spoken = sorted((sum(w.seconds) / 2, w.speaker) for w in words if w.seconds and w.speaker)

    def main_speaker(line: Piece) -> str:
        first, stop = (bisect_left(spoken, (time,)) for time in line.seconds or (0, 0))
        counts = Counter(speaker for _, speaker in spoken[first : min(stop, first + _N_VOTES)])
        return max(counts, key=counts.__getitem__, default="")

    return [line._replace(speaker=line.speaker or main_speaker(line)) for line in lines]


def _places(text: str, words: Sequence[Piece]) -> Iterator[_Place]:
    """Where the words are in the text, judging by their letters and digits."""
    offsets = [*(match.start() for match in LETTER.finditer(text)), len(text)]
    letters, keys = _letters(text), [_letters(normalize("NFC", word.text)) for word in words]
    n_read = end = 0
    for i, (word, key) in enumerate(zip(words, keys)):
        if not key:
            if (start := text.find(word.text.strip(), end, offsets[n_read])) >= 0:
                yield start, (end := start + len(word.text.strip())), word
            continue
        for n_words, reach in _SEARCHES:
            wanted = "".join(keys[i : i + n_words])
            if (found := letters.find(wanted, n_read, n_read + reach + len(wanted))) >= 0:
                n_read = found + len(key)
                yield offsets[found], (end := offsets[n_read - 1] + 1), word
                break


def _letters(text: str) -> str:
    """In lower case, and as many as the text has."""
    return "".join([letter.lower()[0] for letter in LETTER.findall(text)])


def _cut(line: Piece, places: list[_Place]) -> list[Piece]:
    def untimed(text: str) -> Iterator[Piece]:
        return (Piece(part, starts_line=False) for part in WORD_OR_BLANKS.findall(text))

    parts: list[Piece] = []
    done = 0
    for start, end, word in places:
        end += line.text[end : end + 1].isspace()
        parts += untimed(line.text[done:start])
        parts.append(word._replace(text=line.text[start:end]))
        done = end
    pieces = whole_words([*parts, *untimed(line.text[done:])])
    pieces[0] = pieces[0]._replace(starts_line=True, starts_turn=line.starts_turn)
    if line.speaker:
        pieces = [p if p.speaker else p._replace(speaker=line.speaker) for p in pieces]
    return with_gaps_timed(pieces, line.seconds)


def _sharing(pieces: list[Piece], start: float, end: float, speaker: str) -> Iterator[Piece]:
    """A dash or another mark that is not spoken takes no time."""
    is_spoken = [bool(LETTER.search(piece.text)) for piece in pieces]
    share, n_before = (end - start) / max(sum(is_spoken), 1), 0
    for piece, takes_time in zip(pieces, is_spoken):
        first, last = (round(start + n * share, 6) for n in (n_before, n_before + takes_time))
        yield piece._replace(seconds=(first, last), speaker=piece.speaker or speaker)
        n_before += takes_time
