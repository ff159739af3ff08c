"""What a context model is made from, and the folder that keeps each finished stage of it."""

import json
from dataclasses import dataclass
from pathlib import Path

from spacy_structpred import __version__
from spacy_structpred.formats.reading import corpus_files, files_in
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.outputs import prepare_outputs
from spacy_structpred.storage.pipeline_files import digest_of_file
from spacy_structpred.training.teaching.raw_text import Shards, write_passages

# About 10,000 words. That only tries the command out: a useful model needs a hundred times more.
FEWEST_CHARACTERS = 50_000
_RECEIPT, _PASSAGES = "made-from.json", "passages.jsonl"


@dataclass(frozen=True)
class Job:
    texts: list[Path]  # Files, or folders of them.
    train: Path
    dev: Path
    output: Path
    lang: str
    encoding: str | None
    teacher: str | None
    entities: str | None
    start: str | None  # A context model, as the setting `context` names one.
    width: int
    teacher_words: int
    passes: int

    @property
    def folder(self) -> Path:
        return self.output.with_name(f"{self.output.name}.work")

    def begin(self) -> Shards:
        """Make the folder, or check that the one which is there belongs to this job."""
        texts = [file for path in self.texts for file in _text_files(path)]
        treebanks = [*corpus_files(self.train), *corpus_files(self.dev)]
        starts = [context_path(self.start)] if self.start else []
        if self.output.is_dir():
            raise ValueError(f"{self.output} is a folder. Name a file for the context model.")
        prepare_outputs([self.output], [*texts, *treebanks, *starts])
        # The numbers are not in it, so that the labelled text can serve for others.
        options = [__version__, self.lang, self.encoding, self.teacher, self.entities]
        digests = [list(map(digest_of_file, files)) for files in (texts, treebanks, starts)]
        receipt = json.dumps([options, *digests])
        if not self.folder.exists():
            with replacing(self.folder) as draft:
                draft.mkdir()
                _check_size(write_passages(texts, self.encoding, draft / _PASSAGES))
                (draft / _RECEIPT).write_text(receipt, "utf-8")
        path = self.folder / _RECEIPT
        if not path.exists() or path.read_text("utf-8") != receipt:
            raise ValueError(
                f"{self.folder} was not begun with these files and options, by this version. "
                "Delete it, or name another output."
            )
        return Shards(self.folder / _PASSAGES)


def _text_files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"{path} is no ordinary file, so it cannot be read again to resume.")
    return files_in(path, ["text"])


def _check_size(n_characters: int) -> None:
    if n_characters < FEWEST_CHARACTERS:
        raise ValueError(
            f"There is too little text: {n_characters:,} characters. The least is "
            f"{FEWEST_CHARACTERS:,}, and a useful context model needs about a million words."
        )
