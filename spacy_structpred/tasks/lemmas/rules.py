"""Edit rules, which turn a word into its lemma. Their strings are in lower case."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from spacy_structpred.storage.model_file import ModelFile, ModelFileError

# A word and its lemma may share fewer letters by chance, as "are" and "be" do.
_SHORTEST_STEM = 3


class Edit(NamedTuple):
    old: str = ""
    new: str = ""


class Rule(NamedTuple):
    """What is replaced at the start of a word, and at its end. The stem between them stays."""

    start: Edit = Edit()
    end: Edit = Edit()


def rule_between(word: str, lemma: str) -> Rule:
    """It edits the start of the word only if that leaves a longer stem."""
    shared_start = list(takewhile(lambda pair: pair[0] == pair[1], zip(word, lemma)))
    first, other_first, length = 0, 0, len(shared_start)
    if length < min(len(word), len(lemma)):
        match = SequenceMatcher(None, word, lemma, autojunk=False).find_longest_match()
        if match.size > length and match.size >= _SHORTEST_STEM:
            first, other_first, length = match
    start = Edit(word[:first], lemma[:other_first])
    return Rule(start, Edit(word[first + length :], lemma[other_first + length :]))


class Edits:
    """Those at one side of words. An edit is tried on new words once two words have needed it."""

    def __init__(self, general: Iterable[Edit] = ()) -> None:
        self.general = {Edit(), *general}
        self._first_words: dict[Edit, str] = {}

    def add(self, edit: Edit, word: str) -> None:
        if self._first_words.setdefault(edit, word) != word:
            self.general.add(edit)


class Rules:
    """All that training has met, each with a number. The first changes nothing."""

    def __init__(self) -> None:
        self.numbers = {Rule(): 0}
        self.starts, self.ends = Edits(), Edits()

    def add(self, rule: Rule, word: str) -> int:
        self.starts.add(rule.start, word)
        self.ends.add(rule.end, word)
        return self.numbers.setdefault(rule, len(self.numbers))

    def save(self, file: ModelFile) -> None:
        file.values["rules"] = _flat(edit for rule in self.numbers for edit in rule)
        file.values["starts"] = _flat(sorted(self.starts.general))
        file.values["ends"] = _flat(sorted(self.ends.general))

    @classmethod
    def load(cls, file: ModelFile) -> "Rules":
        rules, edits = cls(), _edits(file.strings("rules"))
        listed = list(map(Rule, edits[::2], edits[1::2]))
        rules.numbers = {rule: number for number, rule in enumerate(listed)}
        if listed[:1] != [Rule()] or 2 * len(rules.numbers) != len(edits):
            raise ModelFileError("its rules are malformed")
        rules.starts, rules.ends = (Edits(_edits(file.strings(n))) for n in ("starts", "ends"))
        return rules


def _flat(edits: Iterable[Edit]) -> list[str]:
    return [text for edit in edits for text in edit]


def _edits(texts: Sequence[str]) -> list[Edit]:
    if len(texts) % 2:
        raise ModelFileError("its edits are malformed")
    return list(map(Edit, texts[::2], texts[1::2]))
