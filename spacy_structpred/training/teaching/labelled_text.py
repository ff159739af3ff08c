"""Words with all that the teachers said of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spacy_structpred.storage.atomic import replacing
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training.teaching.syntax import SYNTAX

UNKNOWN = -1
WORD = np.dtype(
    [
        ("form", object),
        ("gap", np.uint8),
        ("starts_passage", bool),
        ("starts_sentence", bool),
        ("is_punctuation", bool),
        ("syntax", SYNTAX),
        # These three are numbers of classes, or UNKNOWN.
        ("entity", np.int8),
        ("mark", np.int8),
        ("case", np.int8),
    ]
)


def new_words(forms: Sequence[str]) -> np.ndarray:
    """Rows of WORD of which nothing is known yet."""
    words = np.zeros(len(forms), WORD)
    words["form"] = forms
    words["entity"] = words["mark"] = words["case"] = UNKNOWN
    return words


def passages_of(words: np.ndarray) -> list[np.ndarray]:
    return [words[passage] for passage in sentence_slices(words["starts_passage"])]


def save_words(words: np.ndarray, path: Path) -> None:
    """The forms go as one string, so that loading needs no pickle."""
    arrays: dict[str, Any] = {name: words[name] for name in WORD.names or ()}
    arrays["form"] = np.frombuffer("\n".join(words["form"]).encode(), np.uint8)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_words(path: Path) -> np.ndarray:
    with np.load(path) as arrays:
        words = new_words(arrays["form"].tobytes().decode().split("\n"))
        for name in set(arrays) - {"form"}:
            words[name] = arrays[name]
    return words
