"""Which words a token stands for.

A token that training has met has the *readings* that it had there. One that is new may fit a
*pattern*: the words of a known multiword token, with another word in place of the longest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from spacy_structpred.tasks.tokens.characters import atom_of, atoms_of, folded, shaped
from spacy_structpred.text.multiwords import Part, Parts, common_start, without_annotation

ATOMS = (
    *("reading", "group", "stem.class", "stem.end1", "stem.end2", "stem.end3", "stem.end4"),
    *("shape", "p1.word", "p1.end1", "p1.end2", "p1.end3", "p1.start4", "p1.class", "p2.word"),
    *("p2.class", "n1.word", "n1.end1", "n1.end2", "n1.class"),
)
TEMPLATES = [
    "{reading,group}",
    "{reading,group} + stem.{class,end1,end2,end3,end4}",
    "{reading,group} + shape + p1.class",
    "{reading,group} + p1.{word,end1,end2,end3,start4,class}",
    "{reading,group} + n1.{word,end1,end2,class}",
    "group + stem.class + stem.end{1,2}",
    "group + p2.{word,class}",
    "group + p1.class + {p2.word,p2.class,n1.class}",
    "group + p1.word + {p2.class,n1.class}",
]

_SHORTEST_STEM = 2
# A pattern must have been seen with one long stem, or with several short ones.
_LEAST_EVIDENCE = 5
_LONGEST_TOKEN = 64
# What comes before a text looks like the end of a sentence.
_OUTSIDE = "."

Choice = list[list[int]]  # The atoms of each option.


class Option(NamedTuple):
    parts: Parts  # Folded. A token that is one word has none.
    atoms: list[int]  # Those before "shape".


class Pattern(NamedTuple):
    before: Parts
    after: Parts
    lost: str  # The end of the stem as it is written,
    gained: str  # and what its word has instead.


@dataclass(frozen=True)
class Lexicon:
    """What training has seen of tokens. All are folded."""

    readings: dict[str, list[Parts]] = field(default_factory=dict)  # The most frequent first
    # Of the tokens that were one word: their atom, and that of their usual part of speech.
    classes: dict[int, int] = field(default_factory=dict)

    def extended(self, tokens: Iterable[tuple[str, Parts, str]]) -> "Lexicon":
        """Each token comes with its parts and its part of speech."""
        readings = defaultdict(list, {token: [*own] for token, own in self.readings.items()})
        classes = dict(self.classes)
        for (token, parts, pos), _ in Counter(tokens).most_common():
            if not parts:
                classes.setdefault(atom_of(token), atom_of(pos))
            elif parts not in readings[token]:
                readings[token].append(parts)
        return Lexicon(dict(readings), classes)

    def without(self, words: Iterable[str]) -> "Lexicon":
        left_out = set(atoms_of(words))
        return Lexicon(self.readings, {k: v for k, v in self.classes.items() if k not in left_out})

    def options(self, token: str) -> list[Option]:
        """There are none if it can only be one word."""
        if token in self.readings:
            return self.known_options(token)
        return [] if atom_of(token) in self.classes else self.new_options(token)

    def known_options(self, token: str) -> list[Option]:
        readings = [*self.readings[token], *[()] * (atom_of(token) in self.classes)]
        return [
            Option(parts, [*atoms_of((f"{token}{i}", token + _forms(parts))), 0, 0, 0, 0, 0])
            for i, parts in enumerate(readings)
        ]

    def new_options(self, token: str) -> list[Option]:
        options = {
            option.parts: option
            for pattern, written in self._matches(token)
            for option in self._applied(pattern, written)
        }
        whole = Option((), [0, 0, 0, *_endings(token)])
        return [whole, *options.values()] if options else []

    def with_usual_annotation(self, parts: Parts) -> Parts:
        """If its implied words have none, and a reading has the same words."""
        own = as_reading(parts)
        token = "".join(part.written for part in own)
        usual = (each for each in self.readings.get(token, ()) if without_annotation(each) == own)
        return tuple(
            part._replace(implied=each.implied) for part, each in zip(parts, next(usual, parts))
        )

    def choice(self, tokens: list[str], i: int, as_written: str, options: list[Option]) -> Choice:
        """Complete the atoms of the options for token i with those of its context."""
        p2, p1, n1 = (
            tokens[j] if 0 <= j < len(tokens) else _OUTSIDE for j in (i - 2, i - 1, i + 1)
        )
        p2 = _OUTSIDE if p1 == _OUTSIDE else p2
        context = [
            *atoms_of((shaped(as_written[:2]), p1, p1[-1:], p1[-2:], p1[-3:], p1[:4])),
            *(self._class_of(p1), atom_of(p2), self._class_of(p2)),
            *(*atoms_of((n1, n1[-1:], n1[-2:])), self._class_of(n1)),
        ]
        return [option.atoms + context for option in options]

    def _class_of(self, word: str) -> int:
        return self.classes.get(atom_of(word), word in self.readings)

    def _matches(self, token: str) -> Iterator[tuple[Pattern, str]]:
        """Each pattern that fits, with the stem as it is written."""
        for (n_before, n_after), by_affixes in self._patterns.items():
            end = len(token) - n_after
            if n_before < end <= _LONGEST_TOKEN:
                for pattern in by_affixes.get((token[:n_before], token[end:]), ()):
                    written = token[n_before:end]
                    if len(written) - len(pattern.lost) >= _SHORTEST_STEM:
                        yield pattern, written

    def _applied(self, pattern: Pattern, written: str) -> Iterator[Option]:
        """A stem may lose an accent that only the longer word needed, as in *dámelo*."""
        for stem in dict.fromkeys([written, written.translate(self._unaccented)]):
            if stem.endswith(pattern.lost):
                form = stem.removesuffix(pattern.lost) + pattern.gained
                group = f"{stem == written} {written == written.translate(self._unaccented)}"
                name = "|".join([_forms(pattern.before), _forms(pattern.after), *pattern[2:]])
                atoms = [*atoms_of((name, group)), self._class_of(form), *_endings(form)]
                yield Option((*pattern.before, Part(form, written), *pattern.after), atoms)

    @cached_property
    def _stems(self) -> list[tuple[Parts, Part, Parts]]:
        """Each reading, as its longest word and those before and after that."""
        stems = []
        for parts in (parts for readings in self.readings.values() for parts in readings):
            i = max(range(len(parts)), key=lambda i: len(parts[i].written))
            stems.append((parts[:i], parts[i], parts[i + 1 :]))
        return stems

    @cached_property
    def _unaccented(self) -> dict[int, str]:
        return {
            ord(written): own
            for _, stem, _ in self._stems
            for written, own in zip(stem.written, stem.form)
            if written != own == normalize("NFD", written)[0]
        }

    @cached_property
    def _patterns(self) -> dict[tuple[int, int], dict[tuple[str, str], list[Pattern]]]:
        """By the lengths of the letters before and after the stem, and then by those letters."""
        evidence: Counter[Pattern] = Counter()
        for before, (form, written, _), after in self._stems:
            stems = written, written.translate(self._unaccented)
            stem = max(stems, key=lambda stem: common_start(stem, form))
            if (shared := common_start(stem, form)) >= _SHORTEST_STEM:
                evidence[Pattern(before, after, stem[shared:], form[shared:])] += shared
        patterns: dict[tuple[int, int], dict[tuple[str, str], list[Pattern]]] = {}
        for pattern in (pattern for pattern, n in evidence.items() if n >= _LEAST_EVIDENCE):
            start, end = ("".join(part.written for part in parts) for parts in pattern[:2])
            by_affixes = patterns.setdefault((len(start), len(end)), {})
            by_affixes.setdefault((start, end), []).append(pattern)
        return patterns


def as_reading(parts: Parts) -> Parts:
    """Without what holds for one sentence alone."""
    return tuple(
        Part(folded(form), folded(written), own and own._replace(distances=None, dependents=()))
        for form, written, own in parts
    )


def as_parts_of(token: str, reading: Parts) -> Parts:
    """With the token's own letters and capitals."""
    parts, start = [], 0
    for form, letters, implied in reading:
        written, start = token[start : start + len(letters)], start + len(letters)
        shared = common_start(form, letters)
        form = written[:shared] + form[shared:]
        if len(token) > 1 and token.isupper():
            form = form.upper()
        elif written[:1].isupper():
            form = form[0].upper() + form[1:]
        parts.append(Part(form, written, implied))
    return tuple(parts)


def _forms(parts: Parts) -> str:
    return " ".join(part.form for part in parts)


def _endings(word: str) -> list[int]:
    return atoms_of((word[-1:], word[-2:], word[-3:], word[-4:]))
