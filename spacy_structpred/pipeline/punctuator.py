"""The `perceptron_punctuator` component."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.doc.arrays.freedom import ANY_CASE, freedom_of
from spacy_structpred.doc.arrays.lapses import lapses_by_length, lapses_by_models
from spacy_structpred.doc.arrays.restored import (
    count_glyphs,
    read_restored,
    write_restored,
    write_rewritten,
)
from spacy_structpred.doc.arrays.syntax_writers import write_starts
from spacy_structpred.doc.arrays.typography import Typography, starts_after
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.readable import register_readable_extensions
from spacy_structpred.doc.offset_rows import RESTORED
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.doc.unediting import unedit
from spacy_structpred.doc.written_forms.rewriter import Rewriter
from spacy_structpred.formats.glossary import read_glossary
from spacy_structpred.lang import language_of
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import TAGS, TREES, Inputs
from spacy_structpred.pipeline.stored_model import StoredModel
from spacy_structpred.storage.bundle import SPARE_PUNCTUATOR
from spacy_structpred.tasks.parsing.gold import MISSING
from spacy_structpred.tasks.punctuation.model import (
    PunctuatedText,
    PunctuationGold,
    Punctuator,
    Restoration,
)
from spacy_structpred.tasks.punctuation.passage import Passage, set_of
from spacy_structpred.tasks.settings.punctuation import PunctuatorSettings
from spacy_structpred.text.casing import FIRST_CAPITAL, NO_CAPITALS
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import NO_MARK
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.words import Words

_WORD = SPELLING_COLUMNS.index("word")
# The context model has read careless text too, where it saw names without their capitals.
_SURE_CASE = 2 * LOGIT
_NO_MARKS = "the text has no punctuation."


@dataclass(frozen=True)
class Punctuation:
    words: DocWords
    found: Restoration  # With a capital at the start of each sentence.
    is_recased: np.ndarray
    starts: np.ndarray
    tagged: Words


class PerceptronPunctuator(PerceptronPipe[Punctuator, PunctuatorSettings]):
    """Sets what `token._.punct_after`, `token._.true_case` and `readable` give."""

    factory_name = bundled_name = "perceptron_punctuator"
    model_class = Punctuator
    upstream_layers = (TAGS, TREES)
    follows_syntax = True

    _rewriting: tuple[PunctuatorSettings, Rewriter] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_readable_extensions()
        self._capitalised = spell_words(list(language_of(self).always_capitalised))[:, _WORD]
        self._check_numbers()

    def add_written_forms(self, numbers: bool, glossary: list[str]) -> None:
        """On top of what its settings ask for."""
        terms = [*self._glossary(), *glossary] if glossary else self.settings.glossary
        self.settings = replace(
            self.settings, numbers=self.settings.numbers or numbers, glossary=terms
        )
        self._check_numbers()

    def _check_numbers(self) -> None:
        if self.settings.numbers and not language_of(self).numbers.code:
            raise ValueError(f"Spoken numbers cannot be read in the language {self.vocab.lang!r}.")

    def make_way_in(self, nlp: Language) -> None:
        """In a distilled pipeline, take the weights of the punctuator that it keeps disabled."""
        if "distillation" in nlp.meta and SPARE_PUNCTUATOR in nlp.disabled:
            spare = nlp.get_pipe(SPARE_PUNCTUATOR)
            if isinstance(spare, PerceptronPunctuator) and spare.is_trained:
                self.adopt(spare.stored)

    @property
    def rewriter(self) -> Rewriter | None:
        settings = self.settings
        if not (settings.numbers or settings.glossary):
            return None
        if not (self._rewriting and self._rewriting[0] is settings):
            rewriter = Rewriter(language_of(self), settings.numbers, self._glossary())
            self._rewriting = settings, rewriter
        return self._rewriting[1]

    def _glossary(self) -> list[str]:
        """A pipeline that was saved with this file has a copy, and needs it no more."""
        name, files = self.settings.glossary, self.stored.files
        if not isinstance(name, str):
            return name or []
        if name not in files:
            files[name] = read_glossary(Path(name))
        return files[name]

    def _to_save(self) -> StoredModel:
        self._glossary()
        return self.stored

    def predict_words(self, passage: Passage, forms: Sequence[str]) -> Restoration:
        """Without the capitals that start sentences. Any thread may call it."""
        has_compounds = self.stored.revision > 1 and language_of(self).capitalises_nouns
        found = self.task_model.predict(passage, self.settings, forms if has_compounds else ())
        if self.stored.revision > 0:
            is_capitalised = passage.words.spelling[:, _WORD, None] == self._capitalised
            found.patterns[is_capitalised.any(axis=1)] = FIRST_CAPITAL
        return found

    def plan(self, inputs: Inputs) -> Callable[[], Punctuation | None]:
        punctuator, words = self.task_model, inputs.words
        if not len(words):
            return lambda: None
        if punctuator.reads_trees and not _has_trees(inputs):
            raise ValueError(
                f"'{self.name}' was trained on parsed text, but this Doc has no trees. "
                "Put the tagger and the parser that it was trained with before it."
            )
        text, hints = Typography(words, inputs.is_read_as_lower_case), inputs.hints(punctuator)
        is_revised, asks_models = self.stored.revision > 0, self.stored.revision > 1
        of_model = partial(punctuator.need_capitals, least_lead=_SURE_CASE if asks_models else 0)
        need_capitals = of_model if is_revised else _no_words
        read = _reading(inputs, text, punctuator.reads_trees, hints, need_capitals, asks_models)
        forms = words.forms() if language_of(self).capitalises_nouns else ()

        def punctuate() -> Punctuation:
            passage = read()
            return _finish(words, text, passage, self.predict_words(passage, forms))

        return punctuate

    def annotate(self, doc: Doc, result: Punctuation | None) -> None:
        if result is None:
            return
        glyphs = self.task_model.glyphs
        has_dotted_i = self.stored.revision > 0 and language_of(self).has_dotted_i
        write_restored(result.words, result.found, result.is_recased, glyphs, has_dotted_i)
        if not (doc.has_annotation("DEP") or result.words.sentence_marks().all()):
            write_starts(result.words, result.starts)
        is_ordinary = partial(self.task_model.are_ordinary, result.tagged)
        write_rewritten(result.words, self.rewriter, is_ordinary)

    def learns_from(self, example: AnyExample) -> bool:
        return any(token.is_alpha for token in example.reference)

    def read_gold(self, example: AnyExample) -> PunctuationGold:
        """The reference is edited text, or a transcript that has its marks and case beside it."""
        reference, transcript = example.reference, example.predicted
        if not RESTORED.get(reference):
            reference = transcript = unedit(reference)
        inputs = self.training_inputs(transcript)
        text, truth = Typography(inputs.words), read_restored(reference, inputs.words)
        return PunctuationGold(
            document_of(example.reference),
            _reading(inputs, text, _has_trees(inputs))(),
            inputs.words.gaps,
            truth,
            text.first_words_with(truth.marks),
            count_glyphs(reference),
        )

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        return None if any(map(count_glyphs, golds)) else _NO_MARKS

    def check_texts(self, texts: Sequence[PunctuatedText]) -> None:
        if not any((text.gold.marks != set_of(NO_MARK)).any() for text in texts):
            raise ValueError(f"'{self.name}' cannot be trained: {_NO_MARKS}")


def _has_trees(inputs: Inputs) -> bool:
    return inputs.is_private(TREES) or inputs.words.doc.has_annotation("DEP")


def _no_words(words: Words) -> np.ndarray:
    return np.zeros(len(words), bool)


def _reading(
    inputs: Inputs,
    text: Typography,
    with_trees: bool,
    hints: Callable[[], np.ndarray | None] = lambda: None,
    need_capitals: Callable[[Words], np.ndarray] = _no_words,
    asks_models: bool = True,
) -> Callable[[], Passage]:
    """Read the Doc now, and return what any thread may call to tag and parse it if need be."""
    pauses = inputs.pauses

    def passage_of(words: Words, presets: np.ndarray) -> Passage:
        words = replace(words, hints=hints(), pauses=pauses)
        if with_trees and asks_models:
            lapses = lapses_by_models(text, presets == 1, words.hints)
        else:
            lapses = lapses_by_length(text)
        return Passage(words, presets == 1, freedom_of(text, presets, need_capitals(words), lapses))

    if not with_trees:
        presets = inputs.words.sentence_presets()
        presets[(presets == 0) & (text.starts_after_marks() | (text.gaps == Gap.BLANK_LINE))] = 1
        return partial(passage_of, inputs.words.tagged_words(), presets)
    tag, parse = inputs.tagged_words(), inputs.trees()

    def read() -> Passage:
        words = tag()
        trees = parse(words)
        heads = np.where(trees.heads == MISSING, np.arange(len(words)), trees.heads)
        passage = passage_of(words, np.where(trees.starts, 1, -1))
        return replace(passage, heads=heads.astype(np.int32), labels=trees.labels.astype(np.uint32))

    return read


def _finish(words: DocWords, text: Typography, passage: Passage, found: Restoration) -> Punctuation:
    starts = passage.starts | starts_after(found.marks)
    needs_capital = text.first_words(starts) & (found.patterns == NO_CAPITALS)
    patterns = np.where(needs_capital, FIRST_CAPITAL, found.patterns)
    is_open = passage.freedom.cases == ANY_CASE
    is_recased = is_open & ((patterns != NO_CAPITALS) | text.is_all_capitals)
    return Punctuation(words, Restoration(found.marks, patterns), is_recased, starts, passage.words)
