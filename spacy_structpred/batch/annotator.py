"""Run a pipeline over the files of a job."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.annotation.doc_keys import DOC_ID
from spacy_structpred.batch.jobs import Job
from spacy_structpred.errors import INPUT_ERRORS, describe
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.formats.by_suffix import format_of
from spacy_structpred.formats.source import STANDARD_INPUT
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.presets import keep_sentences, release_sentences
from spacy_structpred.pipeline.sentences import finds_sentences

_WITH_SENTENCES = ("conllu", "conll2012", "sentences")
_ONE_DOC_A_FILE = ("text", "srt", "vtt", "json")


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


class Annotator:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.nlp = _load(plan)

    def run(
        self,
        job: Job,
        report: Callable[[str], None],
        count_words: Callable[[int], object] = lambda n_words: None,
    ) -> None:
        """Tell `report` of each bad file or record, and go on with the rest."""

        def read_all() -> Iterator[Doc]:
            for path in job.inputs:
                try:
                    yield from self._read(path, report)
                except INPUT_ERRORS as error:
                    if len(job.inputs) == 1:
                        raise  # Better no output than an empty one in the place of an old one.
                    report(describe(error))

        def annotate_all() -> Iterator[Doc]:
            for doc in self.nlp.pipe(read_all(), batch_size=self.plan.batch_size):
                count_words(len(doc))
                yield doc

        try:
            write_docs(annotate_all(), job.output, job.format)
        except BrokenPipeError:
            raise
        except INPUT_ERRORS as error:
            report(describe(error))

    def _read(self, path: Path, report: Callable[[str], None]) -> Iterator[Doc]:
        format = self.plan.input_format or format_of(path)
        options = {**self.plan.read_options, "on_error": lambda error: report(str(error))}
        for doc in read_docs(path, self.nlp, format, **options):
            if self.plan.resegment and format in (*_WITH_SENTENCES, "spacy"):
                doc = release_sentences(doc)
            elif format in _WITH_SENTENCES:
                keep_sentences(doc)
            if format in _ONE_DOC_A_FILE and path != STANDARD_INPUT:
                doc.user_data[DOC_ID] = path.stem
            yield doc


def _load(plan: Plan) -> Language:
    nlp = spacy.load(plan.model, config=dict(plan.overrides))
    if not finds_sentences(nlp):
        nlp.add_pipe("sentencizer", first=True)
    for _, component in nlp.pipeline:
        if plan.n_threads and isinstance(component, PerceptronPipe):
            component.settings = replace(component.settings, n_threads=plan.n_threads)
    return nlp
