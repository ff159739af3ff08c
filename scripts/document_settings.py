"""Write the tables of docs/settings.md from the declarations of the settings.

A table follows a comment that names it: `<!-- table: NAME -->`.
"""

import json
import re
from collections import defaultdict
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from spacy_structpred.pipeline.factories import SETTINGS
from spacy_structpred.settings import HUGE, Between, OneOf, Settings

PAGE = Path(__file__).parent.parent / "docs/settings.md"

_KINDS = ("decoding", "training", "architecture")
_TABLE = re.compile(r"^(<!-- table: (.+) -->\n)(?:\n(?:\|.*\n)+)?", re.M)
# The tables that need no column for the components, by the factories that have their settings.
_GROUPS = {
    frozenset(SETTINGS): "every task",
    frozenset({"swap_parser", "doc_segparser"}): "both parsers",
    frozenset({"doc_segparser"}): "doc_segparser",
    frozenset({"latent_coref"}): "latent_coref",
}
_OTHERS = "other settings"

# A setting as each component declares it, by the name of the factory.
_Declarations = dict[str, Field[Any]]


def with_current_tables(page: str) -> str:
    tables = _tables()
    if missing := tables.keys() - {name for _, name in _TABLE.findall(page)}:
        raise ValueError(f"{PAGE.name} needs a section with <!-- table: {min(missing)} -->.")
    return _TABLE.sub(lambda found: f"{found[1]}\n{tables[found[2]]}", page)


def _tables() -> dict[str, str]:
    """Settings of one name share a row only if they also have the same meaning."""
    rows: defaultdict[tuple[str, str], _Declarations] = defaultdict(dict)
    for factory, settings in SETTINGS.items():
        for setting in fields(settings):
            rows[setting.name, setting.metadata["help"]][factory] = setting
    tables = defaultdict(list)
    for row in rows.values():
        tables[_GROUPS.get(frozenset(row), _OTHERS)].append(row)
    return {name: _table(rows, names_components=name == _OTHERS) for name, rows in tables.items()}


def _table(settings: list[_Declarations], names_components: bool) -> str:
    rows = [["Setting", "Components", "Default", "Meaning"], ["---"] * 4]
    for kind in _KINDS:
        of_kind = [each for each in settings if _first(each).metadata["kind"] == kind]
        if of_kind:
            rows.append([f"*{kind.capitalize()}*", "", "", ""])
        for each in of_kind:
            components = ", ".join(map(_short_name, each))
            rows.append(
                [f"`{_first(each).name}`", components, _defaults(each), _meaning(_first(each))]
            )
    lines = (" | ".join(row if names_components else [row[0], *row[2:]]) for row in rows)
    return "".join(f"| {line} |\n".replace("  ", " ") for line in lines)


def _first(declarations: _Declarations) -> Field[Any]:
    return next(iter(declarations.values()))


def _short_name(factory: str) -> str:
    return factory.rpartition("_")[2]


def _defaults(declarations: _Declarations) -> str:
    """The commonest default, and then each other one with those that have it."""
    owners = defaultdict(list)
    for factory, setting in declarations.items():
        owners[_default(setting)].append(_short_name(factory))
    usual = max(owners, key=lambda value: len(owners[value]))
    for setting in fields(Settings):
        if setting.name == _first(declarations).name:
            owners[_default(setting)].append("custom")
    others = (f"{', '.join(names)}: {value}" for value, names in owners.items() if value != usual)
    return "; ".join([usual, *others])


def _default(setting: Field[Any]) -> str:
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
