"""Corpora with the predicted annotation that a component reads, made once and kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from benchmarks.corpora import TREEBANKS
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.training.examples import make_example
from spacy_structpred.training.jackknife import jackknife

UPSTREAM_EPOCHS = 8


@dataclass(frozen=True)
class Source:
    """Training data is jackknifed, and dev data annotated by models of all the training data."""

    assets: Path
    folder: Path
    corpus: str
    upstream: tuple[str, ...] = ("perceptron_tagger",)
    gold_sentences: bool = False

    @property
    def is_prepared(self) -> bool:
        return self._file("inputs.spacy").exists()

    @cache  # noqa: B019 (there are a few sources, and each serves many runs)
    def load(self) -> tuple[Language, list[Example], list[Example]]:
        nlp = spacy.blank(self._language())
        given = {
            "gold_sentences": self.gold_sentences,
            "speakers": "doc_segparser" in self.upstream,
        }
        train, dev = (
            [make_example(nlp, doc, **given) for doc in self._read(split, nlp)]
            for split in ("train", "dev")
        )
        file = self._file("inputs.spacy")
        if not file.exists():
            for name in self.upstream:
                self._annotate(nlp, name, train, dev)
            write_docs((example.predicted for example in train + dev), file)
        for example, doc in zip(train + dev, read_docs(file, nlp), strict=True):
            example.predicted = doc
        return nlp, train, dev

    def upstream_component(self, nlp: Language, name: str) -> PerceptronPipe:
        return self._create(nlp, name).from_disk(self._file(name))

    def _language(self) -> str:
        return TREEBANKS[self.corpus].lang

    def _read(self, split: str, nlp: Language) -> list[Doc]:
        return TREEBANKS[self.corpus].read(self.assets, split, nlp)

    def _annotate(self, nlp: Language, name: str, train: list[Example], dev: list[Example]) -> None:
        component = self._create(nlp, name)
        jackknife(component, train)
        fit(component, train, UPSTREAM_EPOCHS).to_disk(self._file(name))
        for example in dev:
            component(example.predicted)

    def _create(self, nlp: Language, name: str) -> PerceptronPipe:
        is_per_sentence = self.gold_sentences and name == "perceptron_tagger"
        return create(nlp, name, {"per_sentence": True} if is_per_sentence else {})

    def _file(self, name: str) -> Path:
        kind = "sentences" if self.gold_sentences else "documents"
        return self.folder / "-".join([self.corpus, kind, *self.upstream]) / name


def create(nlp: Language, name: str, settings: dict[str, Any]) -> PerceptronPipe:
    return cast(PerceptronPipe, nlp.create_pipe(name, config=settings))


def fit(
    component: PerceptronPipe, examples: Sequence[Example], epochs: int, seed: int = 0
) -> PerceptronPipe:
    component.initialize(lambda: examples)
    component.seed(seed)
    for _ in range(epochs):
        component.update(examples)
    return component


def predict(examples: Sequence[Example], *components: PerceptronPipe) -> list[Example]:
    docs: list[Doc] = [example.predicted.copy() for example in examples]
    for component in components:
        docs = list(component.pipe(docs))
    return [Example(doc, example.reference) for doc, example in zip(docs, examples)]


def sample(examples: Sequence[Example], n_words: int) -> list[Example]:
    """Documents from all over the corpus, with about `n_words` words in all. 0 takes them all."""
    total = sum(len(example.reference) for example in examples)
    count = max(1, round(len(examples) * n_words / total)) if 0 < n_words < total else len(examples)
    return [examples[i * len(examples) // count] for i in range(count)]
