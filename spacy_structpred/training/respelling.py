"""Copy an annotated Doc as other text is written, so that a perceptron learns to read that too."""

from collections.abc import Callable
from functools import partial
from random import Random

from spacy.tokens import Doc

from spacy_structpred.formats.words.stripping import strip_part

# In words: a stretch without marks and capitals, and the edited text between two.
_LAPSE_LENGTHS, _LENGTHS_BETWEEN = (10, 70), (10, 70)
_SHORT_WORD = 3


def with_lapses(doc: Doc, rng: Random) -> Doc:
    part, end = set[int](), -_LENGTHS_BETWEEN[0]
    while (start := end + rng.randint(*_LENGTHS_BETWEEN)) < len(doc):
        end = start + rng.randint(*_LAPSE_LENGTHS)
        part.update(range(rng.choice([start, doc[start].sent.start]), end))
    return strip_part(doc, part)


def as_in_a_heading(word: str) -> str:
    return word[0].upper() + word[1:] if len(word) > _SHORT_WORD else word


def _recased(doc: Doc, rng: Random, recase: Callable[[str], str], marks: bool) -> Doc:
    return strip_part(doc, range(len(doc)), recase, marks)


# Text in capitals needs no copy: the components read it as lower case.
_SHARES: dict[Callable[[Doc, Random], Doc], int] = {
    partial(_recased, recase=str.lower, marks=False): 55,
    partial(_recased, recase=str, marks=False): 12,
    partial(_recased, recase=str.lower, marks=True): 12,
    partial(_recased, recase=as_in_a_heading, marks=True): 3,
    with_lapses: 18,
}


def respelled(doc: Doc, rng: Random) -> Doc:
    (respell,) = rng.choices(list(_SHARES), list(_SHARES.values()))
    return respell(doc, rng)
