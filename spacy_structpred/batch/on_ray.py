"""Spread jobs over the workers of Ray Data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_structpred.batch.annotator import Annotator, Plan
from spacy_structpred.batch.jobs import Job


class _Worker:
    def __init__(self, plan: Plan) -> None:
        self.annotator = Annotator(plan)

    def __call__(self, row: dict[str, Any]) -> dict[str, str]:
        errors: list[str] = []
        job = Job((Path(row["input"]),), Path(row["output"]), row["format"])
        self.annotator.run(job, errors.append)
        return {"errors": "\n".join(errors)}


def run_on_ray(jobs: Sequence[Job], plan: Plan, address: str | None) -> Iterator[list[str]]:
    """Yield the errors of each job as it ends. Every node must see the same paths."""
    try:
        import ray
        import ray.data
    except ImportError:
        raise ValueError("--ray needs the `ray` extra: pip install '.[ray]'.") from None
    if not jobs:
        return
    if Path(plan.model).exists():
        plan = replace(plan, model=str(Path(plan.model).resolve()))
    rows = [
        {
            "input": str(job.inputs[0].resolve()),
            "output": str(job.output.resolve()),
            "format": job.format,
        }
        for job in jobs
        if job.output
    ]
    local = {} if address else {"include_dashboard": False}
    ray.init(address or "local", logging_level="error", log_to_driver=False, **local)
    try:
        ray.data.DataContext.get_current().enable_progress_bars = False
        n_cpus = int(ray.cluster_resources().get("CPU", 1))
        cpus_each = min(plan.n_threads or 1, n_cpus)
        results = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            _Worker,
            fn_constructor_args=(plan,),
            compute=ray.data.ActorPoolStrategy(
                min_size=1, max_size=min(len(rows), n_cpus // cpus_each)
            ),
            num_cpus=cpus_each,
        )
        for result in results.iter_rows():
            yield result["errors"].splitlines()
    finally:
        ray.shutdown()
