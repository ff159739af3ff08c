"""The `perceptron_tagger` component."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.attrs import POS, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.syntax_writers import TagWriter, write_starts
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import TAGS, Inputs, MixedDocsError, sign
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging.boundaries import with_boundaries
from spacy_structpred.tasks.tagging.model import TaggedText, Tagger, TagGold
from spacy_structpred.tasks.tagging.tagset import tags_in
from spacy_structpred.text.packing import PackedRows
from spacy_structpred.text.tags import Tag


class PerceptronTagger(PerceptronPipe[Tagger, TaggerSettings], joins_docs=True):
    """Sets `tag_`, `pos_` and `morph`."""

    factory_name = bundled_name = "perceptron_tagger"
    model_class = Tagger
    learns_from_predicted = False
    learnable_settings = ("find_sentences",)

    _writer: TagWriter | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({tag.xpos or tag.upos for tag in self._tags}))

    @property
    def _tags(self) -> list[Tag]:
        if self._stored.model is not None:
            return self._stored.model.tagset.tags
        return tags_in(self.bundled_values) if self.bundled_values else []

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, np.ndarray] | None]:
        tagger, words = self.task_model, inputs.words
        if not self.settings.overwrite and _are_tagged(words):
            return lambda: None
        cannot_find = self.settings.find_sentences and not tagger.tagset.has_boundaries
        if cannot_find and not words.sentence_marks()[~words.starts_doc].all():
            # Even if format 1 was saved so, because the Doc's sentences would merge.
            self._refuse(["find_sentences"])
        starts, hints = words.starts_doc, inputs.hints(tagger)
        if self.settings.per_sentence:
            starts = starts | (words.sentence_marks() == 1)
        return lambda: (words, tagger.predict(words.spelling, self.settings, starts, hints()))

    def annotate(self, doc: Doc, result: tuple[DocWords, np.ndarray] | None) -> None:
        if not (len(doc) and result):
            return
        words, numbers = result
        writer = self._writer_for(doc.vocab)
        sign(doc, writer.write_tags(words, numbers), TAGS, self.stored)
        if self.settings.find_sentences:
            presets, found = words.sentence_marks(), writer.starts_sentence[numbers]
            found &= ~words.continues_token
            write_starts(words, np.where(presets == 0, found, presets == 1) | words.starts_doc)

    def add_labels_to_vocab(self) -> None:
        writer = self._writer
        if not (writer and writer.vocab is self.vocab and writer.tags == self._tags):
            self._writer = TagWriter(self.vocab, self._tags)

    def _writer_for(self, vocab: Vocab) -> TagWriter:
        writer = self._writer
        if not (writer and writer.vocab is vocab):
            writer = self._writer = TagWriter(vocab, self._tags)
        return writer

    def read_gold(self, example: AnyExample) -> TagGold:
        words = self.training_inputs(example.reference).words
        tags, starts = words.tags(), words.sentence_marks() == 1
        if self.settings.find_sentences:
            tags = with_boundaries(tags, starts.tolist())
        return TagGold(document_of(words.doc), PackedRows(words.spelling), words.gaps, starts, tags)

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        has_tags = any(any(tag) for doc in golds for tag in DocWords(doc).tags())
        return None if has_tags else "no word in the data has a tag."

    def check_texts(self, texts: Sequence[TaggedText]) -> None:
        if not any(text.is_annotated.any() for text in texts):
            raise ValueError(
                f"'{self.name}' cannot be trained: no word in the data has a tag. To train "
                "coreference on such data, name a pipeline that tags and parses with --syntax."
            )


def _are_tagged(words: DocWords) -> bool:
    is_tagged = words.array(TAG, POS).any(axis=1)
    if is_tagged.any() and not is_tagged.all() and len(words.docs) > 1:
        raise MixedDocsError
    return bool(is_tagged.all())
