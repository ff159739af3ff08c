"""A progress bar, and a line of scores for each epoch."""

from collections.abc import Callable
from typing import IO, Any

from spacy.language import Language
from spacy.util import registry
from tqdm import tqdm

from spacy_structpred.training.score_names import SCORE_NAMES

LogStep = Callable[[dict[str, Any] | None], None]


@registry.loggers("structpred.EpochLogger.v1")
def make_epoch_logger() -> Callable[..., tuple[LogStep, Callable[[], None]]]:
    def start(
        nlp: Language, stdout: IO[str], stderr: IO[str]
    ) -> tuple[LogStep, Callable[[], None]]:
        training = nlp.config.interpolate()["training"]
        shown = [key for key in SCORE_NAMES if training["score_weights"].get(key) is not None]
        n_epochs = max(training["max_epochs"], 0) or None
        progress = tqdm(total=n_epochs, desc="Training", file=stderr, disable=None, leave=False)

        def log_step(info: dict[str, Any] | None) -> None:
            if info is None:
                return
            scores = "  ".join(
                f"{SCORE_NAMES[key]} {100 * info['other_scores'][key]:.2f}"
                for key in shown
                if isinstance(info["other_scores"].get(key), float)
            )
            progress.write(
                f"epoch {info['epoch'] + 1:>2}  {info['seconds']:>4} s  {scores}", stdout
            )
            stdout.flush()
            progress.update(info["epoch"] + 1 - progress.n)

        return log_step, progress.close

    return start
