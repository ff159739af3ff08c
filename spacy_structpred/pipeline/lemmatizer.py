"""The `perceptron_lemmatizer` component."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import by_doc
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.lang import Lang, language
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import TAGS, Inputs
from spacy_structpred.tasks.lemmas.model import LemmaGold, Lemmas, LemmaText, Lemmatizer
from spacy_structpred.tasks.settings.lemmas import LemmatizerSettings

_NO_LEMMAS = "no word in the data has a lemma."


class PerceptronLemmatizer(PerceptronPipe[Lemmatizer, LemmatizerSettings], joins_docs=True):
    """Sets `lemma_`."""

    factory_name = bundled_name = "perceptron_lemmatizer"
    model_class = Lemmatizer
    upstream_layers = (TAGS,)
    reads = (TAG, POS, MORPH)
    is_optional = True  # Many treebanks have no lemmas.
    follows_syntax = True
    needs_sentences = False
    rivals = ("lemmatizer", "trainable_lemmatizer")

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, Lemmas]]:
        lemmatizer, words, tag = self.task_model, inputs.words, inputs.tagged_words()
        ids, strings = words.hashes, words.doc.vocab.strings

        def lemmatize() -> tuple[DocWords, Lemmas]:
            tagged = tag()
            if lemmatizer.reads_tags:
                self._require_tags(words, tagged)
            return words, lemmatizer.predict(ids, strings, tagged.tags)

        return lemmatize

    def annotate(self, doc: Doc, result: tuple[DocWords, Lemmas]) -> None:
        if not len(doc):
            return
        words, lemmas = result
        forms, present = doc.to_array([ORTH, LEMMA]).T
        ids = forms.copy()  # Whitespace is its own lemma.
        added = np.array(list(map(doc.vocab.strings.add, lemmas.texts)), np.uint64)
        ids[words.positions] = added[lemmas.numbers]
        if self.is_bundled and self.stored.revision:
            lang = language(self.stored.lang)
            for lemma in lang.doubtful_lemmas.keys() & lemmas.texts:
                _look_at_context(doc, lang, lemma, forms, ids)
        if not self.settings.overwrite:
            ids[present != 0] = present[present != 0]
        doc.from_array([LEMMA], ids)

    def learns_from(self, example: AnyExample) -> bool:
        return example.reference.has_annotation("LEMMA")

    def read_gold(self, example: AnyExample) -> LemmaGold:
        inputs = self.training_inputs(example.reference)
        words, tagged = inputs.words, inputs.training_words(example.predicted)
        return LemmaGold.of(document_of(words.doc), words.forms(), tagged.tags, words.lemmas())

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        return None if any(any(DocWords(doc).lemmas()) for doc in golds) else _NO_LEMMAS

    def check_texts(self, texts: Sequence[LemmaText]) -> None:
        if not any(text.forms for text in texts):
            raise ValueError(f"'{self.name}' cannot be trained: {_NO_LEMMAS}")


def _look_at_context(
    doc: Doc, lang: Lang, lemma: str, forms: np.ndarray, lemmas: np.ndarray
) -> None:
    """Let the language correct the words that got this doubtful `lemma`."""
    doubtful = np.array(list(map(get_string_id, lang.doubtful_lemmas[lemma])), np.uint64)
    is_open = (lemmas == np.uint64(get_string_id(lemma))) & (forms[:, None] == doubtful).any(axis=1)
    if is_open.any():
        for (each, are_open), (_, own) in zip(by_doc(doc, is_open), by_doc(doc, lemmas)):
            for place in are_open.nonzero()[0].tolist():
                if better := lang.lemma_in_context(each[place]):
                    own[place] = doc.vocab.strings.add(better)
