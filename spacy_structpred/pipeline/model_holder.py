"""How a component gets its weights, from the bundle or from a file, and how it saves them."""

import reprlib
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from spacy.pipeline import TrainablePipe
from spacy.util import load_config
from spacy.vocab import Vocab

from spacy_structpred.model import ModelT, SettingsT
from spacy_structpred.pipeline.inputs import may_be_private
from spacy_structpred.pipeline.stored_model import (
    REVISION,
    StoredModel,
    bundled_model,
    bundled_values,
)
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import (
    MODEL_FILE_NAME,
    ModelFile,
    ModelFileError,
    format_of,
)
from spacy_structpred.storage.pickles import by_name
from spacy_structpred.storage.shared_models import SharedModels
from spacy_structpred.tasks.settings import DownstreamSettings

HolderT = TypeVar("HolderT", bound="ModelHolder[Any, Any]")


class NotTrainedError(ValueError):
    """A component was used before it had any weights."""


class SettingError(ValueError):
    """The weights are sound, but were not trained as the settings say."""


class ModelHolder(TrainablePipe, Generic[ModelT, SettingsT]):
    factory_name: ClassVar[str]
    bundled_name: ClassVar[str]
    model_class: ClassVar[Any]
    # The layers that it reads, and so may need private models for.
    upstream_layers: ClassVar[tuple[str, ...]] = ()
    # The Architecture settings that training on from other weights can still make true.
    learnable_settings: ClassVar[tuple[str, ...]] = ()

    _checked: StoredModel | None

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
        self.model_class.check_templates(settings)
        # The bundled weights wait for their first use, which may never come. Their labels cannot.
        self.bundled_values: ModelFile | None = None
        self.bundle = bundle.bundle_for(vocab.lang)
        if self.bundle and self.bundle.serves(self.bundled_name):
            self.bundled_values = bundled_values(self.bundle, self.bundled_name)
        self._use(StoredModel(), is_trained=False)
        if self.upstream == "own" and not (self.bundle and self.bundle.has_syntax):
            raise ValueError(
                "upstream can be 'own' only in a language that has a bundled tagger and parser, "
                "such as English."
            )

    def _model_labels(self) -> list[str]:
        """For a model that has a list of them. It does not load the bundled weights."""
        if self._stored.model is not None:
            return self._stored.model.labels
        return self.bundled_values.strings("labels") if self.bundled_values else []

    def add_labels_to_vocab(self) -> None:
        """Called whenever there are new labels, before any text is tokenized.

        A label such as `case` that is first met as a word in a memory zone goes with the zone.
        """

    @property
    def upstream(self) -> str:
        return self.settings.upstream if isinstance(self.settings, DownstreamSettings) else "doc"

    @property
    def stored(self) -> StoredModel:
        """A component that was neither trained nor loaded has its language's bundled weights."""
        return self._bundled if self._stored.model is None else self._stored

    @property
    def is_bundled(self) -> bool:
        """Whether its weights are those of a release, and not the user's."""
        return bool(self.stored.model and self.stored.model.edition)

    @property
    def task_model(self) -> ModelT:
        """Settings are checked at the first use: until then, they may be meant for a new model."""
        stored = self.stored
        if stored is not self._checked:
            if stored.model is None:
                raise NotTrainedError(self._how_to_train())
            self._refuse(self._unhonoured(stored))
            self._checked = stored
        return stored.model

    @cached_property
    def _bundled(self) -> StoredModel:
        if not (self.bundle and self.bundled_values):
            return StoredModel()
        model = bundled_model(self.bundle, self.bundled_name, self.model_class)
        return StoredModel(model, vocab_lang=self.vocab.lang)

    def _how_to_train(self) -> str:
        lang = self.vocab.lang or "xx"
        return (
            f"The component '{self.name}' is not trained, and has no bundled weights in this "
            f"language. Train one with `structpred train {self.factory_name} TRAIN DEV -o DIR "
            f"--lang {lang}` and load it with spacy.load(DIR)."
        )

    def start_from(self, other: "ModelHolder[Any, Any]") -> None:
        """Take a copy of the other's weights, to train on from them."""
        stored = StoredModel.from_state(other._state(), self._origin, self.model_class)
        unlearnable = [n for n in self._unhonoured(stored) if n not in self.learnable_settings]
        self._refuse(unlearnable)
        stored.revision = REVISION
        self._load(stored, self._origin)

    def adopt(self, stored: StoredModel) -> None:
        """Use these weights, without a copy."""
        self._load(replace(stored), self._origin)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._to_save().to_bytes(self._private_layers())

    def from_bytes(self: HolderT, data: bytes, *, exclude: Iterable[str] = ()) -> HolderT:
        stored = StoredModel.from_bytes(data, self._origin, self.model_class)
        self._excuse_format_1(stored, data)
        self._refuse(self._unhonoured(stored))
        return self._load(stored, self._origin)

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        pipeline = Path(path).parent
        # `Language.to_disk` writes its config first, and keeps the vocab from its components.
        is_in_pipeline = "vocab" in exclude and (pipeline / "config.cfg").exists()
        folder = SharedModels(pipeline) if is_in_pipeline else None
        data = self._to_save().to_bytes(self._private_layers(), folder)
        write_bytes(Path(path, MODEL_FILE_NAME), data)
        if folder:
            folder.remove_unused()

    def from_disk(self: HolderT, path: Path | str, *, exclude: Iterable[str] = ()) -> HolderT:
        folder, file = Path(path).resolve(), Path(path, MODEL_FILE_NAME)
        data, shared = file.read_bytes(), SharedModels(folder.parent)
        stored = StoredModel.from_bytes(data, str(file), self.model_class, shared)
        for each in {bundle.DEFAULT, self.bundle}:
            if each and folder.parent == each.folder.resolve():
                stored.mark_as_part_of(each)
        # What was saved must open. The settings that it was saved with wait for its first use.
        if names := self._unhonoured(stored):
            saved = _saved_settings(folder)
            self._refuse([n for n in names if saved.get(n) != getattr(self.settings, n)])
        self._excuse_format_1(stored, data)
        return self._load(stored, str(file))

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(by_name(type(self)), scorer=by_name(self.scorer))
        return make, (self.vocab, self.name, self.settings), self._state()

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, bytes):  # The pickles of format 1
            self.from_bytes(state)
        else:
            self._load(StoredModel.from_state(state, self._origin, self.model_class), self._origin)

    @property
    def _origin(self) -> str:
        return f"The model for '{self.name}'"

    def _state(self) -> Any:
        return self._to_save().to_state(self._private_layers())

    def _to_save(self) -> StoredModel:
        return self.stored

    def _private_layers(self) -> tuple[str, ...]:
        return self.upstream_layers if may_be_private(self.stored, self.upstream) else ()

    def _unhonoured(self, stored: StoredModel) -> list[str]:
        names = stored.model.cannot_honour(self.settings) if stored.model else ()
        return [name for name in names if name not in stored.ignored_settings]

    def _refuse(self, names: Sequence[str]) -> None:
        """Raise if there are any of these settings, which ask for what the weights cannot do."""
        if names:
            advice = "Train a new model with it, or if you chose that setting, leave it out."
            raise SettingError(f"{self._cannot_honour(names)} {advice}")

    def _cannot_honour(self, names: Sequence[str]) -> str:
        wishes = " or ".join(f"{n} = {reprlib.repr(getattr(self.settings, n))}" for n in names)
        return f"The weights of '{self.name}' were not trained with {wishes}, and cannot honour it."

    def _excuse_format_1(self, stored: StoredModel, data: bytes) -> None:
        """Its release ignored such settings, and what it saved must keep its results."""
        if format_of(data) == 1:
            stored.ignored_settings = self._unhonoured(stored)

    def _load(self: HolderT, stored: StoredModel, origin: str) -> HolderT:
        ignored = set(stored.ignored_settings)
        if ignored and (names := sorted(ignored & {*stored.model.cannot_honour(self.settings)})):
            advice = "It is ignored, so remove it from the pipeline's config."
            warnings.warn(f"{self._cannot_honour(names)} {advice}", stacklevel=1)
        try:
            self._use(stored, is_trained=stored.model is not None)
        except ValueError as error:
            raise ModelFileError(f"{origin} has a label that spaCy refuses: {error}") from error
        return self

    def _use(self, stored: StoredModel, *, is_trained: bool) -> None:
        self._stored, self.is_trained = stored, is_trained
        stored.vocab_lang, self._checked = self.vocab.lang, None
        self.add_labels_to_vocab()


def _saved_settings(folder: Path) -> dict[str, Any]:
    """Those of the component in `folder`, by the config of the pipeline around it."""
    if not (config := folder.parent / "config.cfg").exists():
        return {}
    return load_config(config, interpolate=True).get("components", {}).get(folder.name, {})
