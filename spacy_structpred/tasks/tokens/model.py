"""Find a treebank's words in a text: first where its tokens end, and then what each stands for."""

import pickle
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from typing import Any, ClassVar, NamedTuple

import numpy as np

from spacy_structpred import model
from spacy_structpred.choices import ChoiceTask
from spacy_structpred.search import Beam
from spacy_structpred.settings import Settings
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.tokens import cuts, readings
from spacy_structpred.tasks.tokens.cuts import Cut, Draft, Kind, OpenKinds
from spacy_structpred.tasks.tokens.readings import Choice, Lexicon, as_parts_of, as_reading
from spacy_structpred.text.multiwords import Part, Parts, is_spelled_out, parts_from, records_of
from spacy_structpred.trainer import Trainer

SETTINGS = Settings(
    table_bits=18, train_beam_width=1, train_margin=1.0, feature_dropout=0.2, step_damping=0.1
)
EPOCHS = 10

_CUTS, _READINGS = "cuts", "readings"
_CHOICES_AT_ONCE = 4096
_CHOICES_IN_PIECE = 4


class Token(NamedTuple):
    start: int
    end: int
    parts: Parts = ()  # If it is several words.
    pos: str = ""  # In gold, if it is one.


class TokenGold:
    """A whole corpus. Its texts wait as bytes, because as objects they are larger than its Docs."""

    def __init__(self, texts: Iterable[tuple[Draft, list[Token]]]) -> None:
        self._packed = list(map(pickle.dumps, texts))

    def __iter__(self) -> Iterator[tuple[Draft, list[Token]]]:
        return map(pickle.loads, self._packed)


class _Lessons(NamedTuple):
    atoms: np.ndarray
    bounds: np.ndarray
    is_correct: np.ndarray


class TokenModel(model.Model[TokenGold, dict[str, _Lessons], Settings]):
    kind = "tokenizer"
    parts: ClassVar = {
        _CUTS: model.Part(dict.fromkeys(cuts.ATOMS, 0)),
        _READINGS: model.Part(dict.fromkeys(readings.ATOMS, 0)),
    }

    def __init__(self) -> None:
        super().__init__()
        self.kinds, self.lexicon = OpenKinds({}), Lexicon()

    @classmethod
    def templates_for(cls, settings: Settings) -> dict[str, list[str]]:
        return {_CUTS: cuts.TEMPLATES, _READINGS: readings.TEMPLATES}

    @property
    def is_idle(self) -> bool:
        """Whether the rules never went wrong."""
        return not (self.kinds.options or self.lexicon.readings)

    def predict(self, draft: Draft) -> list[Token]:
        places, chosen = list(self.kinds.places_in(draft)), dict(draft.cuts)
        choices = (self._cut_choice(draft, place, kind) for place, kind in places)
        for (place, kind), option in zip(places, self._choose(_CUTS, choices)):
            chosen[place] = Cut(self.kinds.options[kind][option])
        tokens = _tokens_between(draft, chosen)
        if self.lexicon.readings:
            self._read(draft, tokens)
        return tokens

    def _read(self, draft: Draft, tokens: list[Token]) -> None:
        words = _folded_tokens(draft, tokens)
        options = {word: own for word in set(words) if (own := self.lexicon.options(word))}
        unread = [i for i, word in enumerate(words) if word in options and not tokens[i].parts]
        unread = [i for i in unread if tokens[i].start + 1 not in draft.settled]
        doubtful = [i for i in unread if len(options[words[i]]) > 1]
        written = {i: draft.text[tokens[i].start : tokens[i].end] for i in unread}
        choices = (self.lexicon.choice(words, i, written[i], options[words[i]]) for i in doubtful)
        chosen = dict(zip(doubtful, self._choose(_READINGS, choices)))
        for i in unread:
            reading = options[words[i]][chosen.get(i, 0)].parts
            tokens[i] = tokens[i]._replace(parts=as_parts_of(written[i], reading))

    def _cut_choice(self, draft: Draft, place: int, kind: Kind) -> Choice:
        atoms = draft.atoms_at(place, kind)
        return [[*atoms, cut] for cut in self.kinds.options[kind]]

    def _choose(self, name: str, choices: Iterator[Choice]) -> Iterator[int]:
        classifier = self.classifiers[name]
        while batch := list(islice(choices, _CHOICES_AT_ONCE)):
            atoms = np.array([option for choice in batch for option in choice], np.uint32)
            bounds = np.fromiter(accumulate(map(len, batch), initial=0), np.int32)
            task = ChoiceTask(atoms, bounds, *classifier.for_prediction())
            Beam(task, 1).decode()
            yield from (task.chosen - bounds[:-1]).tolist()

    def collect(self, golds: Sequence[TokenGold]) -> None:
        self.kinds = self.kinds.extended(
            lambda: ((draft, _gold_cuts(draft, tokens)) for draft, tokens in chain(*golds))
        )
        seen = (
            (draft.folded[token.start : token.end], as_reading(token.parts), token.pos)
            for draft, tokens in chain(*golds)
            for token in tokens
            if not _inner_cuts(draft, token)
        )
        self.lexicon = self.lexicon.extended(seen)

    def encode(self, gold: TokenGold, settings: Settings) -> dict[str, _Lessons]:
        lessons = {_CUTS: self._cut_lessons(gold), _READINGS: self._reading_lessons(gold)}
        return {name: found for name, own in lessons.items() if (found := _as_lessons(own))}

    def _cut_lessons(self, gold: TokenGold) -> Iterator[tuple[Choice, list[bool]]]:
        for draft, tokens in gold:
            right = _gold_cuts(draft, tokens)
            for place, kind in self.kinds.places_in(draft):
                is_correct = [cut == right.get(place, Cut.NONE) for cut in self.kinds.options[kind]]
                yield self._cut_choice(draft, place, kind), is_correct

    def _reading_lessons(self, gold: TokenGold) -> Iterator[tuple[Choice, list[bool]]]:
        """Patterns are learned from each token's first occurrence, as if it were new."""
        lexicon, met = self.lexicon, set()
        if not lexicon.readings:
            return
        counts = Counter(word for text in gold for word in _folded_tokens(*text))
        # Rare neighbours stand in for the unknown ones of a new text.
        familiar = lexicon.without(word for word, count in counts.items() if count == 1)
        for draft, tokens in gold:
            words = _folded_tokens(draft, tokens)
            for i, (word, token) in enumerate(zip(words, tokens)):
                if _inner_cuts(draft, token):
                    continue
                known = lexicon.known_options(word) if word in lexicon.readings else []
                for options in (known, [] if word in met else lexicon.new_options(word)):
                    if len(options) > 1:
                        is_correct = [each.parts == as_reading(token.parts) for each in options]
                        written = draft.text[token.start : token.end]
                        yield familiar.choice(words, i, written, options), is_correct
                met.add(word)

    def learn(
        self, texts: Sequence[dict[str, _Lessons]], settings: Settings, trainer: Trainer
    ) -> None:
        for name, (atoms, bounds, is_correct) in (item for text in texts for item in text.items()):
            templates, weights = self.classifiers[name].for_training()
            firsts = list(range(0, len(bounds) - 1, _CHOICES_IN_PIECE))
            trainer.rng.shuffle(firsts)
            for first in firsts:
                piece = bounds[first : first + _CHOICES_IN_PIECE + 1]
                trainer.learn(ChoiceTask(atoms, piece, templates, weights, is_correct))

    def save_inventory(self, file: ModelFile) -> None:
        file.values["kinds"] = [[*kind, options] for kind, options in self.kinds.options.items()]
        known = self.lexicon.readings.values()
        file.values["readings"] = [records_of(parts) for own in known for parts in own]
        file.arrays["classes"] = np.array(list(self.lexicon.classes.items()), np.uint32).ravel()

    def load_inventory(self, file: ModelFile) -> None:
        rows: list[Any] = file.value("kinds", list)
        self.kinds = OpenKinds({Kind(*row[:3]): list(map(Cut, row[3])) for row in rows})
        self.lexicon = Lexicon({}, dict(file.array("classes", np.uint32).reshape(-1, 2).tolist()))
        for parts in map(parts_from, file.value("readings", list)):
            token = "".join(part.written for part in parts)
            self.lexicon.readings.setdefault(token, []).append(parts)


