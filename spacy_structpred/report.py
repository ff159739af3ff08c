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

    def diagnostics(self) -> dict[str, float]:
        """The measures that apply to the task."""
        ratios = {
            "data_used": ("steps_used", "steps"),
            "updates_per_instance": ("updates", "instances"),
            "swaps_per_sentence": ("swaps", "sentences"),
            "mean_arc_length": ("arc_length", "arcs"),
        }
        measures = {name: self[a] / self[b] for name, (a, b) in ratios.items() if self[b]}
        return measures | ({"oracle_fallbacks": self["fallbacks"]} if self["fallbacks"] else {})
