"""The `swap_parser` and `doc_segparser` components."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import DEP, MORPH, POS, SENT_START, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.syntax_writers import Analysis, ParseWriter, write_starts
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.noun_chunks import NounChunks
from spacy_structpred.doc.extensions.parsing import register_parser_extensions
from spacy_structpred.doc.keys import ROOT_LABEL, SPEAKERS
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.doc.presets import note_presets, read_presets
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.inputs import TAGS, TREES, Inputs, sign
from spacy_structpred.pipeline.sentences import has_sentences
from spacy_structpred.tasks.parsing.alternatives import best_trees, boundary_margins
from spacy_structpred.tasks.parsing.gold import MISSING
from spacy_structpred.tasks.parsing.model import ParsedText, ParseGold, Parser
from spacy_structpred.tasks.settings.parsing import ParserSettings, SegparserSettings
from spacy_structpred.text.packing import PackedWords
from spacy_structpred.text.words import Words, sentence_slices

SettingsT = TypeVar("SettingsT", bound=ParserSettings)

_NO_TREES = "no sentence in the data has all its heads."


class _ParserPipe(PerceptronPipe[Parser, SettingsT]):
    bundled_name = "doc_segparser"
    model_class = Parser
    upstream_layers = (TAGS,)
    reads = (TAG, POS, MORPH, SENT_START, DEP)

    _writer: ParseWriter | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_parser_extensions()
        if self.settings.noun_chunks:
            NounChunks.install(self.vocab)

    @property
    def labels(self) -> tuple[str, ...]:
        return (ROOT_LABEL, *sorted(labels)) if (labels := self._model_labels()) else ()

    @property
    def joins_docs(self) -> bool:
        """Only trees are arrays. Alternatives are kept in tables."""
        model, settings = self._stored.model, self.settings
        has_alternatives = settings.n_best or settings.boundary_margins
        return super().joins_docs and not (has_alternatives or (model and model.has_trivial_trees))

    def constraints(self, words: DocWords, presets: np.ndarray) -> np.ndarray:
        """For each word: 1 must start a sentence, -1 must not, 0 is free."""
        raise NotImplementedError

    def plan(self, inputs: Inputs) -> Callable[[], Analysis]:
        parser, words = self.task_model, inputs.words
        tag, hints, pauses = inputs.tagged_words(), inputs.hints(parser), inputs.pauses
        presets = read_presets(words.doc)
        constraints = self.constraints(words, presets)
        constraints[words.continues_token] = -1
        constraints[words.starts_doc] = 1

        def analyse() -> Analysis:
            tagged = replace(tag(), hints=hints(), pauses=pauses)
            if parser.was_trained_on_tags:
                self._require_tags(words, tagged)
            analysis = Analysis(words, parser.predict(tagged, constraints, self.settings), presets)
            self._add_alternatives(analysis, parser, tagged, constraints)
            return analysis

        return analyse

    def _add_alternatives(
        self, analysis: Analysis, parser: Parser, tagged_words: Words, constraints: np.ndarray
    ) -> None:
        settings, parse = self.settings, analysis.parse
        for sentence in sentence_slices(parse.starts) if settings.n_best else ():
            trees = best_trees(parser, tagged_words[sentence], settings)
            parse.heads[sentence] = trees[0].heads + sentence.start
            parse.labels[sentence] = trees[0].labels
            analysis.ranked_trees.append(trees)
        if settings.boundary_margins:
            starts = parse.starts
            analysis.margins = boundary_margins(parser, tagged_words, starts, constraints, settings)

    def annotate(self, doc: Doc, result: Analysis) -> None:
        if not len(doc):
            return
        writer = self._writer_for(doc.vocab, self.task_model.labels)
        note_presets(doc, result.presets)
        if not self.task_model.has_trivial_trees:
            sign(doc, writer.write_trees(result.words, result.parse), TREES, self.stored)
        elif doc.has_annotation("DEP"):
            raise ValueError(
                f"'{self.name}' finds sentences only, so it must come before a parser."
            )
        write_starts(result.words, result.parse.starts)
        writer.write_alternatives(result)

    def add_labels_to_vocab(self) -> None:
        self._writer_for(self.vocab, self._model_labels())

    def _writer_for(self, vocab: Vocab, labels: list[str]) -> ParseWriter:
        writer = self._writer
        if not (writer and writer.vocab is vocab and writer.labels is labels):
            writer = self._writer = ParseWriter(vocab, labels)
        return writer

    def read_gold(self, example: AnyExample) -> ParseGold:
        inputs = self.training_inputs(example.reference)
        trees, gaps = inputs.words.trees(), inputs.words.gaps
        words = inputs.training_words(example.predicted, may_lack_tags=self._finds_only_sentences)
        return ParseGold(PackedWords(words), gaps, trees.heads, trees.arc_labels(), trees.starts)

    @property
    def _finds_only_sentences(self) -> bool:
        """Weights that are trained on keep their kind, whatever the settings say."""
        model = self._stored.model
        return model.has_trivial_trees if self.is_trained else self.settings.trivial_trees

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        if not self.settings.trivial_trees:
            return None if any(map(_has_a_tree, golds)) else _NO_TREES
        if not any(map(has_sentences, golds)):
            return "the data does not say where its sentences start."
        return None

    def check_texts(self, texts: Sequence[ParsedText]) -> None:
        if not any(text.is_annotated.any() for text in texts):
            raise ValueError(f"'{self.name}' cannot be trained: {_NO_TREES}")


class SwapParser(_ParserPipe[ParserSettings], joins_docs=True):
    """Sets `head` and `dep_` within the Doc's sentences."""

    factory_name = "swap_parser"

    def constraints(self, words: DocWords, presets: np.ndarray) -> np.ndarray:
        return np.where(words.sentence_marks() == 1, np.int8(1), np.int8(-1))


class DocSegparser(_ParserPipe[SegparserSettings], joins_docs=True):
    """Sets sentence starts, `head` and `dep_` in one search."""

    factory_name = "doc_segparser"

    def constraints(self, words: DocWords, presets: np.ndarray) -> np.ndarray:
        doc, settings = words.doc, self.settings
        marks = np.zeros(len(doc), np.int8) if settings.presets == "none" else presets.copy()
        if settings.presets == "starts":
            marks[marks < 0] = 0
        if settings.break_at_speakers and SPEAKERS in doc.spans:
            marks[[turn.start for turn in get_spans(doc, SPEAKERS) if len(turn)]] = 1
        return self.task_model.with_blank_lines(words.sentence_marks(marks), words.gaps)


def _has_a_tree(doc: Doc) -> bool:
    trees = DocWords(doc).trees()
    return any(MISSING not in trees.heads[sentence] for sentence in sentence_slices(trees.starts))
