"""Run jobs on this machine, with worker processes if the plan has several threads."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.portions import can_be_shared, is_worth_sharing, portions_of
from spacy_structpred.batch.progress import Part, Progress
from spacy_structpred.batch.workers import Workers

Report = Callable[[str], object]
CountWords = Callable[[int], object]

# Enough that no worker waits while one long document holds up the results behind it.
_PORTIONS_AHEAD_PER_WORKER = 4
_JOBS_AHEAD = 1000  # Their results are in their files, and take no memory.


@dataclass
class _Outcome:
    """What a worker has to tell of a job or of a portion."""

    n_words: int = 0
    errors: list[str] = field(default_factory=list)
    failed: set[str] = field(default_factory=set)
    rendered: list[Any] = field(default_factory=list)

    def count_words(self, n_words: int) -> None:
        self.n_words += n_words

    def tell(self, report: Report, count_words: CountWords) -> None:
        count_words(self.n_words)
        for message in self.errors:
            report(message)


def run_jobs(
    jobs: Sequence[Job], annotator: Annotator, report: Report, count_words: CountWords
) -> Generator[Job, None, None]:
    """Yield each job when it has ended."""
    plan = annotator.plan
    n_workers = min(plan.n_threads or 1, os.cpu_count() or 1)
    is_divisible = len(jobs) > 1 or can_be_shared(jobs[0], plan)
    if n_workers == 1 or not is_divisible or any(job.reads_a_pipe for job in jobs):
        for job in jobs:
            annotator.run(job, report, count_words)
            yield job
        return

    whole: list[Job] = []
    shared: list[Job] = []
    for job in jobs:
        (shared if len(jobs) == 1 or is_worth_sharing(job, plan) else whole).append(job)
    with Workers(annotator, n_workers if shared else min(n_workers, len(whole))) as workers:
        for job, outcome in zip(whole, workers.map(_run_job, whole, _JOBS_AHEAD)):
            outcome.tell(report, count_words)
            yield job
        for job in shared:
            progress = Progress(report, count_words)
            annotator.write(job, _rendered_by(workers, job, annotator, progress), progress)
            yield job


def _rendered_by(
    workers: Workers, job: Job, annotator: Annotator, progress: Progress
) -> Iterator[Any]:
    portions = portions_of(job, annotator.plan, progress)
    n_ahead = _PORTIONS_AHEAD_PER_WORKER * workers.count
    for outcome in workers.map(partial(_render, job.format), portions, n_ahead):
        outcome.tell(progress.report, progress.count_words)
        progress.n_docs += len(outcome.rendered)
        progress.failed |= outcome.failed
        yield from outcome.rendered


def _run_job(annotator: Annotator, job: Job) -> _Outcome:
    outcome = _Outcome()
    annotator.run(job, outcome.errors.append, outcome.count_words)
    return outcome


def _render(format: str, annotator: Annotator, parts: list[Part]) -> _Outcome:
    outcome = _Outcome()
    progress = Progress(outcome.errors.append, outcome.count_words, failed=outcome.failed)
    outcome.rendered += annotator.rendered(parts, format, progress)
    return outcome
