"""Bring what was read from a model file of an earlier format up to the current one."""

from typing import Any

import numpy as np

FORMAT_VERSION = 2
# The one build of the bundle that format 1 knew.
FIRST_EDITION = "first"

Values = dict[str, Any]
Arrays = dict[str, np.ndarray]


def migrate(version: int, values: Values, arrays: Arrays) -> None:
    for step in _STEPS[version - 1 :]:
        step(values, arrays)


def _from_1_to_2(values: Values, arrays: Arrays) -> None:
    if isinstance(values.get("bundled"), bool):
        values["edition"] = FIRST_EDITION if values.pop("bundled") else ""
    if "labelled_arcs" in values:
        values["labelled_arcs.features"] = values.pop("labelled_arcs")
    # Every component had these arrays, whether it had word classes or not.
    for name in ("classed_words", "word_classes"):
        if name in arrays and not len(arrays[name]):
            del arrays[name]


_STEPS = [_from_1_to_2]
