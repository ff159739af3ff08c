"""Score clusters with exact spans, and without singletons."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.arrays.discourse import word_extents
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.scoring import coref_metrics as metrics


@registry.scorers("structpred.coref_scorer.v1")
def make_coref_scorer() -> Callable[..., dict[str, Any]]:
    return score_resolver


def score_resolver(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`score_clusters`, and the same under the keys that spaCy's own tools look for.

    As in spacy-experimental, `coref_f` is LEA. `spacy evaluate --spans-key coref` prints the rest.
    """
    scores: dict[str, Any] = score_clusters(examples)
    for letter in "prf":
        scores[f"coref_{letter}"] = scores[f"spans_coref_{letter}"] = scores.get(
            f"coref_lea_{letter}"
        )
    if scores["coref_conll"] is not None:
        scores["spans_coref_per_type"] = {
            title: {letter: scores[f"coref_{name}_{letter}"] for letter in "prf"}
            for name, title in {"muc": "MUC", "bcub": "B3", "ceafe": "CEAF-e"}.items()
        }
    return scores


def score_clusters(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """`coref_conll` is the mean F1 of MUC, B³ and CEAF-e."""
    documents = [metrics.count(_clusters(eg.reference), _clusters(eg.predicted)) for eg in examples]
    if not any(counts["mention"].recall_denominator for counts in documents):
        return {"coref_conll": None}
    totals = {name: metrics.total(counts[name] for counts in documents) for name in documents[0]}
    scores: dict[str, float | None] = {
        f"coref_{name}_{letter}": value
        for name, counts in totals.items()
        for letter, value in zip("prf", (counts.precision, counts.recall, counts.f1))
    }
    scores["coref_conll"] = sum(totals[name].f1 for name in ("muc", "bcub", "ceafe")) / 3
    return scores


def _clusters(doc: Doc) -> list[list[Hashable]]:
    """Mentions are known by their characters, so that tokenizations need not agree."""
    words = DocWords(doc)
    bounds = (words.character_bounds[word_extents(words, spans)] for spans in get_clusters(doc))
    clusters = (dict.fromkeys(map(tuple, extents.tolist())) for extents in bounds)
    return [list(cluster) for cluster in clusters if len(cluster) > 1]
