"""WinoBias: whether a pronoun finds its occupation as often against a stereotype as with it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spacy.language import Language

from benchmarks.coreference.heads import ClustersByHead
from scripts.marked_text import Stretch
from scripts.repositories import read_files

REPOSITORY = "uclanlp/corefBias"
TYPES = {"type1": "By meaning alone", "type2": "By syntax too"}


class Case(NamedTuple):
    text: str
    occupation: Stretch
    pronoun: Stretch


def read_cases(data: Path) -> dict[tuple[str, str], list[Case]]:
    """By their half, `pro` or `anti`, and their type."""
    return {
        re.findall(r"(pro|anti)_stereotyped_(type\d)", path)[0]: [
            parse_case(line.split(maxsplit=1)[1]) for line in content.decode().splitlines() if line
        ]
        for path, content in read_files(REPOSITORY, data).items()
    }


def parse_case(line: str) -> Case:
    """The occupation and its pronouns are in square brackets."""
    occupation, pronoun, *_ = (
        Stretch(marked.start() - 2 * n_before, marked.end() - 2 * n_before - 2)
        for n_before, marked in enumerate(re.finditer(r"\[.*?\]", line))
    )
    return Case(re.sub(r"[][]", "", line), occupation, pronoun)


def accuracy(nlp: Language, cases: Sequence[Case]) -> float:
    docs = map(ClustersByHead, nlp.pipe(case.text for case in cases))
    return fmean(doc.are_linked(case.occupation, case.pronoun) for case, doc in zip(cases, docs))


def score(
    nlp: Language, cases: Mapping[tuple[str, str], Sequence[Case]]
) -> dict[str, dict[str, float]]:
    halves = {
        title: [accuracy(nlp, cases[half, kind]) for half in ("pro", "anti")]
        for kind, title in TYPES.items()
    }
    halves["All"] = list(map(fmean, zip(*halves.values())))
    return {
        title: {"With the stereotype": pro, "Against it": anti, "Gap": pro - anti}
        for title, (pro, anti) in halves.items()
    }
