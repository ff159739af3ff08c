"""Lemma accuracy beside UDPipe 1's, from gold words and sentences and with predicted tags.

What is not in the cache is trained first, which takes some minutes for each.
"""

import argparse
from pathlib import Path

import spacy

from benchmarks import udpipe
from benchmarks.corpora import TREEBANKS, Treebank
from benchmarks.report import table
from benchmarks.train import SPLITS, train_structpred, train_udpipe
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.training.evaluation import evaluate

NAMES = ("gothic", "hungarian")


def accuracies(name: str, treebank: Treebank, data: Path, cache: Path) -> list[str]:
    docs = {split: treebank.read(data, split, spacy.blank(treebank.lang)) for split in SPLITS}
    ours, theirs = cache / f"lemmas-{name}", cache / f"lemmas-{name}.udpipe"
    if not ours.exists():
        train_structpred(treebank, docs, ours, "perceptron_lemmatizer")
    if not theirs.exists():
        with replacing(theirs) as file:
            train_udpipe(treebank, docs, file, with_parser=False)
    pipelines = spacy.load(ours), udpipe.load(theirs, treebank.lang)
    scores = (evaluate(nlp, docs["dev"], gold_sentences=True) for nlp in pipelines)
    return [f"{100 * each['lemma_acc']:.1f}" for each in scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--cache", type=Path, default=Path("trained/benchmarks"))
    args = parser.parse_args()
    rows = [[name, *accuracies(name, TREEBANKS[name], args.data, args.cache)] for name in NAMES]
    print(table(["Lemma accuracy", "perceptron_lemmatizer", "UDPipe 1"], rows))


if __name__ == "__main__":
    main()
