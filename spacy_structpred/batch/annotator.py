"""Run a pipeline over the files of a job."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.loading import load_pipeline, needless_for
from spacy_structpred.batch.plan import Plan
from spacy_structpred.batch.receipts import Receipt
from spacy_structpred.doc.keys import DOC_ID, RECORD
from spacy_structpred.doc.presets import keep_sentences, release_sentences
from spacy_structpred.files.source import name_of
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.formats.reading import MANY_DOCS_A_FILE
from spacy_structpred.formats.writing import write_draft
from spacy_structpred.pipeline.tokenizer import renew_implied
from spacy_structpred.pipeline.wrong_language import wrong_language
from spacy_structpred.storage.atomic import Draft, drafting, is_stream, remove
from spacy_structpred.storage.errors import INPUT_ERRORS, describe, naming
from spacy_structpred.storage.outputs import STANDARD_INPUT, incomplete_path, place_for_incomplete
from spacy_structpred.storage.pipeline_files import digest_of_file
from spacy_structpred.transcripts.subtitles.cues import SubtitleError

_WITH_SENTENCES = ("conllu", "conll2012", "iob", "sentences")


@dataclass
class _Progress:
    """How one job is going."""

    job: Job
    report: Callable[[str], None]
    count_words: Callable[[int], object]
    n_docs: int = 0
    failed: set[str] = field(default_factory=set)  # The ids of inputs.
    origins: WeakKeyDictionary[Doc, str] = field(default_factory=WeakKeyDictionary)

    def fail(self, name: str, message: str) -> None:
        self.failed.add(name)
        self.report(message)

    def fail_docs(self, component: str, pipe: Any, docs: list[Doc], error: Exception) -> None:
        """spaCy's error handler: a Doc that a component cannot annotate costs no other."""
        if not (isinstance(error, INPUT_ERRORS) and all(doc in self.origins for doc in docs)):
            raise error
        cause = "out of memory" if isinstance(error, MemoryError) else describe(error)
        for name in dict.fromkeys(self.origins[doc] for doc in docs):
            self.fail(name, f"{name_of(self.job.inputs[name])}: {cause}")


class Annotator:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.nlp = load_pipeline(plan)

    def run(
        self,
        job: Job,
        report: Callable[[str], None],
        count_words: Callable[[int], object] = lambda n_words: None,
    ) -> None:
        """Tell `report` of each bad file or record, and go on with the rest."""
        progress = _Progress(job, report, count_words)
        _handle_errors(self.nlp, progress.fail_docs)
        try:
            with self.nlp.select_pipes(disable=needless_for(job.format, self.nlp)):
                if job.output is None or is_stream(job.output):
                    docs = self._annotate(progress)
                    write_docs(docs, job.output, job.format, **self.plan.write_options)
                else:
                    self._write_file(job.output, progress)
        except BrokenPipeError:
            raise
        except SubtitleError as error:
            report(f"{', '.join(map(name_of, job.inputs.values()))}: {error}")
        except INPUT_ERRORS as error:
            report(describe(error))

    def _write_file(self, output: Path, progress: _Progress) -> None:
        job = progress.job
        # Before the work, so that an input that changes meanwhile counts as new next time.
        recipe, sources = self.plan.recipe(job), self.plan.sources(job)
        with drafting(output) as draft:
            docs = self._annotate(progress)
            write_draft(docs, draft.path, output, job.format, **self.plan.write_options)
            if progress.n_docs or not progress.failed:
                whole = [source for source in sources if source[0] not in progress.failed]
                receipt = Receipt(recipe, whole, digest_of_file(draft.path))
                _publish(draft, output, receipt, progress)

    def _annotate(self, progress: _Progress) -> Iterator[Doc]:
        for doc in self.nlp.pipe(self._read_all(progress), batch_size=self.plan.batch_size):
            progress.n_docs += 1
            progress.count_words(len(doc))
            yield doc

    def _read_all(self, progress: _Progress) -> Iterator[Doc]:
        for name, path in progress.job.inputs.items():
            try:
                with naming(name_of(path)):
                    yield from self._read(name, path, progress)
            except INPUT_ERRORS as error:
                if len(progress.job.inputs) == 1:
                    raise  # The start of one file is no result.
                progress.fail(name, describe(error))

    def _read(self, name: str, path: Path, progress: _Progress) -> Iterator[Doc]:
        format = self.plan.format_of(path)
        options = {**self.plan.read_options, "gold": False}
        options["on_error"] = lambda error: progress.fail(name, str(error))
        for number, doc in enumerate(read_docs(path, self.nlp, format, **options), start=1):
            is_whole_file = format not in MANY_DOCS_A_FILE and RECORD not in doc.user_data
            if not self.plan.any_language and (cause := wrong_language(doc, self.nlp)):
                place = "" if is_whole_file else f", {_name_in_file(doc, number)}"
                progress.fail(name, f"{name_of(path)}{place}: {cause}")
                continue
            if self.plan.resegment and format in (*_WITH_SENTENCES, "spacy", "jsonl"):
                doc = release_sentences(doc)
            elif format in _WITH_SENTENCES:
                keep_sentences(doc)
            renew_implied(doc, self.nlp)
            if is_whole_file and path != STANDARD_INPUT:
                doc.user_data.setdefault(DOC_ID, name)
            progress.origins[doc] = name
            yield doc


def _handle_errors(nlp: Language, handler: Callable[..., Any]) -> None:
    """As `nlp.set_error_handler`, which fails at spaCy's own parser and recogniser."""
    nlp.default_error_handler = handler
    for _, component in nlp.pipeline:
        with suppress(AttributeError):
            component.set_error_handler(handler)  # type: ignore[attr-defined]


def _name_in_file(doc: Doc, number: int) -> str:
    own_id = doc.user_data.get(DOC_ID)
    return f"document {number}" if own_id is None else f"document {number} (id {own_id})"


def _publish(draft: Draft, output: Path, receipt: Receipt, progress: _Progress) -> None:
    place = output
    if progress.failed:
        old = Receipt.of(output)
        place = place_for_incomplete(output, covers_old_output=bool(old and receipt.covers(old)))
    if place == output:
        receipt.attach(draft.path, output)
        draft.publish(output)
        remove(incomplete_path(output))
    else:
        draft.publish(place)
        progress.report(f"{output} stays as it was. What could be annotated is in {place}.")
