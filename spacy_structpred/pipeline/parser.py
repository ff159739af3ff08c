"""The `swap_parser` and `doc_segparser` components."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc_keys import ROOT_LABEL, SPEAKERS, WHITESPACE_LABEL
from spacy_structpred.parsing.model import Parse, ParsedText, Parser
from spacy_structpred.parsing.settings import ParserSettings, SegparserSettings
from spacy_structpred.pipeline.alignment import input_words
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.doc_words import DocWords
from spacy_structpred.pipeline.parser_extensions import register_parser_extensions
from spacy_structpred.pipeline.presets import note_presets, read_presets

SettingsT = TypeVar("SettingsT", bound=ParserSettings)


class _ParserPipe(PerceptronPipe[Parser, SettingsT]):
    model_class = Parser

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._known_labels: tuple[Vocab, list[str], np.ndarray] | None = None
        register_parser_extensions()

    @property
    def labels(self) -> tuple[str, ...]:
        return (ROOT_LABEL, *sorted(self._task_model.labels)) if self._task_model else ()

    def constraints(self, words: DocWords) -> np.ndarray:
        """For each word: 1 must start a sentence, -1 must not, 0 is free."""
        raise NotImplementedError

    def plan(self, doc: Doc) -> Callable[[], tuple[DocWords, Parse]]:
        parser, words = self.task_model, DocWords(doc)
        tagged_words, constraints = words.tagged_words(), self.constraints(words)
        if parser.was_trained_on_tags and len(words) and not tagged_words.has_tags:
            raise ValueError(
                f"'{self.name}' was trained on tagged words, but this Doc has no tags. "
                "Put the perceptron_tagger that it was trained with before it."
            )
        return lambda: (words, parser.predict(tagged_words, constraints, self.settings))

    def annotate(self, doc: Doc, result: tuple[DocWords, Parse]) -> None:
        if not len(doc):
            return
        words, parse = result
        note_presets(doc)
        label_ids = self._ids_of_labels(doc.vocab)
        heads = _heads_of_tokens(words, parse.heads)
        offsets = heads - np.arange(len(doc))
        arcs = np.empty((len(doc), 2), dtype=np.uint64)
        arcs[:, 0] = offsets.view(np.uint64)
        arcs[:, 1] = label_ids[-1]
        arcs[words.positions, 1] = label_ids[parse.labels]
        arcs[offsets == 0, 1] = label_ids[-2]
        doc.from_array([HEAD, DEP], arcs)
        # spaCy derives boundaries from the trees, but gives up on very tangled ones.
        marks = np.full(len(doc), -1, dtype=np.int64)
        marks[words.positions[parse.starts][1:]] = marks[0] = 1
        doc.from_array([SENT_START], marks.view(np.uint64))

    def _ids_of_labels(self, vocab: Vocab) -> np.ndarray:
        labels, known = self.task_model.labels, self._known_labels
        if not (known and known[0] is vocab and known[1] is labels):
            names = (*labels, ROOT_LABEL, WHITESPACE_LABEL)
            ids = [vocab.strings.add(name, allow_transient=False) for name in names]
            known = self._known_labels = vocab, labels, np.array(ids, dtype=np.uint64)
        return known[2]

    def read_gold(self, example: Example) -> ParsedText:
        gold = DocWords(example.reference)
        heads, labels = gold.arcs()
        names = [gold.doc.vocab.strings[label] for label in labels.tolist()]
        words = input_words(example, gold)
        return self.task_model.add_text(words, heads, names, gold.sentence_marks() == 1)

    def check_gold(self, examples: list[Example]) -> None:
        texts = self.gold_texts(examples)
        if not any(text.gold.is_annotated.any() for text in texts):
            raise ValueError(
                f"'{self.name}' cannot be trained: no sentence in the data has all its heads."
            )
        self.task_model.was_trained_on_tags = any(text.words.has_tags for text in texts)


class SwapParser(_ParserPipe[ParserSettings]):
    """Sets `head` and `dep_` within the Doc's sentences."""

    factory_name = "swap_parser"

    def constraints(self, words: DocWords) -> np.ndarray:
        return np.where(words.sentence_marks() == 1, np.int8(1), np.int8(-1))


class DocSegparser(_ParserPipe[SegparserSettings]):
    """Sets sentence starts, `head` and `dep_` in one search."""

    factory_name = "doc_segparser"

    def constraints(self, words: DocWords) -> np.ndarray:
        doc, settings = words.doc, self.settings
        marks = np.zeros(len(doc), np.int8) if settings.presets == "none" else read_presets(doc)
        if settings.presets == "starts":
            marks[marks < 0] = 0
        if settings.break_at_speakers:
            marks[[turn.start for turn in doc.spans.get(SPEAKERS, ()) if len(turn)]] = 1
        return words.sentence_marks(marks)


def _heads_of_tokens(words: DocWords, word_heads: np.ndarray) -> np.ndarray:
    """Whitespace hangs from the word before it, or at the start from the first word."""
    if not len(words):
        return np.zeros(len(words.doc), dtype=np.int64)
    if not words.has_whitespace:
        return word_heads.astype(np.int64)
    heads = words.positions[np.maximum(words.n_words_before[1:] - 1, 0)]
    heads[words.positions] = words.positions[word_heads]
    return heads
