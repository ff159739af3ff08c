"""The `perceptron_ner` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.arrays.joined import docs_at
from spacy_structpred.doc.arrays.named_entities import (
    add_entities,
    are_addresses,
    are_outside,
    inner_tokens,
    read_entities,
)
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.doc.presets import forbid_starts
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.inputs import Inputs, MixedDocsError
from spacy_structpred.storage.bundle import NER
from spacy_structpred.tasks.entities.model import Entity, EntityGold, EntityText, Recognizer
from spacy_structpred.tasks.entities.moves import OUTSIDE
from spacy_structpred.tasks.settings.entities import RecognizerSettings
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.packing import PackedRows
from spacy_structpred.text.words import rows_of


class PerceptronRecognizer(PerceptronPipe[Recognizer, RecognizerSettings], joins_docs=True):
    """Sets `doc.ents`."""

    factory_name = bundled_name = "perceptron_ner"
    model_class = Recognizer
    learns_from_predicted = False
    is_optional = True  # Treebanks have no entities.
    follows_syntax = True
    rivals = ("ner", "beam_ner")
    reads = (SENT_START, ENT_IOB, ENT_TYPE)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._model_labels()))

    def make_way_in(self, nlp: Language) -> None:
        """Disable the bundled `ner`, unless this one's own name shows that it is a second.

        It would otherwise get all the entities of `ner` as presets, and so would a ruler before it.
        While a pipeline is being loaded this has no effect, as spaCy then applies the saved list.
        """
        present = dict(nlp.pipeline).get(NER) if self.name == self.factory_name else None
        if isinstance(present, PerceptronRecognizer) and present.is_bundled:
            nlp.disable_pipe(NER)

    def add_label(self, label: str) -> int:
        """spaCy's scripts call this before training. Here the examples add the labels."""
        return 0

    def add_labels_to_vocab(self) -> None:
        for label in self.labels:
            self.vocab.strings.add(label, allow_transient=False)

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, list[Entity]]]:
        recognizer, words = self.task_model, inputs.words
        if not len(words):
            return lambda: (words, [])
        hints, starts, presets = inputs.hints(recognizer), _starts(words), read_entities(words)
        if presets and len(words.docs) > 1:
            raise MixedDocsError
        minds_addresses = self.stored.revision and self._names
        addresses = are_addresses(words) if minds_addresses else np.zeros(len(words), bool)
        has_addresses = addresses.any()

        def recognize_in(text: slice, all_hints: np.ndarray | None) -> list[Entity]:
            spelling, own_hints = words.spelling[text], rows_of(all_hints, text)
            predict = partial(recognizer.predict, spelling, own_hints, starts[text])
            found = predict(presets, self.settings)
            if has_addresses and (blocked := self._to_block(addresses[text], presets, found)):
                found = predict([*presets, *blocked], self.settings)
            first = text.start
            return [Entity(first + start, first + end, label) for start, end, label in found]

        def recognize() -> tuple[DocWords, list[Entity]]:
            all_hints = hints()
            return words, [each for text in words.docs for each in recognize_in(text, all_hints)]

        return recognize

    @cached_property
    def _names(self) -> frozenset[str]:
        """The labels that no address can have. One of the user's own, such as EMAIL, it may."""
        return frozenset(self.bundled_values.strings("labels") if self.bundled_values else ())

    def _to_block(
        self, is_address: np.ndarray, presets: list[Entity], found: list[Entity]
    ) -> list[Entity]:
        """If a name has run into an address, presets that keep the next search out of them all."""
        names = (each for each in found if each.label in self._names)
        if not (is_address.any() and any(is_address[start:end].any() for start, end, _ in names)):
            return []
        is_free = is_address.copy()
        for start, end, _ in [*presets, *(each for each in found if each.label not in self._names)]:
            is_free[start:end] = False
        return [Entity(word, word + 1, "") for word in is_free.nonzero()[0].tolist()]

    def annotate(self, doc: Doc, result: tuple[DocWords, list[Entity]]) -> None:
        if not len(doc):
            return
        words, entities = result
        add_entities(words, entities)
        firsts = [entity.start for entity in entities]
        for each in docs_at(doc, words.positions[firsts]):
            if not each.has_annotation("DEP"):
                forbid_starts(each, inner_tokens(each))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        kept = self._stored.model.kept_labels if self._stored.model else ()
        return super().score(examples, unannotated=kept, **kwargs)

    def learns_from(self, example: AnyExample) -> bool:
        return example.reference.has_annotation("ENT_IOB")

    def read_gold(self, example: AnyExample) -> EntityGold:
        words = self.training_inputs(example.reference).words
        entities, spelling = read_entities(words), PackedRows(words.spelling)
        return EntityGold(spelling, words.gaps, _starts(words), entities, are_outside(words))

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        if any(doc.ents for doc in golds):
            return None
        return (
            "the data has no entities. A file of IOB tags must be named *.iob. A record must have "
            "`ents` or `spans`, each with a label, a start and an end."
        )

    def check_texts(self, texts: Sequence[EntityText]) -> None:
        if not any((text.moves > OUTSIDE).any() for text in texts):
            raise ValueError(f"'{self.name}' cannot be trained: the data has no entities.")


def _starts(words: DocWords) -> np.ndarray:
    """Where the Doc says nothing of sentences, a paragraph and a speaker's turn start one."""
    marks = words.sentence_presets()
    return (marks == 1) | ((marks == 0) & (words.gaps == Gap.BLANK_LINE))
