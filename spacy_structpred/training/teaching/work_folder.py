"""The folder beside an output that keeps each finished stage, so that a job can be resumed."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_structpred import __version__
from spacy_structpred.formats.reading import files_in
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.pipeline_files import digest_of_file
from spacy_structpred.training.teaching.raw_text import write_passages

_RECEIPT, _PASSAGES = "made-from.json", "passages.jsonl"


def work_folder_of(output: Path) -> Path:
    return output.resolve().with_name(f"{output.resolve().name}.work")


def text_files(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise ValueError(f"{path} is no ordinary file, so it cannot be read again to resume.")
    return [file for p in paths for file in (files_in(p, ["text"]) if p.is_dir() else [p])]


def begin_work(
    folder: Path,
    texts: Sequence[Path],
    encoding: str | None,
    text_column: str | None,
    other_inputs: list[Any],
    check: Callable[[Path, int], None],
) -> Path:
    """Make the folder, or check that the one which is there belongs to this job.

    Return the file of passages. If `check` refuses that and its size, no folder is left.
    """
    digests = list(map(digest_of_file, texts))
    receipt = json.dumps([__version__, encoding, text_column, digests, other_inputs])
    if not folder.exists():
        with replacing(folder) as draft:
            draft.mkdir()
            passages = draft / _PASSAGES
            check(passages, write_passages(texts, encoding, passages, text_column))
            (draft / _RECEIPT).write_text(receipt, "utf-8")
    path = folder / _RECEIPT
    if not path.exists() or path.read_text("utf-8") != receipt:
        raise ValueError(
            f"{folder} was not begun with these files and options, by this version. "
            "Delete it, or name another output."
        )
    return folder / _PASSAGES


def check_size(n_characters: int, fewest: int) -> None:
    if n_characters < fewest:
        raise ValueError(
            f"There is too little text: {n_characters:,} characters. The least is "
            f"{fewest:,}, and a useful model needs about a million words."
        )
