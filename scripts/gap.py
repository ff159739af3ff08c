"""Read GAP: passages of Wikipedia, each with a pronoun and two names that it might stand for."""

import csv
from pathlib import Path
from typing import NamedTuple

from scripts.marked_text import Stretch
from scripts.repositories import read_files


class Candidate(NamedTuple):
    name: Stretch
    is_true: bool


class Passage(NamedTuple):
    id: str
    text: str
    pronoun: Stretch
    candidates: list[Candidate]

    @property
    def is_feminine(self) -> bool:
        return self.text[self.pronoun.start : self.pronoun.end].lower() in ("she", "her", "hers")


def read_passages(assets: Path, split: str) -> list[Passage]:
    """`split` is `development`, which is for training, or `validation`."""
    file = read_files("google-research-datasets/gap-coreference", assets)[f"gap-{split}.tsv"]
    return [
        Passage(
            row["ID"],
            row["Text"],
            _stretch(row, "Pronoun"),
            [Candidate(_stretch(row, name), row[f"{name}-coref"] == "TRUE") for name in "AB"],
        )
        for row in csv.DictReader(file.decode().split("\n"), delimiter="\t")
    ]


def _stretch(row: dict[str, str], column: str) -> Stretch:
    start = int(row[f"{column}-offset"])
    return Stretch(start, start + len(row[column]))
