"""Run the long stages: on several processes, with the time left, and without doing work twice."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from torch.utils.data import DataLoader
from tqdm import tqdm


def make_shards(
    stage: str, paths: Sequence[Path], make: Callable[[int, Path], None], n_processes: int = 1
) -> list[Path]:
    """Call `make` with the number and the path of each file that is missing."""
    jobs = [partial(make, number, path) for number, path in enumerate(paths) if not path.exists()]
    n_done = len(paths) - len(jobs)
    results = _results_of(jobs, min(n_processes, len(jobs)))
    try:
        # The processes finish in bursts, so only the mean of all the time tells what is left.
        list(tqdm(results, stage, len(paths), initial=n_done, unit="shard", smoothing=0))
    except RuntimeError as error:
        if not str(error).startswith("DataLoader worker"):
            raise
        raise ChildProcessError(
            "A process was killed, perhaps for lack of memory. Run the command again with fewer "
            "--processes, and it goes on where it stopped."
        ) from error
    return list(paths)


def _results_of(jobs: Any, n_processes: int) -> Iterable[None]:
    """PyTorch's processes have one thread each, and end when this process does."""
    if n_processes <= 1:
        return map(_call, jobs)
    options: dict[str, Any] = {"num_workers": n_processes, "multiprocessing_context": "spawn"}
    return DataLoader(jobs, batch_size=None, collate_fn=_call, **options)


def _call(job: Any) -> None:
    job()
