"""Decide which inputs go into which output."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy_structpred.formats.by_suffix import INPUT_FORMATS, SUFFIXES, files_in, format_of
from spacy_structpred.formats.source import STANDARD_INPUT


@dataclass(frozen=True)
class Job:
    inputs: tuple[Path, ...]
    output: Path | None  # None is standard output.
    format: str

    @property
    def is_finished(self) -> bool:
        """Outputs appear whole or not at all, so one that is newer than its inputs is done."""
        if not (self.output and self.output.is_file() and all(map(Path.is_file, self.inputs))):
            return False
        return all(self.output.stat().st_mtime >= path.stat().st_mtime for path in self.inputs)


def plan_jobs(paths: Sequence[Path], output: str | None, format: str | None) -> list[Job]:
    """Many inputs get an output each in the folder `output`, unless that names one file."""
    inputs = [file for path in paths or [STANDARD_INPUT] for file in _expand(path, output)]
    inputs = list(dict.fromkeys(inputs))
    if output in (None, "-"):
        return [Job(tuple(inputs), None, format or "text")]
    target = Path(str(output))
    is_many = len(inputs) > 1 or any(path.is_dir() for path in paths)
    if (
        target.is_dir()
        or str(output).endswith(("/", os.sep))
        or (is_many and not format_of(target, ""))
    ):
        format = format or "text"
        names = _output_names(inputs, paths, SUFFIXES[format])
        jobs = [Job((file,), target / name, format) for file, name in zip(inputs, names)]
    else:
        jobs = [Job(tuple(inputs), target, format or format_of(target))]
    originals = {file.resolve() for file in inputs}
    for job in jobs:
        if job.output and job.output.resolve() in originals:
            raise ValueError(f"{job.output} is an input, and would be overwritten.")
    return jobs


def _expand(path: Path, output: str | None) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = files_in(path, INPUT_FORMATS)
    if output and Path(output).resolve() != path.resolve():
        files = [
            file for file in files if not file.resolve().is_relative_to(Path(output).resolve())
        ]
    if not files:
        raise ValueError(f"{path} has no files that can be annotated.")
    return files


def _output_names(inputs: Sequence[Path], arguments: Sequence[Path], suffix: str) -> list[Path]:
    """Keep the folders that tell inputs apart, and their suffixes where only those do."""
    if STANDARD_INPUT in inputs:
        raise ValueError("Standard input has no name for its output. Name a file with -o.")
    folders = [(path if path.is_dir() else path.parent).absolute() for path in arguments]
    root = os.path.commonpath([os.path.normpath(folder) for folder in folders])
    names = [Path(os.path.relpath(file, root)) for file in inputs]
    long_names = [name.with_name(name.name + suffix) for name in names]
    short_names = [name.with_suffix(suffix) for name in names]
    uses = Counter(short_names + long_names)
    return [short if uses[short] == 1 else long for short, long in zip(short_names, long_names)]
