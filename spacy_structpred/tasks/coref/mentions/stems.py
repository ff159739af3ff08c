"""Tell which nouns of a text are forms of one word, by their letters and their morphology."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS
from spacy_structpred.text.words import Words

_WORD = SPELLING_COLUMNS.index("word")
_COLUMNS = [TAG_COLUMNS.index(name) for name in ("pos", "case", "number", "definite")]
_NOUN, _NAME = map(UNIVERSAL_TAGS.index, ("NOUN", "PROPN"))

_SHORTEST_STEM = 3
# How many letters the longer and the shorter of two forms may have after those that they share.
_LONGEST_ENDINGS = {_NOUN: (3, 2), _NAME: (2, 1)}
# In letters. Shorter words end many that they are no part of.
_SHORTEST_FIRST_PART, _SHORTEST_LAST_PART, _LONGEST_LAST_PART = 2, 4, 20


def find_stems(forms: Sequence[str], words: Words) -> np.ndarray:
    """For each word of one text, the hashes of its *stem* and of its *base*.

    A noun's stem is its shortest form in the text. A compound's base is the stem of its last part,
    if the text has that as a noun too. Any other word is its own stem, and any stem its own base.
    """
    tags = words.tags[:, _COLUMNS]
    places = np.isin(tags[:, 0], list(_LONGEST_ENDINGS)).nonzero()[0]
    nouns = [forms[place].lower() for place in places.tolist()]
    stems = _stems(dict(zip(reversed(nouns), map(tuple, tags[places[::-1]].tolist()))))
    bases = _bases(stems)
    hashes = dict(zip(stems, spell_words(list(stems))[:, _WORD].tolist()))
    rows = words.spelling[:, [_WORD, _WORD]]
    for place, noun in zip(places.tolist(), nouns):
        stem = stems[noun]
        rows[place] = hashes[stem], hashes[bases.get(stem, stem)]
    return np.ascontiguousarray(rows)


def _stems(tags_of: Mapping[str, tuple[int, ...]]) -> dict[str, str]:
    """Two forms with the same inflection are two words, however alike they look."""
    stems: dict[str, str] = {}
    by_start: dict[str, dict[tuple[int, ...], str]] = defaultdict(dict)
    for form in sorted(tags_of, key=len):
        pos, inflection = tags_of[form][0], tags_of[form][1:]
        as_longer, as_shorter = _LONGEST_ENDINGS[pos]
        found = (
            stem
            for start in _starts(form, as_longer, _SHORTEST_STEM)
            for other, stem in by_start[start].items()
            if other != inflection
        )
        stems[form] = next(found, form)
        for start in _starts(form, as_shorter, _SHORTEST_STEM + 1) or [form]:
            by_start[start].setdefault(inflection, stems[form])
    return stems


def _starts(form: str, longest_ending: int, shortest: int) -> list[str]:
    """Longest first."""
    return [
        form[:end] for end in range(len(form), max(len(form) - longest_ending, shortest) - 1, -1)
    ]


def _bases(stems: Mapping[str, str]) -> dict[str, str]:
    bases = {}
    for form, stem in stems.items():
        longest = min(len(form) - _SHORTEST_FIRST_PART, _LONGEST_LAST_PART)
        for length in range(_SHORTEST_LAST_PART, longest + 1):
            if (base := stems.get(form[-length:], stem)) != stem:
                bases[stem] = base
                break
    return bases
