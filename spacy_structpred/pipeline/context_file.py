"""Open the context model that a new model is to be trained with."""

from pathlib import Path

from spacy_structpred.context.model import ContextModel
from spacy_structpred.context.weights import KIND
from spacy_structpred.storage.bundle import bundle_named
from spacy_structpred.storage.shared_models import SharedModels


def context_path(setting: str) -> Path:
    """The setting names a file, or a bundled pipeline for the context model of that."""
    if not (bundle := bundle_named(setting)):
        return Path(setting)
    paths = SharedModels(bundle.folder).of_kind(KIND)
    if len(paths) != 1:
        raise ValueError(f"{setting} has {len(paths)} context models, so name a file instead.")
    return paths[0]


def context_for(setting: str | None, language: str) -> ContextModel | None:
    if setting is None:
        return None
    context = ContextModel.from_disk(context_path(setting))
    if context.language != language:
        raise ValueError(
            f"{setting} has a context model for the language {context.language!r}, but the "
            f"pipeline is for {language!r}. Make one with `structpred pretrain --lang {language}`."
        )
    return context
