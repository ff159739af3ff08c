"""A punctuator that works on arrays."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.model import Part, beam_for
from spacy_structpred.settings import HUGE
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.punctuation.passage import Choices, Passage, set_of, sets_of
from spacy_structpred.tasks.punctuation.reader import ATOMS
from spacy_structpred.tasks.punctuation.task import PunctuationTask
from spacy_structpred.tasks.punctuation.usage import MIXED_PATTERN, Usage
from spacy_structpred.tasks.settings.punctuation import PunctuatorSettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text import casing
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.marks import COMMA, MARKS, STOP, mark_of
from spacy_structpred.text.pieces import shuffled_pieces
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS
from spacy_structpred.text.words import Words
from spacy_structpred.trainer import Trainer

_WORD = SPELLING_COLUMNS.index("word")
_POS, _DEFINITE, _PERSON = map(TAG_COLUMNS.index, ("pos", "definite", "person"))
_PRON = UNIVERSAL_TAGS.index("PRON")
_IS_COMMON = np.isin(UNIVERSAL_TAGS, ["NOUN", "VERB", "AUX"])
_IS_NO_NOUN = ~np.isin(UNIVERSAL_TAGS, ["NOUN", "PROPN", "X", ""])
_FOLLOWS_SUBJECT = np.isin(UNIVERSAL_TAGS, ["VERB", "AUX", "ADV"])
_THIRD = atom_value("3")
_PLAIN_PATTERNS = np.array([casing.NO_CAPITALS, casing.FIRST_CAPITAL, casing.ALL_CAPITALS, 0])


class Restoration(NamedTuple):
    """For each word, the mark after it and its capitals as they are inside a sentence."""

    marks: np.ndarray
    patterns: np.ndarray


@dataclass(frozen=True, eq=False)
class PunctuationGold:
    document: Hashable
    passage: Passage
    gaps: np.ndarray
    truth: Restoration
    is_first: np.ndarray  # In its sentence as that was written, which hides the word's own case.
    glyphs: Counter[str]


@dataclass(frozen=True)
class PunctuatedText:
    document: Hashable
    passage: Passage
    gold: Choices
    starts: np.ndarray

    @property
    def is_annotated(self) -> np.ndarray:
        return np.ones(len(self.starts), bool)


class Punctuator(WordModel[PunctuationGold, PunctuatedText, PunctuatorSettings]):
    kind = "punctuator"
    parts: ClassVar = {"weights": Part(ATOMS)}

    def __init__(self) -> None:
        super().__init__()
        self.census = Census()
        self.glyphs = list(MARKS)  # How the language writes each.
        self.reads_trees = False
        # The setting `comma_bias` adds to this. A perceptron alone gives fewer commas than editors.
        self.comma_head_start = 0.0

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.census.lexicon)

    def need_capitals(self, words: Words, least_lead: int = 0) -> np.ndarray:
        """Whether each word nearly always has one, and nothing here speaks against it.

        A hint for lower case does so only if it leads by `least_lead`.
        """
        pos = words.tags[:, _POS]
        are_sure = self.usage.are_names(words.spelling[:, _WORD]) & ~_IS_COMMON[pos]
        are_sure[1:] &= words.tags[:-1, _DEFINITE] == 0  # After an article, as in "the china"
        # The "i" of "with i" or "i is" is a variable.
        may_be_its_verb = _FOLLOWS_SUBJECT[pos] & (words.tags[:, _PERSON] != _THIRD)
        are_sure &= (pos != _PRON) | np.append(may_be_its_verb[1:], False)
        if self.context and words.hints is not None:
            case = words.hints["case"]
            are_sure &= (case["best"] != casing.LOWER) | (case["lead"] < least_lead)
            if self.context.labels.entities:
                entity = words.hints["entity"]
                are_sure &= (pos == _PRON) | ((entity["best"] != 0) & (entity["lead"] >= LOGIT))
        return are_sure

    def are_ordinary(self, words: Words) -> np.ndarray:
        """Whether each is a common word that is no noun here, and so no name."""
        is_no_noun = _IS_NO_NOUN[words.tags[:, _POS]]
        return is_no_noun & self.usage.are_common(words.spelling[:, _WORD])

    def predict(
        self, passage: Passage, settings: PunctuatorSettings, forms: Sequence[str] = ()
    ) -> Restoration:
        """With the words' `forms`, one that has hyphens and capitals gets them in every part."""
        usage = self.usage.of(passage.words.spelling[:, _WORD])
        compounds = self.usage.compound_patterns(forms) if forms else np.uint32(0)
        known = usage[:, MIXED_PATTERN]
        usage[:, MIXED_PATTERN] = np.where(known, known, compounds)
        biases = self.comma_head_start + settings.comma_bias, settings.question_bias
        scoring = self.classifiers["weights"].for_prediction()
        task = PunctuationTask(_with_known_cases(passage, usage), usage, *scoring, biases)
        beam_for(task, settings).decode()
        is_compound = (task.cases == casing.CAPITALISED) & (compounds != 0)
        is_mixed = (task.cases == casing.MIXED) | is_compound
        patterns = np.where(is_mixed, usage[:, MIXED_PATTERN], _PLAIN_PATTERNS[task.cases])
        return Restoration(task.marks, patterns)

    def collect(self, golds: Sequence[PunctuationGold]) -> None:
        if not len(self.census.lexicon.entries):  # The first data decides these.
            self.reads_trees = any(gold.passage.heads is not None for gold in golds)
            for glyph, _ in sum((gold.glyphs for gold in golds), Counter()).most_common()[::-1]:
                self.glyphs[mark_of(glyph)] = glyph
        shares: dict[Hashable, list[Lexicon]] = {}
        for gold in golds:
            words = gold.passage.words.spelling[~gold.is_first, _WORD]
            share = Lexicon.of(words, gold.truth.patterns[~gold.is_first])
            shares.setdefault(gold.document, []).append(share)
        self.census.add({document: Lexicon.total(parts) for document, parts in shares.items()})
        self.__dict__.pop("usage", None)

    def encode(self, gold: PunctuationGold, settings: PunctuatorSettings) -> PunctuatedText:
        passage = gold.passage
        words = replace(passage.words, hints=self.hints(passage.words.spelling, gold.gaps))
        passage = replace(passage, words=words, heads=passage.heads if self.reads_trees else None)
        cases = casing.cases_of(gold.truth.patterns)
        is_hidden = gold.is_first & (cases == casing.CAPITALISED)
        cases = np.where(is_hidden, set_of(casing.LOWER, casing.CAPITALISED), sets_of(cases))
        starts = passage.starts if self.reads_trees else passage.starts | gold.is_first
        choices = Choices(sets_of(gold.truth.marks), cases)
        return PunctuatedText(gold.document, passage, choices, starts)

    def learn(
        self, texts: Sequence[PunctuatedText], settings: PunctuatorSettings, trainer: Trainer
    ) -> None:
        # Without its own counts, a document has as many unknown words as a new one will.
        documents = dict.fromkeys(text.document for text in texts)
        usages = {document: Usage(self.census.held_out_words(document)) for document in documents}
        for text, piece in shuffled_pieces(texts, settings.piece_sentences, trainer.rng):
            passage = text.passage[piece]
            words = passage.words.spelling[:, _WORD]
            passage = _with_known_cases(passage, self.usage.of(words))
            gold = _within(text.gold.part(piece), passage.freedom)
            usage = usages[text.document].of(words)
            scoring = self.classifiers["weights"].for_training()
            trainer.learn(PunctuationTask(passage, usage, *scoring, gold=gold))

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        file.values.update(glyphs=self.glyphs, trees=self.reads_trees)
        if self.comma_head_start:
            file.values["comma_head_start"] = self.comma_head_start
        self.census.lexicon.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self.glyphs, self.reads_trees = file.strings("glyphs"), file.value("trees", bool)
        self.comma_head_start = file.value("comma_head_start", float, 0.0)
        has_all_marks = list(map(mark_of, self.glyphs)) == list(range(len(MARKS)))
        if not (has_all_marks and abs(self.comma_head_start) < HUGE):
            raise ModelFileError("its marks are malformed")
        # Not a sum: the texts that it is trained on next may be those that it has counted.
        self.census = Census(Lexicon.load(file, casing.ALL_CAPITALS + 1), np.maximum)


def _with_known_cases(passage: Passage, usage: np.ndarray) -> Passage:
    """A word can be given mixed case only if the lexicon says where its capitals go."""
    marks, cases = passage.freedom
    is_possible = (usage[:, MIXED_PATTERN] != 0) | (cases == set_of(casing.MIXED))
    cases = np.where(is_possible, cases, cases & ~set_of(casing.MIXED))
    return replace(passage, freedom=Choices(marks, cases))


def _within(gold: Choices, freedom: Choices) -> Choices:
    """The nearest that can be chosen. Where the parser goes on, a full stop becomes a comma."""
    next_best_marks = np.where(gold.marks >= set_of(STOP), set_of(COMMA), np.uint8(0))
    return Choices(
        _first_possible(gold.marks, next_best_marks, freedom.marks),
        _first_possible(gold.cases, set_of(casing.CAPITALISED), freedom.cases),
    )


def _first_possible(
    best: np.ndarray, next_best: np.ndarray | np.uint8, possible: np.ndarray
) -> np.ndarray:
    """Where neither is possible, all that is counts as right, and nothing is learned."""
    fallback = np.where(next_best & possible, next_best & possible, possible)
    return np.where(best & possible, best & possible, fallback)
