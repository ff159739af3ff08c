"""Write the updates of a stream as they come: as text or as JSON Lines."""

import json
from typing import TextIO

from spacy_structpred.transcripts.live.update import Update
from spacy_structpred.transcripts.spoken.words import printable


class TextWriter:
    """A sentence a line. A turn starts with its speaker's name."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._is_in_line = file, False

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


class JsonWriter:
    """A line for each update that changes anything."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._tentative = file, ""

    def write(self, update: Update) -> None:
        if update.final or update.tentative != self._tentative:
            fields = "text", "start", "end", "speaker"
            words = [{name: getattr(word, name) for name in fields} for word in update.words]
            record = {"final": update.final, "tentative": update.tentative, "words": words}
            self._file.write(f"{json.dumps(record, ensure_ascii=False)}\n")
        self._tentative = update.tentative

    def close(self) -> None:
        """Each line is whole."""
