"""Run jobs two at a time, and keep each result so that it is never computed twice."""

import argparse
import hashlib
import json
import multiprocessing
from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from experiments.inputs import Source
from spacy_structpred.storage.atomic import write_bytes

Key = TypeVar("Key", bound=Hashable)


def argument_parser(description: str | None, name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--assets", type=Path, default=Path("assets"))
    parser.add_argument("--cache", type=Path, default=Path("corpus/experiments"))
    parser.add_argument("--output", type=Path, default=Path("results", name))
    parser.add_argument("--jobs", type=int, default=2, help="how many runs at a time")
    return parser


def run_all(jobs: Mapping[Key, partial[Any]], args: argparse.Namespace) -> dict[Key, Any]:
    """A job is known by its function and arguments, and returns something that JSON can hold."""
    files = {key: args.cache / "runs" / f"{_digest(job)}.json" for key, job in jobs.items()}
    pending = [key for key in jobs if not files[key].exists()]
    sources = {each for key in pending for each in jobs[key].args if isinstance(each, Source)}
    with ProcessPoolExecutor(args.jobs, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(_prepare, sources))
        distinct = {files[key]: key for key in pending}.values()
        runs = {key: pool.submit(_run, jobs[key], files[key]) for key in distinct}
        for key, run in runs.items():
            run.result()
            print(f"Finished {key}", flush=True)
    return {key: json.loads(file.read_text("utf-8")) for key, file in files.items()}


def write_results(folder: Path, results: Mapping[Any, Any], tables: Iterable[str]) -> None:
    named = {" / ".join(map(str, key)): result for key, result in results.items()}
    write_json(folder / "results.json", named)
    text = "\n".join(tables)
    write_bytes(folder / "tables.md", text.encode())
    print(text)


def write_json(path: Path, value: Any) -> None:
    write_bytes(path, f"{json.dumps(value, indent=1)}\n".encode())


def _digest(job: partial[Any]) -> str:
    recipe = repr((job.func.__name__, job.args, job.keywords))
    return hashlib.sha256(recipe.encode()).hexdigest()[:20]


def _prepare(source: Source) -> None:
    if not source.is_prepared:
        source.load()


def _run(job: partial[Any], file: Path) -> None:
    write_json(file, job())
