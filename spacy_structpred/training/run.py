"""Train a complete pipeline: read, jackknife, collect and encode, and learn in spaCy's loop."""

import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example, loop
from spacy.util import fix_random_seed, registry, resolve_dot_names

from spacy_structpred.doc.pairs import AnyExample, DocPair
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.storage.atomic import remove, replacing
from spacy_structpred.storage.outputs import (
    TRAINED_MARK,
    check_pipeline_folder,
    incomplete_path,
    place_for_incomplete,
)
from spacy_structpred.training.corpus import Corpus
from spacy_structpred.training.paths import prepare_training_outputs
from spacy_structpred.training.trust import choosing_trust
from spacy_structpred.training.updater import Updater
from spacy_structpred.training.usable_data import check_is_usable, describe_partial

_LOOP_SETTINGS = (
    "dropout",
    "accumulate_gradient",
    "patience",
    "max_steps",
    "eval_frequency",
    "annotating_components",
    "before_update",
)


def train(
    nlp: Language, output: Path, sources: Sequence[str] = (), optional: Sequence[str] = ()
) -> None:
    """Train as `nlp.config` says, and save the best pipeline so far from the first epoch on.

    An older pipeline in `output` stays until training has ended. A new component that is
    `optional` is removed if the data has nothing for it.
    """
    check_pipeline_folder(output)
    check_pipeline_folder(incomplete_path(output))
    prepare_training_outputs(nlp, output, sources)
    best = place_for_incomplete(output)
    _train_into(best, nlp, optional)
    if best != output:
        with replacing(output) as folder:
            shutil.copytree(best, folder)
    remove(incomplete_path(output))


def _train_into(output: Path, nlp: Language, optional: Sequence[str]) -> None:
    """`spacy train` does the same, but deletes its best pipeline before it saves the next."""
    config = nlp.config.interpolate()
    training = registry.resolve(config["training"])
    fix_random_seed(training["seed"])
    corpus, dev = resolve_dot_names(config, [training["train_corpus"], training["dev_corpus"]])
    dev_examples = list(dev(nlp))  # A bad dev file should fail now, and not after the first epoch.

    def check_data(examples: Sequence[AnyExample]) -> None:
        ignored = [*optional, *training["frozen_components"]]
        check_is_usable(nlp, ignored, examples, config["paths"]["train"])
        check_is_usable(nlp, ignored, dev_examples, config["paths"]["dev"])
        sys.stderr.write(describe_partial(examples))

    if isinstance(corpus, Corpus) and Updater(nlp, training).suffices:
        pairs = corpus.read(nlp)
        check_data(pairs)
        _remove_idle(nlp, optional, lambda: pairs)
        updater = Updater(nlp, training)
        corpus.annotate(nlp, pairs)
        _collect_and_encode(nlp, lambda: map(DocPair.example, pairs), training)
        lessons = list(map(updater.lesson, pairs))
        pairs.clear()
        _learn(nlp, updater, lambda nlp: lessons, dev, training, output)
    else:  # As under `spacy train`, where calling the corpus does the first two stages.
        check_data(list(corpus(nlp)))
        _remove_idle(nlp, optional, lambda: corpus(nlp))
        _collect_and_encode(nlp, lambda: corpus(nlp), training)
        _learn(nlp, nlp, corpus, dev, training, output)


def _remove_idle(
    nlp: Language, optional: Sequence[str], get_examples: Callable[[], Iterable[AnyExample]]
) -> None:
    for name, pipe in nlp.pipeline:
        if name not in optional or not isinstance(pipe, PerceptronPipe) or pipe.is_trained:
            continue
        if not any(map(pipe.learns_from, get_examples())):
            nlp.remove_pipe(name)


def _collect_and_encode(
    nlp: Language, get_examples: Callable[[], Iterable[Example]], training: dict[str, Any]
) -> None:
    """Make the new models. Those that have weights already do both when they first learn."""
    inherited = [
        name for name, pipe in nlp.pipeline if isinstance(pipe, PerceptronPipe) and pipe.is_trained
    ]
    with nlp.select_pipes(disable=list({*training["frozen_components"], *inherited})):
        nlp.initialize(get_examples, sgd=training["optimizer"])


def _learn(
    nlp: Language,
    updater: Any,
    corpus: Callable[[Language], Iterable[Any]],
    dev: Callable[[Language], Iterable[Example]],
    training: dict[str, Any],
    output: Path,
) -> None:
    frozen = training["frozen_components"]
    evaluate = loop.create_evaluation_callback(nlp, dev, training["score_weights"])
    steps = loop.train_while_improving(
        updater,
        training["optimizer"],
        loop.create_train_batches(nlp, corpus, training["batcher"], training["max_epochs"]),
        choosing_trust(evaluate, nlp, frozen),
        exclude=frozen,
        **{key: training[key] for key in _LOOP_SETTINGS},
    )
    log_step, finish_log = training["logger"](nlp, sys.stdout, sys.stderr)
    nlp.meta[TRAINED_MARK] = True
    try:
        for _, info, is_best in steps:
            if is_best:
                with nlp.select_pipes(disable=frozen):
                    loop.update_meta(training, nlp, info)
                with replacing(output) as folder:
                    nlp.to_disk(folder)
            log_step(None if is_best is None else info)
    finally:
        finish_log()
