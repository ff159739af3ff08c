"""The share of words whose lemma is exactly right, in its case too."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.scoring.scorers import Extent, Facts, Scorer, Tally, paired


@registry.scorers("structpred.lemmatizer_scorer.v1")
def make_lemmatizer_scorer() -> Scorer:
    return score_lemmas


def score_lemmas(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Words with no gold lemma are left out."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    for example in examples:
        pairs.update(paired(_lemmas_by_word(example.reference), _lemmas_by_word(example.predicted)))
    tally = Tally()
    for (gold, predicted), times in pairs.items():
        tally.add(_facts(gold), _facts(predicted), times)
    return {"lemma_acc": tally.accuracy}


def _lemmas_by_word(doc: Doc) -> dict[Extent, str]:
    words = DocWords(doc)
    return dict(zip(pairwise(words.character_bounds.tolist()), words.lemmas()))


def _facts(lemma: str | None) -> Facts:
    """None stands for a word that only the other side has."""
    if lemma is None:
        return set()
    return {(normalize("NFC", lemma), "")} if lemma else None
