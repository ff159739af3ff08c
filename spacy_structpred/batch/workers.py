"""Processes that each have an Annotator. Most of its work is Python, which threads cannot share."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.loading import use_threads
from spacy_structpred.threads import results_in_order

Item = TypeVar("Item")
Result = TypeVar("Result")

# A terminal sends these to all the processes, and the main one then stops the others.
_IGNORED = [getattr(signal, name) for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)]
_SECONDS_TO_STOP = 3


class Workers:
    """A context manager. The processes start as it is entered, and so inherit no open output."""

    def __init__(self, annotator: Annotator, count: int) -> None:
        self.count = count
        self._pool = ProcessPoolExecutor(count, initializer=_start, initargs=(annotator,))
        self._other_children = set(multiprocessing.active_children())

    def __enter__(self) -> "Workers":
        self._pool.submit(int)
        return self

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if error is not None:
            for process in set(multiprocessing.active_children()) - self._other_children:
                process.terminate()
        self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise ValueError("A worker died, perhaps for lack of memory. Try fewer --threads.")

    def map(
        self, work: Callable[[Annotator, Item], Result], items: Iterable[Item], n_ahead: int
    ) -> Iterator[Result]:
        """The results in order. Only `n_ahead` items are taken before their turn."""
        return results_in_order((self._pool.submit(_do, work, item) for item in items), n_ahead)


class _Worker:
    """The state of this process, if it is a worker."""

    annotator: Annotator
    is_working = is_stopped = False


def _start(annotator: Annotator) -> None:
    _Worker.annotator = annotator
    use_threads(annotator.nlp, 1)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # Its pool of threads does not survive a fork.
    for number in _IGNORED:
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_end_with_main_process, daemon=True).start()


def _do(work: Callable[[Annotator, Item], Result], item: Item) -> Result:
    _Worker.is_working = True
    try:
        if _Worker.is_stopped:
            raise SystemExit(1)
        return work(_Worker.annotator, item)
    finally:
        _Worker.is_working = False


def _stop(number: int, frame: Any) -> None:
    """Not at once: a draft must be removed, and half of a result would leave its reader waiting."""
    deadline = threading.Timer(_SECONDS_TO_STOP, os._exit, [1])
    deadline.daemon = True
    deadline.start()
    was_working, _Worker.is_working, _Worker.is_stopped = _Worker.is_working, False, True
    if was_working:
        raise SystemExit(1)


def _end_with_main_process() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os.kill(os.getpid(), signal.SIGTERM)
