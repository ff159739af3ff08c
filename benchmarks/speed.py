"""How fast the pipelines are beside en_core_web_sm, on UD_English-GUM dev.

The pipeline without a context model is trained first if it is not there, which takes some minutes.
"""

import argparse
import gc
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import spacy

from benchmarks import race
from benchmarks.corpora import GUM, TREEBANKS
from benchmarks.limits import in_new_process
from benchmarks.report import percent, table
from benchmarks.timing import BASELINE, Job, time_jobs
from spacy_structpred.context.network import kernel_names
from spacy_structpred.storage.bundle import NAME, NER
from spacy_structpred.training.examples import bare_copy

LEMMATIZER, COREF = "perceptron_lemmatizer", "latent_coref"
SYNTAX = Job(NAME, exclude=(LEMMATIZER, COREF, NER))
EVERYTHING = Job(NAME)
# Enough Docs that the first and the last, which have no partner, do not count.
MANY_DOCS = replace(SYNTAX, shape=1000, n_docs=200)
TWO_THREADS = {f"components.{name}.n_threads": 2 for name in ("perceptron_tagger", "doc_segparser")}


def comparisons(plain: str) -> dict[str, tuple[Job, Job]]:
    """Each row's job, and the one that it is measured against."""
    stripped = TREEBANKS["gum-stripped"]
    return {
        "Bundled tagger and parser": (SYNTAX, BASELINE),
        "the same on stripped text": (
            replace(SYNTAX, treebank=stripped),
            replace(BASELINE, treebank=stripped),
        ),
        "the same on short Docs": (
            replace(SYNTAX, shape="sentences"),
            replace(BASELINE, shape="sentences"),
        ),
        "with lemmas and coreference": (Job(NAME, exclude=(NER,)), BASELINE),
        "with entities too, against all of `en_core_web_sm`": (EVERYTHING, Job(BASELINE.model)),
        "Tagger and parser without a context model": (
            Job(plain, exclude=(LEMMATIZER, COREF)),
            BASELINE,
        ),
        "the same with coreference": (Job(plain, exclude=(LEMMATIZER,)), BASELINE),
        "Two threads, against one": (replace(MANY_DOCS, config=TWO_THREADS), MANY_DOCS),
    }


def shares_of_time(data: Path) -> dict[str, float]:
    """The context model runs once for all components, and counts as the tagger's time."""
    nlp, seconds = EVERYTHING.load(), {}
    docs = [bare_copy(doc, nlp.vocab) for doc in GUM.read(data, "dev", spacy.blank("en"))]
    gc.collect()
    for name, component in nlp.pipeline:
        start = time.perf_counter()
        docs = list(component.pipe(docs))  # type: ignore[attr-defined]
        seconds[name] = time.perf_counter() - start
    return {name: each / sum(seconds.values()) for name, each in seconds.items()}


def train_plain(data: Path, output: Path) -> None:
    files = [str(TREEBANKS["ontogum"].path(data, split)) for split in ("train", "dev")]
    command = [sys.executable, "-m", "spacy_structpred", "train", COREF, *files, "-o", str(output)]
    subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument(
        "--plain",
        type=Path,
        default=Path("trained/coref-ontogum"),
        help="a pipeline with coreference that has no context model",
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--release",
        type=Path,
        metavar="PYTHON",
        help="compare with the release that this interpreter has installed, and not with spaCy",
    )
    args = parser.parse_args()
    if args.release:
        print(race.comparison(args.release, args.data, args.rounds))
        print(f"The context model ran on the {kernel_names()[-1]} kernel.")
        return
    if not args.plain.exists():
        train_plain(args.data, args.plain)

    pairs = comparisons(str(args.plain))
    jobs = {repr(job): job for pair in pairs.values() for job in pair}
    timings = time_jobs(jobs, args.data, args.rounds)
    rows = []
    for name, pair in pairs.items():
        ours, theirs = (timings[repr(job)].speed for job in pair)
        speeds = (f"{round(speed, -2):,.0f}" for speed in (ours, theirs))
        rows.append([name, *speeds, f"{ours / theirs:.{1 if ours > 3 * theirs else 2}f}"])
    print(table(["", "Words/s", "Against", "Times as fast"], rows))
    rounds = [in_new_process(shares_of_time, args.data) for _ in range(args.rounds)]
    shares = [percent(median(each[name] for each in rounds)) for name in rounds[0]]
    print(table(["", *rounds[0]], [["Share of the time, %", *shares]]))
    print(f"The context model ran on the {kernel_names()[-1]} kernel.")


if __name__ == "__main__":
    main()
