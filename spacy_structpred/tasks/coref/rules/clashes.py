"""Which sorts of mention cannot be in one cluster. constraints.pyx says what a sort is."""

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import N_USAGES, NUMBERS
from spacy_structpred.tasks.coref.rules.constraints import N_SORTS

_SORTS = np.arange(N_SORTS)
_NAME, _PRONOUN = 1, 2  # The kinds in a sort, where a noun is 0.
# Disagreement is a part of the language if this many clusters have it, and this share of those
# with the rarer sort. In Norwegian, for one, a woman may be called by a masculine noun.
_FEWEST_EXCEPTIONS, _SMALLEST_SHARE = 2, 0.03


def clashes_of_referents() -> np.ndarray:
    return (_SORTS[:, None] & _SORTS) == 0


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
