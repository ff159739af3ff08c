"""The `latent_coref` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_structpred.doc.arrays.alignment import carry_extents
from spacy_structpred.doc.arrays.discourse import DiscourseReader, word_extents
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.offset_rows import LINKS
from spacy_structpred.doc.pairs import AnyExample, DocPair
from spacy_structpred.formats.gender_table import read_gender_table
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import TAGS, TREES, Inputs
from spacy_structpred.tasks.coref.discourse import Discourse
from spacy_structpred.tasks.coref.gold import CorefGold, PackedDiscourse
from spacy_structpred.tasks.coref.model import Resolution, Resolver
from spacy_structpred.tasks.settings.coref import CorefSettings

# Enough of a Doc for an error to say which it is.
_TOKENS_QUOTED, _CHARACTERS_QUOTED = 8, 60


class LatentCoref(PerceptronPipe[Resolver, CorefSettings]):
    """Writes a span group for each cluster."""

    factory_name = bundled_name = "latent_coref"
    upstream_layers = (TAGS, TREES)
    model_class = Resolver

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_coref_extensions()

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, Resolution]]:
        resolver, words, key = self.task_model, inputs.words, self.settings.mentions_key
        if key and key not in words.doc.spans:
            raise ValueError(f"mentions_key is {key!r}, but this Doc has no doc.spans[{key!r}].")
        advice = "Put the parser that it was trained with before it."
        discourse = self._plan_discourse(inputs, advice)
        given = word_extents(words, words.doc.spans[key]) if key else None
        return lambda: (words, resolver.predict(discourse(), self.settings, given))

    def _plan_discourse(self, inputs: Inputs, advice: str) -> Callable[[], Discourse]:
        doc = inputs.words.doc
        if len(inputs.words) and not (doc.has_annotation("DEP") or inputs.is_private(TREES)):
            start = doc[:_TOKENS_QUOTED].text[:_CHARACTERS_QUOTED]
            raise ValueError(
                f"'{self.name}' needs a parse, and the Doc {start!r}... has none. {advice}"
            )
        reader, tag, parse = DiscourseReader(inputs.words), inputs.tagged_words(), inputs.trees()
        return lambda: reader.discourse(words := tag(), parse(words))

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

    def first_examples(self, examples: list[DocPair]) -> list[DocPair]:
        """An example without a parse may yet get one from an annotating component."""
        if not any(get_clusters(example.reference) for example in examples):
            raise ValueError(f"'{self.name}' cannot be trained: the data has no clusters.")
        return [example for example in examples if _parsed_side(example).has_annotation("DEP")]

    def read_gold(self, example: AnyExample) -> CorefGold:
        inputs, gold = self.training_inputs(_parsed_side(example)), DocWords(example.reference)
        discourse = self._plan_discourse(inputs, "Name a parsing pipeline with --syntax.")()

        def extents(spans: Iterable[Span]) -> np.ndarray:
            return carry_extents(word_extents(gold, spans), gold, inputs.words)

        clusters = get_clusters(gold.doc)
        given = None
        if key := self.settings.mentions_key:
            given = extents(gold.doc.spans.get(key, [span for c in clusters for span in c]))
        document = document_of(gold.doc)
        return CorefGold(document, PackedDiscourse(discourse), list(map(extents, clusters)), given)


def _parsed_side(example: AnyExample) -> Doc:
    """Learn on the predicted parse, or on the gold one if none was predicted."""
    return example.predicted if example.predicted.has_annotation("DEP") else example.reference
