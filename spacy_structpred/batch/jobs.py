"""Decide which inputs go into which output."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy_structpred.batch.receipts import Receipt
from spacy_structpred.files.compression import is_compressed, plain_name
from spacy_structpred.files.foreign import kind_by_name
from spacy_structpred.formats.reading import INPUT_FORMATS, files_in, format_of
from spacy_structpred.formats.writing import (
    OUTPUT_SUFFIXES,
    SUBTITLE_FORMATS,
    output_format_of,
    written_format,
)
from spacy_structpred.storage.atomic import is_stream
from spacy_structpred.storage.outputs import STANDARD_INPUT, incomplete_path, prepare_outputs


@dataclass(frozen=True)
class Job:
    inputs: dict[str, Path]  # By the id that a file's document gets if it has none of its own.
    output: Path | None  # None is standard output.
    format: str

    @property
    def reads_a_pipe(self) -> bool:
        return any(path == STANDARD_INPUT or is_stream(path) for path in self.inputs.values())

    def with_absolute_paths(self) -> "Job":
        """Links are not followed, because a link's own name tells its format."""
        inputs = {name: path.absolute() for name, path in self.inputs.items()}
        return replace(self, inputs=inputs, output=self.output and self.output.absolute())


def plan_jobs(
    paths: Sequence[Path], output: str | None, format: str | None, model_files: Sequence[Path] = ()
) -> list[Job]:
    """Many inputs get an output each in the folder `output`, unless that names one file."""
    target = None if output is None or output == "-" else Path(output)
    inputs: list[Path] = []
    protected: list[Path] = []
    for path in paths or [STANDARD_INPUT]:
        files, passed_over = _expand(path, target, format) if path.is_dir() else ([path], [])
        inputs += files
        protected += passed_over
    inputs = list(dict.fromkeys(inputs))

    is_many = len(inputs) > 1 or any(path.is_dir() for path in paths)
    if target is None:
        jobs = [Job(_by_id(inputs), None, format or "text")]
    elif (
        target.is_dir()
        or str(output).endswith(("/", os.sep))
        or (is_many and not _is_file_name(target))
    ):
        format = format or "text"
        names = _output_names(inputs, paths, OUTPUT_SUFFIXES[format])
        jobs = [Job(_by_id([file]), target / name, format) for file, name in zip(inputs, names)]
    else:
        jobs = [Job(_by_id(inputs), target, format or output_format_of(target))]
    if jobs[0].format in SUBTITLE_FORMATS and len(jobs[0].inputs) > 1:
        raise ValueError(
            "Each input needs a subtitle file of its own: "
            f"name a folder with -o, and add --format {jobs[0].format}."
        )
    outputs = [job.output for job in jobs]
    prepare_outputs(
        [*outputs, *map(incomplete_path, filter(None, outputs))],
        [*inputs, *protected, *model_files],
    )
    return jobs


def _is_file_name(path: Path) -> bool:
    """A folder's name may have a dot in it too."""
    return bool(
        is_compressed(path) or written_format(path) or format_of(path, "") or kind_by_name(path)
    )


def _expand(folder: Path, target: Path | None, format: str | None) -> tuple[list[Path], list[Path]]:
    """The files to annotate, and those that lie where the outputs go but may be the user's own."""
    files = files_in(folder, INPUT_FORMATS)
    outputs, without_receipt = [], []
    if target and target.resolve() == folder.resolve():
        suffix = OUTPUT_SUFFIXES[format or "text"]
        outputs = [file for file in files if file.suffix == suffix and Receipt.of(file)]
    elif target and not folder.resolve().is_relative_to(place := target.resolve()):
        outputs = [file for file in files if file.resolve().is_relative_to(place)]
        without_receipt = [file for file in outputs if not Receipt.of(file)]
    inputs = sorted(set(files) - set(outputs))
    if not files:
        raise ValueError(f"{folder} has no files that can be annotated.")
    if not inputs:
        raise ValueError(
            f"{folder} has no files but those of {target}, which would be overwritten."
        )
    return inputs, without_receipt


def _by_id(inputs: Sequence[Path]) -> dict[str, Path]:
    """An id is a file's stem, and where two have the same, as much of its path as differs."""
    namesakes: dict[str, list[Path]] = {}
    for file in inputs:
        namesakes.setdefault(_without_blanks(plain_name(file).stem), []).append(file)
    ids: dict[Path, Path] = {}
    for files in namesakes.values():
        names = _relative_names(files, [file.parent for file in files])
        ids.update(zip(files, _shortened(names, "")))

    by_id: dict[str, Path] = {}
    taken: set[str] = set()
    for file in inputs:
        name = ids[file].as_posix()
        while _without_blanks(name) in taken:  # Such as `a b.txt` and `a_b.txt`.
            name += "+"
        taken.add(_without_blanks(name))
        by_id[name] = file
    return by_id


def _without_blanks(name: str) -> str:
    """As the CoNLL formats write an id."""
    return "_".join(name.split())


def _output_names(inputs: Sequence[Path], arguments: Sequence[Path], suffix: str) -> list[Path]:
    """Keep the folders that tell inputs apart, and their suffixes where only those do."""
    if STANDARD_INPUT in inputs:
        raise ValueError("Standard input has no name for its output. Name a file with -o.")
    folders = [path if path.is_dir() else path.parent for path in arguments]
    return _shortened(_relative_names(inputs, folders), suffix)


def _relative_names(files: Sequence[Path], folders: Sequence[Path]) -> list[Path]:
    root = os.path.commonpath([os.path.normpath(folder.absolute()) for folder in folders])
    return [Path(os.path.relpath(file, root)) for file in files]


def _shortened(names: Sequence[Path], suffix: str) -> list[Path]:
    """`suffix` takes the place of a name's own, unless two names would then be the same."""
    long_names = [name.with_name(name.name + suffix) for name in names]
    short_names = [plain_name(name).with_suffix(suffix) for name in names]
    uses = Counter(name for pair in zip(short_names, long_names) for name in set(pair))
    return [short if uses[short] == 1 else long for short, long in zip(short_names, long_names)]
