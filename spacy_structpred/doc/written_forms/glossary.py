"""Give names and products the user's own spelling."""

import re
from collections.abc import Callable, Iterable, Iterator
from unicodedata import combining, normalize

from spacy_structpred.doc.written_forms.said_words import WORD, SaidWords, Term, key_of

_ALIASES_FOLLOW = re.compile(r"\s*[=\t]\s*")
_BETWEEN_ALIASES = re.compile(r"[,;\t]")
_POSSESSIVE = "'s"
_FEWEST_LETTERS_SPELLED = 3


class Glossary:
    """A line is a term, such as `PostgreSQL`, or has aliases too: `PostgreSQL = post gres`."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._terms: dict[tuple[str, ...], str] = {}
        entries = [entry for line in lines if (entry := parse_line(line))]
        for term, aliases in entries:
            for keys in map(_keys, (term, *aliases)):
                if self._terms.setdefault(keys, term) != term:
                    both = f"{self._terms[keys]!r} and {term!r}"
                    raise ValueError(f"The glossary gives {' '.join(keys)!r} as both {both}.")
        for term, _ in entries:
            for keys in _other_ways_to_write(term):
                self._terms.setdefault(keys, term)
        for keys, term in list(self._terms.items()):
            self._terms.setdefault((*keys[:-1], keys[-1] + _POSSESSIVE), term + _POSSESSIVE)
        self.firsts = {keys[0] for keys in self._terms}
        self._most_words = max(map(len, self._terms), default=0)

    def terms_in(self, words: SaidWords, is_ordinary: Callable[[int], bool]) -> Iterator[Term]:
        """`is_ordinary` tells by its offset that a word is no name here, as "go" in "we go"."""
        done = 0
        for first in [place for place, key in enumerate(words.keys) if key in self.firsts]:
            if first >= done and (term := self._longest(words, first)):
                is_only_recased = key_of(term.text) == words[first]
                if not (is_only_recased and is_ordinary(words.starts[first])):
                    yield term
                    done = term.stop

    def _longest(self, words: SaidWords, first: int) -> Term | None:
        for stop in range(min(first + self._most_words, len(words.keys)), first, -1):
            if text := self._terms.get(tuple(words.keys[first:stop])):
                if words.written(stop - 1).endswith("’s") and text.endswith(_POSSESSIVE):
                    text = text.removesuffix(_POSSESSIVE) + "’s"
                return Term(first, stop, text)
        return None


def parse_line(line: str) -> tuple[str, list[str]] | None:
    """A term and its aliases. None for a blank line or a comment."""
    line = normalize("NFC", line).strip()
    if not line or line.split()[0] == "#":
        return None
    term, *rest = _ALIASES_FOLLOW.split(line, maxsplit=1)
    aliases = [alias for each in rest for alias in _BETWEEN_ALIASES.split(each) if alias.strip()]
    term = " ".join(term.split())
    if not (term.isprintable() and all(re.search(r"\w", each) for each in (term, *aliases))):
        raise ValueError(f"{line[:60]!r} is not a term, or a term and its aliases after a =")
    return term, aliases


def _keys(phrase: str) -> tuple[str, ...]:
    return tuple(map(key_of, WORD.findall(phrase.removesuffix("."))))


def _other_ways_to_write(term: str) -> Iterator[tuple[str, ...]]:
    """In one word, and an acronym letter by letter. "LinkedIn" is not always "linked in"."""
    keys = _keys(term)
    if all(map(str.isalnum, keys)):
        yield ("".join(keys),)
    if any("." in key[1:] for key in keys):  # As in "Node.js"
        yield _keys(term.replace(".", " "))
    if len(keys) > 1:  # One word without its accents may be another.
        yield _keys("".join(each for each in normalize("NFD", term) if not combining(each)))
    if term.isalpha() and term.isupper() and len(term) >= _FEWEST_LETTERS_SPELLED:
        yield tuple(term.lower())
