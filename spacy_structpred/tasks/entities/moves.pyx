"""Entities as a move for each word, and as rows of start, end and type."""

import numpy as np


def moves_of(const int[:, ::1] entities, is_outside):
    """The other words are OPEN. An entity whose type is -1 counts as outside."""
    result = np.where(is_outside, np.int32(OUTSIDE), np.int32(OPEN))
    cdef int[::1] moves = result
    cdef int row, word, start, end, kind
    for row in range(entities.shape[0]):
        start, end, kind = entities[row, 0], entities[row, 1], entities[row, 2]
        if not 0 <= start < end <= moves.shape[0]:
            raise ValueError("An entity lies outside the words.")
        for word in range(start, end):
            moves[word] = OUTSIDE if kind < 0 else move_for(kind, place_in(start, end, word))
    return result


def entities_of(const int[::1] moves):
    cdef int word, start = 0
    entities = []
    for word in range(moves.shape[0]):
        if not leaves_open(moves[word]):
            if moves[word] > OUTSIDE:
                entities.append((start, word + 1, type_of(moves[word])))
            start = word + 1
    return entities


def continuations(const int[::1] moves):
    """Whether each word is in the same entity as the one before it."""
    result = np.zeros(moves.shape[0], np.uint8)
    cdef unsigned char[::1] continues = result
    cdef int word
    for word in range(1, moves.shape[0]):
        continues[word] = leaves_open(moves[word - 1])
    return result.view(bool)


cdef int place_in(int start, int end, int word) noexcept:
    if word == start:
        return ONLY if word == end - 1 else FIRST
    return LAST if word == end - 1 else INNER
