"""Time this code against a release. Both run at once on one core, and so meet the same noise."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import spacy
from spacy.tokens import Doc, Span

from benchmarks.corpora import GUM
from benchmarks.report import table
from spacy_structpred.storage.bundle import NER, RECOGNIZER

RACER = Path(__file__).with_name("racer.py")
# A release's default pipeline may lack the entities.
PIPELINES = {
    "Tags and trees": {"exclude": ["perceptron_lemmatizer", "latent_coref", NER], "add": []},
    "The whole pipeline": {"exclude": [], "add": [RECOGNIZER]},
}


def race(script: Path, entries: Sequence[tuple[Path, dict[str, Any]]]) -> list[dict[str, float]]:
    """The seconds that `script` reports for each Python and job. None starts before all can."""
    with ExitStack() as stack:
        racers = [stack.enter_context(_start(python, script)) for python, _ in entries]
        for racer, (_, job) in zip(racers, entries):
            print(json.dumps(job), file=racer.stdin, flush=True)
        for racer, (python, _) in zip(racers, entries):
            if not (racer.stdout and racer.stdout.readline()):
                raise SystemExit(f"{python} could not load the pipeline.")
        for racer in racers:
            print(file=racer.stdin, flush=True)
        return [json.load(racer.stdout) for racer in racers if racer.stdout]


def _start(python: Path, script: Path) -> "subprocess.Popen[str]":
    is_ours = python == Path(sys.executable)
    # With -I, the release cannot import this checkout.
    command = ["-m", f"benchmarks.{script.stem}"] if is_ours else ["-I", str(script)]
    pipe = subprocess.PIPE
    return subprocess.Popen([str(python), *command], stdin=pipe, stdout=pipe, text=True)


def tokens_of(text: Doc | Span) -> tuple[list[str], list[bool]]:
    return [token.text for token in text], [bool(token.whitespace_) for token in text]


def ratio_rows(release: Path, data: Path, n_rounds: int) -> Iterator[list[str]]:
    docs = GUM.read(data, "dev", spacy.blank("en"))
    shapes = {"": docs, ", on short Docs": [sentence for doc in docs for sentence in doc.sents]}
    for name, pipeline in PIPELINES.items():
        for shape, texts in shapes.items():
            job: dict[str, Any] = {**pipeline, "docs": list(map(tokens_of, texts))}
            job["core"] = min(os.sched_getaffinity(0))
            entries = [(release, job), (Path(sys.executable), job)]
            rounds = [race(RACER, entries) for _ in range(n_rounds)]
            ratios = (median(old[kind] / new[kind] for old, new in rounds) for kind in rounds[0][0])
            yield [name + shape, *(f"{ratio:.2f}" for ratio in ratios)]


def comparison(release: Path, data: Path, n_rounds: int) -> str:
    """`release` is the Python of an environment in which one is installed."""
    rows = list(ratio_rows(release, data, n_rounds))
    return table(["Times as fast as the release", "Annotating", "Loading"], rows)
