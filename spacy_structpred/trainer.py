"""One pass of learning over some instances."""

import random
from collections import Counter
from dataclasses import replace

from spacy_structpred.learner import Learner
from spacy_structpred.report import Report
from spacy_structpred.settings import Settings
from spacy_structpred.task import Task


class Trainer:
    """All that is random in a pass comes from `rng`. A task may add to `counts` for the report."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.rng = random.Random(seed)
        self.counts: Counter[str] = Counter()
        self._learner = Learner(settings, seed)
        self._greedy_learner = Learner(replace(settings, update_method="greedy"), seed)

    def learn(self, task: Task) -> None:
        self._learner.learn(task)

    def learn_greedily(self, task: Task) -> None:
        """For a side task that is decoded with a beam of one. The report leaves it out."""
        self._greedy_learner.learn(task)

    def report(self) -> Report:
        return Report.of(self._learner, **self.counts)
