"""A progress bar, a line of scores for each epoch, and diagnostics of the training."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.util import logger
from tqdm import tqdm

from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.scoring.score_names import SCORE_NAMES
from spacy_structpred.storage.atomic import writing_text
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_OUTPUT
from spacy_structpred.training.paths import prepare_training_outputs

LogStep = Callable[[dict[str, Any] | None], None]

_DIAGNOSTIC_FORMATS = {
    "data_used": "data used {:.0%}",
    "updates_per_instance": "updates/instance {:.2f}",
    "swaps_per_sentence": "swaps/sentence {:.2f}",
    "mean_arc_length": "arc length {:.1f}",
    "oracle_fallbacks": "fell back to lazy {}",
}


def start_log(
    path: str | None, nlp: Language, stdout: IO[str], stderr: IO[str]
) -> tuple[LogStep, Callable[[], None]]:
    """Return what spaCy's loop calls after each step, and what it calls at the end."""
    prepare_training_outputs(nlp)  # `spacy train` comes here too.
    training = nlp.config.interpolate()["training"]
    shown = [key for key in SCORE_NAMES if training["score_weights"].get(key) is not None]
    n_epochs = max(training["max_epochs"], 0) or None
    progress = tqdm(total=n_epochs, desc="Training", file=stderr, disable=None, leave=False)
    records: list[dict[str, Any]] = []

    def log_step(info: dict[str, Any] | None) -> None:
        if info is None:
            return
        records.append(_make_record(nlp, info))
        logger.info("Training diagnostics: %s", records[-1]["components"])
        with naming(STANDARD_OUTPUT):
            progress.write(_describe(records[-1], shown), stdout)
            stdout.flush()
        progress.update(records[-1]["epoch"] - progress.n)
        if path:
            with writing_text(Path(path)) as file:
                file.writelines(f"{json.dumps(record)}\n" for record in records)

    return log_step, progress.close


def _make_record(nlp: Language, info: dict[str, Any]) -> dict[str, Any]:
    components = {}
    for name, component in nlp.pipeline:
        if isinstance(component, PerceptronPipe) and component.report:
            components[name] = component.report.diagnostics()
            component.report.clear()
    scores = {key: value for key, value in info["other_scores"].items() if isinstance(value, float)}
    epoch, seconds = info["epoch"] + 1, info["seconds"]
    return {"epoch": epoch, "seconds": seconds, "scores": scores, "components": components}


def _describe(record: dict[str, Any], shown: list[str]) -> str:
    """The chosen scores, and the diagnostics of the last component."""
    scores = record["scores"]
    diagnostics: dict[str, float] = next(reversed(record["components"].values()), {})
    parts = [f"epoch {record['epoch']:>2}", f"{record['seconds']:>4} s"]
    parts += [f"{SCORE_NAMES[key]} {100 * scores[key]:.2f}" for key in shown if key in scores]
    notes = ", ".join(_DIAGNOSTIC_FORMATS[key].format(value) for key, value in diagnostics.items())
    return "  ".join([*parts, f"({notes})"] if notes else parts)
