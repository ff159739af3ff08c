"""GAP F1: whether a pronoun is linked to the right one of two names, from raw text."""

from collections.abc import Sequence

from spacy.language import Language

from benchmarks.coreference.heads import ClustersByHead
from scripts.gap import Passage
from spacy_structpred.scoring.coref_metrics import Counts, total


def score(nlp: Language, passages: Sequence[Passage]) -> dict[str, float]:
    masculine: list[Counts] = []
    feminine: list[Counts] = []
    for passage, doc in zip(passages, nlp.pipe(passage.text for passage in passages)):
        clusters = ClustersByHead(doc)
        for name, is_true in passage.candidates:
            is_linked = clusters.are_linked(name, passage.pronoun)
            is_right = is_true and is_linked
            counts = Counts(is_right, is_true, is_right, is_linked)
            (feminine if passage.is_feminine else masculine).append(counts)
    both = total(masculine + feminine)
    return {
        "F1": both.f1,
        "Precision": both.precision,
        "Recall": both.recall,
        "Masculine F1": total(masculine).f1,
        "Feminine F1": total(feminine).f1,
    }
