"""Annotate training data as a trained component will annotate new text.

A component makes almost no mistakes on its own training data, so whatever learned from
that output would trust it too much. Here each document is annotated by a copy of the
component that was trained on the other folds.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example
from tqdm import tqdm

from spacy_structpred import __version__
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.formats.docbin import read_docbin, write_docbin
from spacy_structpred.formats.source import FormatError
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import fingerprint
from spacy_structpred.storage.pipeline_files import digest_of_pipeline
from spacy_structpred.threads import run_in_order


def jackknife(
    component: PerceptronPipe,
    examples: Sequence[Example],
    *,
    folds: int = 5,
    epochs: int = 5,
    seed: int = 0,
    cache: Path | None = None,
) -> None:
    """Annotate each `example.predicted`. The copies start as `component` is now."""
    if folds < 2 or epochs < 1:
        raise ValueError("Jackknifing needs at least 2 folds and 1 epoch.")
    originals = [eg.reference.user_data.get(ORIGINAL, i) for i, eg in enumerate(examples)]
    numbers = {original: number for number, original in enumerate(dict.fromkeys(originals))}
    if len(numbers) < 2:
        raise ValueError("Jackknifing needs at least two documents.")
    start = component.to_bytes() if component.is_trained else b""
    folds = min(folds, len(numbers))
    fold_of = [numbers[original] % folds for original in originals]
    file = None
    if cache:
        file = cache / f"{_cache_key(component, start, examples, fold_of, epochs, seed)}.spacy"
        if _load_cached(file, examples):
            return

    held_out = [[eg for eg, own in zip(examples, fold_of) if own == fold] for fold in range(folds)]
    settings = replace(component.settings, n_threads=1)
    description = f"Jackknifing {component.name}"
    with tqdm(total=folds * epochs, desc=description, disable=None, leave=False) as progress:

        def annotate_fold(fold: int) -> list[Doc]:
            rest = [example for example, own in zip(examples, fold_of) if own != fold]
            copy = type(component)(component.vocab, component.name, settings)
            if start:
                copy.from_bytes(start)
            else:
                copy.initialize(lambda: rest)
            copy.seed(seed + fold)
            for _ in range(epochs):
                copy.update(rest)
                progress.update()
            # On copies, because other folds are still learning from these Docs.
            return list(copy.pipe(example.predicted.copy() for example in held_out[fold]))

        jobs = (partial(annotate_fold, fold) for fold in range(folds))
        annotated = list(run_in_order(jobs, min(folds, os.cpu_count() or 1)))
    for fold, docs in enumerate(annotated):
        for example, doc in zip(held_out[fold], docs):
            example.predicted = doc
    if file:
        write_docbin((example.predicted for example in examples), file)


def _cache_key(
    component: PerceptronPipe, start: bytes, examples: Sequence[Example], *options: object
) -> str:
    settings = asdict(component.settings)
    recipe = [__version__, component.factory_name, settings, options]
    if vectors := settings.get("vectors"):
        recipe.append(digest_of_pipeline(vectors))
    digest = hashlib.sha256(json.dumps(recipe).encode() + start)
    for example in examples:
        digest.update(fingerprint(example.reference) + fingerprint(example.predicted))
    return f"{component.factory_name}-{digest.hexdigest()[:24]}"


def _load_cached(file: Path, examples: Sequence[Example]) -> bool:
    try:
        docs = list(read_docbin(file, examples[0].predicted.vocab))
    except (FileNotFoundError, FormatError):
        return False
    for example, doc in zip(examples, docs):
        example.predicted = doc
    return True
