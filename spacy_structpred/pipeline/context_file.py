"""Open the context model that a new model is to be trained with."""

from pathlib import Path

from spacy_structpred.context.model import ContextModel
from spacy_structpred.storage import bundle


def context_path(setting: str) -> Path:
    """The setting names a file, or this package for the context model of its English pipeline."""
    return bundle.context_path() if setting == bundle.NAME else Path(setting)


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
