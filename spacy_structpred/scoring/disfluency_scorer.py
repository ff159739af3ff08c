"""Score the words that are left out of a transcript."""

from collections.abc import Hashable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.arrays.disfluencies import read_disfluent, speech_of
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.scoring.scorers import Scorer, Tally


@registry.scorers("structpred.disfluency_scorer.v1")
def make_disfluency_scorer() -> Scorer:
    return score_disfluency


def score_disfluency(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """Over written words, so "it's" counts once. Fillers count too."""
    tally = Tally()
    for example in examples:
        tally.add(_disfluent_words(example.reference), _disfluent_words(example.predicted))
    return tally.scores("disfluency")


def _disfluent_words(doc: Doc) -> set[tuple[Hashable, str]]:
    words = DocWords(doc)
    firsts = speech_of(words).words["first"]
    starts = words.character_bounds[firsts[read_disfluent(words)[firsts]]]
    return {(start, "") for start in starts.tolist()}
