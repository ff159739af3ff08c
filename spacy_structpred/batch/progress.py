"""How a job is going, and which of its inputs have gone wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_structpred.batch.jobs import Job
from spacy_structpred.files.source import name_of
from spacy_structpred.formats.pending import Pending
from spacy_structpred.storage.errors import INPUT_ERRORS, describe, naming


@dataclass(frozen=True)
class Part:
    """One of a job's inputs, or one document of it."""

    name: str  # The input's id in the job.
    path: Path
    is_only_input: bool
    pending: Pending | None = None
    number: int = 1  # Of its first document in the file.


def parts_of(job: Job) -> Iterator[Part]:
    return (Part(name, path, len(job.inputs) == 1) for name, path in job.inputs.items())


@dataclass
class Progress:
    report: Callable[[str], object]
    count_words: Callable[[int], object]
    n_docs: int = 0
    failed: set[str] = field(default_factory=set)  # The ids of inputs.
    origins: WeakKeyDictionary[Doc, Part] = field(default_factory=WeakKeyDictionary)

    def fail(self, part: Part, message: str) -> None:
        self.failed.add(part.name)
        self.report(message)

    @contextmanager
    def reading(self, part: Part) -> Iterator[None]:
        """A file that cannot be read costs no other."""
        try:
            with naming(name_of(part.path)):
                yield
        except INPUT_ERRORS as error:
            if part.is_only_input:
                raise  # The start of one file is no result.
            self.fail(part, describe(error))

    def fail_docs(self, component: str, pipe: Any, docs: list[Doc], error: Exception) -> None:
        """spaCy's error handler: a Doc that a component cannot annotate costs no other."""
        if not (isinstance(error, INPUT_ERRORS) and all(doc in self.origins for doc in docs)):
            raise error
        cause = "out of memory" if isinstance(error, MemoryError) else describe(error)
        for part in {self.origins[doc].name: self.origins[doc] for doc in docs}.values():
            self.fail(part, f"{name_of(part.path)}: {cause}")
