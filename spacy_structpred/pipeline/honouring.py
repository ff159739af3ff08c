"""Refuse the settings that ask for something that a component's weights cannot do."""

import reprlib
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from spacy.util import load_config

from spacy_structpred.settings import Settings


class SettingError(ValueError):
    """The weights are sound, but were not trained as the settings say."""


def refuse(component: str, settings: Settings, names: Sequence[str]) -> None:
    if names:
        raise SettingError(
            f"{_describe(component, settings, names)} Train a new model with it, or if you chose "
            "that setting, leave it out."
        )


def warn_of_ignoring(component: str, settings: Settings, names: Sequence[str]) -> None:
    if names:
        advice = "It is ignored, so remove it from the pipeline's config."
        warnings.warn(f"{_describe(component, settings, names)} {advice}", stacklevel=2)


def changed_since_saving(settings: Settings, names: Sequence[str], folder: Path) -> list[str]:
    """Those of `names` that have another value in the config of the pipeline around `folder`."""
    config, values, saved = folder.parent / "config.cfg", asdict(settings), {}
    if names and config.exists():
        saved = load_config(config, interpolate=True).get("components", {}).get(folder.name, {})
    return [name for name in names if saved.get(name) != values[name]]


def _describe(component: str, settings: Settings, names: Sequence[str]) -> str:
    values = asdict(settings)
    wishes = " or ".join(f"{name} = {reprlib.repr(values[name])}" for name in names)
    return f"The weights of '{component}' were not trained with {wishes}, and cannot honour it."
