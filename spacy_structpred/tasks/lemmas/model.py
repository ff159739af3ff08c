"""A lemmatizer that works on strings and arrays."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.choices import ChoiceTask
from spacy_structpred.model import Model, Part
from spacy_structpred.search import Beam
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.lemmas.letters import cases_of, composed, folded, hashes_of
from spacy_structpred.tasks.lemmas.options import ATOMS, Options
from spacy_structpred.tasks.lemmas.records import (
    MAX_RULES,
    Records,
    load_records,
    record_lemmas,
    record_rules,
)
from spacy_structpred.tasks.lemmas.rule_index import RuleIndex
from spacy_structpred.tasks.lemmas.rules import Rules, rule_between
from spacy_structpred.tasks.settings.lemmas import LemmatizerSettings
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.universal import TAG_COLUMNS
from spacy_structpred.trainer import Trainer

# A longer word, such as a web address, is its own lemma.
LONGEST_WORD = 64

_TAG, _MORPH = map(TAG_COLUMNS.index, ("tag", "morph"))
_WORDS_REMEMBERED = 50_000
# Each word has several rows of atoms, so a whole book's would take much memory.
_WORDS_AT_ONCE = 256
_WORDS_IN_PIECE = 8
# How many pieces are learned without their own document's records, with no records, and with all.
# The first have as many new words as a new text will, the second teach the endings of words, and
# the third show that the records are to be believed.
_VIEW_SHARES = 65, 20, 15


class Lemmas(NamedTuple):
    """Word i has the lemma `texts[numbers[i]]`."""

    texts: list[str]
    numbers: np.ndarray


@dataclass(frozen=True, eq=False)
class LemmaGold:
    """The distinct words of a document that have a lemma."""

    document: Hashable
    forms: list[str]
    tags: np.ndarray
    lemmas: list[str]

    @classmethod
    def of(
        cls, document: Hashable, forms: Sequence[str], tags: np.ndarray, lemmas: Sequence[str]
    ) -> "LemmaGold":
        """An empty lemma is a missing one."""
        distinct = {
            (form, lemma, tags[i].tobytes()): i
            for i, (form, lemma) in enumerate(zip(forms, lemmas))
            if lemma and max(len(form), len(lemma)) <= LONGEST_WORD
        }
        forms, lemmas = ([composed(key[side]) for key in distinct] for side in (0, 1))
        return cls(document, forms, tags[list(distinct.values())], lemmas)


@dataclass(frozen=True)
class LemmaText:
    document: Hashable
    forms: list[str]
    tags: np.ndarray
    lemmas: np.ndarray  # Hashes
    cases: np.ndarray


class Lemmatizer(Model[LemmaGold, LemmaText, LemmatizerSettings]):
    kind = "lemmatizer"
    parts: ClassVar = {"weights": Part(ATOMS)}

    def __init__(self) -> None:
        super().__init__()
        self.rules, self.census = Rules(), Census()
        self.reads_tags = False
        # The rules know only the straight one, as UD's lemmas do. spaCy's keep a curly one.
        self.keeps_apostrophes = False
        self._remembered: dict[int, str] = {}

    @cached_property
    def _index(self) -> RuleIndex:
        return RuleIndex(self.rules)

    def predict(self, ids: np.ndarray, strings: Mapping[int, str], tags: np.ndarray) -> Lemmas:
        """The words are given as their 64-bit hashes in `strings`.

        A lemma depends on the word and its tags alone, so the latest ones are remembered.
        """
        if len(self._remembered) > _WORDS_REMEMBERED:
            self._remembered = {}  # Another thread may still be reading the old one.
        remembered = self._remembered
        keys = ids ^ (tags[:, _TAG].astype(np.uint64) << np.uint64(32) | tags[:, _MORPH])
        distinct, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
        listed = distinct.tolist()
        new = firsts[[key not in remembered for key in listed]]
        for first in range(0, len(new), _WORDS_AT_ONCE):
            places = new[first : first + _WORDS_AT_ONCE]
            lemmas = self.lemmatize([strings[each] for each in ids[places].tolist()], tags[places])
            remembered.update(zip(keys[places].tolist(), lemmas))
        return Lemmas([remembered[key] for key in listed], numbers)

    def lemmatize(self, forms: Sequence[str], tags: np.ndarray) -> list[str]:
        cut = [form[:LONGEST_WORD] for form in forms]
        options = Options(cut, tags, self._index, Records(self.census.lexicon, Lexicon()))
        scoring = self.classifiers["weights"].for_prediction()
        task = ChoiceTask(options.atoms, options.bounds, *scoring)
        Beam(task, 1).decode()
        lemmas = zip(forms, options.lemmas(task.chosen))
        return [form if self._stays(form, lemma) else lemma for form, lemma in lemmas]

    def _stays(self, form: str, lemma: str) -> bool:
        return len(form) > LONGEST_WORD or (self.keeps_apostrophes and lemma == _straight(form))

    def add_dictionary(self, pos: str, lemmas: Iterable[str]) -> None:
        """Make known more lemmas of a universal part of speech than the training data has."""
        hashes = hashes_of(folded(composed(lemma)) for lemma in lemmas)
        tags = np.tile(np.array(Tag(upos=pos).columns(), np.uint32), (len(hashes), 1))
        self.census.add({(pos, hashes.tobytes()): record_lemmas(hashes, tags)})
        self._remembered = {}

    def collect(self, golds: Sequence[LemmaGold]) -> None:
        untagged = np.array(Tag().columns(), np.uint32)
        self.reads_tags |= any((gold.tags != untagged).any() for gold in golds)
        if not len(self.census.lexicon.entries):  # The first data decides.
            self.keeps_apostrophes = _keep_apostrophes(golds)
        shares: dict[Hashable, Lexicon] = {}
        for gold in golds:
            if gold.document not in shares and gold.document not in self.census:
                shares[gold.document] = self._record(gold)
        if len(self.rules.numbers) > MAX_RULES:
            raise ValueError(f"These lemmas need more than {MAX_RULES:,} rules.")
        self.census.add(shares)
        self.__dict__.pop("_index", None)
        self._remembered = {}

    def _record(self, gold: LemmaGold) -> Lexicon:
        words, lemmas = list(map(folded, gold.forms)), list(map(folded, gold.lemmas))
        rules = list(map(self.rules.add, map(rule_between, words, lemmas), words))
        have_capitals = [lemma != lemma.lower() for lemma in gold.lemmas]
        of_words = record_rules(hashes_of(words), gold.tags, rules, have_capitals)
        return Lexicon.total([of_words, record_lemmas(hashes_of(lemmas), gold.tags)])

    def encode(self, gold: LemmaGold, settings: LemmatizerSettings) -> LemmaText:
        cases = np.array(list(map(cases_of, gold.lemmas)), np.uint8)
        lemmas = hashes_of(map(folded, gold.lemmas))
        return LemmaText(gold.document, gold.forms, gold.tags, lemmas, cases)

    def learn(
        self, texts: Sequence[LemmaText], settings: LemmatizerSettings, trainer: Trainer
    ) -> None:
        self._remembered = {}
        pieces = [
            (text, slice(first, first + _WORDS_IN_PIECE))
            for text in texts
            for first in range(0, len(text.forms), _WORDS_IN_PIECE)
        ]
        trainer.rng.shuffle(pieces)
        lexicon, empty = self.census.lexicon, Lexicon()
        for text, piece in pieces:
            views = (lexicon, self.census.share_of(text.document)), (empty, empty), (lexicon, empty)
            records = Records(*trainer.rng.choices(views, _VIEW_SHARES)[0])
            options = Options(text.forms[piece], text.tags[piece], self._index, records)
            is_correct = options.are_correct(text.lemmas[piece], text.cases[piece])
            scoring = self.classifiers["weights"].for_training()
            trainer.learn(ChoiceTask(options.atoms, options.bounds, *scoring, is_correct))

    def save_inventory(self, file: ModelFile) -> None:
        file.values["tags"] = self.reads_tags
        if self.keeps_apostrophes:
            file.values["apostrophes"] = True
        self.rules.save(file)
        self.census.lexicon.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        self.reads_tags, self.rules = file.value("tags", bool), Rules.load(file)
        self.keeps_apostrophes = file.value("apostrophes", bool, False)
        # Not a sum: the texts that it is trained on next may be those that it has counted.
        self.census = Census(load_records(file, len(self.rules.numbers)), np.maximum)


def _straight(form: str) -> str:
    return form.replace("’", "'")


def _keep_apostrophes(golds: Sequence[LemmaGold]) -> bool:
    """Whether more of the words with a curly one are their own lemma than have it straightened."""
    pairs = [pair for gold in golds for pair in zip(gold.forms, gold.lemmas) if "’" in pair[0]]
    return sum((lemma == form) - (lemma == _straight(form)) for form, lemma in pairs) > 0
