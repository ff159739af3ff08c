"""What the components share: spaCy's protocols for running, training and saving."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab

from spacy_structpred.pipeline.batches import search_all
from spacy_structpred.pipeline.gold_cache import GoldCache
from spacy_structpred.pipeline.stored_model import StoredModel, bundled_model
from spacy_structpred.pipeline.upstream import is_bundled
from spacy_structpred.pipeline.vectors import classes_from
from spacy_structpred.report import Report
from spacy_structpred.settings import Settings
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import ModelFile, ModelFileError, read_values


class TaskModel(Protocol):
    kind: str

    def train(self, texts: Sequence[Any], settings: Any, seed: int) -> Report: ...

    def save(self) -> ModelFile: ...


ModelT = TypeVar("ModelT", bound=TaskModel)
SettingsT = TypeVar("SettingsT", bound=Settings)


class NotTrainedError(ValueError):
    """A component was used before it had any weights."""


class PerceptronPipe(TrainablePipe, Generic[ModelT, SettingsT]):
    """A component in three stages: read a Doc, search without touching it, write the result."""

    factory_name: ClassVar[str]
    bundled_name: ClassVar[str]
    model_class: ClassVar[Any]
    upstream_layers: ClassVar[tuple[str, ...]] = ()
    learns_from_predicted: ClassVar[bool] = True

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        settings: SettingsT,
        *,
        scorer: Callable[..., dict[str, Any]] | None = None,
    ) -> None:
        # There is no Thinc model, and `cfg` stays empty: settings come from the pipeline's
        # config alone, so that `spacy.load(..., config=...)` can change them.
        super().__init__(vocab, None, name)
        self.settings = settings
        self.scorer = scorer
        self.report = Report()
        self._use(StoredModel())
        if bundle.serves(vocab.lang):
            # The weights wait for their first use, but the labels must not.
            self.add_labels_to_vocab(read_values(bundle.model_path(self.bundled_name)))
        if getattr(settings, "upstream", None) == "own" and not bundle.serves(vocab.lang):
            raise ValueError("upstream can be 'own' only in English, which has bundled weights.")

    def plan(self, doc: Doc) -> Callable[[], Any]:
        """Read `doc`, and return the search, which any thread may run."""
        raise NotImplementedError

    def annotate(self, doc: Doc, result: Any) -> None:
        raise NotImplementedError

    def read_gold(self, example: Example) -> Any:
        """Make a training text for the task model."""
        raise NotImplementedError

    def check_gold(self, examples: list[Example]) -> None:
        """Raise ValueError if there is nothing to learn from."""
        raise NotImplementedError

    def add_labels_to_vocab(self, file: ModelFile | None = None) -> None:
        """Those of a model file, or else the model's own, before any text is tokenized.

        A label such as `case` that is first met as a word in a memory zone goes with the zone.
        """

    @property
    def stored(self) -> StoredModel:
        """In English, a component that was neither trained nor loaded has the bundled weights."""
        if self._stored.model is None and bundle.serves(self.vocab.lang):
            return bundled_model(self.bundled_name, self.model_class)
        return self._stored

    @property
    def task_model(self) -> ModelT:
        if self.stored.model is None:
            raise NotTrainedError(
                f"The component '{self.name}' is not trained, and only English has bundled "
                f"weights. Train one with `structpred train {self.factory_name} TRAIN DEV -o DIR "
                f"--lang {self.vocab.lang or 'xx'}` and load it with spacy.load(DIR)."
            )
        return self.stored.model

    def runs_own(self, layer: str, doc: Doc | None = None) -> bool:
        """Whether tags or trees come from a private model: for `doc`, or else for any Doc."""
        upstream = getattr(self.settings, "upstream", "doc")
        if upstream == "auto":
            return self.stored.is_bundled and not (doc is not None and is_bundled(doc, layer))
        return upstream == "own"

    def _use(self, stored: StoredModel, *, is_trained: bool = False) -> None:
        self._stored = stored
        self.is_trained = is_trained and stored.model is not None
        self._gold = GoldCache(self.read_gold, self.learns_from_predicted)
        self._rng: random.Random | None = None
        if stored.model is not None:
            self.add_labels_to_vocab()

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        return [self.plan(doc)() for doc in docs]

    def set_annotations(self, docs: Iterable[Doc], results: Iterable[Any]) -> None:
        for doc, result in zip(docs, results):
            self.annotate(doc, result)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate Docs in order. Each is searched alone, so `batch_size` changes no result."""
        for doc, result in search_all(stream, self.plan, batch_size, self.settings.n_threads):
            try:
                if isinstance(result, Exception):
                    raise result
                self.annotate(doc, result)
            except Exception as caught:
                self.get_error_handler()(self.name, self, [doc], caught)
            else:
                yield doc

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
        examples = list(get_examples())
        if _is_placeholder(examples) and self.stored.model is not None:
            return
        previous, was_trained = self._stored, self.is_trained
        classes = classes_from(getattr(self.settings, "vectors", None))
        self._use(StoredModel(self.model_class.blank(self.settings), classes))
        try:
            self.check_gold(examples)
        except BaseException:
            self._use(previous, is_trained=was_trained)
            raise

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
        self._stored.is_bundled = False
        texts = self.gold_texts(examples)
        self._rng = self._rng or random.Random(random.getrandbits(64))
        report = self.task_model.train(texts, self.settings, self._rng.getrandbits(64))
        self.is_trained = True
        self.add_labels_to_vocab()
        self.report.update(report)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + report["loss"]
        return losses

    def seed(self, seed: int) -> None:
        """Fix the order of training, which otherwise follows from Python's `random`."""
        self._rng = random.Random(seed)

    def gold_texts(self, examples: Iterable[Example]) -> list[Any]:
        return [self._gold.get(example) for example in examples]

    def finish_update(self, sgd: Any) -> None:
        """`update` has done all the learning."""

    def use_params(self, params: Any) -> Iterator[None]:
        """Prediction and saving always use averaged weights."""
        yield

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Bundled and private weights are copied, so that no upgrade changes a saved pipeline."""
        return self.stored.to_bytes(tuple(filter(self.runs_own, self.upstream_layers)))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "PerceptronPipe":
        return self._load(data, f"The model for '{self.name}'")

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path, bundle.MODEL_FILE_NAME), self.to_bytes())

    def from_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> "PerceptronPipe":
        file = Path(path, bundle.MODEL_FILE_NAME)
        return self._load(file.read_bytes(), str(file))

    def _load(self, data: bytes, origin: str) -> "PerceptronPipe":
        stored = StoredModel.from_bytes(data, origin, self.model_class)
        try:
            self._use(stored, is_trained=True)
        except ValueError as error:
            raise ModelFileError(f"{origin} has a label that spaCy refuses: {error}") from error
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), self.vocab, self.name, self.settings, scorer=self.scorer)
        return make, (), self.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)


def _is_placeholder(examples: list[Example]) -> bool:
    """What `nlp.initialize()` makes up when it is given no data."""
    if len(examples) != 1 or examples[0].reference.text.split() != ["x", "y", "z"]:
        return False
    gold = examples[0].reference
    return not (gold.spans or any(map(gold.has_annotation, ("TAG", "POS", "DEP"))))
