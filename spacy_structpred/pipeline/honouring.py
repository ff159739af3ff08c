"""Refuse the settings that ask for something that a component's weights cannot do."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from spacy.util import load_config

from spacy_structpred.settings import Settings


def refuse(component: str, settings: Settings, names: Sequence[str]) -> None:
    if names:
        raise ValueError(
            f"{_describe(component, settings, names)} Leave that out, or train a new model with it."
        )


def refuse_unless_saved(
    component: str, settings: Settings, names: Sequence[str], folder: Path
) -> None:
    """A pipeline that was saved with such a setting must still open, so that is only a warning."""
    if not names:
        return
    config = folder.parent / "config.cfg"
    components = (
        load_config(config, interpolate=True).get("components", {}) if config.exists() else {}
    )
    saved, values = components.get(folder.name, {}), asdict(settings)
    refuse(component, settings, [name for name in names if saved.get(name) != values[name]])
    warnings.warn(
        f"{_describe(component, settings, names)} Remove that from {config}.", stacklevel=2
    )


def _describe(component: str, settings: Settings, names: Sequence[str]) -> str:
    values = asdict(settings)
    wishes = " or ".join(f"{name} = {values[name]!r}" for name in names)
    return f"The weights of '{component}' were not trained with {wishes}, and cannot honour it."
