"""A man and a woman meet, and a pronoun follows that only one of them can take.

These people are for scoring only. A word list or a rule that is tuned on them spoils the measure.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from statistics import fmean
from typing import NamedTuple

from spacy.language import Language

from benchmarks.coreference.heads import ClustersByHead
from scripts.marked_text import Stretch

_MEN = """Aaron Albert Andre Arthur Barry Bernard Bruce Calvin Carlos Clifford Colin Dennis Derek
    Diego Douglas Edgar Ethan Felix Gordon Graham Harold Hassan Hugo Ian Ivan Jerome Keith Kenji
    Leonard Liam Luis Malcolm Marcus Neil Nigel Omar Oscar Pablo Rahul Ralph Roger Samir Simon
    Stefan Trevor Vincent Warren Xavier""".split()
_WOMEN = """Abigail Agnes Aisha Amelia Beatrice Brenda Camila Carmen Cynthia Daphne Denise Doris
    Edith Elena Fatima Fiona Gloria Greta Hannah Heidi Ingrid Isabel Janet Joanna Judith Keiko Laura
    Leila Lucia Marcia Maureen Miriam Monica Nadia Naomi Nora Olga Pamela Priya Rita Rosa Sheila
    Sofia Teresa Ursula Vera Wendy Yvonne""".split()
_SURNAMES = """Abbott Baxter Castillo Dunn Eriksen Fischer Gallagher Haddad Iyer Jennings Kowalski
    Lambert Moreau Nakamura Okafor Pearce Quinn Rossi Sutton Thornton Underwood Vega Whitfield
    Yates""".split()
_MALE_TITLES = ("Mr.", "Mr", "Sir", "Lord", "Uncle", "Father")
_FEMALE_TITLES = ("Mrs.", "Ms.", "Miss", "Lady", "Aunt", "Madame")
_MALE_NOUNS = """boy king prince monk gentleman husband father brother uncle nephew son grandfather
    widower duke businessman policeman salesman boyfriend schoolboy emperor bridegroom grandson
    stepfather baron""".split()
_FEMALE_NOUNS = """girl queen princess nun lady wife mother sister aunt niece daughter grandmother
    widow duchess businesswoman policewoman waitress girlfriend actress empress bride granddaughter
    hostess landlady""".split()
# What stands between the two people, what leads to the pronoun, its forms, and the rest.
_FRAMES = (
    (" met ", " at the library. ", ("He", "She"), " was late."),
    (" thanked ", ". ", ("He", "She"), " nodded."),
    (" called ", " because ", ("he", "she"), " was worried."),
    (" sat next to ", " at dinner. ", ("His", "Her"), " glass was empty."),
    (" wrote to ", " in May. Nobody had told ", ("him", "her"), " about the sale."),
    (" waited for ", " outside. Later ", ("he", "she"), " went home."),
    (" argued with ", ", and then ", ("he", "she"), " left."),
)


class Case(NamedTuple):
    text: str
    pronoun: Stretch
    right: Stretch
    wrong: Stretch


def couples_by_kind() -> dict[str, list[tuple[str, str]]]:
    """The man comes first in each."""
    rng = random.Random(0)
    surnames = [rng.sample(_SURNAMES, 2) for _ in _MEN]

    def with_surnames(men: Sequence[str], women: Sequence[str]) -> list[tuple[str, str]]:
        people = zip(cycle(men), cycle(women), surnames)
        return [(f"{man} {his}", f"{woman} {hers}") for man, woman, (his, hers) in people]

    nouns = zip(2 * _MALE_NOUNS, _FEMALE_NOUNS + _FEMALE_NOUNS[::-1])
    return {
        "First names": list(zip(_MEN, _WOMEN)),
        "Full names": with_surnames(_MEN, _WOMEN[::-1]),
        "Titled names": with_surnames(_MALE_TITLES, _FEMALE_TITLES),
        "Nouns": [(f"the {man}", f"the {woman}") for man, woman in nouns],
    }


def cases(couples: Sequence[tuple[str, str]], place: int) -> Iterator[Case]:
    """Each couple in both orders. The pronoun is for the person in this place, 0 or 1."""
    for couple, (verb, lead, pronouns, rest) in zip(couples, cycle(_FRAMES)):
        for order in ((0, 1), (1, 0)):
            first, second = (couple[sex] for sex in order)
            pronoun = pronouns[order[place]]
            opening = first[0].upper() + first[1:] + verb + second
            people = Stretch(0, len(first)), Stretch(len(opening) - len(second), len(opening))
            start = len(opening + lead)
            text = opening + lead + pronoun + rest
            yield Case(text, Stretch(start, start + len(pronoun)), people[place], people[1 - place])


def accuracy(nlp: Language, chosen: Sequence[Case]) -> float:
    """The share whose pronoun is linked to the right person, and not to the other."""
    docs = map(ClustersByHead, nlp.pipe(case.text for case in chosen))
    return fmean(
        doc.are_linked(case.pronoun, case.right) and not doc.are_linked(case.pronoun, case.wrong)
        for case, doc in zip(chosen, docs)
    )


def score(nlp: Language) -> dict[str, dict[str, float]]:
    """By kind of couple. A pronoun for the second is harder, as subjects attract pronouns."""
    places = {"Pronoun for the second": 1, "Pronoun for the first": 0}
    scores = {
        kind: {name: accuracy(nlp, list(cases(couples, place))) for name, place in places.items()}
        for kind, couples in couples_by_kind().items()
    }
    return scores | {"All": {name: fmean(row[name] for row in scores.values()) for name in places}}
