"""The `latent_coref` component."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.arrays.alignment import carry_extents
from spacy_structpred.doc.arrays.discourse import (
    read_discourse,
    sentence_presets,
    with_own_syntax,
    word_extents,
)
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.doc.offset_rows import LINKS
from spacy_structpred.formats.gender_table import read_gender_table
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.upstream import TAGS, TREES
from spacy_structpred.tasks.coref.discourse import Discourse
from spacy_structpred.tasks.coref.model import CorefText, Resolution, Resolver
from spacy_structpred.tasks.settings.coref import CorefSettings


class LatentCoref(PerceptronPipe[Resolver, CorefSettings]):
    """Writes a span group for each cluster."""

    factory_name = bundled_name = "latent_coref"
    upstream_layers = (TAGS, TREES)
    model_class = Resolver

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_coref_extensions()

    def plan(self, doc: Doc) -> Callable[[], tuple[DocWords, Resolution]]:
        resolver, words, key = self.task_model, DocWords(doc), self.settings.mentions_key
        if key and key not in doc.spans:
            raise ValueError(f"mentions_key is {key!r}, but this Doc has no doc.spans[{key!r}].")
        discourse = self._plan_discourse(
            words, "Put the parser that it was trained with before it."
        )
        given = word_extents(words, doc.spans[key]) if key else None
        return lambda: (words, resolver.predict(discourse(), self.settings, given))

    def _plan_discourse(self, words: DocWords, advice: str) -> Callable[[], Discourse]:
        doc = words.doc
        presets = sentence_presets(words) if self.runs_own(TREES, doc) else None
        if presets is None and len(words) and not doc.has_annotation("DEP"):
            start = doc[:8].text[:60]
            raise ValueError(
                f"'{self.name}' needs a parse, and the Doc {start!r}... has none. {advice}"
            )
        upstream, retag = self.stored.upstream, self.runs_own(TAGS, doc)
        return partial(with_own_syntax, read_discourse(words), upstream, retag, presets)

    def annotate(self, doc: Doc, result: tuple[DocWords, Resolution]) -> None:
        words, resolution = result
        first, last = words.positions[resolution.spans[:, :2] - [0, 1]].T
        extents = list(zip(first.tolist(), (last + 1).tolist()))
        clusters = resolution.clusters(self.settings.keep_singletons)
        set_clusters(doc, ([extents[i] for i in c] for c in clusters), self.settings.span_prefix)

        anaphors = np.flatnonzero(resolution.antecedents >= 0)
        if len(anaphors):
            starts, lengths = doc.to_array([IDX, LENGTH]).T
            offsets = np.column_stack([starts[first], starts[last] + lengths[last]])
            pairs = np.hstack([offsets[anaphors], offsets[resolution.antecedents[anaphors]]])
            margins = resolution.margins[anaphors].tolist()
            LINKS.set(doc, sorted([*pair, m] for pair, m in zip(pairs.tolist(), margins)))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Any = None,
        gender_table: str | None = None,
    ) -> None:
        """`gender_table` is a file of words with their gender and number, which the model keeps."""
        known_words = list(read_gender_table(Path(gender_table))) if gender_table else []
        previous = self._stored
        super().initialize(get_examples, nlp=nlp)
        if self._stored is not previous:
            self.task_model.add_known_words(known_words)
        elif gender_table:
            raise ValueError("gender_table is for a new model, and there is no data to train one.")

    def check_gold(self, examples: list[Example]) -> None:
        if not any(get_clusters(example.reference) for example in examples):
            raise ValueError(f"'{self.name}' cannot be trained: the data has no clusters.")

    def read_gold(self, example: Example) -> CorefText:
        """Learn on the predicted parse, or on the gold one if none was predicted."""
        doc = example.predicted if example.predicted.has_annotation("DEP") else example.reference
        words, gold = DocWords(doc), DocWords(example.reference)
        discourse = self._plan_discourse(words, "Name a parsing pipeline with --syntax.")()

        def extents(spans: Any) -> np.ndarray:
            return carry_extents(word_extents(gold, spans), gold, words)

        clusters = get_clusters(gold.doc)
        given = None
        if key := self.settings.mentions_key:
            given = extents(gold.doc.spans.get(key, [span for c in clusters for span in c]))
        clusters_of_words = [list(map(tuple, extents(cluster).tolist())) for cluster in clusters]
        original = gold.doc.user_data.get(ORIGINAL)
        return self.task_model.add_text(discourse, clusters_of_words, given, original)
