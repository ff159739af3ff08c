"""What a resolver goes by beside its weights: who each mention may be, and who it cannot."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref.characters.cast import Cast
from spacy_structpred.tasks.coref.characters.finding import Known, find_characters
from spacy_structpred.tasks.coref.characters.grouping import identify, with_namesakes
from spacy_structpred.tasks.coref.characters.name_forms import NameForms
from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.agreement import N_USAGES, NUMBERS, KnownWord
from spacy_structpred.tasks.coref.mentions.description import MENTION_COLUMNS, Mentions
from spacy_structpred.tasks.coref.rules import findings
from spacy_structpred.tasks.coref.rules.constraints import N_SORTS, RuleGuide
from spacy_structpred.tasks.coref.rules.outcome import characters_of

_TOGETHER = "sorts_together"
_SORTS = np.arange(N_SORTS)  # constraints.pyx says what a sort is.
_NAME, _PRONOUN = 1, 2  # The kinds in a sort, where a noun is 0.
# Disagreement is a part of the language if this many clusters have it, and this share of those
# with the rarer sort. In Norwegian, for one, a woman may be called by a masculine noun.
_FEWEST_EXCEPTIONS, _SMALLEST_SHARE = 2, 0.03


@dataclass(frozen=True, eq=False)
class Rules:
    knowledge: Knowledge = field(default_factory=Knowledge)
    # How often the training clusters have two sorts, where those are taken from morphology.
    together: np.ndarray = field(default_factory=lambda: np.zeros((N_SORTS, N_SORTS), np.int32))
    # False for a component that an earlier release saved, which must keep its results.
    is_current: bool = True
    cast: Cast = field(default_factory=Cast)  # The user's, for the text at hand.

    @cached_property
    def _clashes(self) -> list[int]:
        if self.knowledge.has_pronouns:
            pairs = (_SORTS[:, None] & _SORTS) == 0  # They have no Referent in common.
        else:
            pairs = clashes_of_morphology(self.together)
        return np.packbits(pairs, bitorder="little").view("<u8").tolist()

    def describe(self, mentions: Mentions, finds_narrator: bool = False) -> list[Known]:
        """Add what the rules find out, both for the features and for the guide.

        Training does without a narrator, so that the weights learn the links of `I` too.
        """
        findings.assign_sorts(mentions, self.knowledge)
        findings.find_subjects_and_owners(mentions, self.knowledge)
        knowledge, formal_names, known = self.knowledge, self.knowledge.formal_names, []
        if self.is_current or self.cast.rows:
            known = find_characters(mentions, knowledge, formal_names, self.cast, finds_narrator)
        else:
            names = NameForms(mentions, knowledge)
            names.assign(identify(names.forms, formal_names))
        findings.relate_to_names(mentions)
        return known

    def is_listed(self, mentions: Mentions) -> np.ndarray:
        """Whether each stands for a row of the user's cast, as a name or as the narrator's `I`."""
        if not self.cast.rows:
            return np.zeros(len(mentions), bool)
        characters = characters_of(mentions)
        return (characters > 0) & (characters <= len(self.cast.rows))

    def guide(
        self, mentions: Mentions, constraints: bool, group_names: bool, minds_things: bool = False
    ) -> RuleGuide:
        """Without knowledge of a language, two names may be two cases of one."""
        refused, are_exclusive = self._clashes if constraints else None, self.knowledge.has_pronouns
        return RuleGuide(
            mentions,
            refused,
            are_exclusive,
            is_predicting=True,
            binds_names=group_names,
            minds_things=minds_things,
            n_listed=len(self.cast.rows),
            has_bonuses=not self.is_current,
        )

    def training_guide(self, mentions: Mentions) -> RuleGuide:
        return RuleGuide(mentions, self._clashes, self.knowledge.has_pronouns)

    def complete(self, clusters: np.ndarray, mentions: Mentions) -> np.ndarray:
        """The gold clusters of a partial annotation, with the names that it has left unmarked."""
        return with_namesakes(clusters, characters_of(mentions))

    def with_table(self, table: Iterable[KnownWord]) -> "Rules":
        usages = {row.word: row.usage for row in table}
        return (
            replace(self, knowledge=self.knowledge.with_facts("told", usages)) if usages else self
        )

    def with_clusters(self, mentions: Mentions, clusters: np.ndarray) -> "Rules":
        """The rules after seeing these gold mentions, in the clusters with these numbers."""
        if self.knowledge.has_pronouns:
            return self
        findings.assign_sorts(mentions, self.knowledge)
        sorts = mentions.atoms()[:, MENTION_COLUMNS.index("sort")]
        return replace(self, together=self.together + count_together(sorts, clusters))

    def save(self, file: ModelFile) -> None:
        self.knowledge.save(file)
        file.arrays[_TOGETHER] = self.together.ravel()

    @classmethod
    def load(cls, file: ModelFile) -> "Rules | None":
        """A model that was trained without rules has none."""
        if _TOGETHER not in file.arrays:
            return None
        return cls(Knowledge.load(file), file.array(_TOGETHER, np.int32).reshape(N_SORTS, N_SORTS))


def clashes_of_morphology(together: np.ndarray) -> np.ndarray:
    """A pronoun must agree with its cluster, and so must two names, unless training shows that
    they need not. `together` is from `count_together`.
    """
    kinds, usages = np.divmod(_SORTS, N_USAGES)
    genders, numbers = np.divmod(usages, len(NUMBERS))
    is_pronoun, is_name = kinds == _PRONOUN, kinds == _NAME
    must_agree = is_pronoun[:, None] | is_pronoun | (is_name[:, None] & is_name)
    totals = together.diagonal()
    enough = np.maximum(_FEWEST_EXCEPTIONS, _SMALLEST_SHARE * np.minimum.outer(totals, totals))
    return must_agree & (_differ(genders) | _differ(numbers)) & (together < enough)


def count_together(sorts: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """For each pair of sorts, how many clusters have both. The arrays have a row for a mention."""
    sizes = np.bincount(clusters)
    has_sort = np.zeros((len(sizes), N_SORTS), np.int32)
    has_sort[clusters, sorts] = sizes[clusters] > 1
    return has_sort.T @ has_sort


def _differ(values: np.ndarray) -> np.ndarray:
    return (values[:, None] != values) & (values[:, None] > 0) & (values > 0)
