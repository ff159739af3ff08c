"""The `perceptron_tagger` component."""

from collections.abc import Callable

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, MorphAnalysis
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.parse_writer import write_starts
from spacy_structpred.doc.arrays.tokens import set_morphs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.upstream import TAGS, mark_as_bundled
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging import boundaries
from spacy_structpred.tasks.tagging.model import TaggedText, Tagger
from spacy_structpred.text.tags import Tag

# What spaCy's own pipelines give whitespace.
_WHITESPACE_TAG = Tag("_SP", "SPACE")


class _TagsInVocab:
    """The tags as spaCy stores them, and last of all the tag of whitespace."""

    def __init__(self, vocab: Vocab, tags: list[Tag]) -> None:
        self.vocab, self.tags = vocab, list(tags)
        self.starts_sentence = np.array([boundaries.starts_sentence(tag) for tag in tags])
        tags = [*map(boundaries.without_boundary, tags), _WHITESPACE_TAG]
        self.morphs = [MorphAnalysis(vocab, tag.feats) for tag in tags]
        ids = [(vocab.strings.add(t.xpos, allow_transient=False), POS_IDS[t.upos]) for t in tags]
        self.ids = np.array(ids, dtype=np.uint64)


class PerceptronTagger(PerceptronPipe[Tagger, TaggerSettings]):
    """Sets `tag_`, `pos_` and `morph`."""

    factory_name = bundled_name = "perceptron_tagger"
    model_class = Tagger
    learns_from_predicted = False

    _known: _TagsInVocab | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        tags = self.task_model.tagset.tags if self.stored.model else ()
        return tuple(sorted({tag.xpos or tag.upos for tag in tags}))

    def plan(self, doc: Doc) -> Callable[[], tuple[DocWords, np.ndarray]]:
        tagger, words = self.task_model, DocWords(doc, self.stored.classes)
        starts = words.sentence_marks() == 1 if self.settings.per_sentence else None
        return lambda: (words, tagger.predict(words.spelling, self.settings, starts))

    def annotate(self, doc: Doc, result: tuple[DocWords, np.ndarray]) -> None:
        if not len(doc):
            return
        known = self._in_vocab(doc.vocab, self.task_model.tagset.tags)
        words, numbers = result
        token_numbers = np.full(len(doc), -1, dtype=np.int64)
        token_numbers[words.positions] = numbers
        doc.from_array([TAG, POS], known.ids[token_numbers])
        set_morphs(doc, known.morphs, token_numbers)
        if self.stored.is_bundled:
            mark_as_bundled(doc, TAGS)
        if self.settings.find_sentences:
            presets = words.sentence_marks()
            write_starts(
                words, np.where(presets == 0, known.starts_sentence[numbers], presets == 1)
            )

    def add_labels_to_vocab(self, file: ModelFile | None = None) -> None:
        self._in_vocab(self.vocab, Tagger.tags_in(file) if file else self.task_model.tagset.tags)

    def _in_vocab(self, vocab: Vocab, tags: list[Tag]) -> _TagsInVocab:
        known = self._known
        if not (known and known.vocab is vocab and known.tags == tags):
            known = self._known = _TagsInVocab(vocab, tags)
        return known

    def read_gold(self, example: Example) -> TaggedText:
        words = DocWords(example.reference, self.stored.classes)
        tags, starts = words.tags(), words.sentence_marks() == 1
        if self.settings.find_sentences:
            tags = list(map(boundaries.with_boundary, tags, starts.tolist()))
        return self.task_model.add_text(
            words.spelling, starts, tags, words.doc.user_data.get(ORIGINAL)
        )

    def check_gold(self, examples: list[Example]) -> None:
        self.gold_texts(examples)
        if not self.task_model.tagset:
            raise ValueError(
                f"'{self.name}' cannot be trained: no word in the data has a tag. To train "
                "coreference on such data, name a pipeline that tags and parses with --syntax."
            )
        self.task_model.count_new_texts()
