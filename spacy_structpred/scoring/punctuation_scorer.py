"""Score restored marks and capitals against those that a text lost."""

from collections.abc import Hashable, Iterable
from typing import Any

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.arrays.restored import read_restored
from spacy_structpred.doc.arrays.typography import Typography
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.readable import recased
from spacy_structpred.doc.offset_rows import RESTORED
from spacy_structpred.scoring.scorers import Scorer, Tally
from spacy_structpred.text.marks import MARKS, mark_of


@registry.scorers("structpred.punctuation_scorer.v1")
def make_punctuation_scorer() -> Scorer:
    return score_punctuation


def score_punctuation(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """One F1 over all three marks, and the F1 of words with capitals inside a gold sentence."""
    marks, capitals = Tally(), Tally()
    for example in examples:
        gold, predicted = example.reference, example.predicted
        if RESTORED.get(gold):
            marks.add(_marks(gold), _marks(predicted))
            inner = _inner_words(gold)
            capitals.add(_capitals(gold, inner), _capitals(predicted, inner))
    return {**marks.scores("punct"), "punct_per_type": marks.by_type(), **capitals.scores("case")}


def _marks(doc: Doc) -> set[tuple[Hashable, str]]:
    return {(end, MARKS[mark_of(glyph)]) for _, end, _, glyph in RESTORED.get(doc) if glyph}


def _inner_words(reference: Doc) -> list[list[int]]:
    """Those that do not start a sentence, as their offsets."""
    words = DocWords(reference)
    is_first = Typography(words).first_words_with(read_restored(reference, words).marks)
    return words.array(IDX, LENGTH).cumsum(axis=1)[~is_first].tolist()


def _capitals(doc: Doc, words: list[list[int]]) -> set[tuple[Hashable, str]]:
    text = recased(doc)
    forms = ((start, text.part(start, end)) for start, end in words)
    return {((start, form), "") for start, form in forms if form != form.lower()}
