"""The `perceptron_tagger` component."""

from collections.abc import Callable

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, MorphAnalysis
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.doc_words import DocWords
from spacy_structpred.pipeline.tokens import set_morphs
from spacy_structpred.tagging.model import TaggedText, Tagger
from spacy_structpred.tagging.settings import TaggerSettings
from spacy_structpred.tags import Tag

# What spaCy's own pipelines give whitespace.
_WHITESPACE_TAG = Tag("_SP", "SPACE")


class _TagsInVocab:
    """The tags as spaCy stores them, and last of all the tag of whitespace."""

    def __init__(self, vocab: Vocab, tags: list[Tag]) -> None:
        self.vocab, self.tags = vocab, list(tags)
        tags = [*tags, _WHITESPACE_TAG]
        self.morphs = [MorphAnalysis(vocab, tag.feats) for tag in tags]
        ids = [(vocab.strings.add(t.xpos, allow_transient=False), POS_IDS[t.upos]) for t in tags]
        self.ids = np.array(ids, dtype=np.uint64)


class PerceptronTagger(PerceptronPipe[Tagger, TaggerSettings]):
    """Sets `tag_`, `pos_` and `morph`."""

    factory_name = "perceptron_tagger"
    model_class = Tagger
    learns_from_predicted = False

    _known: _TagsInVocab | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        tags = self._task_model.tagset.tags if self._task_model else ()
        return tuple(sorted({tag.xpos or tag.upos for tag in tags}))

    def plan(self, doc: Doc) -> Callable[[], np.ndarray]:
        tagger, words = self.task_model, DocWords(doc)
        starts = words.sentence_marks() == 1

        def search() -> np.ndarray:
            numbers = np.full(len(doc), -1)
            numbers[words.positions] = tagger.predict(words.spelling, starts, self.settings)
            return numbers

        return search

    def annotate(self, doc: Doc, result: np.ndarray) -> None:
        tags, known = self.task_model.tagset.tags, self._known
        if not (known and known.vocab is doc.vocab and known.tags == tags):
            known = self._known = _TagsInVocab(doc.vocab, tags)
        if len(doc):
            doc.from_array([TAG, POS], known.ids[result])
            set_morphs(doc, known.morphs, result)

    def read_gold(self, example: Example) -> TaggedText:
        words = DocWords(example.reference)
        return self.task_model.add_text(words.spelling, words.sentence_marks() == 1, words.tags())

    def check_gold(self, examples: list[Example]) -> None:
        self.gold_texts(examples)
        if not self.task_model.tagset:
            raise ValueError(
                f"'{self.name}' cannot be trained: no word in the data has a tag. To train "
                "coreference on such data, name a pipeline that tags and parses with --syntax."
            )
        self.task_model.count_new_texts()
