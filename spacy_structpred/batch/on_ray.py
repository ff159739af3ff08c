"""Spread jobs over the workers of Ray."""

import pickle
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.util import is_package

from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.plan import Plan
from spacy_structpred.storage.atomic import remove_abandoned_drafts

# A worker may die by chance. A file that has killed this many is given up, and when this many
# files in a row have been, the fault is not in the files and the run ends.
_MOST_DEATHS = 3


def run_on_ray(jobs: Sequence[Job], plan: Plan, address: str | None) -> Iterator[list[str]]:
    """Yield the errors of each job as it ends. Every node must see the same paths."""
    try:
        import ray
    except ImportError:
        raise ValueError("--ray needs the `ray` extra: pip install '.[ray]'.") from None
    if not jobs:
        return
    if Path(plan.model).exists() and not is_package(plan.model):
        plan = replace(plan, model=str(Path(plan.model).resolve()))
    local = {} if address else {"include_dashboard": False}
    ray.init(address or "local", logging_level="error", log_to_driver=False, **local)
    try:
        yield from _run_all(ray, jobs, plan)
    finally:
        ray.shutdown()
        for folder in {job.output.resolve().parent for job in jobs if job.output}:
            remove_abandoned_drafts(folder)  # Workers are killed, and cannot remove their own.


def _run_all(ray: Any, jobs: Sequence[Job], plan: Plan) -> Iterator[list[str]]:
    n_cpus = int(ray.cluster_resources().get("CPU", 1))
    cpus_each = min(plan.n_threads or 1, n_cpus)
    # Ray's own retries have no end when it is memory that runs out.
    task = ray.remote(num_cpus=cpus_each, max_retries=0)(_run_job)
    pickled_plan = pickle.dumps(plan)
    waiting = deque((job, 1) for job in jobs)
    running: dict[Any, tuple[Job, int]] = {}
    n_given_up_in_a_row = 0
    while waiting or running:
        while waiting and len(running) <= n_cpus // cpus_each:
            job, attempt = waiting.popleft()
            running[task.remote(pickled_plan, job.with_absolute_paths())] = job, attempt
        (result,), _ = ray.wait(list(running))
        job, attempt = running.pop(result)
        try:
            errors, n_given_up_in_a_row = ray.get(result), 0
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error  # Such as a model that cannot be loaded.
        except ray.exceptions.RayError as error:
            if attempt < _MOST_DEATHS:
                waiting.appendleft((job, attempt + 1))
                continue
            (path,) = job.inputs.values()
            errors = [f"{path}: {attempt} workers died on it ({type(error).__name__})"]
            n_given_up_in_a_row += 1
        yield errors
        if n_given_up_in_a_row == _MOST_DEATHS:
            raise ValueError("Ray's workers keep dying, perhaps for lack of memory.")


def _run_job(pickled_plan: bytes, job: Job) -> list[str]:
    errors: list[str] = []
    _annotator(pickled_plan).run(job, errors.append)
    return errors


@lru_cache(maxsize=1)
def _annotator(pickled_plan: bytes) -> Annotator:
    """A worker loads the model once, for all its jobs."""
    return Annotator(pickle.loads(pickled_plan))