def _inner_cuts(draft: Draft, token: Token) -> list[int]:
    """Those of a multiword token that the rules have cut into its words, as *do* and *n't*."""
    if not (token.parts and is_spelled_out(token.parts)):
        return []
    lengths = accumulate(len(part.form) for part in token.parts[:-1])
    places = [token.start + length for length in lengths]
    return places if all(place in draft.cuts for place in places) else []


def _gold_cuts(draft: Draft, tokens: list[Token]) -> dict[int, Cut]:
    inner = {place: Cut.WORD for token in tokens for place in _inner_cuts(draft, token)}
    return inner | {token.end: Cut.TOKEN for token in tokens}


def _tokens_between(draft: Draft, chosen: dict[int, Cut]) -> list[Token]:
    text, start, tokens = draft.text, 0, []
    inner: list[int] = []
    for place, cut in sorted(chosen.items()):
        if cut is Cut.TOKEN:
            while text[start].isspace():
                start += 1
            parts = _pieces(text, [start, *inner, place]) if inner else ()
            tokens.append(Token(start, place, parts))
            start, inner = place, []
        elif cut:
            inner.append(place)
    return tokens


def _pieces(text: str, bounds: list[int]) -> Parts:
    return tuple(Part(text[start:end], text[start:end]) for start, end in pairwise(bounds))


def _folded_tokens(draft: Draft, tokens: list[Token]) -> list[str]:
    return [draft.folded[token.start : token.end] for token in tokens]


def _as_lessons(lessons: Iterable[tuple[Choice, list[bool]]]) -> _Lessons | None:
    """As arrays at once, because lists of numbers take ten times the memory."""
    atoms, is_correct, bounds = array("I"), array("B"), array("i", [0])
    for choice, answers in lessons:
        atoms.extend(chain.from_iterable(choice))
        is_correct.extend(answers)
        bounds.append(len(is_correct))
    if not is_correct:
        return None
    return _Lessons(
        np.array(atoms).reshape(len(is_correct), -1), np.array(bounds), np.array(is_correct)
    )
