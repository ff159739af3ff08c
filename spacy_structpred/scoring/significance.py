"""Whether one pipeline is better than another, by Wilcoxon's signed-rank test over documents."""

from collections.abc import Mapping, Sequence

# With fewer documents that differ, no result can reach p < 0.05.
FEWEST_DOCUMENTS = 6

Scores = Mapping[str, float]


def p_value(first: Sequence[Scores], second: Sequence[Scores], key: str) -> float | None:
    """Two-sided, from each document's scores. None if too few documents differ."""
    from scipy.stats import wilcoxon

    differences = [a[key] - b[key] for a, b in zip(first, second) if key in a and key in b]
    differences = [difference for difference in differences if difference]
    return float(wilcoxon(differences).pvalue) if len(differences) >= FEWEST_DOCUMENTS else None
