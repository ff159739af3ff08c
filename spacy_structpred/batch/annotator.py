"""Run a pipeline over the files of a job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.needless import needless_for
from spacy_structpred.batch.plan import Plan
from spacy_structpred.batch.progress import Part, Progress, parts_of
from spacy_structpred.batch.receipts import Receipt
from spacy_structpred.doc.keys import DOC_ID, RECORD
from spacy_structpred.doc.presets import keep_sentences, release_sentences
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, name_of
from spacy_structpred.formats import read_docs
from spacy_structpred.formats.reading import MANY_DOCS_A_FILE
from spacy_structpred.formats.writing import writer_for
from spacy_structpred.pipeline.tokenizer import renew_implied
from spacy_structpred.pipeline.wrong_language import wrong_language
from spacy_structpred.storage.atomic import Draft, drafting, is_stream, remove
from spacy_structpred.storage.errors import INPUT_ERRORS, describe
from spacy_structpred.storage.outputs import STANDARD_INPUT, incomplete_path, place_for_incomplete
from spacy_structpred.storage.pipeline_files import digest_of_file
from spacy_structpred.transcripts.subtitles.cues import SubtitleError

_WITH_SENTENCES = ("conllu", "conll2012", "iob", "sentences")


class Annotator:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.nlp = load_pipeline(plan)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that does not inherit the pipeline loads its own."""
        return Annotator, (self.plan,)

    def run(
        self,
        job: Job,
        report: Callable[[str], object],
        count_words: Callable[[int], object] = lambda n_words: None,
    ) -> None:
        """Tell `report` of each bad file or record, and go on with the rest."""
        progress = Progress(report, count_words)
        self.write(job, self.rendered(parts_of(job), job.format, progress), progress)

    def rendered(self, parts: Iterable[Part], format: str, progress: Progress) -> Iterator[Any]:
        """What the format's writer makes of each document."""
        render = writer_for(format, **self.plan.write_options).render
        return map(render, self.annotated(parts, format, progress))

    def annotated(self, parts: Iterable[Part], format: str, progress: Progress) -> Iterator[Doc]:
        _handle_errors(self.nlp, progress.fail_docs)
        docs = (doc for part in parts for doc in self._read(part, progress))
        needless = needless_for(format, self.nlp, self.plan.write_options.get("fields"))
        for doc in self.nlp.pipe(docs, batch_size=self.plan.batch_size, disable=needless):
            progress.n_docs += 1
            progress.count_words(len(doc))
            yield doc

    def write(self, job: Job, rendered: Iterable[Any], progress: Progress) -> None:
        writer = writer_for(job.format, **self.plan.write_options)
        try:
            if job.output is None or is_stream(job.output):
                writer.write(rendered, job.output)
            else:
                self._write_file(job, job.output, partial(writer.write_draft, rendered), progress)
        except BrokenPipeError:
            raise
        except SubtitleError as error:
            progress.report(f"{', '.join(map(name_of, job.inputs.values()))}: {error}")
        except INPUT_ERRORS as error:
            progress.report(describe(error))

    def _write_file(
        self, job: Job, output: Path, write: Callable[[Path, Path], None], progress: Progress
    ) -> None:
        # Before the work, so that an input that changes meanwhile counts as new next time.
        recipe, sources = self.plan.recipe(job), self.plan.sources(job)
        with drafting(output) as draft:
            write(draft.path, output)
            if progress.n_docs or not progress.failed:
                whole = [source for source in sources if source[0] not in progress.failed]
                receipt = Receipt(recipe, whole, digest_of_file(draft.path))
                _publish(draft, output, receipt, progress)

    def _read(self, part: Part, progress: Progress) -> Iterator[Doc]:
        format, numbers = self.plan.format_of(part.path), count(part.number)

        def skip(error: FormatError) -> None:
            next(numbers)
            progress.fail(part, str(error))

        options = {**self.plan.read_options, "gold": False, "on_error": skip}
        with progress.reading(part):
            if part.pending:
                docs = part.pending.read(self.nlp, ReadOptions(**options))
            else:
                docs = read_docs(part.path, self.nlp, format, **options)
            for doc, number in zip(docs, numbers):
                is_whole_file = format not in MANY_DOCS_A_FILE and RECORD not in doc.user_data
                if not self.plan.any_language and (cause := wrong_language(doc, self.nlp)):
                    place = "" if is_whole_file else f", {_name_in_file(doc, number)}"
                    progress.fail(part, f"{name_of(part.path)}{place}: {cause}")
                    continue
                doc = self._prepared(doc, format)
                if is_whole_file and part.path != STANDARD_INPUT:
                    doc.user_data.setdefault(DOC_ID, part.name)
                progress.origins[doc] = part
                yield doc

    def _prepared(self, doc: Doc, format: str) -> Doc:
        if self.plan.resegment and format in (*_WITH_SENTENCES, "spacy", "jsonl"):
            doc = release_sentences(doc)
        elif format in _WITH_SENTENCES:
            keep_sentences(doc)
        renew_implied(doc, self.nlp)
        return doc


def _handle_errors(nlp: Language, handler: Callable[..., Any]) -> None:
    """As `nlp.set_error_handler`, which fails at spaCy's own parser and recogniser."""
    nlp.default_error_handler = handler
    for _, component in nlp.pipeline:
        with suppress(AttributeError):
            component.set_error_handler(handler)  # type: ignore[attr-defined]


def _name_in_file(doc: Doc, number: int) -> str:
    own_id = doc.user_data.get(DOC_ID)
    return f"document {number}" if own_id is None else f"document {number} (id {own_id})"


def _publish(draft: Draft, output: Path, receipt: Receipt, progress: Progress) -> None:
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
