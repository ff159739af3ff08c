"""What the components share: spaCy's protocols for running and training."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any, ClassVar

from spacy.attrs import ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples

from spacy_structpred.doc.arrays.joined import JoinedDocs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.doc.pairs import AnyExample, DocPair
from spacy_structpred.model import ModelT, SettingsT
from spacy_structpred.pipeline.batches import annotate_all
from spacy_structpred.pipeline.gold_cache import GoldCache
from spacy_structpred.pipeline.inputs import Inputs
from spacy_structpred.pipeline.model_holder import ModelHolder, NotTrainedError
from spacy_structpred.pipeline.pretrained import classes_from, context_for
from spacy_structpred.pipeline.stored_model import StoredModel
from spacy_structpred.report import Report
from spacy_structpred.tasks.settings import ContextSettings, WordSettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.words import Words


class PerceptronPipe(ModelHolder[ModelT, SettingsT]):
    """A subclass says how to read a Doc, how to write a result, and how to read gold."""

    # Whether the gold depends on `example.predicted`, and must be read again if that changes.
    learns_from_predicted: ClassVar[bool] = True
    # Whether it keeps its weights when it is initialized with data that has nothing for it.
    is_optional: ClassVar[bool] = False
    # Whether `structpred train --syntax` can add it to a pipeline that parses.
    follows_syntax: ClassVar[bool] = False
    # Whether it must then be given the sentences, if that pipeline cannot find them.
    needs_sentences: ClassVar[bool] = True
    # Whether a component that is added after it could have a use for what it writes.
    serves_others: ClassVar[bool] = True
    # spaCy's factories for the same job. It would keep what those wrote, and add little.
    rivals: ClassVar[tuple[str, ...]] = ()
    # The attributes beside the text that `plan` usually reads. Naming them only saves time.
    reads: ClassVar[tuple[int, ...]] = ()

    _joins_docs: ClassVar[bool] = False
    _rng: random.Random | None

    def __init_subclass__(cls, *, joins_docs: bool = False, **kwargs: Any) -> None:
        """Any method that a subclass adds may need real Docs, so `joins_docs` is not inherited."""
        super().__init_subclass__(**kwargs)
        cls._joins_docs = joins_docs

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.report = Report()

    @property
    def joins_docs(self) -> bool:
        """Whether `plan` and `annotate` can take JoinedDocs, with the results of each Doc alone."""
        return self._joins_docs

    def make_way_in(self, nlp: Language) -> None:
        """Called as the component is made for this pipeline."""

    def plan(self, inputs: Inputs) -> Callable[[], Any]:
        """Read the Doc, and return the search, which any thread may run."""
        raise NotImplementedError

    def annotate(self, doc: Doc, result: Any) -> None:
        raise NotImplementedError

    def read_gold(self, example: AnyExample) -> Any:
        """Take what the model's stages need of an example. This must not touch the model."""
        raise NotImplementedError

    def learns_from(self, example: AnyExample) -> bool:
        """A document with partial coreference may be there for that alone."""
        gold = example.reference
        return PARTIAL not in gold.user_data or any(map(gold.has_annotation, ("TAG", "POS", "DEP")))

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        """Why these Docs can neither train nor score it, if that is so."""
        return None

    def check_texts(self, texts: Sequence[Any]) -> None:
        """Raise ValueError if a new model has nothing to learn from these encoded texts."""

    def training_inputs(self, doc: Doc) -> Inputs:
        """Weights that are trained are the user's, for which `auto` means the Doc's annotation."""
        return Inputs(doc, self._stored, "own" if self.upstream == "own" else "doc")

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        return [self._plan(doc)() for doc in docs]

    def set_annotations(self, docs: Iterable[Doc], results: Iterable[Any]) -> None:
        for doc, result in zip(docs, results):
            self.annotate(doc, result)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate Docs in order. Each is searched alone, so `batch_size` changes no result."""
        joins, n_threads = self.joins_docs, self.settings.n_threads
        outcomes = annotate_all(stream, self._plan, self.annotate, batch_size, n_threads, joins)
        for doc, error in outcomes:
            try:
                if error:
                    raise error
            except Exception as caught:  # A handler may use a bare `raise`.
                self.get_error_handler()(self.name, self, [doc], caught)
            else:
                yield doc

    def _plan(self, doc: Doc | JoinedDocs) -> Callable[[], Any]:
        is_joined = isinstance(doc, JoinedDocs)
        with doc.read_ahead([ORTH, SPACY, *self.reads]) if is_joined else nullcontext():
            return self.plan(Inputs(doc, self.stored, self.upstream))

    def _require_tags(self, words: DocWords, tagged: Words) -> None:
        """Each Doc that has words must have a tag for some."""
        if tagged.are_tagged(words.starts_doc).all():
            return
        if not all(tagged[each].has_tags for each in words.docs):
            raise ValueError(
                f"'{self.name}' was trained on tagged words, but this Doc has no tags. "
                "Put the perceptron_tagger that it was trained with before it."
            )

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Any = None,
    ) -> None:
        """Start from zero weights. Labels are added as they are met, so `labels` is not needed.

        Without data, as under `spacy assemble`, the component keeps the weights that it has.
        """
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        examples = list(map(DocPair.of, get_examples()))
        if _is_placeholder(examples) and self.stored.model is not None:
            return
        cache, firsts = GoldCache(self.learns_from_predicted), self.first_examples(examples)
        if self.is_optional and not firsts and self._stored.model is not None:
            return
        self.begin([cache.get(example, self.read_gold) for example in firsts])
        self._gold = cache

    def first_examples(self, examples: list[DocPair]) -> list[DocPair]:
        """Those that can be read before training. The others are collected when they come again."""
        return list(filter(self.learns_from, examples))

    def begin(self, golds: Sequence[Any]) -> None:
        """Make a new model, and collect its labels and counts from these."""
        model = self.blank_model()
        self.check_texts(model.prepare(golds, self.settings))
        self._use(StoredModel(model, self._stored.private), is_trained=False)

    def blank_model(self) -> ModelT:
        model = self.model_class.blank(self.settings)
        if isinstance(model, WordModel) and isinstance(self.settings, WordSettings):
            model.classes = classes_from(self.settings.vectors)
        if isinstance(model, WordModel) and isinstance(self.settings, ContextSettings):
            model.context = context_for(self.settings.context, self.vocab.lang)
        return model

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from each example once. The perceptron has no use for `drop` or `sgd`."""
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        if self._stored.model is None:
            raise NotTrainedError(
                f"Call nlp.initialize(get_examples) before training '{self.name}', or to train on "
                "from the bundled weights, take it from spacy.load('spacy_structpred')."
            )
        report = self.learn(list(map(self.gold_of, filter(self.learns_from, examples))))
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + report["loss"]
        return losses

    def gold_of(self, example: AnyExample) -> Any:
        """As `read_gold`, but each document is read once."""
        return self._gold.get(example, self.read_gold)

    def learn(self, golds: Sequence[Any]) -> Report:
        model = self._stored.model = self._stored.model.trainable()
        self._rng = self._rng or random.Random(random.getrandbits(64))
        report = model.train(golds, self.settings, self._rng.getrandbits(64))
        self.is_trained = True
        self.add_labels_to_vocab()
        self.report.update(report)
        return report

    def seed(self, seed: int) -> None:
        """Fix the order of training, which otherwise follows from Python's `random`."""
        self._rng = random.Random(seed)

    def finish_update(self, sgd: Any) -> None:
        """`update` has done all the learning."""

    def use_params(self, params: Any) -> Iterator[None]:
        """Prediction and saving always use averaged weights."""
        yield

    def _use(self, stored: StoredModel, *, is_trained: bool) -> None:
        super()._use(stored, is_trained=is_trained)
        self._gold = GoldCache(self.learns_from_predicted)
        self._rng = None


def _is_placeholder(examples: list[DocPair]) -> bool:
    """What `nlp.initialize()` makes up when it is given no data."""
    if len(examples) != 1 or examples[0].reference.text.split() != ["x", "y", "z"]:
        return False
    gold = examples[0].reference
    return not (gold.spans or any(map(gold.has_annotation, ("TAG", "POS", "DEP"))))
