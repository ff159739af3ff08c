"""What a training config reads and writes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_structpred.formats.reading import corpus_files
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.storage.outputs import prepare_outputs
from spacy_structpred.storage.pipeline_files import COMMON_PARTS, files_of_pipeline
from spacy_structpred.training.edited_corpus import edited_files, reads_edited_text


def prepare_training_outputs(
    nlp: Language, folder: Path | None = None, sources: Sequence[str] = ()
) -> None:
    """Refuse a log or a pipeline that would overwrite the other, or anything that is read.

    Of the `sources`, the pipelines that training builds on, one may be replaced by its successor.
    """
    config = nlp.config.interpolate()
    logs = [Path(path) for path in [config["training"]["logger"].get("path")] if path]
    parts = [folder / name for name in ("", *COMMON_PARTS, *nlp.component_names)] if folder else []
    prepare_outputs([*parts, *logs], _files_read(config))
    prepare_outputs(logs, (file for source in sources for file in files_of_pipeline(source)))


def _files_read(config: dict[str, Any]) -> Iterator[Path]:
    for corpus in config["corpora"].values():
        for path in map(corpus.get, ("path", "partial")) if isinstance(corpus, dict) else ():
            files_of = edited_files if reads_edited_text(corpus) else corpus_files
            yield from files_of(Path(path)) if path else ()
    for settings in config["initialize"]["components"].values():
        yield from map(Path, filter(None, map(settings.get, ("gender_table", "knowledge"))))
    for settings in config["components"].values():
        if isinstance(settings.get("vectors"), str):
            yield from files_of_pipeline(settings["vectors"])
        if isinstance(settings.get("context"), str):
            yield context_path(settings["context"])
