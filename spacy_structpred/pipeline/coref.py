"""The `latent_coref` component."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import DEP, ENT_TYPE, HEAD, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_structpred.doc.arrays.coref_writer import write_resolutions
from spacy_structpred.doc.arrays.discourse import DiscourseReader, word_extents
from spacy_structpred.doc.arrays.joined import JoinedDocs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.keys import GENRE, PARTIAL
from spacy_structpred.doc.pairs import AnyExample, DocPair, carry_extents
from spacy_structpred.lang import language_of
from spacy_structpred.pipeline.casts import RulesByDocument
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import TAGS, TREES, Inputs, MixedDocsError
from spacy_structpred.pipeline.stored_model import StoredModel, bundled_model
from spacy_structpred.storage.bundle import DEFAULT
from spacy_structpred.tasks.coref.aids import Aids
from spacy_structpred.tasks.coref.characters.cast import CastRow
from spacy_structpred.tasks.coref.gold import CorefGold, PackedDiscourse
from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.agreement import KnownWord
from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.model import Resolution, Resolver
from spacy_structpred.tasks.coref.rules.rules import Rules
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.text.tags import atom_value

Row = TypeVar("Row", CastRow, KnownWord)

# Enough of a Doc for an error to say which it is.
_TOKENS_QUOTED, _CHARACTERS_QUOTED = 8, 60


class LatentCoref(PerceptronPipe[Resolver, CorefSettings], joins_docs=True):
    """Writes a span group for each cluster."""

    factory_name = bundled_name = "latent_coref"
    upstream_layers = (TAGS, TREES)
    model_class = Resolver
    follows_syntax = True
    serves_others = False
    reads = (TAG, POS, MORPH, HEAD, DEP, SENT_START, ENT_TYPE)

    _knowledge_file: str | None = None
    _rules_in_use: tuple[object, RulesByDocument] | None = None  # With what they were made from.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_coref_extensions()

    @property
    def joins_docs(self) -> bool:
        return super().joins_docs and not self.settings.mentions_key

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, list[Resolution]]]:
        resolver, words, key = self.task_model, inputs.words, self.settings.mentions_key
        if isinstance(words.doc, JoinedDocs) and not _can_be_read_as_one(inputs, words.doc):
            raise MixedDocsError
        if key and key not in words.doc.spans:
            raise ValueError(f"mentions_key is {key!r}, but this Doc has no doc.spans[{key!r}].")
        rules, advice = self._rules(), "Put the parser that it was trained with before it."
        read = self._plan_discourse(inputs, advice, rules is not None, resolver.uses_stems)
        given = word_extents(words, words.doc.spans[key]) if key else None
        docs = words.doc.docs if isinstance(words.doc, JoinedDocs) else [words.doc]
        rules_of_docs = [rules.for_doc(doc) if rules else None for doc in docs]
        hints, is_strict = inputs.hints(resolver), self.stored.revision > 1

        def resolve() -> tuple[DocWords, list[Resolution]]:
            discourse = read()
            hinted = replace(discourse, words=replace(discourse.words, hints=hints()))
            texts = list(zip(words.docs or [slice(0, 0)], rules_of_docs))
            return words, resolver.predict(hinted, texts, self.settings, given, is_strict)

        return resolve

    def _rules(self) -> RulesByDocument | None:
        """The model's own, with the words of the `gender_table` setting, and with the `cast`."""
        own, settings = self.task_model.rules_for(self.settings), self.settings
        if own is None:
            self._refuse([name for name in ("gender_table", "cast") if getattr(settings, name)])
            return None
        key = own, settings.gender_table, settings.cast, self.stored.revision
        if not self._rules_in_use or self._rules_in_use[0] != key:
            rules = replace(own, is_current=self.stored.revision > 2)
            rules = rules.with_table(self._table())
            self._rules_in_use = key, RulesByDocument(rules, self._cast())
        return self._rules_in_use[1]

    def use_cast(self, name: str, rows: Iterable[CastRow]) -> None:
        """As the setting `cast`, for a file that has been read already."""
        self.settings = replace(self.settings, cast=name)
        self.stored.files[name], self._rules_in_use = list(map(list, rows)), None
        self._rules()

    def _cast(self) -> list[CastRow]:
        return self._rows_of(self.settings.cast, _read_cast, CastRow)

    def _table(self) -> list[KnownWord]:
        return self._rows_of(self.settings.gender_table, _read_table, KnownWord)

    def _rows_of(
        self, name: str | None, read: Callable[[str], list[Row]], make: Callable[..., Row]
    ) -> list[Row]:
        """A pipeline that was saved with this file has a copy, and needs the file no more."""
        if not name:
            return []
        if name not in self.stored.files:
            self.stored.files[name] = list(map(list, read(name)))
        return [make(*row) for row in self.stored.files[name]]

    def _to_save(self) -> StoredModel:
        self._table()
        self._cast()
        return self.stored

    def _learns_stems(self) -> bool:
        """They are for the languages whose words the rules do not know."""
        return self.settings.rules and not language_of(self).pronoun_forms

    def _plan_discourse(
        self, inputs: Inputs, advice: str, finds_quotes: bool, finds_stems: bool
    ) -> Callable[[], Discourse]:
        doc = inputs.words.doc
        has_labels = inputs.words.token_arcs[:, 1].any()
        if len(inputs.words) and not (has_labels or inputs.is_private(TREES)):
            start = doc[:_TOKENS_QUOTED].text[:_CHARACTERS_QUOTED]
            raise ValueError(
                f"'{self.name}' needs a parse, and the Doc {start!r}... has none. {advice}"
            )
        revisions = self.stored.revision > 0, self.stored.revision > 2
        reader = DiscourseReader(inputs.words, finds_quotes, *revisions, finds_stems)
        tag, parse = inputs.tagged_words(), inputs.trees()
        return lambda: reader.discourse(words := tag(), parse(words))

    def annotate(self, doc: Doc, result: tuple[DocWords, list[Resolution]]) -> None:
        write_resolutions(*result, self.settings)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Any = None,
        gender_table: str | None = None,
        knowledge: str | None = None,
    ) -> None:
        """`gender_table` is a file of words with their gender and number, which the model keeps.

        `knowledge` is a file of what is known of a language's words. The default is that of the
        language's bundled model.
        """
        if knowledge and not self.settings.rules:
            raise ValueError("knowledge is read by the rules, so it needs rules = true.")
        self._knowledge_file = knowledge
        known_words = _read_table(gender_table) if gender_table else []
        previous = self._stored
        super().initialize(get_examples, nlp=nlp)
        if self._stored is not previous:
            self.task_model.add_known_words(known_words)
        elif gender_table or knowledge:
            name = "gender_table" if gender_table else "knowledge"
            raise ValueError(f"{name} is for a new model, and there is no data to train one.")

    def blank_model(self) -> Resolver:
        model = super().blank_model()
        if self.settings.rules:
            model.rules, model.aids = Rules(self._knowledge()), self._aids()
        if self._learns_stems():
            model.expect_stems(self.settings)
        return model

    def _aids(self) -> Aids:
        if own := self._bundled.model:
            return own.aids
        return Aids(attributor=bundled_model(DEFAULT, self.bundled_name, Resolver).aids.attributor)

    def _knowledge(self) -> Knowledge:
        if file := self._knowledge_file:
            return Knowledge.from_bytes(Path(file).read_bytes(), file)
        bundled = self._bundled.model
        return bundled.rules.knowledge if bundled and bundled.rules else Knowledge()

    def learns_from(self, example: AnyExample) -> bool:
        return True

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        return None if any(map(get_clusters, golds)) else "the data has no clusters."

    def first_examples(self, examples: list[DocPair]) -> list[DocPair]:
        """An example without a parse may yet get one from an annotating component."""
        if missing := self.missing_from(example.reference for example in examples):
            raise ValueError(f"'{self.name}' cannot be trained: {missing}")
        return [example for example in examples if _parsed_side(example).has_annotation("DEP")]

    def read_gold(self, example: AnyExample) -> CorefGold:
        inputs, gold = self.training_inputs(_parsed_side(example)), DocWords(example.reference)
        advice = "Name a parsing pipeline with --syntax."
        finds_stems = self._learns_stems() and self.stored.revision > 2
        discourse = self._plan_discourse(inputs, advice, self.settings.rules, finds_stems)()

        def extents(spans: Iterable[Span]) -> np.ndarray:
            return carry_extents(word_extents(gold, spans), gold, inputs.words)

        clusters = get_clusters(gold.doc)
        given = None
        if key := self.settings.mentions_key:
            given = extents(gold.doc.spans.get(key, [span for c in clusters for span in c]))
        scheme = atom_value(str(gold.doc.user_data.get(PARTIAL) or ""))
        packed = PackedDiscourse(discourse)
        return CorefGold(document_of(gold.doc), packed, list(map(extents, clusters)), given, scheme)


def _can_be_read_as_one(inputs: Inputs, joined: JoinedDocs) -> bool:
    """Whether each Doc has whole trees of its own, and none has a genre."""
    has_trees = inputs.words.token_arcs[:, 1].all() and not inputs.is_private(TREES)
    return bool(has_trees) and not any(GENRE in doc.user_data for doc in joined.docs)


def _parsed_side(example: AnyExample) -> Doc:
    """Learn on the predicted parse, or on the gold one if none was predicted."""
    return example.predicted if example.predicted.has_annotation("DEP") else example.reference


def _read_table(path: str) -> list[KnownWord]:
    # Here, so that loading a pipeline does not import every reader and writer.
    from spacy_structpred.formats.gender_table import read_gender_table

    return list(read_gender_table(Path(path)))


def _read_cast(path: str) -> list[CastRow]:
    from spacy_structpred.formats.cast_table import read_cast

    return read_cast(Path(path))
