"""A tagger that works on arrays."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_structpred.learner import Learner
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging.tagset import TagSet
from spacy_structpred.tasks.tagging.task import TagTask
from spacy_structpred.tasks.tagging.templates import ATOMS
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.words import sentence_slices, training_pieces
from spacy_structpred.weights import Weights

_WORD = SPELLING_COLUMNS.index("word")
_UNTAGGED = -1


@dataclass(eq=False)
class TaggedText:
    spelling: np.ndarray
    starts: np.ndarray
    tags: np.ndarray
    own_lexicon: Lexicon
    # The lexicon without this text, and the whole one that it was taken from.
    held_out: tuple[Lexicon, Lexicon] | None = None


class Tagger:
    kind = "tagger"

    def __init__(self, classifier: Classifier, tagset: TagSet, lexicon: Lexicon) -> None:
        self.classifier = classifier
        self.tagset = tagset
        self.lexicon = lexicon
        self._counted = Lexicon()
        self._originals: dict[str | None, Lexicon] = {}
        self._uncounted: list[TaggedText] = []

    @classmethod
    def blank(cls, settings: TaggerSettings) -> "Tagger":
        classifier = Classifier(settings.templates, ATOMS, Table(settings.table_bits))
        return cls(classifier, TagSet(), Lexicon())

    def predict(
        self, spelling: np.ndarray, settings: TaggerSettings, starts: np.ndarray | None = None
    ) -> np.ndarray:
        """The number in `tagset` of each word's tag. With `starts`, each sentence stands alone."""
        tags = np.empty(len(spelling), dtype=np.int32)
        weights = self.classifier.table.for_prediction()
        for piece in [slice(None)] if starts is None else sentence_slices(starts):
            task = self.task(spelling[piece], self.lexicon, weights, settings)
            Beam(task, settings.beam_width, settings.beam_threshold, settings.merge_states).decode()
            tags[piece] = task.tags
        return tags

    def add_text(
        self,
        spelling: np.ndarray,
        starts: np.ndarray,
        tags: Sequence[Tag],
        original: str | None = None,
    ) -> TaggedText:
        """Note a training text's words and tags, once. An empty Tag is a missing one.

        Of texts with one `original` only the first is counted, or no word would be rare.
        """
        is_tagged = np.array([any(tag) for tag in tags], dtype=bool)
        numbers = np.full(len(tags), _UNTAGGED, dtype=np.int32)
        numbers[is_tagged] = self.tagset.add(tag for tag in tags if any(tag))
        if original in self._originals:
            return TaggedText(spelling, starts, numbers, self._originals[original])
        own_lexicon = Lexicon.of(spelling[is_tagged, _WORD], numbers[is_tagged])
        if original:
            self._originals[original] = own_lexicon
        self._uncounted.append(TaggedText(spelling, starts, numbers, own_lexicon))
        return self._uncounted[-1]

    def train(self, texts: Sequence[TaggedText], settings: TaggerSettings, seed: int) -> Report:
        """Learn from each of `texts` once."""
        self.count_new_texts()
        rng = random.Random(seed)
        n_sentences = 1 if settings.per_sentence else settings.piece_sentences
        pieces = [
            (text, piece)
            for text in texts
            for piece in training_pieces(text.starts, text.tags != _UNTAGGED, n_sentences, rng)
        ]
        rng.shuffle(pieces)
        learner = Learner(settings, seed)
        weights = self.classifier.table.for_training()
        for text, piece in pieces:
            lexicon = self._lexicon_without(text)
            learner.learn(
                self.task(text.spelling[piece], lexicon, weights, settings, text.tags[piece])
            )
        return Report.of(learner)

    def count_new_texts(self) -> None:
        if not self._uncounted:
            return
        parts = [text.own_lexicon for text in self._uncounted]
        new = Lexicon.of(
            np.concatenate([np.repeat(part.words, part.counts) for part in parts]),
            np.concatenate([np.repeat(part.tags, part.counts) for part in parts]),
        )
        self._counted = self._counted.merged(new, np.add)
        # Not a sum: a loaded lexicon may have counted these same texts.
        self.lexicon = self.lexicon.merged(self._counted, np.maximum)
        self._uncounted = []

    def task(
        self,
        spelling: np.ndarray,
        lexicon: Lexicon,
        weights: Weights,
        settings: TaggerSettings,
        gold: np.ndarray | None = None,
        remembers: bool = True,
    ) -> TagTask:
        return TagTask(
            spelling,
            self.tagset,
            lexicon,
            self.lexicon.open_tags,
            settings.dictionary_min_count,
            self.classifier.templates,
            weights,
            gold,
            remembers,
        )

    def _lexicon_without(self, text: TaggedText) -> Lexicon:
        if text.held_out is None or text.held_out[1] is not self.lexicon:
            text.held_out = self.lexicon.without(text.own_lexicon), self.lexicon
        return text.held_out[0]

    def save(self) -> ModelFile:
        self.count_new_texts()
        file = ModelFile(self.kind, {"tags": [part for tag in self.tagset.tags for part in tag]})
        self.classifier.save(file, "weights")
        self.lexicon.save(file)
        return file

    @staticmethod
    def tags_in(file: ModelFile) -> list[Tag]:
        parts = file.strings("tags")
        return list(map(Tag, parts[0::3], parts[1::3], parts[2::3]))

    @classmethod
    def load(cls, file: ModelFile) -> "Tagger":
        tagset = TagSet(cls.tags_in(file))
        if 3 * len(tagset) != len(file.strings("tags")):
            raise ModelFileError("its list of tags is malformed")
        lexicon = Lexicon.load(file, len(tagset))
        if not len(lexicon.entries):
            raise ModelFileError("its lexicon is empty")
        return cls(Classifier.load(file, "weights", ATOMS), tagset, lexicon)
