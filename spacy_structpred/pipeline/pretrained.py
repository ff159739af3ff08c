"""What a new model may start from: a context model, and word classes from a pipeline's vectors."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import spacy

from spacy_structpred.context.model import KIND, ContextModel
from spacy_structpred.storage.bundle import bundle_named
from spacy_structpred.storage.shared_models import SharedModels
from spacy_structpred.text.word_classes import WordClasses

# Tables list their commonest words first. The rest would only make the model larger.
_MAX_WORDS = 400_000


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


@lru_cache(maxsize=1)
def classes_from(pipeline: str | None) -> WordClasses:
    if pipeline is None:
        return WordClasses()
    vocab = spacy.load(pipeline).vocab
    rows = {
        vocab.strings[key]: row
        for key, row in vocab.vectors.key2row.items()
        if key in vocab.strings
    }
    if not rows:
        raise ValueError(f"{pipeline} has no table of word vectors.")
    words = sorted(list(rows)[:_MAX_WORDS], key=lambda word: not word.islower())
    return WordClasses.of(
        words, np.array([rows[word] for word in words]), np.asarray(vocab.vectors.data)
    )
