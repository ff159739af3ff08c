"""Spread compiled work, which runs without the GIL, over threads."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Enough that no thread waits while one slow job holds up the results behind it.
_JOBS_AHEAD_PER_THREAD = 2

_worker = threading.local()


def raise_if_cancelled() -> None:
    """Ctrl-C reaches only the main thread, so searches in the others poll this."""
    if hasattr(_worker, "cancelled") and _worker.cancelled.is_set():
        raise CancelledError


def run_in_order(jobs: Iterable[Callable[[], Result]], n_threads: int) -> Iterator[Result]:
    """Yield the jobs' results in order, taking only a few jobs ahead of the consumer."""
    if n_threads == 1:
        yield from (job() for job in jobs)
        return
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(
        n_threads, initializer=setattr, initargs=(_worker, "cancelled", cancelled)
    )
    try:
        yield from results_in_order(map(pool.submit, jobs), _JOBS_AHEAD_PER_THREAD * n_threads)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def results_in_order(futures: Iterable[Future[Result]], n_ahead: int) -> Iterator[Result]:
    """Take no more than `n_ahead` of the futures beyond the one whose result is due."""
    running: deque[Future[Result]] = deque()
    for future in futures:
        running.append(future)
        if len(running) > n_ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
