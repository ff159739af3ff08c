"""What a resolver goes by beside its weights: who each mention may be, and who it cannot."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref.characters.grouping import identify
from spacy_structpred.tasks.coref.characters.name_forms import NameForms
from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.agreement import KnownWord
from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.rules import clashes
from spacy_structpred.tasks.coref.rules.constraints import N_SORTS, Constraints
from spacy_structpred.tasks.coref.rules.neighbours import find_subjects_and_owners, relate_to_names
from spacy_structpred.tasks.coref.rules.sorts import assign_sorts, column_of_sorts

_TOGETHER = "sorts_together"


@dataclass(frozen=True, eq=False)
class Rules:
    knowledge: Knowledge = field(default_factory=Knowledge)
    # How often the training clusters have two sorts, where those are taken from morphology.
    together: np.ndarray = field(default_factory=lambda: np.zeros((N_SORTS, N_SORTS), np.int32))

    @cached_property
    def constraints(self) -> Constraints:
        """Without knowledge of a language, two names may be two cases of one."""
        if self.knowledge.has_pronouns:
            return Constraints(clashes.clashes_of_referents(), are_names_exclusive=True)
        return Constraints(clashes.clashes_of_morphology(self.together), are_names_exclusive=False)

    def describe(self, mentions: Mentions) -> None:
        assign_sorts(mentions, self.knowledge)
        find_subjects_and_owners(mentions, self.knowledge)
        names = NameForms(mentions, self.knowledge)
        names.assign(identify(names.forms, self.knowledge.formal_names))
        relate_to_names(mentions)

    def with_table(self, table: Iterable[KnownWord]) -> "Rules":
        usages = {row.word: row.usage for row in table}
        return (
            replace(self, knowledge=self.knowledge.with_facts("told", usages)) if usages else self
        )

    def with_clusters(self, mentions: Mentions, clusters: np.ndarray) -> "Rules":
        """The rules after seeing these gold mentions, in the clusters with these numbers."""
        if self.knowledge.has_pronouns:
            return self
        assign_sorts(mentions, self.knowledge)
        counts = clashes.count_together(column_of_sorts(mentions), clusters)
        return replace(self, together=self.together + counts)

    def save(self, file: ModelFile) -> None:
        self.knowledge.save(file)
        file.arrays[_TOGETHER] = self.together.ravel()

    @classmethod
    def load(cls, file: ModelFile) -> "Rules | None":
        """A model of the first release has none, and keeps its results."""
        if _TOGETHER not in file.arrays:
            return None
        return cls(Knowledge.load(file), file.array(_TOGETHER, np.int32).reshape(N_SORTS, N_SORTS))
