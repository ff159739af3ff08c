"""What a context model is made from."""

from dataclasses import dataclass
from pathlib import Path

from spacy_structpred.formats.reading import corpus_files
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.storage.outputs import prepare_outputs
from spacy_structpred.storage.pipeline_files import digest_of_file
from spacy_structpred.training.teaching import work_folder
from spacy_structpred.training.teaching.raw_text import Shards

# About 10,000 words. That only tries the command out: a useful model needs a hundred times more.
FEWEST_CHARACTERS = 50_000


@dataclass(frozen=True)
class Job:
    texts: list[Path]  # Files, or folders of them.
    train: Path
    dev: Path
    output: Path
    lang: str
    encoding: str | None
    text_column: str | None
    teacher: str | None
    entities: str | None
    start: str | None  # A context model, as the setting `context` names one.
    width: int
    teacher_words: int
    passes: int

    @property
    def folder(self) -> Path:
        return work_folder.work_folder_of(self.output)

    def begin(self) -> Shards:
        texts = work_folder.text_files(self.texts)
        treebanks = [*corpus_files(self.train), *corpus_files(self.dev)]
        starts = [context_path(self.start)] if self.start else []
        if self.output.is_dir():
            raise ValueError(f"{self.output} is a folder. Name a file for the context model.")
        prepare_outputs([self.output], [*texts, *treebanks, *starts])
        # The numbers are not in it, so that the labelled text can serve for others.
        digests = [list(map(digest_of_file, files)) for files in (treebanks, starts)]
        inputs = [self.lang, self.teacher, self.entities, *digests]
        return Shards(
            work_folder.begin_work(
                self.folder, texts, self.encoding, self.text_column, inputs, _check
            )
        )


def _check(passages: Path, n_characters: int) -> None:
    work_folder.check_size(n_characters, FEWEST_CHARACTERS)
