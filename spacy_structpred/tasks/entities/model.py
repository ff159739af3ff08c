"""An entity recogniser that works on arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.model import Part, beam_for
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.entities.moves import OPEN, continuations, entities_of, moves_of
from spacy_structpred.tasks.entities.reader import ATOMS, EntityReader
from spacy_structpred.tasks.entities.task import MAX_TYPES, EntityTask
from spacy_structpred.tasks.settings.entities import RecognizerSettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.packing import PackedRows
from spacy_structpred.text.pieces import shuffled_pieces
from spacy_structpred.text.words import rows_of, sentence_slices
from spacy_structpred.trainer import Trainer

# Training data often has no sentences. A longer one is then cut into stretches that count as such.
_LONGEST_SENTENCE = 60


class Entity(NamedTuple):
    start: int
    end: int
    label: str


@dataclass(frozen=True, eq=False)
class EntityGold:
    spelling: PackedRows
    gaps: np.ndarray
    starts: np.ndarray
    entities: list[Entity]
    is_outside: np.ndarray  # Of any word that is neither this nor in an entity, nothing is known.


@dataclass(frozen=True)
class EntityText:
    spelling: PackedRows
    hints: np.ndarray | None
    starts: np.ndarray
    moves: np.ndarray

    @property
    def is_annotated(self) -> np.ndarray:
        """The task itself passes over the words that are not."""
        return np.ones(len(self.starts), bool)


class Recognizer(WordModel[EntityGold, EntityText, RecognizerSettings]):
    kind = "entity recognizer"
    parts: ClassVar = {"weights": Part(ATOMS)}

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        self._collected: set[str] = set()  # The labels of this training's data.
        self._before: Recognizer | None = None  # As it was loaded, if the data adds labels.
        self._fills_gaps = False

    @property
    def kept_labels(self) -> set[str]:
        """While it learns new labels: those of its earlier ones that the data never has."""
        return set(self._before.labels if self._before else ()) - self._collected

    def predict(
        self,
        spelling: np.ndarray,
        hints: np.ndarray | None,
        starts: np.ndarray,
        presets: Sequence[Entity],
        settings: RecognizerSettings,
    ) -> list[Entity]:
        """The entities beside `presets`, which may have any label."""
        given = self._moves(presets, np.zeros(len(starts), bool))
        reader = EntityReader(self.classes.added_to(spelling), hints)
        scoring = self.classifiers["weights"].for_prediction()
        # A positive bias asks for entities that the hints are against.
        bias, sure_lead = settings.entity_bias, self.sure_lead * (settings.entity_bias <= 0)
        task = EntityTask(reader, starts, given, len(self.labels), *scoring, bias, None, sure_lead)
        beam_for(task, settings).decode()
        taken = {entity.start for entity in presets}
        found = (entity for entity in entities_of(task.moves) if entity[0] not in taken)
        return [Entity(start, end, self.labels[kind]) for start, end, kind in found]

    def _moves(self, entities: Sequence[Entity], is_outside: np.ndarray) -> np.ndarray:
        numbers = {label: number for number, label in enumerate(self.labels)} if entities else {}
        rows = [(start, end, numbers.get(label, -1)) for start, end, label in entities]
        return moves_of(np.array(rows, np.int32).reshape(-1, 3), is_outside)

    def collect(self, golds: Sequence[EntityGold]) -> None:
        found = [entity.label for gold in golds for entity in gold.entities if entity.label]
        labels = list(dict.fromkeys([*self.labels, *found]))
        if len(labels) > MAX_TYPES:
            raise ValueError(f"There may be {MAX_TYPES} types of entity, not {len(labels)}.")
        if not self.labels:
            # With no word outside, a new model would find entities everywhere.
            self._fills_gaps = not any(gold.is_outside.any() for gold in golds)
        elif labels != self.labels and not self._before and set(self.labels) - self._collected:
            self._before = self._from_file(self.save(), edition="")
        self.labels = labels
        self._collected.update(found)

    def encode(self, gold: EntityGold, settings: RecognizerSettings) -> EntityText:
        spelling, starts = gold.spelling[:], gold.starts.copy()
        for sentence in sentence_slices(gold.starts):
            starts[sentence][::_LONGEST_SENTENCE] = True
        hints, classed = self.hints(spelling, gold.gaps), self.classes.added_to(spelling)
        entities = [*gold.entities, *self._unlabelled(gold, spelling, hints, settings)]
        moves = self._moves(entities, gold.is_outside | self._fills_gaps)
        packed = PackedRows(classed) if self.classes else gold.spelling
        return EntityText(packed, hints, starts & ~continuations(moves), moves)

    def _unlabelled(
        self,
        gold: EntityGold,
        spelling: np.ndarray,
        hints: np.ndarray | None,
        settings: RecognizerSettings,
    ) -> list[Entity]:
        """Those with kept labels. The data calls them outside, so they would be forgotten."""
        if not (self._before and (kept := self.kept_labels) and len(spelling)):
            return []
        found = self._before.predict(spelling, hints, gold.starts, gold.entities, settings)
        return [entity for entity in found if entity.label in kept]

    def learn(
        self, texts: Sequence[EntityText], settings: RecognizerSettings, trainer: Trainer
    ) -> None:
        """The search is not told of the sentences, so the model also works without them."""
        for text, piece in shuffled_pieces(texts, settings.piece_sentences, trainer.rng):
            gold = text.moves[piece]
            if (gold != OPEN).any():
                reader = EntityReader(text.spelling[piece], rows_of(text.hints, piece))
                no_starts, no_presets = np.zeros(len(gold), bool), np.full_like(gold, OPEN)
                n_types, scoring = len(self.labels), self.classifiers["weights"].for_training()
                trainer.learn(EntityTask(reader, no_starts, no_presets, n_types, *scoring, 0, gold))

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        file.values["labels"] = self.labels

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self.labels = file.strings("labels")
        if len(self.labels) > MAX_TYPES or not all(self.labels):
            raise ModelFileError("its labels are malformed")
