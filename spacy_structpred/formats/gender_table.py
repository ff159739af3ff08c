"""A user's table of words with their gender and number."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_structpred.files.source import FormatError, numbered_lines
from spacy_structpred.tasks.coref.mentions.agreement import GENDERS, NUMBERS, KnownWord


def read_gender_table(path: Path) -> Iterator[KnownWord]:
    """A line is `word gender number`, such as `Nora Fem Sing`, with `_` for an unknown value."""
    for number, line in numbered_lines(path):
        cells = re.findall(r'[^\s,;"]+', line)
        if not cells or line.startswith("#") or [c.lower() for c in cells] == [*KnownWord._fields]:
            continue
        if len(cells) != len(KnownWord._fields):
            raise FormatError(path, number, "expected one word, its gender and its number")
        values = [cell.strip("_").capitalize() for cell in cells[1:]]
        for value, choices in zip(values, (GENDERS, NUMBERS)):
            if value not in choices:
                raise FormatError(
                    path, number, f"{value!r} is none of {', '.join(choices[1:])} and _"
                )
        yield KnownWord(cells[0], *values)
