"""Train a complete pipeline with spaCy's training loop."""

import json
import sys
from pathlib import Path

from spacy.language import Language
from spacy.training import loop
from spacy.util import fix_random_seed, registry, resolve_dot_names

from spacy_structpred.atomic import replacing

_OWN_MARK = "trained_by_structpred"


def train(nlp: Language, output: Path) -> None:
    """Train as `nlp.config` says. From the first epoch on, `output` has the best pipeline so far.

    `spacy train` runs the same steps, but deletes its best pipeline before it saves a better one.
    """
    _check_is_free(output)
    config = nlp.config.interpolate()
    training = registry.resolve(config["training"])
    fix_random_seed(training["seed"])
    corpus, dev = resolve_dot_names(config, [training["train_corpus"], training["dev_corpus"]])
    list(dev(nlp))  # A bad dev file should fail now, and not after the first epoch.
    frozen = training["frozen_components"]
    inherited = [name for name, pipe in nlp.pipeline if getattr(pipe, "is_trained", False)]
    with nlp.select_pipes(disable=list({*frozen, *inherited})):
        nlp.initialize(lambda: corpus(nlp), sgd=training["optimizer"])

    steps = loop.train_while_improving(
        nlp,
        training["optimizer"],
        loop.create_train_batches(nlp, corpus, training["batcher"], training["max_epochs"]),
        loop.create_evaluation_callback(nlp, dev, training["score_weights"]),
        exclude=frozen,
        **{
            key: training[key]
            for key in (
                *("dropout", "accumulate_gradient", "patience", "max_steps", "eval_frequency"),
                *("annotating_components", "before_update"),
            )
        },
    )
    log_step, finish_log = training["logger"](nlp, sys.stdout, sys.stderr)
    nlp.meta[_OWN_MARK] = True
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


def _check_is_free(output: Path) -> None:
    """A folder may be replaced if it is empty, or holds only a pipeline that we trained."""
    if not output.exists():
        return
    if not output.is_dir():
        raise FileExistsError(f"{output} is a file. Name a folder for the pipeline.")
    names = {path.name for path in output.iterdir()}
    try:
        meta = json.loads((output / "meta.json").read_text("utf-8"))
        if meta[_OWN_MARK]:
            names -= {"meta.json", "config.cfg", "tokenizer", "vocab", *meta["components"]}
    except (OSError, ValueError, KeyError, TypeError):
        pass  # It is not ours, and all of it counts.
    if names:
        raise FileExistsError(
            f"{output} holds files that `structpred train` did not write, such as {min(names)}. "
            "Name a new or empty folder."
        )
