"""The model that chooses a speaker for each turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.model import Model, Part, beam_for
from spacy_structpred.pieces import interleaved_pieces
from spacy_structpred.settings import Settings
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref.speakers.attribution import Attribution
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.options import Options
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Scene
from spacy_structpred.tasks.coref.speakers.task import ATOMS, SpeakerTask
from spacy_structpred.tasks.coref.speakers.templates import FEATURES
from spacy_structpred.trainer import Trainer

_PIECE_TURNS = 12


@dataclass(frozen=True, kw_only=True)
class SpeakerSettings(Settings):
    beam_width: int = 4
    beam_threshold: float | None = 1.5
    train_beam_width: int = 6
    learner: str = "perceptron"
    train_margin: float = 1.5
    feature_dropout: float = 0.2
    table_bits: int = 17

    @property
    def templates(self) -> list[str]:
        return self.in_place_of(FEATURES)


_DEFAULTS = SpeakerSettings()


@dataclass(frozen=True, eq=False)
class SpeakerGold:
    """For some turns, the clusters that may be their speaker. The others are latent."""

    clues: Clues
    speakers: dict[int, list[int]]
    scheme: int = 0  # An atom, if the labels are of turns that were made to look untagged.


class _Text(NamedTuple):
    options: Options
    is_right: np.ndarray
    scheme: int


class Attributor(Model[SpeakerGold, _Text, SpeakerSettings]):
    kind = "attributor"
    parts: ClassVar = {"speakers": Part(ATOMS)}

    def attribute(self, scene: Scene) -> Attribution:
        clues = Clues(scene)
        return Attribution.of(clues, self.predict(clues))

    def predict(self, clues: Clues, settings: SpeakerSettings = _DEFAULTS) -> np.ndarray:
        """For each turn, the figure that speaks it, or -1."""
        if NOBODY not in clues.named.tolist():
            return clues.named
        options = Options(clues)
        task = SpeakerTask(options, *self.classifiers["speakers"].for_prediction())
        beam_for(task, settings).decode()
        return options.figures[task.chosen]

    def collect(self, golds: Sequence[SpeakerGold]) -> None:
        """It has no inventory."""

    def encode(self, gold: SpeakerGold, settings: SpeakerSettings) -> _Text:
        options = Options(gold.clues)
        clusters = np.append(gold.clues.figures_of.clusters, [-1])[options.figures]
        is_right = np.zeros(len(clusters), np.uint8)
        for turn, speakers in gold.speakers.items():
            own = slice(*options.bounds[turn : turn + 2])
            is_right[own] = [cluster in speakers for cluster in clusters[own].tolist()]
        return _Text(options, is_right, gold.scheme)

    def learn(self, texts: Sequence[_Text], settings: SpeakerSettings, trainer: Trainer) -> None:
        """The pieces of all texts are mixed, and each text keeps its order."""
        tasks = [
            SpeakerTask(options, *self.classifiers["speakers"].for_training(), is_right, scheme)
            for options, is_right, scheme in texts
        ]
        lengths = [len(task.chosen) for task in tasks]
        for task, first, end in interleaved_pieces(tasks, lengths, _PIECE_TURNS, trainer.rng):
            task.focus(first, end)
            trainer.learn(task)

    def save_inventory(self, file: ModelFile) -> None:
        """It has none."""

    def load_inventory(self, file: ModelFile) -> None:
        """It has none."""
