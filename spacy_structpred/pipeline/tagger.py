"""The `perceptron_tagger` component."""

from collections.abc import Callable

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, MorphAnalysis
from spacy.training import Example

from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.doc_words import DocWords
from spacy_structpred.pipeline.tokens import set_morphs
from spacy_structpred.tagging.model import TaggedText, Tagger
from spacy_structpred.tagging.settings import TaggerSettings
from spacy_structpred.tags import Tag

# What spaCy's own pipelines give whitespace.
_WHITESPACE_TAG = Tag("_SP", "SPACE")


class PerceptronTagger(PerceptronPipe[Tagger, TaggerSettings]):
    """Sets `tag_`, `pos_` and `morph`."""

    factory_name = "perceptron_tagger"
    model_class = Tagger

    _tag_ids = np.zeros((0, 2), dtype=np.uint64)
    _morphs: list[MorphAnalysis]
    _ids_are_for: Tagger | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        tags = self._task_model.tagset.tags if self._task_model else ()
        return tuple(sorted({tag.xpos or tag.upos for tag in tags}))

    def plan(self, doc: Doc) -> Callable[[], np.ndarray]:
        tagger, words = self.task_model, DocWords(doc)
        starts = words.sentence_marks() == 1

        def search() -> np.ndarray:
            numbers = np.full(len(doc), -1)  # The last row of `_tag_ids` is for whitespace.
            numbers[words.positions] = tagger.predict(words.spelling, starts, self.settings)
            return numbers

        return search

    def annotate(self, doc: Doc, result: np.ndarray) -> None:
        if len(doc):
            self._add_tags_to_vocab()
            doc.from_array([TAG, POS], self._tag_ids[result])
            set_morphs(doc, self._morphs, result)

    def _add_tags_to_vocab(self) -> None:
        tagger = self.task_model
        if self._ids_are_for is not tagger or len(self._tag_ids) != len(tagger.tagset) + 1:
            tags = [*tagger.tagset.tags, _WHITESPACE_TAG]
            add = self.vocab.strings.add
            self._morphs = [MorphAnalysis(self.vocab, tag.feats) for tag in tags]
            self._tag_ids = np.array(
                [(add(tag.xpos, allow_transient=False), POS_IDS[tag.upos]) for tag in tags],
                dtype=np.uint64,
            )
            self._ids_are_for = tagger

    def read_gold(self, example: Example) -> TaggedText:
        words = DocWords(example.reference)
        return self.task_model.add_text(words.spelling, words.sentence_marks() == 1, words.tags())

    def check_gold(self, texts: list[TaggedText]) -> None:
        if not self.task_model.tagset:
            raise ValueError(f"'{self.name}' cannot be trained: no word in the data has a tag.")
        self.task_model.count_new_texts()
