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


def race(pythons: Sequence[Path], job: dict[str, Any]) -> list[dict[str, float]]:
    """The CPU seconds of each. None starts before all have loaded."""
    message = json.dumps({**job, "core": min(os.sched_getaffinity(0))})
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        # With -I, the release cannot import this checkout.
        racers = [stack.enter_context(subprocess.Popen([p, "-I", RACER], **pipes)) for p in pythons]
        for racer in racers:
            print(message, file=racer.stdin, flush=True)
        for python, racer in zip(pythons, racers):
            if not (racer.stdout and racer.stdout.readline()):
                raise SystemExit(f"{python} could not load the pipeline.")
        for racer in racers:
            print(file=racer.stdin, flush=True)
        return [json.load(racer.stdout) for racer in racers if racer.stdout]


def tokens_of(text: Doc | Span) -> tuple[list[str], list[bool]]:
    return [token.text for token in text], [bool(token.whitespace_) for token in text]


def ratio_rows(release: Path, data: Path, n_rounds: int) -> Iterator[list[str]]:
    docs = GUM.read(data, "dev", spacy.blank("en"))
    shapes = {"": docs, ", on short Docs": [sentence for doc in docs for sentence in doc.sents]}
    for name, pipeline in PIPELINES.items():
        for shape, texts in shapes.items():
            job = {**pipeline, "docs": list(map(tokens_of, texts))}
            rounds = [race([release, Path(sys.executable)], job) for _ in range(n_rounds)]
            ratios = (median(old[kind] / new[kind] for old, new in rounds) for kind in rounds[0][0])
            yield [name + shape, *(f"{ratio:.2f}" for ratio in ratios)]


def comparison(release: Path, data: Path, n_rounds: int) -> str:
    """`release` is the Python of an environment in which one is installed."""
    rows = list(ratio_rows(release, data, n_rounds))
    return table(["Times as fast as the release", "Annotating", "Loading"], rows)
