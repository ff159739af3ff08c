"""Annotate a stream of Docs in small batches.

A Doc costs as much in Python as ten or twenty words cost to search. So for the components that
allow it, the Docs of a batch are joined, and read, searched and written as one.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import JoinedDocs, docs_in, join_runs
from spacy_structpred.pipeline.inputs import MixedDocsError
from spacy_structpred.threads import run_in_order

# Each component has its own weights to bring into the CPU's caches, so it should not take turns
# with the others too often. Threads share these tokens, so that the work spreads evenly.
_TOKENS_PER_BATCH = 16_000
_FEWEST_TOKENS_PER_THREAD = 1000

Plan = Callable[[Doc | JoinedDocs], Callable[[], Any]]
Write = Callable[[Doc | JoinedDocs, Any], None]
# A Doc with what its last stage gave, or with the exception that it caused.
Step = tuple[Doc | JoinedDocs, Any]


def annotate_all(
    docs: Iterable[Doc], plan: Plan, write: Write, batch_size: int, n_threads: int, joins: bool
) -> Iterator[tuple[Doc, Exception | None]]:
    """Yield each Doc in order when it has been written, or else with what went wrong."""
    most_tokens = max(_TOKENS_PER_BATCH // n_threads, _FEWEST_TOKENS_PER_THREAD)
    jobs = (
        partial(_searched, list(_planned(join_runs(batch) if joins else batch, plan)))
        for batch in _batches(docs, batch_size, most_tokens)
    )
    for steps in run_in_order(jobs, n_threads):
        for doc, error in _written(steps, write):
            if error and isinstance(doc, JoinedDocs):
                yield from _one_by_one(doc, error, plan, write)
            else:
                yield from ((each, error) for each in docs_in(doc))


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
        if isinstance(search, MixedDocsError):
            yield from _planned(docs_in(doc), plan)
        else:
            yield doc, search


def _searched(steps: Iterable[Step]) -> list[Step]:
    return [
        (doc, search if isinstance(search, Exception) else _attempt(search))
        for doc, search in steps
    ]


def _written(steps: Iterable[Step], write: Write) -> Iterator[Step]:
    for doc, result in steps:
        has_failed = isinstance(result, Exception)
        yield doc, result if has_failed else _attempt(partial(write, doc, result))


def _one_by_one(joined: JoinedDocs, error: Exception, plan: Plan, write: Write) -> list[Step]:
    """Find the Docs that are to blame. If none is, as after a timeout, the first has the error."""
    steps = list(_written(_searched(_planned(joined.docs, plan)), write))
    if not any(own_error for _, own_error in steps):
        steps[0] = joined.docs[0], error
    return steps


def _attempt(step: Callable[[], Any]) -> Any:
    try:
        return step()
    except Exception as error:
        return error
