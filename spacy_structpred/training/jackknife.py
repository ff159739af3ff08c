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
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from spacy_structpred import __version__
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.docbin import read_docbin
from spacy_structpred.formats.writing import write_docs
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import fingerprint
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.storage.pipeline_files import digest_of_file, digest_of_pipeline
from spacy_structpred.tasks.settings import WordSettings
from spacy_structpred.threads import run_in_order


def annotate_in_turn(
    nlp: Language, names: Sequence[str], examples: Sequence[AnyExample], **options: Any
) -> None:
    """A component that is being trained is jackknifed with `options`. Another is run as it is."""
    training = nlp.config.interpolate()["training"]
    for name in names:
        component = nlp.get_pipe(name)
        if isinstance(component, PerceptronPipe) and name not in training["frozen_components"]:
            jackknife(component, examples, seed=training["seed"] or 0, **options)
        else:
            for example in examples:
                example.predicted = component(example.predicted)


def jackknife(
    component: PerceptronPipe,
    examples: Sequence[AnyExample],
    *,
    folds: int = 5,
    epochs: int = 5,
    seed: int = 0,
    cache: Path | None = None,
) -> None:
    """Annotate each `example.predicted`. The copies start as `component` is now."""
    if folds < 2 or epochs < 1:
        raise ValueError("Jackknifing needs at least 2 folds and 1 epoch.")
    fold_of = _assign_folds(examples, folds)
    file = None
    if cache:
        file = cache / f"{_cache_key(component, examples, fold_of, epochs, seed)}.spacy"
        if _load_cached(file, examples):
            return

    folds = max(fold_of) + 1
    golds = [
        (component.read_gold(example), fold)
        for example, fold in zip(examples, fold_of)
        if component.learns_from(example)
    ]
    for example in examples:
        if example.predicted is example.reference:
            example.predicted = example.reference.copy()
    description = f"Jackknifing {component.name}"
    with tqdm(total=folds * epochs, desc=description, disable=None, leave=False) as progress:

        def annotate_fold(fold: int) -> None:
            rest = [gold for gold, own in golds if own != fold]
            copy = _copy_for_training(component, rest)
            copy.seed(seed + fold)
            for _ in range(epochs):
                copy.learn(rest)
                progress.update()
            held_out = (eg.predicted for eg, own in zip(examples, fold_of) if own == fold)
            list(copy.pipe(held_out))

        jobs = (partial(annotate_fold, fold) for fold in range(folds))
        list(run_in_order(jobs, min(folds, os.cpu_count() or 1)))
    if file:
        write_docs((example.predicted for example in examples), file, "spacy")


def _assign_folds(examples: Sequence[AnyExample], folds: int) -> list[int]:
    """All the spellings of one text go into the same fold."""
    originals = [eg.reference.user_data.get(ORIGINAL, i) for i, eg in enumerate(examples)]
    numbers = {original: number for number, original in enumerate(dict.fromkeys(originals))}
    if len(numbers) < 2:
        raise ValueError("Jackknifing needs at least two documents.")
    return [numbers[original] % folds for original in originals]


def _copy_for_training(component: PerceptronPipe, golds: Sequence[Any]) -> PerceptronPipe:
    settings = replace(component.settings, n_threads=1)
    copy = type(component)(component.vocab, component.name, settings)
    if component.is_trained:
        copy.start_from(component)
    else:
        copy.begin(golds)
    return copy


def _cache_key(component: PerceptronPipe, examples: Sequence[AnyExample], *options: object) -> str:
    start = component.to_bytes() if component.is_trained else b""
    settings = component.settings
    recipe = [__version__, component.factory_name, asdict(settings), options]
    if isinstance(settings, WordSettings) and settings.vectors:
        recipe.append(digest_of_pipeline(settings.vectors))
    if isinstance(settings, WordSettings) and settings.context:
        recipe.append(digest_of_file(context_path(settings.context)))
    digest = hashlib.sha256(json.dumps(recipe).encode() + start)
    for example in examples:
        digest.update(fingerprint(example.reference) + fingerprint(example.predicted))
    return f"{component.factory_name}-{digest.hexdigest()}"


def _load_cached(file: Path, examples: Sequence[AnyExample]) -> bool:
    try:
        docs = list(read_docbin(file, examples[0].predicted.vocab))
    except (FileNotFoundError, FormatError):
        return False
    for example, doc in zip(examples, docs):
        example.predicted = doc
    return True
