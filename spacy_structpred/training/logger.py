"""The logger of the training configs.

spaCy imports every registered logger when it fills in a config, so the log loads only when used.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.util import registry


@registry.loggers("structpred.EpochLogger.v1")
def make_epoch_logger(path: str | None = None) -> Callable[..., Any]:
    """`path` is a file for JSON Lines: a line an epoch, with all scores and diagnostics."""
    from spacy_structpred.training.epoch_log import start_log

    return partial(start_log, path)
