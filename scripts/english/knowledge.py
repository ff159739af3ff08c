"""Pack what coreference knows of English words: WordNet's nouns, first names and closed classes."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from scripts.arguments import unquoted_path
from scripts.english import words as closed
from scripts.english.wordnet import Noun, WordNet
from scripts.repositories import read_files
from spacy_structpred.lang.en.speech import SPEECH_VERBS
from spacy_structpred.lang.names import DISTINCT_TITLES, MAIDEN_TITLE, OPEN_TITLES, PLAIN_TITLE
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.tasks.coref.facts import NamePart, Role, Title
from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.description import Referent

FEWEST_BIRTHS = 12
# The share of its bearers from which a name has their gender, and from which it leans to it.
CERTAIN_SHARE, LEANING_SHARE = 0.92, 0.7
# With this many births, a name by itself is taken for a first name even if it is a surname too.
COMMON_BIRTHS = 10_000


class FirstName(NamedTuple):
    births: int
    female_share: float

    def gender(self, share: float) -> int:
        if self.female_share >= share:
            return Referent.FEMALE
        return Referent.MALE if 1 - self.female_share >= share else 0


def read_first_names(assets: Path) -> dict[str, FirstName]:
    """Every year weighs the same, so that old books count as much as today's news."""
    births, shares = Counter[str](), defaultdict[tuple[str, str], float](float)
    for data in read_files("hackerb9/ssa-baby-names", assets).values():
        rows = [line.lower().split(",") for line in data.decode().split()]
        total = sum(int(count) for _, _, count in rows)
        for name, sex, count in rows:
            births[name] += int(count)
            shares[name, sex] += int(count) / total
    return {
        name: FirstName(count, shares[name, "f"] / (shares[name, "f"] + shares[name, "m"]))
        for name, count in births.items()
        if count >= FEWEST_BIRTHS
    }


def with_plurals(wordnet: WordNet) -> dict[str, Noun]:
    """An unknown plural may be people or things, which is near enough for those of rare things."""
    singulars = {word: _corrected(word, noun) for word, noun in wordnet.nouns()}
    nouns = dict(singulars)
    for word, noun in singulars.items():
        referents = _in_the_plural(noun.referents)
        if noun.is_common or referents & Referent.PEOPLE:
            for plural in [*wordnet.irregular_plurals[word], _regular_plural(word)]:
                # A word such as `glasses` is listed by itself too.
                also = singulars[plural].referents if plural in singulars else 0
                nouns[plural] = noun._replace(referents=referents | also, is_organization=False)
    return nouns


def _corrected(word: str, noun: Noun) -> Noun:
    """A definition often has no gender where the word's ending has, or its use as a title."""
    rest = noun.referents & ~Referent.PERSON
    if noun.referents & Referent.PERSON and word in _GENDERS_OF_TITLES:
        return noun._replace(referents=rest | _GENDERS_OF_TITLES[word])
    if noun.referents & Referent.PERSON == Referent.PERSON:
        if re.search(r"..(woman|girl|maid|lady|wife|[nrt]ess|ette|mother|daughter|sister)$", word):
            return noun._replace(referents=rest | Referent.FEMALE)
        if re.search(r"...(man|boy|father|brother)$", word):
            return noun._replace(referents=rest | Referent.MALE)
    return noun


def _in_the_plural(referents: int) -> int:
    has_people = bool(referents & (Referent.PERSON | Referent.PEOPLE))
    return Referent.PEOPLE * has_people | Referent.THINGS * bool(referents & Referent.THING)


def _regular_plural(word: str) -> str:
    if re.search(r"(?<!hu)man$", word):
        return f"{word[:-2]}en"
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def by_word(classes: Mapping[int, str]) -> dict[str, int]:
    """A word that is in several classes gets the bits of all."""
    values: dict[str, int] = {}
    for value, words in classes.items():
        for word in words.split():
            values[word] = values.get(word, 0) | value
    return values


def titles() -> Iterator[tuple[str, int, int]]:
    """Each spelling, its Title and its Referents."""
    lines = [
        *((Title.OPEN_TITLE, *line) for line in OPEN_TITLES.items()),
        (Title.MAIDEN_TITLE, *MAIDEN_TITLE),
        (Title.PLAIN_TITLE, *PLAIN_TITLE),
        *((n, *line) for n, line in enumerate(DISTINCT_TITLES, start=max(Title) + 1)),
    ]
    for title, gender, words in lines:
        referents = closed.GENDERS[gender]
        for word in words.split():
            yield word, title, referents
            if len(word) <= closed.LONGEST_ABBREVIATION:
                yield f"{word}.", title, referents


_GENDERS_OF_TITLES = {word: gender for word, _, gender in titles() if gender != Referent.PERSON}


def nicknames() -> Iterator[tuple[str, str]]:
    for name, *short_forms in map(str.split, re.split(r"[;\n]", closed.NICKNAMES.strip())):
        yield from ((short_form, name) for short_form in short_forms)


def build(wordnet: WordNet, names: Mapping[str, FirstName]) -> Knowledge:
    nouns = with_plurals(wordnet)
    # Few surnames are women's names.
    rare_names = {w for w, n in names.items() if n.births < COMMON_BIRTHS and n.female_share < 0.5}
    roles: dict[int, str] = {
        **closed.ROLES,
        Role.SAYS: " ".join(SPEECH_VERBS),
        Role.ORGANIZATION: " ".join(word for word, noun in nouns.items() if noun.is_organization),
    }
    surnames = dict.fromkeys(rare_names & wordnet.surnames(), NamePart.SURNAME)
    columns = {
        "as_noun": {word: noun.referents for word, noun in nouns.items()} | by_word(closed.NOUNS),
        "sense": {word: noun.sense for word, noun in nouns.items()},
        "as_pronoun": by_word(closed.PRONOUNS),
        "as_name": {w: name.gender(CERTAIN_SHARE) or Referent.PERSON for w, name in names.items()},
        "leaning": {word: name.gender(LEANING_SHARE) for word, name in names.items()},
        "as_title": {word: referents for word, _, referents in titles()},
        "title": {word: title for word, title, _ in titles()},
        "role": by_word(roles),
        "name_part": {**surnames, **by_word(closed.NAME_PARTS)},
    }
    knowledge = Knowledge().with_nicknames(nicknames())
    for column, values in columns.items():
        knowledge = knowledge.with_facts(column, values)
    return knowledge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument(
        "wordnet", type=unquoted_path, help="the folder with WordNet 3.0's data.noun"
    )
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    knowledge = build(WordNet(args.wordnet), read_first_names(args.assets))
    write_bytes(args.output, knowledge.to_bytes())


if __name__ == "__main__":
    main()
