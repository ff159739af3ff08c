"""Write the updates of a stream as WebVTT cues, each as soon as it is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from time import monotonic
from typing import TextIO

from spacy.language import Language

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.clocks import USUAL_PACE
from spacy_structpred.transcripts.live.update import ShownWord, Update, text_of
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.subtitles.cue_text import vtt_block, vtt_header
from spacy_structpred.transcripts.subtitles.cues import MOST_HOURS, Cue, cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

_LATEST = 3600 * (MOST_HOURS - 1)  # In seconds


class CueWriter:
    """A cue is written when its sentence has ended, or when it is full."""

    def __init__(self, file: TextIO, nlp: Language, options: SubtitleOptions) -> None:
        self._file, self._nlp, self._options = file, nlp, options
        self._words: list[ShownWord] = []
        self._began, self._said_until = monotonic(), 0.0
        self._free_from = 0  # In milliseconds
        file.write(vtt_header(options.highlight_words))

    def write(self, update: Update) -> None:
        words = [part for word in update.words for part in _parts(self._timed(word))]
        for word, following in zip(words, [*(each.start for each in words[1:]), update.next_start]):
            if word.starts_turn:
                self._write_cues(word.start)
            self._words.append(word)
            if word.ends_sentence and not self._is_too_brief(following):
                self._write_cues(following)
            elif self._is_overfull():
                self._write_cues(following, keeps_last=True)
        if not update.tentative and update.next_start is None:
            self.close()

    def close(self) -> None:
        self._write_cues(None)

    def _timed(self, word: ShownWord) -> ShownWord:
        """One without usable times is shown from when it has come."""
        if word.start is None or word.end is None or word.end > _LATEST:
            start = max(self._said_until, monotonic() - self._began)
            word = word._replace(start=start, end=start + USUAL_PACE * (len(word.text) + 1))
        self._said_until = word.end or 0.0
        return word

    def _is_too_brief(self, next_start: float | None) -> bool:
        start = self._words[0].start or 0
        return next_start is not None and 0 <= next_start - start < self._options.min_duration

    def _is_overfull(self) -> bool:
        words, options = self._words, self._options
        is_long = (words[-1].end or 0) - (words[0].start or 0) > options.max_duration
        return is_long or len(text_of(words)) > options.max_lines * options.max_line_length

    def _write_cues(self, next_start: float | None, keeps_last: bool = False) -> None:
        words, self._words = self._words, []
        if not words:
            return
        with self._nlp.memory_zone():  # Or the Vocab would keep every word.
            cues = self._cues(words)
            if keeps_last and len(cues) > 1:
                n_written = cues.pop().words[0][0].start_char
                ends = (len(text_of(words[:stop])) for stop in range(1, len(words) + 1))
                self._words = [word for word, end in zip(words, ends) if end > n_written]
            for cue in cues:
                cue = self._in_turn(cue, next_start)
                self._file.write(vtt_block(cue, self._options.highlight_words))

    def _cues(self, words: Sequence[ShownWord]) -> list[Cue]:
        """Only the first of a turn may show a name."""
        blanks = [" " * word.follows_space for word in words[1:]]
        pieces = [
            Piece(word.text + blank, (word.start or 0.0, word.end or 0.0), word.speaker, not i)
            for i, (word, blank) in enumerate(zip(words, [*blanks, ""]))
        ]
        starts_turn = words[0].starts_turn
        pieces[0] = pieces[0].replace(starts_turn=starts_turn and not words[0].speaker)
        options = replace(self._options, speaker_names=self._options.speaker_names and starts_turn)
        return cues_of(make_doc(pieces, self._nlp, ReadOptions()), options)

    def _in_turn(self, cue: Cue, next_start: float | None) -> Cue:
        """What is written cannot be taken back, so a cue makes way for the next word."""
        gap = ceil(1000 * self._options.min_gap)
        start, end = max(cue.start, self._free_from), cue.end
        if next_start is not None and (latest := round(1000 * next_start) - gap) > start:
            end = min(end, latest)
        if end <= start:
            end = start + cue.end - cue.start
        self._free_from = end + gap
        return cue._replace(start=start, end=end)


def _parts(word: ShownWord) -> Iterator[ShownWord]:
    """A cue may end at a blank inside a number or a term."""
    texts, start = word.text.split(" "), word.start or 0.0
    share = ((word.end or 0.0) - start) / len(texts)
    for number, text in enumerate(texts):
        yield word._replace(
            text=text,
            start=start + number * share,
            end=start + (number + 1) * share,
            starts_turn=word.starts_turn and not number,
            ends_sentence=word.ends_sentence and number + 1 == len(texts),
            follows_space=word.follows_space or number > 0,
        )
