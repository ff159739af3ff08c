"""Write the updates of a stream as they come: as text, JSON Lines or WebVTT."""

import json
from collections.abc import Sequence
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
from spacy_structpred.transcripts.spoken.words import printable
from spacy_structpred.transcripts.subtitles.cue_text import vtt_block, vtt_header
from spacy_structpred.transcripts.subtitles.cues import Cue, cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions


class LiveWriter:
    def __init__(self, file: TextIO, nlp: Language, options: SubtitleOptions) -> None:
        self._file, self._nlp, self._options = file, nlp, options

    def write(self, update: Update) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Called after the last update."""


class TextWriter(LiveWriter):
    """A sentence a line. A turn starts with its speaker's name."""

    _is_in_line = False

    def write(self, update: Update) -> None:
        for word in update.words:
            if word.starts_turn:
                self.close()
                self._file.write(f"{printable(word.speaker)}: " if word.speaker else "- ")
            self._file.write(" " * (self._is_in_line and word.follows_space) + word.text)
            self._is_in_line = True
            if word.ends_sentence:
                self.close()

    def close(self) -> None:
        self._file.write("\n" * self._is_in_line)
        self._is_in_line = False


class JsonWriter(LiveWriter):
    """A line for each update that changes anything."""

    _tentative = ""

    def write(self, update: Update) -> None:
        if update.final or update.tentative != self._tentative:
            fields = "text", "start", "end", "speaker"
            words = [{name: getattr(word, name) for name in fields} for word in update.words]
            record = {"final": update.final, "tentative": update.tentative, "words": words}
            self._file.write(f"{json.dumps(record, ensure_ascii=False)}\n")
        self._tentative = update.tentative


class CueWriter(LiveWriter):
    """A cue is written when its sentence has ended, or when it is full."""

    def __init__(self, file: TextIO, nlp: Language, options: SubtitleOptions) -> None:
        super().__init__(file, nlp, options)
        self._words: list[ShownWord] = []
        self._began, self._said_until = monotonic(), 0.0
        self._free_from = 0  # In milliseconds
        file.write(vtt_header(options.highlight_words))

    def write(self, update: Update) -> None:
        words = list(map(self._timed, update.words))
        for word, following in zip(words, [*(each.start for each in words[1:]), update.next_start]):
            if word.starts_turn:
                self._write_cues(word.start)
            self._words.append(word)
            if word.ends_sentence:
                self._write_cues(following)
            elif self._is_overfull():
                self._write_cues(following, keeps_last=True)
        if not update.tentative and update.next_start is None:
            self.close()

    def close(self) -> None:
        self._write_cues(None)

    def _timed(self, word: ShownWord) -> ShownWord:
        """One without times is shown from when it has come."""
        if word.start is None or word.end is None:
            start = max(self._said_until, monotonic() - self._began)
            word = word._replace(start=start, end=start + USUAL_PACE * (len(word.text) + 1))
        self._said_until = word.end or 0.0
        return word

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
                kept = cues.pop().words[0][0].start_char
                self._words = [
                    w for i, w in enumerate(words) if len(text_of(words[: i + 1])) > kept
                ]
            for cue in cues:
                self._file.write(
                    vtt_block(self._in_turn(cue, next_start), self._options.highlight_words)
                )

    def _cues(self, words: Sequence[ShownWord]) -> list[Cue]:
        """Only the first of a turn may show a name."""
        blanks = [" " * word.follows_space for word in words[1:]]
        pieces = [
            Piece(word.text + blank, (word.start or 0.0, word.end or 0.0), word.speaker, not i)
            for i, (word, blank) in enumerate(zip(words, [*blanks, ""]))
        ]
        starts_turn = words[0].starts_turn
        pieces[0] = pieces[0]._replace(starts_turn=starts_turn and not words[0].speaker)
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
        return replace(cue, start=start, end=end)


WRITERS = {"text": TextWriter, "jsonl": JsonWriter, "vtt": CueWriter}
