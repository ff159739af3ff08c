"""Scores as the CoNLL 2018 shared task defines them, and beside them under spaCy's usual keys.

Words are matched by their characters. With gold words the scores are accuracies, and with
another tokenization they are F1.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.pipeline.doc_words import DocWords

Scorer = Callable[..., dict[str, Any]]
# For each measure: a word, what is said of it or None, and the type that this counts toward.
Facts = dict[str, set[tuple[Hashable, Hashable, str]]]

# Gold values on fewer words than this, and on less than this share, are strays in an empty column.
_FEWEST_VALUES = 100
_SMALLEST_SHARE = 0.1


@registry.scorers("structpred.tagger_scorer.v1")
def make_tagger_scorer() -> Scorer:
    return score_tagger


@registry.scorers("structpred.parser_scorer.v1")
def make_parser_scorer() -> Scorer:
    return score_parser


def score_tags(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """UPOS, XPOS and the whole set of features."""
    return _tag_scores(_count(examples, _tag_facts))


def score_parses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """UAS and LAS over every word, without relation subtypes, and F1 of sentence starts."""
    return _parse_scores(_count(examples, _parse_facts))


def score_tagger(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`score_tags`, and the scores of single features."""
    tallies = _count(examples, _tag_facts)
    features = tallies["feature"]
    by_feature = {"morph_per_feat": features.by_type(), **features.scores("morph_micro")}
    return _tag_scores(tallies) | by_feature


def score_parser(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`score_parses`, LAS by relation, and the scores of whole sentences."""
    tallies = _count(examples, _parse_facts)
    others = {"dep_las_per_type": tallies["las"].by_type(), **tallies["sentence"].scores("sents")}
    return _parse_scores(tallies) | others


@dataclass
class _Tally:
    """Numbers of facts by type."""

    gold: Counter[str]
    predicted: Counter[str]
    right: Counter[str]
    n_unknown: int = 0

    @property
    def has_gold(self) -> bool:
        n_known = self.gold.total()
        least = min(_FEWEST_VALUES, _SMALLEST_SHARE * (n_known + self.n_unknown))
        return n_known > 0 and n_known >= least

    @property
    def accuracy(self) -> float | None:
        """None unless both the data and the pipeline have the column."""
        return self._prf()["f"] if self.has_gold and self.predicted else None

    def scores(self, prefix: str) -> dict[str, float | None]:
        return {f"{prefix}_{letter}": score for letter, score in self._prf().items()}

    def by_type(self) -> dict[str, dict[str, float]] | None:
        types = sorted({*self.gold, *self.predicted}) if self.accuracy is not None else []
        return {name: {k: v or 0.0 for k, v in self._prf(name).items()} for name in types} or None

    def _prf(self, name: str | None = None) -> dict[str, float | None]:
        counters = self.gold, self.predicted, self.right
        gold, predicted, right = (c.total() if name is None else c[name] for c in counters)
        return {
            "p": right / predicted if predicted else None,
            "r": right / gold if gold else None,
            "f": 2 * right / (gold + predicted) if gold else None,
        }


def _tag_scores(tallies: dict[str, _Tally]) -> dict[str, float | None]:
    scores = {f"{name}_acc": tallies[name].accuracy for name in ("pos", "tag", "morph")}
    # A word without features is right only in data that has some.
    return scores if tallies["has_features"].has_gold else scores | {"morph_acc": None}


def _parse_scores(tallies: dict[str, _Tally]) -> dict[str, float | None]:
    accuracies = {f"dep_{name}": tallies[name].accuracy for name in ("uas", "las")}
    return accuracies | tallies["boundary"].scores("boundary")


def _count(examples: Iterable[Example], facts_of: Callable[[Doc], Facts]) -> dict[str, _Tally]:
    """Words with no gold value are left out."""
    tallies: dict[str, _Tally] = defaultdict(lambda: _Tally(Counter(), Counter(), Counter()))
    for example in examples:
        gold, predicted = facts_of(example.reference), facts_of(example.predicted)
        for name in gold:
            unknown = {word for word, value, _ in gold[name] if value is None}
            known, found = (
                {fact for fact in facts[name] if fact[0] not in unknown and fact[1] is not None}
                for facts in (gold, predicted)
            )
            tally = tallies[name]
            tally.n_unknown += len(unknown)
            tally.gold.update(kind for _, _, kind in known)
            tally.predicted.update(kind for _, _, kind in found)
            tally.right.update(kind for _, _, kind in known & found)
    return tallies


def _tag_facts(doc: Doc) -> Facts:
    words = DocWords(doc)
    tagged = list(zip(pairwise(words.character_bounds.tolist()), words.tags()))
    return {
        "pos": {(word, tag.upos or None, "") for word, tag in tagged},
        "tag": {(word, tag.xpos or None, "") for word, tag in tagged},
        "morph": {(word, tag.feats if any(tag) else None, "") for word, tag in tagged},
        "has_features": {(word, bool(tag.feats) or None, "") for word, tag in tagged},
        "feature": {(word, f, f.partition("=")[0]) for word, tag in tagged for f in tag.features}
        | {(word, None, "") for word, tag in tagged if not any(tag)},
    }


def _parse_facts(doc: Doc) -> Facts:
    words = DocWords(doc)
    bounds = words.character_bounds.tolist()
    extents = list(pairwise(bounds))
    heads, labels = (array.tolist() for array in words.arcs())
    relations = {label: doc.vocab.strings[label].partition(":")[0].lower() for label in set(labels)}
    arcs = [
        (word, extents[head] if label else None, relations[label])
        for word, head, label in zip(extents, heads, labels)
    ]
    starts = [bounds[word] for word in (words.sentence_marks() == 1).nonzero()[0].tolist() if word]
    has_sentences = len(words) and doc.has_annotation("SENT_START")
    sentences = pairwise([0, *starts, bounds[-1]] if has_sentences else [])
    return {
        "uas": {(word, head, "") for word, head, _ in arcs},
        "las": set(arcs),
        "boundary": {(start, True, "") for start in starts},
        "sentence": {(sentence, True, "") for sentence in sentences},
    }
