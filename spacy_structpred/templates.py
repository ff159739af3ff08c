"""Feature templates as text.

An atom is a named value that a task can read from a state, such as `s0.word`. A template
joins atoms with `+`, and braces multiply out: `{s0,s1}.tag + b0.word` is two templates.
"""

import difflib
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

MAX_ATOMS = 6
# More would let a row sum outgrow 16 bits.
MAX_TEMPLATES = 512

_BRACES = re.compile(r"\{([^{}]*)\}")


class Template(NamedTuple):
    atoms: tuple[str, ...]

    @property
    def seed(self) -> int:
        """A number that depends on names alone, so that weights survive a change of layout."""
        return stable_hash(str(self))

    def check_atoms(self, known_atoms: Collection[str]) -> None:
        for atom in self.atoms:
            if atom not in known_atoms:
                raise ValueError(_unknown_atom(atom, str(self), known_atoms))

    def __str__(self) -> str:
        return " + ".join(self.atoms)


def stable_hash(text: str) -> int:
    """64 bits that, unlike `hash`, are the same in every process."""
    digest = hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def parse_templates(lines: Iterable[str]) -> list[Template]:
    """Expand and check templates. Raise ValueError for one that is too long or repeated."""
    templates: dict[Template, None] = {}
    for line in lines:
        for text in _expand(line):
            template = Template(tuple(sorted(atom.strip() for atom in text.split("+"))))
            if len(template.atoms) > MAX_ATOMS:
                raise ValueError(f"The template {text!r} has more than {MAX_ATOMS} atoms.")
            if template in templates:
                raise ValueError(f"The template {str(template)!r} is given twice.")
            templates[template] = None
            if len(templates) > MAX_TEMPLATES:
                raise ValueError(f"There are more than {MAX_TEMPLATES} feature templates.")
    if not templates:
        raise ValueError("There must be at least one feature template.")
    return list(templates)


def template_names(lines: Iterable[str]) -> set[str]:
    return set(map(str, parse_templates(lines)))


def _expand(text: str) -> Iterator[str]:
    if braces := _BRACES.search(text):
        for choice in braces[1].split(","):
            yield from _expand(text[: braces.start()] + choice.strip() + text[braces.end() :])
    else:
        yield text


def _unknown_atom(atom: str, line: str, known_atoms: Collection[str]) -> str:
    close = difflib.get_close_matches(atom, known_atoms, n=3)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    owners_of: dict[str, list[str]] = {}
    for owner, _, attribute in (name.rpartition(".") for name in known_atoms):
        owners_of.setdefault(attribute, []).append(owner)
    attributes_of: dict[str, list[str]] = {}
    for attribute, owners in owners_of.items():
        attributes_of.setdefault(",".join(owners), []).append(attribute)
    choices = "; ".join(
        f"{{{owners}}}.{{{','.join(attributes)}}}" if owners else ", ".join(attributes)
        for owners, attributes in attributes_of.items()
    )
    return f"Unknown atom {atom!r} in the template {line!r}.{hint} Choose from: {choices}."
