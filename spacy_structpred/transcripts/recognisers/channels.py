"""Make one conversation of the channels of a recording."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds, extent_of
from spacy_structpred.transcripts.pieces.word_times import with_gaps_timed
from spacy_structpred.transcripts.recognisers.order import in_time_order

_LONG_PAUSE = 1.0  # In seconds
_FINAL_MARKS = tuple(FINAL_MARKS)


def interleaved(channels: Mapping[str, Sequence[Piece]]) -> list[Piece]:
    """Whole utterances in the order of their starts, so that crosstalk does not mix their words.

    Each of several channels is a speaker, unless the recogniser has told the speakers apart.
    """
    spoken = {name: with_gaps_timed(own, extent_of(own)) for name, own in channels.items() if own}
    if len(spoken) < 2:
        return [piece for pieces in spoken.values() for piece in pieces]
    speakers = [speaker for own in spoken.values() for speaker in {p.speaker for p in own}]
    are_distinct = len(set(speakers)) == len(speakers) and all(speakers)
    middles = sorted(sum(_seconds(piece)) / 2 for own in spoken.values() for piece in own)
    utterances = [
        utterance if are_distinct else [_on_channel(piece, name) for piece in utterance]
        for name, pieces in spoken.items()
        for utterance in _utterances(in_time_order(pieces), middles)
    ]
    utterances.sort(key=lambda utterance: _seconds(utterance[0])[0])
    for before, utterance in pairwise(utterances):
        if before[-1].speaker != utterance[0].speaker:  # Unlike a diariser, a channel is sure.
            utterance[0] = utterance[0]._replace(starts_turn=True)
    return [piece for utterance in utterances for piece in utterance]


def _utterances(pieces: list[Piece], middles: list[float]) -> Iterator[list[Piece]]:
    """One ends with a sentence, at a long pause, or at a pause in which another channel speaks."""
    first = 0
    for i, (piece, after) in enumerate(pairwise(pieces), start=1):
        end, start = _seconds(piece)[1], _seconds(after)[0]
        is_answered = bisect_right(middles, end) < bisect_left(middles, start)
        if is_answered or start - end >= _LONG_PAUSE or piece.text.rstrip().endswith(_FINAL_MARKS):
            yield pieces[first:i]
            first = i
    yield pieces[first:]


def _on_channel(piece: Piece, channel: str) -> Piece:
    return piece._replace(speaker=f"{channel}-{piece.speaker}" if piece.speaker else channel)


def _seconds(piece: Piece) -> Seconds:
    """Channels without times stay in their order."""
    return piece.seconds or (0.0, 0.0)
