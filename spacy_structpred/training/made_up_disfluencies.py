"""Make fluent text hesitate, repeat itself and start again, as people do when they speak."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from spacy_structpred.lang import Lang

# The share of words before which a passage stumbles. Much of what users have is fluent.
_RATES = 0, 0, 0.005, 0.02, 0.04, 0.08
# How transcribers show that words break off. A passage keeps to one way.
_BREAKS = "", "", ",", ",", "-", " --", "—", "..."
_LONGEST_STUMBLED_ON = 4  # In letters. Speakers repeat the short words that open a phrase.
_CORE = re.compile(r"\w(?:.*\w)?")


class Said(NamedTuple):
    """A word with its marks, and the whitespace after it."""

    text: str
    space: str = " "
    is_disfluent: bool = False

    @property
    def core(self) -> str:
        return match[0] if (match := _CORE.search(self.text)) else ""


class Stumbler:
    """Changes one passage."""

    def __init__(self, words: Sequence[Said], lang: Lang, rng: Random) -> None:
        self._words, self._lang, self._rng = list(_with_fillers_marked(words, lang)), lang, rng
        self._rate, self._break = rng.choice(_RATES), rng.choice(_BREAKS)
        self._has_fillers = rng.random() < 0.7
        if not self._has_fillers:  # A recogniser that writes none drops most other stumbles too.
            self._rate /= 4

    def words(self) -> Iterator[Said]:
        rng, before = self._rng, Said(".")
        for place, word in enumerate(self._words):
            is_first = before.text[-1] in ".?!" or "\n\n" in before.space
            if word.text[0].isalpha() and not (word.is_disfluent or before.is_disfluent):
                added = self._emphasis(word) or self._stumble(place, is_first)
                if added and is_first:
                    added[0] = added[0]._replace(text=_capitalised(added[0].text))
                    word = word._replace(text=self._inside_sentence(word.text))
                is_set_off = added and added[0].core in self._lang.all_fillers and self._break
                if is_set_off and before.text[-1].isalnum() and rng.random() < 0.8:
                    before = before._replace(text=f"{before.text},")
            else:
                added = []
            yield from [before, *added] if place else added
            before = word
        if self._words:
            yield before

    def _emphasis(self, word: Said) -> list[Said]:
        """As in "very, very good", which stays."""
        if word.text in self._lang.said_twice and self._rng.random() < 0.1:
            return [Said(word.text + self._rng.choice(["", ","]))]
        return []

    def _stumble(self, place: int, is_first: bool) -> list[Said]:
        rng, word = self._rng, self._words[place]
        is_likely = is_first or len(word.core) <= _LONGEST_STUMBLED_ON
        if rng.random() >= self._rate * (1.5 if is_likely else 0.4):
            return []
        if rng.random() < (0.5 if self._has_fillers else 0.1):
            return self._filler()
        added = self._abandoned(place, is_first)
        if added and added[0].core.lower() in self._lang.said_twice:
            return []
        return added + (self._filler() if self._has_fillers and rng.random() < 0.25 else [])

    def _filler(self) -> list[Said]:
        lang, rng = self._lang, self._rng
        kinds = lang.fillers if self._has_fillers and rng.random() < 0.85 else lang.filler_phrases
        filler = rng.choice(kinds) + "," * bool(self._break) if kinds else ""
        return [Said(word, " ", True) for word in filler.split()]

    def _abandoned(self, place: int, is_first: bool) -> list[Said]:
        rng, kind, ending = self._rng, self._rng.random(), self._break
        copy = self._opening(place, rng.choice([1, 1, 1, 1, 2, 2, 3, 4]))
        if is_first:
            copy[0] = self._inside_sentence(copy[0])
        if kind < 0.12 and self._has_fillers:  # A word is cut off.
            copy[-1] = copy[-1][: rng.randint(1, 4)].rstrip("'’-")
            ending = rng.choice(["-", "-", "-", ending])
        elif 0.12 <= kind < 0.22 and len(copy) > 1 and self._has_fillers:  # The wrong word comes.
            copy[-1] = rng.choice(self._words).core.lower() or copy[-1]
        copy[-1] += ending
        return [Said(text, " ", True) for text in copy * rng.choice([1] * 9 + [2])]

    def _opening(self, place: int, n_words: int) -> list[str]:
        """As far as no mark comes between."""
        words = self._words[place : place + n_words]
        ends = (i + 1 for i, word in enumerate(words) if word.text != word.core)
        return [word.core for word in words[: next(ends, n_words)] if word.core]

    def _inside_sentence(self, first: str) -> str:
        """A guess at whether it has its capital only by its place."""
        is_short = len(first) <= _LONGEST_STUMBLED_ON and first.istitle()
        return first.lower() if is_short and not self._lang.is_always_capitalised(first) else first


def _with_fillers_marked(words: Sequence[Said], lang: Lang) -> Iterator[Said]:
    """Those that an editor left in. A phrase is one if commas set it off."""
    phrases = [phrase.lower().split() for phrase in lang.filler_phrases]
    marked_until = 0
    for place, word in enumerate(words):
        if place and words[place - 1].text[-1] == ",":
            for phrase in phrases:
                found = " ".join(each.text for each in words[place : place + len(phrase)])
                if found.lower() == " ".join(phrase) + ",":
                    marked_until = place + len(phrase)
        is_filler = place < marked_until or (word.core.lower() in lang.fillers and _is_plain(word))
        yield word._replace(is_disfluent=True) if is_filler else word


def _is_plain(word: Said) -> bool:
    """Not an acronym, such as "ER"."""
    return not word.core.isupper()


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
