"""How far two pipelines agree on the same tokens."""

from collections.abc import Sequence

import numpy as np
from spacy.training import Example

from spacy_structpred.scoring.entity_scorer import score_entities
from spacy_structpred.scoring.scorers import score_parses

_ATTRIBUTES = {
    "pos_acc": ["POS"],
    "tag_acc": ["TAG"],
    "morph_acc": ["MORPH"],
    "lemma_acc": ["LEMMA"],
    "dep_uas": ["HEAD"],
    "dep_las": ["HEAD", "DEP"],
}


def score_agreement(examples: Sequence[Example]) -> dict[str, float]:
    """On whatever the references have. Whitespace and punctuation are no words here."""
    references = [example.reference for example in examples]

    def has(attribute: str) -> bool:
        return any(doc.has_annotation(attribute) for doc in references)

    kinds = np.concatenate([doc.to_array(["IS_SPACE", "IS_PUNCT"]) for doc in references])
    scores: dict[str, float | None] = {}
    for key, attributes in _ATTRIBUTES.items():
        if has(attributes[0]):
            is_same = np.concatenate([_are_same(example, attributes) for example in examples])
            scores[key] = float(is_same[~kinds.any(axis=1)].mean())
    if has("SENT_START"):
        scores["boundary_f"] = score_parses(examples)["boundary_f"]
    scores["ents_f"] = score_entities(examples)["ents_f"]
    return {key: score for key, score in scores.items() if score is not None}


def _are_same(example: Example, attributes: list[str]) -> np.ndarray:
    is_same = example.predicted.to_array(attributes) == example.reference.to_array(attributes)
    return is_same.reshape(-1, len(attributes)).all(axis=1)
