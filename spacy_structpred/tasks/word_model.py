"""A model that can have word classes."""

from collections.abc import Iterator

from spacy_structpred.model import GoldT, Model, SettingsT, TextT
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.settings import WordArchitecture
from spacy_structpred.text.word_classes import WordClasses


class WordModel(Model[GoldT, TextT, SettingsT]):
    """The classes are a part of the model, so they go wherever its weights go."""

    def __init__(self) -> None:
        super().__init__()
        self.classes = WordClasses()

    def cannot_honour(self, settings: SettingsT) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        if isinstance(settings, WordArchitecture) and settings.vectors and not self.classes:
            yield "vectors"

    def save_inventory(self, file: ModelFile) -> None:
        self.classes.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        self.classes = WordClasses.load(file)
