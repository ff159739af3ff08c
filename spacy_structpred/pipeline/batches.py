"""Search a stream of Docs in small batches.

A Doc costs as much in Python as ten or twenty words cost to search. So for the components that
allow it, the Docs of a batch are joined, and read, searched and written as one.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import JoinedDocs, join_runs
from spacy_structpred.threads import run_in_order

# Each component has its own weights to bring into the CPU's caches, so it should not take turns
# with the others too often.
_TOKENS_PER_BATCH = 16_000
# Threads each have several batches in hand. Theirs are smaller, so that the work spreads evenly.
_TOKENS_OF_ALL_THREADS, _FEWEST_TOKENS = 8000, 1000

Plan = Callable[[Doc | JoinedDocs], Callable[[], Any]]
# A Doc with its search or its result, or with the exception that it caused.
Step = tuple[Doc | JoinedDocs, Any]


def search_all(
    docs: Iterable[Doc], plan: Plan, batch_size: int, n_threads: int, joins: bool = False
) -> Iterator[Step]:
    """Yield the Docs in order with their results. JoinedDocs that fail are taken one by one."""
    share = max(_TOKENS_OF_ALL_THREADS // n_threads, _FEWEST_TOKENS)
    jobs = (
        partial(_search, list(_planned(join_runs(batch) if joins else batch, plan)))
        for batch in _batches(docs, batch_size, _TOKENS_PER_BATCH if n_threads == 1 else share)
    )
    for outcomes in run_in_order(jobs, n_threads):
        for doc, result in outcomes:
            if _failed_together(doc, result):
                yield from _search(_planned(doc.docs, plan))
            else:
                yield doc, result


def _batches(docs: Iterable[Doc], batch_size: int, most_tokens: int) -> Iterator[list[Doc]]:
    batch, n_tokens = [], 0
    for doc in docs:
        batch.append(doc)
        n_tokens += len(doc)
        if n_tokens >= most_tokens or len(batch) >= batch_size:
            yield batch
            batch, n_tokens = [], 0
    if batch:
        yield batch


def _planned(docs: Iterable[Doc | JoinedDocs], plan: Plan) -> Iterator[Step]:
    for doc in docs:
        search = _attempt(partial(plan, doc))
        yield from _planned(doc.docs, plan) if _failed_together(doc, search) else [(doc, search)]


def _search(steps: Iterable[Step]) -> list[Step]:
    return [
        (doc, search if isinstance(search, Exception) else _attempt(search))
        for doc, search in steps
    ]


def _failed_together(doc: Doc | JoinedDocs, outcome: Any) -> bool:
    return isinstance(doc, JoinedDocs) and isinstance(outcome, Exception)


def _attempt(step: Callable[[], Any]) -> Any:
    try:
        return step()
    except Exception as error:
        return error
