"""Where a treebank ends its tokens, as corrections to a tokenizer that works by rules.

A *place* lies between two characters, or before a single blank. Only at the kinds of place where
the rules went wrong in training is there a choice. Everywhere else the rules stand.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple
from unicodedata import category

from spacy_structpred.tasks.tokens.characters import atoms_of, folded, shaped

Extent = tuple[int, int]

ATOMS = (
    *("left.run", "left.chunk", "left.shape", "left.end1", "left.end2", "left.end3"),
    *("right.run", "right.chunk", "right.shape", "right.start1", "right.start2", "right.start3"),
    *("previous.word", "next.word", "next.shape", "kind", "cut"),
)
TEMPLATES = [
    "cut + kind",
    "cut + kind + left.{run,chunk,shape,end1,end2,end3}",
    "cut + kind + right.{run,chunk,shape,start1,start2,start3}",
    "cut + kind + left.run + right.run",
    "cut + kind + left.shape + {right.shape,next.shape}",
    "cut + kind + left.chunk + {right.chunk,next.shape}",
    "cut + kind + left.end1 + right.start{1,2}",
    "cut + kind + left.end2 + right.start1",
    "cut + kind + left.shape + {previous,next}.word",
    "cut + left.chunk + right.start1",
]

# Features see this many characters to each side, so that a long token takes linear time.
_REACH = 24
_LETTERS = "xo"
_ALPHANUMERIC = frozenset("xo0")
_RUN = re.compile(r"\W?\w*")
_REPEATS = re.compile(r"(\w)\1{3,}")
# A choice between all letters is slow, so misprints must not open it: this share of tokens must.
_LEAST_WITHIN_WORDS = 0.005
# Data that never cuts a mark off a word has no marks or no spacing, and knows no better.
_LEAST_AT_EDGES = 0.02


class Cut(IntEnum):
    NONE = 0
    TOKEN = 1
    WORD = 2  # Within a multiword token.


class Kind(NamedTuple):
    shapes: str  # Of the characters around the place.
    by_rules: int  # The Cut that the rules made.
    setting: str  # "edge" if only marks follow or precede it, "address" within one, or else "".

    @property
    def is_within_words(self) -> bool:
        is_uncut = not self.by_rules or " " in self.shapes
        return is_uncut and not self.shapes.strip(f"{_LETTERS} ")

    @property
    def parts_mark_from_word(self) -> bool:
        marks = [shape for shape in self.shapes if category(shape).startswith("P")]
        is_at_word = bool(marks) and not _ALPHANUMERIC.isdisjoint(self.shapes)
        return is_at_word and bool(self.by_rules) and self.setting == "edge"


class Draft:
    """A text with the tokens that the rules made of it. Whitespace is none of them."""

    def __init__(
        self,
        text: str,
        tokens: Sequence[Extent],
        addresses: Iterable[Extent],
        special_cases: Iterable[str] = (),
    ) -> None:
        self.text = text
        self.folded, self.shapes = folded(text), shaped(text)
        self.caseless = self.shapes.lower()
        self.cuts = dict.fromkeys((end for _, end in tokens), Cut.TOKEN)
        self._in_addresses = {place for start, end in addresses for place in range(start + 1, end)}
        found = (match for case in special_cases for match in re.finditer(re.escape(case), text))
        bounds = {bound for token in tokens for bound in token} if special_cases else set()
        # The offsets at which the rules have the last word.
        self.settled = {
            place
            for start, end in map(re.Match.span, found)
            if start in bounds and end in bounds
            for place in range(start, end + 1)
        }

    def kind_at(self, place: int) -> Kind | None:
        """None where a token must end."""
        shapes = self.caseless[place - 1 : place + 1]
        if shapes[1:] == " ":
            shapes = self.caseless[place - 1 : place + 2]
        if len(shapes) < 2 or shapes[0].isspace() or shapes[-1].isspace():
            return None
        setting = "address" if place in self._in_addresses else "edge" * self._is_edge(place)
        return Kind(shapes, self.cuts.get(place, Cut.NONE), setting)

    def atoms_at(self, place: int, kind: Kind) -> list[int]:
        """All but the last of ATOMS."""
        start = max(place - _REACH, 0)
        previous, left = ["", "", *self.folded[start:place].split()][-2:]
        right, following = [*self.folded[place : place + _REACH].split(), ""][:2]
        left_shape = self.shapes[place - len(left) : place]
        # The end of a text looks like the start of a sentence.
        right_shape, next_shape = [*self.shapes[place : place + _REACH].split(), "X"][:2]
        before = _run(left[::-1]), left, _short(left_shape), left[-1:], left[-2:], left[-3:]
        after = _run(right), right, _short(right_shape), right[:1], right[:2], right[:3]
        kind_name = f"{kind.shapes}{kind.by_rules:d}{kind.setting}"
        return atoms_of((*before, *after, previous, following, next_shape[0], kind_name))

    def _is_edge(self, place: int) -> bool:
        if self.caseless[place] == " ":
            return False
        left = self.caseless[max(place - _REACH, 0) : place].split()[-1]
        right = self.caseless[place : place + _REACH].split()[0]
        return _ALPHANUMERIC.isdisjoint(left) or _ALPHANUMERIC.isdisjoint(right)


class OpenKinds:
    """The kinds of place that have a choice, each with its options. The first is the rules'."""

    def __init__(self, options: Mapping[Kind, Sequence[int]]) -> None:
        self.options = options
        self._cut = {kind.shapes[:2] for kind in options if kind.by_rules}
        uncut = sorted({kind.shapes for kind in options if not kind.by_rules})
        pairs = (f"{re.escape(first)}(?={re.escape(second)})" for first, second in map(list, uncut))
        self._uncut = re.compile("|".join(pairs)) if uncut else None

    def places_in(self, draft: Draft) -> Iterator[tuple[int, Kind]]:
        shapes = draft.caseless
        places = {place for place in draft.cuts if shapes[place - 1 : place + 1] in self._cut}
        if self._uncut:
            places.update(match.end() for match in self._uncut.finditer(shapes))
        for place in sorted(places - draft.settled):
            if (kind := draft.kind_at(place)) and kind in self.options:
                yield place, kind

    def extended(
        self, get_golds: Callable[[], Iterable[tuple[Draft, Mapping[int, Cut]]]]
    ) -> "OpenKinds":
        """With the kinds at which these gold cuts are not those of the rules."""
        mistakes: dict[Kind, Counter[int]] = {}
        n_tokens = 0
        for draft, cuts in get_golds():
            n_tokens += len(cuts)
            for place in sorted({place for place, _ in cuts.items() ^ draft.cuts.items()}):
                if kind := draft.kind_at(place):
                    mistakes.setdefault(kind, Counter())[cuts.get(place, Cut.NONE)] += 1
        edges = OpenKinds({k: () for k in mistakes if k.parts_mark_from_word})
        n_at_edges = Counter(kind for draft, _ in get_golds() for _, kind in edges.places_in(draft))
        options = dict(self.options)
        for kind, found in mistakes.items():
            if kind.is_within_words and found.total() < _LEAST_WITHIN_WORDS * n_tokens:
                continue
            if kind in n_at_edges and found[Cut.NONE] > (1 - _LEAST_AT_EDGES) * n_at_edges[kind]:
                continue
            options[kind] = list(dict.fromkeys([*options.get(kind, [kind.by_rules]), *found]))
        return OpenKinds(options)


def _run(text: str) -> str:
    return match[0] if (match := _RUN.match(text)) else ""


def _short(shape: str) -> str:
    return _REPEATS.sub(r"\1\1\1\1", shape)
