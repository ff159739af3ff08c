"""Run the long stages: on several processes, with the time left, and without doing work twice."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from torch.utils.data import DataLoader
from tqdm import tqdm

Result = TypeVar("Result")


def make_shards(
    stage: str, paths: Sequence[Path], make: Callable[[int, Path], None], n_processes: int = 1
) -> list[Path]:
    """Call `make` with the number and the path of each file that is missing."""
    jobs = [partial(make, number, path) for number, path in enumerate(paths) if not path.exists()]
    n_done = len(paths) - len(jobs)
    # The processes finish in bursts, so only the mean of all the time tells what is left.
    for _ in tqdm(
        results_of(jobs, n_processes), stage, len(paths), initial=n_done, unit="shard", smoothing=0
    ):
        pass
    return list(paths)


def results_of(jobs: Sequence[Callable[[], Result]], n_processes: int) -> Iterator[Result]:
    """In order. PyTorch's processes have one thread each, and end when this process does."""
    if min(n_processes, len(jobs)) <= 1:
        yield from map(_call, jobs)
    else:
        yield from DataLoader(
            cast(Any, jobs),
            batch_size=None,
            collate_fn=_call,
            num_workers=min(n_processes, len(jobs)),
            multiprocessing_context="spawn",
        )


def _call(job: Any) -> Any:
    return job()
