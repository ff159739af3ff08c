"""Decide whether an output may be written. Every command asks here before it starts its work."""

import json
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_structpred.storage.atomic import is_fixed_folder, is_stream, remove_abandoned_drafts
from spacy_structpred.storage.pipeline_files import COMMON_PARTS

STANDARD_INPUT = Path("-")
STANDARD_OUTPUT = "standard output"
TRAINED_MARK = "trained_by_structpred"  # In the meta of a pipeline that may be replaced.

_INCOMPLETE = "incomplete"

_Identity = tuple[int, int]


def prepare_outputs(
    outputs: Sequence[Path | None], inputs: Iterable[Path], *, in_place: Path | None = None
) -> None:
    """Refuse a file that would destroy an input or another output, and clear away dead drafts.

    None is standard output. The input `in_place` may be replaced, under that name alone.
    """
    originals = {_identity(path): path for path in inputs}
    originals.pop(None, None)
    targets: set[Path] = set()
    for output in outputs:
        original = originals.get(_identity(output))
        if original and not (output and in_place and _entry(output) == _entry(in_place)):
            name = "standard input" if original == STANDARD_INPUT else f"the input {original}"
            raise ValueError(f"{output or STANDARD_OUTPUT} is {name}, which would be overwritten.")
        if output is None or is_stream(output):
            continue
        if (target := Path(os.path.realpath(output))) in targets:
            raise ValueError(f"{output} is named for two outputs, and one would be overwritten.")
        targets.add(target)
    for folder in {target.parent for target in targets}:
        remove_abandoned_drafts(folder)


def check_pipeline_folder(folder: Path) -> None:
    """A folder may be replaced if it is empty, or holds only a pipeline that we trained."""
    remove_abandoned_drafts(folder.resolve().parent)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise FileExistsError(f"{folder} is a file. Name a folder for the pipeline.")
    remove_abandoned_drafts(folder)
    names = {path.name for path in folder.iterdir() if path.resolve() != incomplete_path(folder)}
    try:
        meta = json.loads((folder / "meta.json").read_text("utf-8"))
        if meta[TRAINED_MARK]:
            names -= {*COMMON_PARTS, *meta["components"]}
    except (OSError, ValueError, KeyError, TypeError):
        pass  # It is not ours, and all of it counts.
    if names:
        raise FileExistsError(
            f"{folder} holds files that `structpred train` did not write, such as {min(names)}. "
            "Name a new or empty folder."
        )


def place_for_incomplete(output: Path, *, covers_old_output: bool = False) -> Path:
    """Where to keep the result of a job that had errors or has not ended.

    It gets the output's own name only if nothing is lost by that.
    """
    if output.is_dir():
        is_taken = any(output.iterdir())
    else:
        is_taken = output.is_file() and output.stat().st_size > 0
    return incomplete_path(output) if is_taken and not covers_old_output else output


def incomplete_path(output: Path) -> Path:
    """No reader takes this suffix for data."""
    target = Path(os.path.realpath(output))
    if is_fixed_folder(target):  # We may have no right to write beside it.
        return target / _INCOMPLETE
    return target.with_name(f"{target.name}.{_INCOMPLETE}")


def _identity(path: Path | None) -> _Identity | None:
    """The same for every spelling of a file, and for every link to it."""
    try:
        if path is None or path == STANDARD_INPUT:
            status = os.fstat((sys.stdin if path else sys.stdout).fileno())
        else:
            status = path.stat()
    except (OSError, ValueError, AttributeError):  # No such file, or a stream that is none.
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _entry(path: Path) -> Path:
    return path.parent.resolve() / path.name
