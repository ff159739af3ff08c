"""The `swap_parser` and `doc_segparser` components."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.alignment import input_words
from spacy_structpred.doc.arrays.parse_writer import Analysis, ParseWriter, write_starts
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.noun_chunks import NounChunks
from spacy_structpred.doc.extensions.parsing import register_parser_extensions
from spacy_structpred.doc.keys import ROOT_LABEL, SPEAKERS
from spacy_structpred.doc.presets import note_presets, read_presets
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.upstream import TAGS, TREES, mark_as_bundled
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.parsing.alternatives import best_trees, boundary_margins
from spacy_structpred.tasks.parsing.model import ParsedText, Parser
from spacy_structpred.tasks.settings.parsing import ParserSettings, SegparserSettings
from spacy_structpred.text.words import Words, sentence_slices

SettingsT = TypeVar("SettingsT", bound=ParserSettings)


class _ParserPipe(PerceptronPipe[Parser, SettingsT]):
    bundled_name = "doc_segparser"
    model_class = Parser
    upstream_layers = (TAGS,)

    _writer: ParseWriter | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_parser_extensions()
        if self.settings.noun_chunks:
            NounChunks.install(self.vocab)

    @property
    def labels(self) -> tuple[str, ...]:
        return (ROOT_LABEL, *sorted(self.task_model.labels)) if self.stored.model else ()

    def constraints(self, words: DocWords) -> np.ndarray:
        """For each word: 1 must start a sentence, -1 must not, 0 is free."""
        raise NotImplementedError

    def plan(self, doc: Doc) -> Callable[[], Analysis]:
        parser, words = self.task_model, DocWords(doc, self.stored.classes)
        tagged_words = None if self.runs_own(TAGS, doc) else words.tagged_words()
        if parser.was_trained_on_tags and tagged_words and not tagged_words.has_tags:
            raise ValueError(
                f"'{self.name}' was trained on tagged words, but this Doc has no tags. "
                "Put the perceptron_tagger that it was trained with before it."
            )
        return partial(self._analyse, words, tagged_words, self.constraints(words))

    def _analyse(
        self, words: DocWords, tagged_words: Words | None, constraints: np.ndarray
    ) -> Analysis:
        parser, settings = self.task_model, self.settings
        if tagged_words is None:
            tagged_words = self.stored.upstream.tag(words.spelling)
        parse = parser.predict(tagged_words, constraints, settings)
        analysis = Analysis(words, parse)
        for sentence in sentence_slices(parse.starts) if settings.n_best else ():
            trees = best_trees(parser, tagged_words[sentence], settings)
            parse.heads[sentence] = trees[0].heads + sentence.start
            parse.labels[sentence] = trees[0].labels
            analysis.ranked_trees.append(trees)
        if getattr(settings, "boundary_margins", False):
            starts = parse.starts
            analysis.margins = boundary_margins(parser, tagged_words, starts, constraints, settings)
        return analysis

    def annotate(self, doc: Doc, result: Analysis) -> None:
        if not len(doc):
            return
        writer = self._writer_for(doc.vocab, self.task_model.labels)
        note_presets(doc)
        if not self.task_model.has_trivial_trees:
            writer.write_trees(result.words, result.parse)
        elif doc.has_annotation("DEP"):
            raise ValueError(
                f"'{self.name}' finds sentences only, so it must come before a parser."
            )
        write_starts(result.words, result.parse.starts)
        writer.write_alternatives(result)
        if self.stored.is_bundled:
            mark_as_bundled(doc, TREES)

    def add_labels_to_vocab(self, file: ModelFile | None = None) -> None:
        self._writer_for(self.vocab, file.strings("labels") if file else self.task_model.labels)

    def _writer_for(self, vocab: Vocab, labels: list[str]) -> ParseWriter:
        writer = self._writer
        if not (writer and writer.vocab is vocab and writer.labels is labels):
            writer = self._writer = ParseWriter(vocab, labels)
        return writer

    def read_gold(self, example: Example) -> ParsedText:
        gold = DocWords(example.reference, self.stored.classes)
        heads, labels = gold.arcs()
        names = [gold.doc.vocab.strings[label] for label in labels.tolist()]
        starts = gold.sentence_marks() == 1
        if self.runs_own(TAGS):
            words = self.stored.upstream.tag(gold.spelling)
        else:
            words = input_words(example, gold, self.task_model.has_trivial_trees)
        return self.task_model.add_text(words, heads, names, starts, self.settings.oracle)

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
        if settings.break_at_speakers and SPEAKERS in doc.spans:
            marks[[turn.start for turn in get_spans(doc, SPEAKERS) if len(turn)]] = 1
        return words.sentence_marks(marks)
