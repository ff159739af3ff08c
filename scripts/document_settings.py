"""Write the tables of docs/settings.md from the declarations of the settings.

A table follows a comment that names it: `<!-- table: NAME -->`.
"""

import json
import re
from collections import Counter
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from spacy_structpred.pipeline.factories import SETTINGS
from spacy_structpred.settings import HUGE, Between, OneOf, Settings

PAGE = Path(__file__).parent.parent / "docs/settings.md"

_KINDS = ("decoding", "training", "architecture")
_TABLE = re.compile(r"^(<!-- table: (.+) -->\n)(?:\n(?:\|.*\n)+)?", re.M)

_Declared = dict[str, Field[Any]]


def with_current_tables(page: str) -> str:
    tables = _tables()
    if missing := tables.keys() - {name for _, name in _TABLE.findall(page)}:
        raise ValueError(f"{PAGE.name} needs a section with <!-- table: {min(missing)} -->.")
    return _TABLE.sub(lambda found: f"{found[1]}\n{tables[found[2]]}", page)


def _tables() -> dict[str, str]:
    """A setting is in the table of every task, of several components, or of its one component.

    A component that builds on another's settings, as the parsers do, lists only those that it adds.
    """
    everyones = _declared(Settings)
    each = {name: _declared(settings) for name, settings in SETTINGS.items()}
    added = {name: _added_by(settings) for name, settings in SETTINGS.items()}
    counts = Counter(name for declared in added.values() for name in declared)
    shared = {name: s for own in added.values() for name, s in own.items() if counts[name] > 1}
    columns = {name.rpartition("_")[2].capitalize(): declared for name, declared in each.items()}
    varied = {
        name: setting
        for name, setting in everyones.items()
        if any(declared[name].default != setting.default for declared in each.values())
    }
    tables = {
        "every task": _table(everyones, {"Default": everyones}),
        "other defaults": _table(varied, columns, explains=False),
        "several components": _table(shared, columns),
    }
    for factory, declared in added.items():
        own = {name: setting for name, setting in declared.items() if name not in shared}
        tables[factory] = _table(own, {"Default": own})
    return tables


def _declared(settings: type[Settings]) -> _Declared:
    return {setting.name: setting for setting in fields(settings)}


def _added_by(settings: type[Settings]) -> _Declared:
    listed = next(base for base in settings.mro()[1:] if base in (*SETTINGS.values(), Settings))
    return {name: s for name, s in _declared(settings).items() if name not in _declared(listed)}


def _table(settings: _Declared, columns: dict[str, _Declared], explains: bool = True) -> str:
    rows = [["Setting", *columns, "Meaning"], ["---"] * (len(columns) + 2)]
    for kind in _KINDS:
        of_kind = [setting for setting in settings.values() if setting.metadata["kind"] == kind]
        if of_kind:
            rows.append([f"*{kind.capitalize()}*", *[""] * (len(columns) + 1)])
        for setting in of_kind:
            defaults = [_default(column.get(setting.name)) for column in columns.values()]
            rows.append([f"`{setting.name}`", *defaults, _meaning(setting)])
    lines = (" | ".join(row if explains else row[:-1]) for row in rows)
    return "".join(f"| {line} |\n".replace("  ", " ") for line in lines)


def _default(setting: Field[Any] | None) -> str:
    if setting is None:
        return ""
    value = setting.default
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


def _meaning(setting: Field[Any]) -> str:
    """A limit that only keeps out absurd values is left out."""
    meaning = setting.metadata["help"]
    match setting.metadata["allowed"]:
        case OneOf(choices) if not all(f"`{choice}`" in meaning for choice in choices):
            return f"{meaning} One of {', '.join(f'`{choice}`' for choice in choices)}."
        case Between(lowest, highest) if highest < HUGE / 1000:
            return f"{meaning} From {lowest:g} to {highest:g}."
    return meaning


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text("utf-8")), "utf-8")
