"""A tagger that works on arrays."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_structpred.model import Part, beam_for
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging.tagset import UNTAGGED, TagSet
from spacy_structpred.tasks.tagging.task import ATOMS, TagTask
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.packing import PackedRows
from spacy_structpred.text.pieces import shuffled_pieces
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.words import Words, rows_of, sentence_slices
from spacy_structpred.trainer import Trainer

_WORD = SPELLING_COLUMNS.index("word")


@dataclass(frozen=True, eq=False)
class TagGold:
    document: Hashable  # The same for all the spellings of a text, or no word would be rare.
    spelling: PackedRows
    gaps: np.ndarray
    starts: np.ndarray
    tags: list[Tag]  # An empty Tag is a missing one.


@dataclass(frozen=True)
class TaggedText:
    document: Hashable
    spelling: PackedRows
    hints: np.ndarray | None
    starts: np.ndarray
    tags: np.ndarray

    @property
    def is_annotated(self) -> np.ndarray:
        return self.tags != UNTAGGED


class Tagger(WordModel[TagGold, TaggedText, TaggerSettings]):
    kind = "tagger"
    parts: ClassVar = {"weights": Part(ATOMS)}

    def __init__(self) -> None:
        super().__init__()
        self.tagset = TagSet()
        self.census = Census()

    def cannot_honour(self, settings: TaggerSettings) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        if settings.find_sentences and not self.tagset.has_boundaries:
            yield "find_sentences"

    def predict(
        self,
        spelling: np.ndarray,
        settings: TaggerSettings,
        starts: np.ndarray | None = None,
        hints: np.ndarray | None = None,
    ) -> np.ndarray:
        """The number in `tagset` of each word's tag. With `starts`, each sentence stands alone."""
        task = self.task(spelling, self.census.lexicon, settings, hints=hints)
        beam = beam_for(task, settings)
        for piece in [slice(None)] if starts is None else sentence_slices(starts):
            task.focus(piece)
            beam.decode()
        return task.tags

    def tagged_words(
        self,
        spelling: np.ndarray,
        settings: TaggerSettings,
        hints: np.ndarray | None = None,
        starts: np.ndarray | None = None,
    ) -> Words:
        return Words(spelling, self.tagset.columns[self.predict(spelling, settings, starts, hints)])

    def task(
        self,
        spelling: np.ndarray,
        lexicon: Lexicon,
        settings: TaggerSettings,
        gold: np.ndarray | None = None,
        hints: np.ndarray | None = None,
    ) -> TagTask:
        classifier = self.classifiers["weights"]
        return TagTask(
            self.classes.added_to(spelling),
            self.tagset,
            lexicon,
            self.census.lexicon.open_tags,
            settings.dictionary_min_count,
            *(classifier.for_prediction() if gold is None else classifier.for_training()),
            gold,
            hints,
            self._tag_classes if self.sure_lead else None,
            self.sure_lead,
        )

    @property
    def _tag_classes(self) -> np.ndarray:
        return self.tagset.classes_among(tuple(self.context.labels.tags if self.context else ()))

    def collect(self, golds: Sequence[TagGold]) -> None:
        shares: dict[Hashable, Lexicon] = {}
        for gold in golds:
            self.tagset.add(filter(any, dict.fromkeys(gold.tags)))
            if gold.document not in shares:
                words, tags = gold.spelling[:][:, _WORD], self.tagset.numbers_of(gold.tags)
                shares[gold.document] = Lexicon.of(words[tags != UNTAGGED], tags[tags != UNTAGGED])
        self.census.add(shares)

    def encode(self, gold: TagGold, settings: TaggerSettings) -> TaggedText:
        tags, hints = self.tagset.numbers_of(gold.tags), self.hints(gold.spelling[:], gold.gaps)
        return TaggedText(gold.document, gold.spelling, hints, gold.starts, tags)

    def learn(
        self, texts: Sequence[TaggedText], settings: TaggerSettings, trainer: Trainer
    ) -> None:
        n_sentences = 1 if settings.per_sentence else settings.piece_sentences
        for text, piece in shuffled_pieces(texts, n_sentences, trainer.rng):
            # Without its own counts, the text has as many unknown words as a new one will.
            lexicon = self.census.held_out_words(text.document)
            gold, hints = text.tags[piece], rows_of(text.hints, piece)
            trainer.learn(self.task(text.spelling[piece], lexicon, settings, gold, hints))

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        self.tagset.save(file)
        self.census.lexicon.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self.tagset = TagSet.load(file)
        lexicon = Lexicon.load(file, len(self.tagset))
        if not len(lexicon.entries):
            raise ModelFileError("its lexicon is empty")
        # Not a sum: the texts that it is trained on next may be those that it has counted.
        self.census = Census(lexicon, np.maximum)
