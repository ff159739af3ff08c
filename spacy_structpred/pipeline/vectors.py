"""Derive word classes from the vectors of a spaCy pipeline."""

from functools import lru_cache

import numpy as np
import spacy

from spacy_structpred.text.word_classes import WordClasses

# Tables list their commonest words first. The rest would only make the model larger.
_MAX_WORDS = 400_000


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
