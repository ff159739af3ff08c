"""Speakers that a recogniser lists apart from the words."""

from bisect import bisect_right
from collections.abc import Iterable

from spacy_structpred.transcripts.pieces.piece import Piece


def with_speakers(words: list[Piece], starts: Iterable[tuple[float, str]]) -> list[Piece]:
    """A word without a speaker gets the one who was the last to start."""
    turns = sorted(starts, key=lambda turn: turn[0])

    def with_speaker(word: Piece) -> Piece:
        if word.speaker or not word.seconds:
            return word
        n_started = bisect_right(turns, word.seconds[0], key=lambda turn: turn[0])
        return word._replace(speaker=turns[max(n_started - 1, 0)][1])

    return list(map(with_speaker, words)) if turns else words
