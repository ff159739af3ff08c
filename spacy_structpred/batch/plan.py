"""How the files of a run are to be annotated."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import spacy

from spacy_structpred import __version__
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.receipts import Receipt, Source
from spacy_structpred.formats.reading import input_format_of
from spacy_structpred.formats.writing import SUBTITLE_FORMATS
from spacy_structpred.storage import bundle
from spacy_structpred.storage.outputs import STANDARD_INPUT
from spacy_structpred.storage.pipeline_files import (
    digest_of_file,
    digest_of_pipeline,
    language_of_pipeline,
)
from spacy_structpred.tasks.coref.characters.cast import CastRow

_FILE_SETTINGS = (".cast", ".gender_table")


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to set up an Annotator."""

    model: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    input_format: str | None = None
    read_options: Mapping[str, Any] = field(default_factory=dict)
    resegment: bool = False
    n_threads: int | None = None
    batch_size: int | None = None
    write_options: Mapping[str, Any] = field(default_factory=dict)
    punctuate: bool = False
    clean: bool = False
    numbers: bool = False
    glossary: list[str] | None = None
    cast: list[CastRow] | None = None
    entities: bool = False
    any_language: bool = False

    @property
    def extras(self) -> list[str]:
        """The components that the pipeline must have, in the order in which they are added."""
        wanted = {
            bundle.DETECTOR: self.clean,
            bundle.PUNCTUATOR: self.punctuate or self.numbers or self.glossary is not None,
            bundle.RECOGNIZER: self.entities,
        }
        return [name for name, is_wanted in wanted.items() if is_wanted]

    @property
    def setting_files(self) -> list[Path]:
        """Those that the overrides name."""
        named = (value for key, value in self.overrides.items() if key.endswith(_FILE_SETTINGS))
        return [Path(name) for name in named if isinstance(name, str)]

    def format_of(self, path: Path) -> str:
        return self.input_format or input_format_of(path)

    def is_finished(self, job: Job) -> bool:
        """Whether the job's output was made, without an error, from just what it would be now."""
        receipt = job.output and Receipt.of(job.output)
        if not (receipt and receipt.recipe == self.recipe(job)):
            return False
        return receipt.sources == self.sources(job) and all(digest for _, digest in receipt.sources)

    def recipe(self, job: Job) -> str:
        """A digest of all that shapes an output, but for its inputs. Threads and batches do not."""
        software = [__version__, spacy.__version__, self._model_digest, *self._extra_digests]
        options = [self.overrides, self.read_options, self.resegment, self.any_language, job.format]
        options += [self.extras, self.numbers, self.glossary]
        options += filter(None, [self.cast, self._file_digests, self.write_options.get("fields")])
        if job.format in SUBTITLE_FORMATS:
            options.append(self.write_options)
        return hashlib.sha256(json.dumps([software, options], sort_keys=True).encode()).hexdigest()

    def sources(self, job: Job) -> list[Source]:
        return [[name, self._digest(path)] for name, path in job.inputs.items()]

    @cached_property
    def _model_digest(self) -> str:
        return digest_of_pipeline(self.model)

    @cached_property
    def _file_digests(self) -> list[str | None]:
        return [digest_of_file(path) if path.is_file() else None for path in self.setting_files]

    @cached_property
    def _extra_digests(self) -> list[str]:
        found = self.extras and bundle.bundle_for(language_of_pipeline(self.model))
        if not found:
            return []
        return [
            digest_of_file(found.model_path(name)) for name in self.extras if found.serves(name)
        ]

    def _digest(self, path: Path) -> str | None:
        try:
            if path != STANDARD_INPUT and path.is_file():
                return f"{self.format_of(path)} {digest_of_file(path)}"
        except OSError:
            pass  # Reading it will say what is wrong.
        return None
