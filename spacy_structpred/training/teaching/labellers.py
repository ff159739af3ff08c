"""The spaCy pipelines that label raw text: one for sentences and syntax, and one for entities."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import spacy
from spacy.attrs import ENT_IOB, ENT_TYPE, POS, SENT_START
from spacy.language import Language
from spacy.parts_of_speech import PUNCT
from spacy.tokens import Doc

from spacy_structpred.context.layout import MAX_CLASSES
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import new_words, passages_of
from spacy_structpred.training.teaching.punctuation import FINAL_MARKS, evident_starts
from spacy_structpred.training.teaching.syntax import Classes

OUTSIDE = "O"
_BEGINS = 3  # spaCy's value of ENT_IOB
_PASSAGES_IN_BATCH = 8
_SURE_MARKS = FINAL_MARKS + ",;:“”«»()"


def parse_passages(passages: Iterable[str], nlp: Language, classes: Classes) -> np.ndarray:
    return np.concatenate([_parse(passage, nlp, classes) for passage in passages])


def _parse(passage: str, nlp: Language, classes: Classes) -> np.ndarray:
    doc = nlp.make_doc(passage)
    doc_words = DocWords(doc)
    forms = [" ".join(form.split()) for form in doc_words.forms()]
    marks = np.zeros(len(doc), np.int64)
    marks[doc_words.positions] = evident_starts(forms, doc_words.gaps, nlp.Defaults.stop_words)
    nlp(doc.from_array([SENT_START], marks.view(np.uint64)))

    words = new_words(forms)
    words["gap"], words["syntax"] = doc_words.gaps, classes.read(doc_words)
    words["starts_passage"][:1] = True
    words["starts_sentence"] = doc_words.sentence_marks() == 1
    # A treebank of speech or of manuscripts may have no punctuation to learn that tag from.
    words["is_punctuation"] = [not form.strip(_SURE_MARKS) for form in forms]
    for word in (doc_words.array(POS)[:, 0] == PUNCT).nonzero()[0]:
        words["is_punctuation"][word] = not any(map(str.isalnum, forms[word]))
    return words


class EntityLabeller:
    def __init__(self, name: str, lang: str) -> None:
        self._nlp = nlp = spacy.load(name)
        if nlp.lang != lang:
            raise ValueError(f"{name} is for the language {nlp.lang!r}, not for {lang!r}.")
        finders = {n for n in nlp.pipe_names if "doc.ents" in nlp.get_pipe_meta(n).assigns}
        types = sorted({label for n in finders for label in nlp.pipe_labels.get(n, ())})
        self.classes = [OUTSIDE, *(f"{place}-{name}" for name in types for place in "BI")]
        if not 1 < len(self.classes) <= MAX_CLASSES:
            raise ValueError(f"{name} must find between 1 and {MAX_CLASSES // 2 - 1} entity types.")
        needed = [n for n, pipe in nlp.pipeline if n in finders or finders & _listeners(pipe)]
        nlp.select_pipes(enable=needed)
        strings = nlp.vocab.strings
        self._begin_of = {strings[name]: self.classes.index(f"B-{name}") for name in types}

    def label(self, words: np.ndarray) -> None:
        """Set their `entity`."""
        passages = passages_of(words)
        with self._nlp.memory_zone():
            docs = self._nlp.pipe(map(self._doc_of, passages), batch_size=_PASSAGES_IN_BATCH)
            for passage, doc in zip(passages, docs):
                passage["entity"] = [
                    self._begin_of[kind] + (place != _BEGINS) if kind in self._begin_of else 0
                    for kind, place in doc.to_array([ENT_TYPE, ENT_IOB]).tolist()
                ]

    def _doc_of(self, passage: np.ndarray) -> Doc:
        spaces = [*(passage["gap"][1:] != Gap.NONE).tolist(), False]
        starts = passage["starts_sentence"].tolist()
        return Doc(self._nlp.vocab, passage["form"].tolist(), spaces, sent_starts=starts)


def _listeners(pipe: Any) -> set[str]:
    """The components that need this one's vectors."""
    return set(getattr(pipe, "listening_components", ()))
