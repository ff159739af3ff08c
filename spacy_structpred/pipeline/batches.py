"""Search a stream of Docs in small batches.

Reading all of a batch and then searching all of it keeps each stage's code and data in the
CPU's caches, which matters for short Docs.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.threads import run_in_order

# Larger batches are no faster, and spread less evenly over threads.
_TOKENS_PER_BATCH = 1000


def search_all(
    docs: Iterable[Doc], plan: Callable[[Doc], Callable[[], Any]], batch_size: int, n_threads: int
) -> Iterator[tuple[Doc, Any]]:
    """Yield each Doc in order with its result, or with the exception that it caused."""
    jobs = (
        partial(_search, batch, [_attempt(partial(plan, doc)) for doc in batch])
        for batch in _batches(docs, batch_size)
    )
    for outcomes in run_in_order(jobs, n_threads):
        yield from outcomes


def _batches(docs: Iterable[Doc], batch_size: int) -> Iterator[list[Doc]]:
    batch, n_tokens = [], 0
    for doc in docs:
        batch.append(doc)
        n_tokens += len(doc)
        if n_tokens >= _TOKENS_PER_BATCH or len(batch) >= batch_size:
            yield batch
            batch, n_tokens = [], 0
    if batch:
        yield batch


def _search(docs: list[Doc], searches: list[Any]) -> list[tuple[Doc, Any]]:
    return [
        (doc, search if isinstance(search, Exception) else _attempt(search))
        for doc, search in zip(docs, searches)
    ]


def _attempt(step: Callable[[], Any]) -> Any:
    try:
        return step()
    except Exception as error:
        return error
