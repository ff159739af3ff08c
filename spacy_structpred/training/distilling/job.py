"""What a pipeline is distilled from, and the checks that come before any long work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from spacy.language import Language

from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.pipeline.wrong_language import foreign_language
from spacy_structpred.storage.outputs import check_pipeline_folder, prepare_outputs
from spacy_structpred.storage.pipeline_files import (
    COMMON_PARTS,
    digest_of_file,
    digest_of_pipeline,
    files_of_pipeline,
)
from spacy_structpred.training.distilling.roles import Role, roles_of
from spacy_structpred.training.distilling.teacher import PASSAGES_IN_BATCH
from spacy_structpred.training.teaching import work_folder
from spacy_structpred.training.teaching.punctuation import is_punctuated
from spacy_structpred.training.teaching.raw_text import WORDS_IN_SHARD, Shards

# About 20,000 words, which give every shard a passage. That only tries the command out.
FEWEST_CHARACTERS = 100_000
_FEWEST_SHARDS = 10
_PASSAGES_CHECKED, _PASSAGES_TRIED = 100, 24
_MOST_FOREIGN = _MOST_UNPUNCTUATED = 0.25
# The perceptrons hold all of their text in memory.
_PERCEPTRONS_SHARE, _MOST_FOR_PERCEPTRONS = 0.2, 30


@dataclass(frozen=True)
class Job:
    teacher: str
    texts: list[Path]  # Files, or folders of them.
    output: Path
    encoding: str | None
    text_column: str | None
    start: str | None  # A context model, as the setting `context` names one.
    teacher_words: int | None
    width: int
    passes: int
    processes: int

    @property
    def folder(self) -> Path:
        return work_folder.work_folder_of(self.output)

    def student_folder(self, n_shards: int) -> Path:
        """The teacher's labels lie outside it, because they serve any student."""
        start = digest_of_file(context_path(self.start))[:16] if self.start else "new"
        return self.folder / f"student-{start}-{n_shards}-{self.passes}-{self.width}"

    def begin(self, teacher: Language) -> tuple[Shards, list[Role]]:
        texts = work_folder.text_files(self.texts)
        parts = [self.output / name for name in COMMON_PARTS]
        prepare_outputs(parts, [*texts, *files_of_pipeline(self.teacher)])
        check_pipeline_folder(self.output)
        roles: list[Role] = []

        def check(passages: Path, n_characters: int) -> None:
            _check_text(teacher, passages, n_characters)
            roles.extend(_try_out(teacher, passages))

        inputs = [digest_of_pipeline(self.teacher)]
        passages = work_folder.begin_work(
            self.folder, texts, self.encoding, self.text_column, inputs, check
        )
        shards = Shards(passages, _FEWEST_SHARDS)
        if self.teacher_words:
            shards.keep_first(max(math.ceil(self.teacher_words / WORDS_IN_SHARD), _FEWEST_SHARDS))
        return shards, roles or _try_out(teacher, passages)


class Shares(NamedTuple):
    """The labelled shards. The first is held back, and is in neither share.

    On text that the network has read, its hints are too good, and would be trusted too much.
    """

    network: Sequence[Path]
    perceptrons: Sequence[Path]

    @classmethod
    def of(cls, labelled: Sequence[Path]) -> "Shares":
        end = 1 + min(round(_PERCEPTRONS_SHARE * len(labelled)), _MOST_FOR_PERCEPTRONS)
        return cls(labelled[end:], labelled[1:end])


def _check_text(teacher: Language, passages: Path, n_characters: int) -> None:
    work_folder.check_size(n_characters, FEWEST_CHARACTERS)
    docs = list(map(teacher.make_doc, islice(Shards(passages).read(0), _PASSAGES_CHECKED)))
    foreign = [found.name for doc in docs if (found := foreign_language(doc, teacher))]
    if len(foreign) > _MOST_FOREIGN * len(docs):
        raise ValueError(
            f"About {len(foreign) / len(docs):.0%} of the text looks like {mode(foreign)}, but "
            f"the teacher is for {type(teacher).__name__}. Give it text in its own language."
        )
    n_bare = sum(not is_punctuated([token.text for token in doc]) for doc in docs)
    if n_bare > _MOST_UNPUNCTUATED * len(docs):
        raise ValueError(
            f"About {n_bare / len(docs):.0%} of the text has no marks at the ends of its "
            "sentences. Give edited text, also for a pipeline that is to read transcripts."
        )


def _try_out(teacher: Language, passages: Path) -> list[Role]:
    texts = list(islice(Shards(passages).read(0), _PASSAGES_TRIED))
    docs = list(teacher.pipe(texts, batch_size=PASSAGES_IN_BATCH))
    if any(len(doc) != len(teacher.make_doc(text)) for doc, text in zip(docs, texts)):
        raise ValueError(
            "A component of the teacher merges or splits tokens, which cannot be learned. Save the "
            "teacher without it, and add it to the student afterwards."
        )
    return roles_of(teacher, docs)
