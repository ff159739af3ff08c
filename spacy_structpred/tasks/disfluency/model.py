"""A disfluency detector that works on arrays."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.model import Part, beam_for
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.disfluency.reader import ATOMS, FAR_FROM_FILLER
from spacy_structpred.tasks.disfluency.seams import commas_at_seams
from spacy_structpred.tasks.disfluency.speech import Speech
from spacy_structpred.tasks.disfluency.task import DISFLUENT, FLUENT, OPEN, DisfluencyTask
from spacy_structpred.tasks.settings.disfluency import DisfluencySettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.pieces import shuffled_pieces
from spacy_structpred.trainer import Trainer

# A filler is a word that the training data leaves out nearly always, and has often.
_SHARE_LEFT_OUT, _FEWEST_FILLERS, _LEAST_SHARE_OF_TEXT = 0.9, 3, 1e-4
_WORDS_IN_INSTANCE = 100


class Omission(NamedTuple):
    """The tokens of a word that is left out, and what becomes of the commas beside it."""

    first: int
    stop: int
    commas: int  # One of Commas


@dataclass(frozen=True, eq=False)
class DisfluencyGold:
    document: Hashable
    speech: Speech
    is_disfluent: np.ndarray  # For each token


@dataclass(frozen=True)
class SpokenText:
    speech: Speech
    is_disfluent: np.ndarray
    starts: np.ndarray  # Where an instance may start

    @property
    def is_annotated(self) -> np.ndarray:
        return np.ones(len(self.starts), bool)


class Detector(WordModel[DisfluencyGold, SpokenText, DisfluencySettings]):
    kind = "disfluency detector"
    parts: ClassVar = {"weights": Part(ATOMS)}

    def __init__(self) -> None:
        super().__init__()
        self.census = Census()
        self._earlier_fillers = np.zeros(0, np.uint32)  # Those that it was loaded with

    @cached_property
    def fillers(self) -> np.ndarray:
        """Their sorted hashes."""
        lexicon = self.census.lexicon
        least = max(_FEWEST_FILLERS, _LEAST_SHARE_OF_TEXT * lexicon.counts.sum())
        is_filler = (lexicon.tags == 1) & (lexicon.counts >= least)
        is_filler &= lexicon.counts >= _SHARE_LEFT_OUT * lexicon.word_counts
        return np.union1d(self._earlier_fillers, lexicon.words[is_filler])

    def predict(
        self,
        speech: Speech,
        settings: DisfluencySettings,
        settled: Sequence[bool] = (),
        last_filler: int = FAR_FROM_FILLER,
    ) -> list[Omission]:
        """`settled` says of the first few tokens whether they are disfluent, and those get none.

        For a part of a text, `last_filler` is how many words before it the last filler stood.
        """
        words = speech.words
        if not len(words):
            return []
        since_filler, presets = self.since_filler(words, last_filler), _presets(words)
        n_settled = words["first"].searchsorted(len(settled))
        for place, first in enumerate(words["first"][:n_settled].tolist()):
            presets[place] = DISFLUENT if settled[first] else FLUENT
        scoring = self.classifiers["weights"].for_prediction()
        task = DisfluencyTask(speech, since_filler, presets, *scoring, settings.disfluency_bias)
        beam_for(task, settings).decode()
        if not (gone := task.is_disfluent[n_settled:].nonzero()[0] + n_settled).size:
            return []
        found, commas = words[gone], commas_at_seams(speech, task.is_disfluent, gone, self.context)
        return list(map(Omission, found["first"].tolist(), found["stop"].tolist(), commas))

    def since_filler(self, words: np.ndarray, last_filler: int = FAR_FROM_FILLER) -> np.ndarray:
        """For each word, how many words back the last filler is. A filler has 0."""
        places, identities = np.arange(len(words), dtype=np.int32), words["identity"]
        known = self.fillers if len(self.fillers) else np.zeros(1, np.uint32)
        is_filler = known.take(known.searchsorted(identities), mode="clip") == identities
        return places - np.maximum.accumulate(np.where(is_filler, places, np.int32(-last_filler)))

    def collect(self, golds: Sequence[DisfluencyGold]) -> None:
        shares = {}
        for gold in golds:
            words = gold.speech.words
            shares[gold.document] = Lexicon.of(words["identity"], gold.is_disfluent[words["first"]])
        self.census.add(shares)
        self.__dict__.pop("fillers", None)

    def encode(self, gold: DisfluencyGold, settings: DisfluencySettings) -> SpokenText:
        speech = replace(gold.speech, hints=self.hints(gold.speech.spelling, gold.speech.gaps))
        firsts = speech.words["first"]
        is_fluent = ~gold.is_disfluent[firsts]
        # Not between an abandoned start and its repair.
        is_safe = is_fluent & np.roll(is_fluent, 1) & np.roll(is_fluent, 2)
        starts = np.zeros(len(gold.is_disfluent), bool)
        starts[firsts[is_safe][::10]] = True
        return SpokenText(speech, gold.is_disfluent, starts)

    def learn(
        self, texts: Sequence[SpokenText], settings: DisfluencySettings, trainer: Trainer
    ) -> None:
        distances = {id(text): self.since_filler(text.speech.words) for text in texts}
        for text, piece in shuffled_pieces(texts, _WORDS_IN_INSTANCE // 10, trainer.rng):
            speech = text.speech[piece]
            if len(words := speech.words):
                presets = _presets(words)
                goes = text.is_disfluent[piece][words["first"]] & (presets == OPEN)
                gold = np.where(goes, np.uint8(DISFLUENT), np.uint8(FLUENT))
                scoring = self.classifiers["weights"].for_training()
                first = text.speech.words["first"].searchsorted(piece.start)
                since_filler = distances[id(text)][first : first + len(words)]
                trainer.learn(DisfluencyTask(speech, since_filler, presets, *scoring, gold=gold))

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        file.arrays["fillers"] = self.fillers

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self._earlier_fillers = file.array("fillers", np.uint32)


def _presets(words: np.ndarray) -> np.ndarray:
    return np.where(words["must_stay"], np.uint8(FLUENT), np.uint8(OPEN))
