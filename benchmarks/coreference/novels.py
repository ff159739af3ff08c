"""A whole novel as one Doc: whether each character stays one person, and of one gender."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, dropwhile

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.coreference.casts import Cast
from benchmarks.coreference.heads import ClustersByHead
from scripts.marked_text import Stretch
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.scoring.coref_metrics import count

_GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "male")
_GENDERS |= dict.fromkeys(("she", "her", "hers", "herself"), "female")
# Capitalised words in a row, within a paragraph.
_NAME = re.compile(r"\b(?:(?:Mrs?\.|Dr\.|[A-Z][a-z]+(?: de)?)(?: |\r?\n))*[A-Z][a-z]+\b")
# Two characters are merged if one cluster has this share of the names of each.
MERGED_SHARE = 0.1


@dataclass(frozen=True)
class Character:
    name: str
    # Each occurrence of a name, as it is spelled, and its cluster if it has one.
    occurrences: list[tuple[str, int | None]]

    @property
    def shares(self) -> dict[int, float]:
        """How much of the names each cluster has, the largest first."""
        counts = Counter(cluster for _, cluster in self.occurrences if cluster is not None)
        return {cluster: n / len(self.occurrences) for cluster, n in counts.most_common()}

    @property
    def largest_share(self) -> float:
        return max(self.shares.values(), default=0)

    @property
    def strays(self) -> Counter[str]:
        """The names that are not in the character's largest cluster."""
        home = list(self.shares)[:1]
        return Counter(name for name, cluster in self.occurrences if cluster not in home)


@dataclass(frozen=True)
class NovelScores:
    wrong_gender: float
    characters: list[Character]

    @property
    def merged(self) -> list[tuple[str, str]]:
        homes = {
            each.name: {cluster for cluster, share in each.shares.items() if share >= MERGED_SHARE}
            for each in self.characters
        }
        return [(one, other) for one, other in combinations(homes, 2) if homes[one] & homes[other]]

    @property
    def names_b_cubed(self) -> float:
        """A name in no cluster is a singleton."""
        key, response = [], dict[object, list[tuple[str, int]]]()
        for character in self.characters:
            key.append([(character.name, i) for i in range(len(character.occurrences))])
            for mention, (_, cluster) in zip(key[-1], character.occurrences):
                response.setdefault(mention if cluster is None else cluster, []).append(mention)
        return count(key, response.values())["bcub"].f1


def score(nlp: Language, text: str, cast: Cast) -> NovelScores:
    return score_doc(nlp(text), cast)


def score_doc(doc: Doc, cast: Cast) -> NovelScores:
    characters = [Character(names[0], []) for names in cast]
    bearers = {name: character for character, names in zip(characters, cast) for name in names}
    clusters = ClustersByHead(doc)
    for name, stretch in names_in(doc.text):
        if name in bearers:
            bearers[name].occurrences.append((name, next(iter(clusters.at(stretch)), None)))
    return NovelScores(wrong_gender(doc), characters)


def names_in(text: str) -> Iterator[tuple[str, Stretch]]:
    """Whole names, so there is no Darcy in `Miss Darcy`. `But Jane` is Jane."""
    for run in _NAME.finditer(text):
        words = re.finditer(r"\S+", run[0])
        if name := list(dropwhile(lambda word: word[0].lower() in STOP_WORDS, words)):
            stretch = Stretch(run.start() + name[0].start(), run.end())
            yield " ".join(word[0] for word in name), stretch


def wrong_gender(doc: Doc) -> float:
    """The share of he and she words that are outnumbered in their cluster by the other gender."""
    n_wrong = 0
    for cluster in get_clusters(doc):
        genders = Counter(_GENDERS.get(mention.text.lower()) for mention in cluster)
        n_wrong += min(genders["male"], genders["female"])
    return n_wrong / (sum(token.lower_ in _GENDERS for token in doc) or 1)
