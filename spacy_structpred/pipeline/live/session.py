"""Pass a recogniser's messages through a stream to a writer, and notice when they stop coming."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from time import monotonic
from types import TracebackType

from spacy_structpred.pipeline.live.stream import Stream
from spacy_structpred.transcripts.live.messages import Message
from spacy_structpred.transcripts.live.update import Update
from spacy_structpred.transcripts.pieces.piece import text_of

_LOOKS_IN_WAIT = 10


class Session:
    """All words become final when no new ones have come for `wait` seconds, and at the end.

    Some recognisers send messages all through a silence, so only new words count.
    """

    def __init__(self, stream: Stream, write: Callable[[Update], None], wait: float) -> None:
        self._stream, self._write, self._wait = stream, write, wait
        self._lock, self._has_ended = Lock(), Event()
        self._heard_at: float | None = None
        self._partial = ""

    def __enter__(self) -> "Session":
        if self._wait:
            Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        """Also after Ctrl-C, which is how a live stream mostly ends."""
        self._has_ended.set()
        with self._lock:
            self._write(self._stream.flush())

    def take(self, message: Message) -> None:
        with self._lock:
            is_new = text_of(message.final).strip() or message.partial != self._partial
            self._partial = message.partial
            stream = self._stream
            self._show(stream.flush() if message.is_break else stream.feed_pieces(message.final))
            self._heard_at = monotonic() if is_new else self._heard_at

    def _show(self, update: Update) -> None:
        if self._partial.strip():
            update = update._replace(tentative=self._stream.peek(self._partial).tentative)
        self._write(update)

    def _watch(self) -> None:
        while not self._has_ended.wait(self._wait / _LOOKS_IN_WAIT):
            # The next message meets a broken pipe too, in the thread that can end the command.
            with self._lock, suppress(BrokenPipeError):
                if self._heard_at is not None and monotonic() - self._heard_at >= self._wait:
                    self._heard_at = None
                    self._show(self._stream.flush())
