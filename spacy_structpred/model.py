"""The driver of every task: it holds the weights and templates, and trains, loads and saves them.

Training has three stages. Each takes *gold*, a document's annotation as it was read, which is
the same for any model.

1. `collect` adds what is new in the gold to the model's inventory: its labels and counts.
2. `encode` turns one gold into a text in the inventory's numbers. It changes nothing.
3. `learn` makes tasks of the texts and hands them to a Trainer, which changes the weights.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from spacy_structpred.features import Templates
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.settings import MIN_BITS, Settings
from spacy_structpred.storage.model_file import ModelFile, checksum_of, read_model, verify
from spacy_structpred.storage.pickles import by_name
from spacy_structpred.table import Classifier, Table
from spacy_structpred.task import Task
from spacy_structpred.templates import template_names
from spacy_structpred.trainer import Trainer

GoldT = TypeVar("GoldT")
TextT = TypeVar("TextT")
SettingsT = TypeVar("SettingsT", bound=Settings)
ModelT = TypeVar("ModelT", bound="Model[Any, Any, Any]")

# The bundled models that are in memory, by their class and the checksum of their file.
_BUNDLED: WeakValueDictionary[tuple[type, str], Any] = WeakValueDictionary()


class Part(NamedTuple):
    """How one of a model's classifiers is made."""

    atoms: Mapping[str, int]
    fewer_bits: int = 0  # Than `table_bits`, for a classifier with few features.
    table_of: str | None = None  # An earlier part, if it has no table of its own.
    is_optional: bool = False


class Model(Generic[GoldT, TextT, SettingsT]):
    """A subclass names its parts, keeps an inventory, and writes the three stages and `predict`."""

    kind: ClassVar[str]
    # The `features` setting is about the first.
    parts: ClassVar[Mapping[str, Part]]

    def __init__(self) -> None:
        self.classifiers: dict[str, Classifier] = {}
        # Which build of the bundle these weights are. Empty for those that a user has trained.
        self.edition = ""
        self._texts: WeakKeyDictionary[GoldT, TextT] = WeakKeyDictionary()

    @classmethod
    def templates_for(cls, settings: SettingsT) -> dict[str, list[str]]:
        """The templates of each part that a new model has."""
        return {next(iter(cls.parts)): settings.templates}

    def collect(self, golds: Sequence[GoldT]) -> None:
        """A document may come again with other inputs, and must then not be counted again."""
        raise NotImplementedError

    def encode(self, gold: GoldT, settings: SettingsT) -> TextT:
        """The text is kept for as long as `gold` is, so it must not refer to `gold` itself."""
        raise NotImplementedError

    def learn(self, texts: Sequence[TextT], settings: SettingsT, trainer: Trainer) -> None:
        raise NotImplementedError

    def save_inventory(self, file: ModelFile) -> None:
        raise NotImplementedError

    def load_inventory(self, file: ModelFile) -> None:
        """Raise ModelFileError for anything that a task could not safely be given."""
        raise NotImplementedError

    @classmethod
    def blank(cls: type[ModelT], settings: SettingsT) -> ModelT:
        model = cls()
        for name, lines in cls.templates_for(settings).items():
            bits = max(settings.table_bits - cls.parts[name].fewer_bits, MIN_BITS)
            model._add_part(name, lines, partial(Table, bits))
        return model

    @classmethod
    def check_templates(cls, settings: SettingsT) -> None:
        """Raise ValueError if the settings have a template that is not valid."""
        for name, lines in cls.templates_for(settings).items():
            Templates(lines, cls.parts[name].atoms)

    def cannot_honour(self, settings: SettingsT) -> Iterator[str]:
        """The names of the Architecture settings that ask for what these weights lack.

        One that has its default asks for nothing. Nor does `table_bits`, which only makes room.
        """
        if settings.features is None and not settings.extra_features:
            return
        main = next(iter(self.parts))
        present = set(self.classifiers[main].templates.names)
        wanted = template_names(self.templates_for(settings)[main])
        if settings.features is not None and wanted != present:
            yield "features"
        if settings.extra_features and (template_names(settings.extra_features) & wanted) - present:
            yield "extra_features"

    def prepare(self, golds: Sequence[GoldT], settings: SettingsT) -> list[TextT]:
        """Collect and encode those that are new, and return the texts of all."""
        if new := [gold for gold in dict.fromkeys(golds) if gold not in self._texts]:
            self.collect(new)
            self._texts.update({gold: self.encode(gold, settings) for gold in new})
        return [self._texts[gold] for gold in golds]

    def train(self, golds: Sequence[GoldT], settings: SettingsT, seed: int) -> Report:
        """Learn from each of `golds` once."""
        trainer = Trainer(settings, seed)
        self.learn(self.prepare(golds, settings), settings, trainer)
        return trainer.report()

    def trainable(self: ModelT) -> ModelT:
        """Bundled weights are shared by all who load them, so training gets a copy."""
        return self._from_file(self.save(), edition="") if self.edition else self

    def save(self) -> ModelFile:
        file = ModelFile(self.kind, {"edition": self.edition})
        for name, classifier in self.classifiers.items():
            file.values[f"{name}.features"] = list(classifier.templates.names)
            if not self.parts[name].table_of:
                classifier.table.save(file, name)
        self.save_inventory(file)
        return file

    @classmethod
    def load(cls: type[ModelT], file: ModelFile) -> ModelT:
        model = _BUNDLED.get((cls, file.checksum))
        if model is None:
            model = cls._from_file(file, file.value("edition", str))
        if model.edition and file.checksum:
            _BUNDLED[cls, file.checksum] = model
        return model

    def to_bytes(self) -> bytes:
        return self.save().to_bytes()

    @classmethod
    def from_bytes(cls: type[ModelT], data: bytes, origin: str = "The model") -> ModelT:
        if model := _BUNDLED.get((cls, checksum_of(data))):
            verify(data, origin)
            return model
        return read_model(data, origin, {cls.kind: cls.load})

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(self.from_bytes), (self.to_bytes(),)

    @classmethod
    def _from_file(cls: type[ModelT], file: ModelFile, edition: str) -> ModelT:
        model = cls()
        model.edition = edition
        for name, part in cls.parts.items():
            if f"{name}.features" in file.values or not part.is_optional:
                lines = file.strings(f"{name}.features")
                model._add_part(name, lines, partial(Table.load, file, name))
        model.load_inventory(file)
        return model

    def _add_part(self, name: str, lines: list[str], make_table: Callable[[], Table]) -> None:
        part = self.parts[name]
        table = self.classifiers[part.table_of].table if part.table_of else make_table()
        self.classifiers[name] = Classifier(Templates(lines, part.atoms), table)


def beam_for(task: Task, settings: Settings) -> Beam:
    return Beam(task, settings.beam_width, settings.beam_threshold, settings.merge_states)
