"""Scores as the CoNLL 2018 shared task defines them.

Words are matched by their characters. With gold words the scores are accuracies, and with
another tokenization they are F1.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.pipeline.doc_words import DocWords

Scorer = Callable[..., dict[str, Any]]
Facts = dict[str, set[tuple[Hashable, Hashable]]]


@registry.scorers("structpred.tagger_scorer.v1")
def make_tagger_scorer() -> Scorer:
    return score_tags


@registry.scorers("structpred.parser_scorer.v1")
def make_parser_scorer() -> Scorer:
    return score_parses


def score_tags(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """UPOS, XPOS and the whole set of features."""
    counts = _count(examples, _tag_facts)
    return {f"{name}_acc": _f1(counts, name) for name in ("pos", "tag", "morph")}


def score_parses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """UAS and LAS over every word, without relation subtypes, and F1 of sentence starts."""
    counts = _count(examples, _parse_facts)
    n_right = counts["boundary", "right"]
    return {
        "dep_uas": _f1(counts, "uas"),
        "dep_las": _f1(counts, "las"),
        "boundary_p": _ratio(n_right, counts["boundary", "predicted"]),
        "boundary_r": _ratio(n_right, counts["boundary", "gold"]),
        "boundary_f": _f1(counts, "boundary"),
    }


def _count(
    examples: Iterable[Example], facts_of: Callable[[Doc], Facts]
) -> Counter[tuple[str, str]]:
    """A fact starts with the word that it is about. Words with no gold value are left out."""
    counts: Counter[tuple[str, str]] = Counter()
    for example in examples:
        gold, predicted = facts_of(example.reference), facts_of(example.predicted)
        for name in gold:
            unknown = {word for word, value in gold[name] if value is None}
            known, found = (
                {fact for fact in facts[name] if fact[0] not in unknown}
                for facts in (gold, predicted)
            )
            counts[name, "gold"] += len(known)
            counts[name, "predicted"] += len(found)
            counts[name, "right"] += len(known & found)
    return counts


def _tag_facts(doc: Doc) -> Facts:
    words = DocWords(doc)
    tagged = list(zip(pairwise(words.character_bounds.tolist()), words.tags()))
    return {
        "pos": {(word, tag.upos or None) for word, tag in tagged},
        "tag": {(word, tag.xpos or None) for word, tag in tagged},
        "morph": {(word, tag.feats if any(tag) else None) for word, tag in tagged},
    }


def _parse_facts(doc: Doc) -> Facts:
    words = DocWords(doc)
    extents = list(pairwise(words.character_bounds.tolist()))
    heads, labels = (array.tolist() for array in words.arcs())
    relations = {label: doc.vocab.strings[label].partition(":")[0].lower() for label in set(labels)}
    arcs = list(zip(extents, heads, labels))
    starts = (words.sentence_marks() == 1).nonzero()[0].tolist()
    return {
        "uas": {(word, extents[head] if label else None) for word, head, label in arcs},
        "las": {
            (word, (extents[head], relations[label]) if label else None)
            for word, head, label in arcs
        },
        "boundary": {(extents[start][0], True) for start in starts if start},
    }


def _f1(counts: Counter[tuple[str, str]], name: str) -> float | None:
    if not counts[name, "gold"]:
        return None
    return 2 * counts[name, "right"] / (counts[name, "gold"] + counts[name, "predicted"])


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
