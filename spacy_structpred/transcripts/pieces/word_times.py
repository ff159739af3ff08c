"""Give a transcript's own text the times of its words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter

from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.transcripts.pieces.alignment import cut_at, places_of
from spacy_structpred.transcripts.pieces.blanks import spaced, whole_words
from spacy_structpred.transcripts.pieces.piece import LETTER, Piece, Seconds, extent_of, text_of

_LONGEST_WORD = 2.0  # In seconds
_N_VOTES = 200  # So many words of a line decide who speaks it.


def timed_by(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """Cut the lines into their words, which may lack the lines' marks, case and blanks.

    Where most of the words are not in the lines, the lines count if they have their own times.
    """
    words = [word for word in words if word.text.strip()]
    places = places_of(words, text_of(lines))
    if 2 * len(places) < len(words):
        return _with_main_speakers(lines, words) if extent_of(lines) else spaced(words)
    if not any(word.seconds or word.speaker for word in words):
        return list(lines)
    pieces, offset, first = [], 0, 0
    for line in lines:
        stop = bisect_left(places, offset + len(line.text), first, key=itemgetter(0))
        if first < stop:
            pieces += _as_words(line, cut_at(places[first:stop], line.text, offset))
        else:
            pieces.append(line)
        offset, first = offset + len(line.text), stop
    return pieces


def with_gaps_timed(pieces: Sequence[Piece], bounds: Seconds | None = None) -> list[Piece]:
    """Untimed pieces share the time between their neighbours, or up to the segment's `bounds`."""
    if all(map(attrgetter("seconds"), pieces)):
        return list(pieces)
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

    return [line.replace(speaker=line.speaker or main_speaker(line)) for line in lines]


def _as_words(line: Piece, parts: list[Piece]) -> list[Piece]:
    pieces = whole_words(parts)
    pieces[0] = pieces[0].replace(starts_line=True, starts_turn=line.starts_turn)
    if line.speaker:
        pieces = [p if p.speaker else p.replace(speaker=line.speaker) for p in pieces]
    return with_gaps_timed(pieces, line.seconds)


def _sharing(pieces: list[Piece], start: float, end: float, speaker: str) -> Iterator[Piece]:
    """A dash or another mark that is not spoken takes no time."""
    is_spoken = [bool(LETTER.search(piece.text)) for piece in pieces]
    share, n_before = (end - start) / max(sum(is_spoken), 1), 0
    for piece, takes_time in zip(pieces, is_spoken):
        first, last = (round(start + n * share, 6) for n in (n_before, n_before + takes_time))
        yield piece.replace(seconds=(first, last), speaker=piece.speaker or speaker)
        n_before += takes_time
