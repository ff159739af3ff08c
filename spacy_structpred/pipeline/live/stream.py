"""Readable text for words as they are heard."""

from collections.abc import Iterable
from math import isfinite
from numbers import Real
from unicodedata import normalize

import numpy as np
from spacy.language import Language

from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.lang import language_of
from spacy_structpred.pipeline.live.forms import Forms
from spacy_structpred.pipeline.live.models import LiveModels
from spacy_structpred.pipeline.live.reading import Reading
from spacy_structpred.pipeline.live.showing import Group, Style, groups_of, shown_word
from spacy_structpred.pipeline.live.waiting import end_of_final
from spacy_structpred.pipeline.live.window import LONG_PAUSE, Window
from spacy_structpred.transcripts.live.update import ShownWord, Update, text_of
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds
from spacy_structpred.transcripts.spoken.words import printable

MAX_DELAY = 200
_WORDS_AT_ONCE = 500


class Stream:
    """One recording. Each thread may have a stream of its own on one pipeline.

    A word is final when `delay` more have been heard, and at once at a change of speaker, after a
    silence of two seconds, or at `flush`. A number that is still being spoken waits for its end.
    """

    def __init__(self, nlp: Language, delay: int = 6) -> None:
        if not (isinstance(delay, int | np.integer) and 0 <= delay <= MAX_DELAY):
            raise ValueError(
                f"delay must be a number of words from 0 to {MAX_DELAY}, not {delay!r}."
            )
        self.delay = delay
        self._models, self._lang = LiveModels.of(nlp), language_of(nlp)
        punctuator = self._models.punctuator
        self._style = Style(
            punctuator.task_model.glyphs, self._lang.has_dotted_i, punctuator.rewriter
        )
        fillers = self._models.detector.task_model.fillers if self._models.detector else ()
        self._window = Window(Forms(nlp), self._lang, set(map(int, fillers)))
        self._numbers = self._lang.numbers if punctuator.settings.numbers else None
        self._tentative = ""
        self._owes_turn = False  # The first words of the turn have been left out.

    def feed(
        self,
        text: str,
        start: float | None = None,
        end: float | None = None,
        speaker: str | int | None = None,
    ) -> Update:
        """Take one or more words that were said from `start` to `end`, in seconds.

        Without words, the times only say how far the recording has come, which may show a pause.
        """
        piece = self._piece(text, start, end, speaker)
        if piece.seconds and not piece.text.strip():
            is_silent = piece.seconds[1] - self._window.silent_from >= LONG_PAUSE
            if is_silent and self._window.pending and self._window.words[-1].end is not None:
                return self.flush()
        return self.feed_pieces([piece])

    def peek(self, text: str) -> Update:
        """Show a recogniser's partial result after the tentative words, and keep nothing of it."""
        window = self._window.twin()
        _hear(window, self._piece(text, None, None, None))
        if not window.pending:
            return Update("", "")
        return Update("", text_of(self._read(window, window.n_final, has_ended=False)))

    def flush(self) -> Update:
        """End the sentence, and make all words final. The stream can be fed again."""
        window = self._window
        final = self._advance(len(window.words), has_ended=True) if window.pending else []
        if window.words and window.words[-1].ends_sentence:
            window.clear()
        return Update(text_of(final), "", tuple(final))

    def feed_pieces(self, pieces: Iterable[Piece]) -> Update:
        """As `feed`, for several stretches that each have their own times and speaker."""
        window, final = self._window, []
        n_heard = 0
        for piece in pieces:
            n_heard += _hear(window, piece)
            if n_heard > _WORDS_AT_ONCE:
                final += self._advance(self._n_due())
                n_heard = 0
        if n_heard:
            final += self._advance(self._n_due())
        next_start = window.pending[0].start if window.pending else None
        return Update(text_of(final), self._tentative, tuple(final), next_start)

    def _piece(self, text: str, start: float | None, end: float | None, speaker: object) -> Piece:
        if not isinstance(text, str):
            raise TypeError(f"A stream takes text, not {type(text).__name__}.")
        if len(text) > MAX_LENGTH:
            raise ValueError(too_long(MAX_LENGTH))
        text.encode()  # Half of a surrogate pair must fail before anything has changed.
        name = self._window.speaker if speaker is None else str(speaker)
        return Piece(text, _seconds(start, end), name)

    def _n_due(self) -> int:
        window = self._window
        places = range(len(window.words) - 1, window.n_final, -1)
        last_break = next((place for place in places if window.words[place].follows_break), 0)
        has_sound_last = window.words[-1].is_sound
        n_late = len(window.words) - self.delay * (not has_sound_last)
        return max(n_late, last_break, window.n_final)

    def _advance(self, n_due: int, has_ended: bool = False) -> list[ShownWord]:
        window = self._window
        groups = self._read(window, n_due, has_ended)
        cut = n_due if has_ended else end_of_final(window.words, groups, n_due, self._numbers)
        if cut > n_due:
            groups = self._read(window, cut, has_ended)
        final, n_final = [], window.n_final
        for group in groups:
            if group.first < cut:
                self._owes_turn |= window.words[group.first].starts_turn
                if group.text:
                    final.append(shown_word(window.words, group, self._owes_turn))
                    self._owes_turn = False
                n_final = group.stop
        self._tentative = text_of(group for group in groups if group.first >= cut)
        window.make_final(n_final)
        return final

    def _read(self, window: Window, n_due: int, has_ended: bool) -> list[Group]:
        reading = Reading(window, self._models, has_ended)
        reading.punctuate(n_due)
        if self._models.detector:
            reading.find_disfluencies(self._models.detector)
        return groups_of(window, self._style, reading.is_ordinary)


def _hear(window: Window, piece: Piece) -> int:
    if texts := printable(normalize("NFC", piece.text)).split():
        window.hear(piece, texts)
    return len(texts)


def _seconds(start: float | None, end: float | None) -> Seconds | None:
    """With one time alone, the words take none."""
    times = [time for time in (start, end) if time is not None]
    if not all(isinstance(time, Real) and isfinite(time) for time in times):
        raise ValueError(f"start and end must be seconds, not {start!r} and {end!r}.")
    return (float(times[0]), float(max(times))) if times else None
