"""The bundled pipeline's scores beside en_core_web_sm's on GUM dev, and where its time goes."""

import argparse
import time
from pathlib import Path
from statistics import median

import spacy
from spacy.language import Language

from benchmarks.corpora import GUM, TREEBANKS
from benchmarks.limits import in_new_process
from benchmarks.report import percent, table
from benchmarks.timing import Job
from spacy_structpred.storage.bundle import NAME, RECOGNIZER
from spacy_structpred.training.evaluation import evaluate
from spacy_structpred.training.examples import bare_copy

THEIRS = Job("en_core_web_sm")
OURS = Job(NAME, added=(RECOGNIZER,))
# This has what en_core_web_sm has, and no more.
WITHOUT_COREF = Job(NAME, exclude=("latent_coref",), added=(RECOGNIZER,))
SCORES = {"pos_acc": "UPOS", "tag_acc": "XPOS", "lemma_acc": "Lemmas", "boundary_f": "Boundary F1"}


def score_rows(pipelines: list[Language], data: Path) -> list[list[str]]:
    rows = []
    for suffix, treebank in {"": GUM, ", stripped": TREEBANKS["gum-stripped"]}.items():
        scores = [evaluate(nlp, treebank.read(data, "dev", nlp)) for nlp in pipelines]
        rows += [
            [name + suffix, *(percent(s[key]) for s in scores)] for key, name in SCORES.items()
        ]
    return rows


def shares_of_time(data: Path) -> dict[str, float]:
    nlp = OURS.load()
    gold, seconds = GUM.read(data, "dev", spacy.blank("en")), {}
    docs = [bare_copy(doc, nlp.vocab) for doc in gold]
    for name, component in nlp.pipeline:
        start = time.perf_counter()
        docs = list(component.pipe(docs))  # type: ignore[attr-defined]
        seconds[name] = time.perf_counter() - start
    return {name: each / sum(seconds.values()) for name, each in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    rows = score_rows([THEIRS.load(), WITHOUT_COREF.load()], args.data)
    print(table(["GUM dev", THEIRS.model, NAME], rows))

    rounds = [in_new_process(shares_of_time, args.data) for _ in range(args.rounds)]
    medians = {name: median(each[name] for each in rounds) for name in rounds[0]}
    print(
        table(["Component", "Share of the time, %"], ([n, percent(s)] for n, s in medians.items()))
    )


if __name__ == "__main__":
    main()
