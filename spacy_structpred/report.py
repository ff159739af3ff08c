"""What a round of training did."""

from collections import Counter

from spacy_structpred.learner import Learner


class Report(Counter[str]):
    """Counts that add up over batches."""

    @classmethod
    def of(cls, learner: Learner, **counts: int) -> "Report":
        return cls(
            loss=round(learner.total_loss),
            instances=learner.n_instances,
            updates=learner.n_updates,
            steps=learner.n_steps,
            steps_used=learner.n_steps_used,
            **counts,
        )
