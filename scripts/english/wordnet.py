"""Read from WordNet what each English noun may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_structpred.tasks.coref.mentions.description import Referent

_PERSONS = 18  # One of WordNet's lexicographer files
# A sense counts if it has this share of a noun's uses. A gender needs this share of those for a
# person.
_SMALLEST_SHARE, _GENDER_SHARE = 0.12, 0.6

_FEMALE_WORDS = "woman female girl wife widow mother sister daughter lady aunt queen"
_MALE_WORDS = "man male boy husband father brother son uncle nobleman"
# A definition such as "a young woman who ..." has its main word before the first of these.
_END_OF_MAIN_PHRASE = re.compile(
    r"\b(who|whose|whom|that|which|of|in|with|to|for|at|on|from|by|as|having|\w+'s)\b|[;(]"
)


class Synset(NamedTuple):
    file: int
    words: list[str]
    above: list[str]
    is_instance: bool
    definition: str


class Noun(NamedTuple):
    referents: int
    sense: int  # The lexicographer file of its commonest sense.
    is_organization: bool  # In that sense.
    is_common: bool  # Whether WordNet's tagged texts have it.


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets = dict(map(_read_synset, _lines(folder / "data.noun")))
        self._senses = {
            f[0]: f[-int(f[2]) :] for f in map(str.split, _lines(folder / "index.noun"))
        }
        self._counts = {
            (key.partition("%")[0], int(number)): int(count)
            for key, number, count in map(str.split, _lines(folder / "cntlist.rev"))
            if "%1:" in key
        }
        self.irregular_plurals: dict[str, list[str]] = defaultdict(list)
        for plural, *singulars in map(str.split, _lines(folder / "noun.exc")):
            for singular in singulars:
                self.irregular_plurals[singular].append(plural)
        self._ancestors = cache(self._find_ancestors)

    def nouns(self) -> Iterator[tuple[str, Noun]]:
        """Those of one word, without the senses in which they are names."""
        for lemma in filter(str.isalpha, self._senses):
            if weights := self._weighted_senses(lemma):
                commonest = max(weights, key=weights.__getitem__)
                noun = Noun(
                    self._referents(weights),
                    self._synsets[commonest].file,
                    bool(self._ancestors(commonest) & self._first_senses("organization")),
                    (lemma, 1) in self._counts,
                )
                yield lemma, noun

    def definitions(self) -> Iterator[tuple[list[str], str]]:
        """For each sense, its nouns of one word as they are written, and what they mean."""
        for synset in self._synsets.values():
            meaning = " ".join(re.sub(r"\(.*?\)|;.*", "", synset.definition).split())
            if meaning and (words := list(filter(str.isalpha, synset.words))):
                yield words, meaning

    def surnames(self) -> set[str]:
        people = (s for s in self._synsets.values() if s.is_instance and s.file == _PERSONS)
        names = (word.split("_") for synset in people for word in synset.words)
        return {name[-1].lower() for name in names if len(name) > 1}

    def _weighted_senses(self, lemma: str) -> dict[str, float]:
        """The share of each sense. One that was never counted gets less the later it is listed."""
        senses = {offset: self._synsets[offset] for offset in self._senses[lemma]}
        is_plain = any(lemma in sense.words for sense in senses.values())
        weights = {
            offset: self._counts.get((lemma, number), 0) + 1 / number
            for number, (offset, sense) in enumerate(senses.items(), start=1)
            # A pole is no Pole.
            if not sense.is_instance
            and not (is_plain and sense.file == _PERSONS and lemma not in sense.words)
        }
        return {offset: weight / sum(weights.values()) for offset, weight in weights.items()}

    def _referents(self, weights: dict[str, float]) -> int:
        shares: dict[int, float] = defaultdict(float)
        for offset, weight in weights.items():
            shares[self._referents_of_sense(offset)] += weight
        as_person = {key: share for key, share in shares.items() if not key & ~Referent.PERSON}
        referents = 0
        for key, share in shares.items():
            if key not in as_person and share >= _SMALLEST_SHARE:
                referents |= key
        if (total := sum(as_person.values())) >= _SMALLEST_SHARE:
            commonest = max(as_person, key=as_person.__getitem__)
            referents |= (
                commonest if as_person[commonest] >= _GENDER_SHARE * total else Referent.PERSON
            )
        return referents

    def _referents_of_sense(self, offset: str) -> int:
        synset, ancestors = self._synsets[offset], self._ancestors(offset)
        if synset.file == _PERSONS or ancestors & self._first_senses("person"):
            return self._gender(offset)
        if ancestors & self._first_senses("animal"):
            return Referent.MALE | Referent.FEMALE | Referent.THING
        if ancestors & self._first_senses("social_group", "people"):
            return Referent.GROUP
        if ancestors & self._first_senses("ship", "boat", "sailing_vessel"):
            return Referent.FEMALE | Referent.THING
        return Referent.THING

    def _gender(self, offset: str) -> int:
        """By the sense's own definition, or else by those above it."""
        synset = self._synsets[offset]
        if offset in self._first_senses("male_person", "female_person"):
            return Referent.MALE if "male" in synset.words else Referent.FEMALE
        definition = re.sub(r"^\(.*?\)", "", synset.definition)
        words = set(_END_OF_MAIN_PHRASE.split(definition, maxsplit=1)[0].replace(",", " ").split())
        is_female, is_male = (
            bool(words & {*each.split()}) for each in (_FEMALE_WORDS, _MALE_WORDS)
        )
        if (is_female and is_male) or (words & {"person", "someone"} and "or" in words):
            return Referent.PERSON
        if is_female or is_male:
            return Referent.FEMALE if is_female else Referent.MALE
        genders = set(map(self._gender, synset.above)) - {Referent.PERSON}
        return genders.pop() if len(genders) == 1 else Referent.PERSON

    def _first_senses(self, *lemmas: str) -> set[str]:
        return {self._senses[lemma][0] for lemma in lemmas}

    def _find_ancestors(self, offset: str) -> frozenset[str]:
        """With the synset itself."""
        return frozenset([offset]).union(*map(self._ancestors, self._synsets[offset].above))


def _lines(path: Path) -> Iterator[str]:
    """Without the licence, whose lines start with a space."""
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _read_synset(line: str) -> tuple[str, Synset]:
    data, _, gloss = line.partition(" | ")
    offset, file, _, n_words, *rest = data.split()
    words = rest[: 2 * int(n_words, 16) : 2]
    pointers = re.findall(r" (@i?) (\d{8}) n", data)
    is_instance = any(symbol == "@i" for symbol, _ in pointers)
    return offset, Synset(int(file), words, [above for _, above in pointers], is_instance, gloss)
