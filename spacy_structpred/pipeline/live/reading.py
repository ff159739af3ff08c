"""One reading of a stream's window by the models, with all that is final held as it is.

The context model looks both ways, so each new word changes the hints of those before it. A beam
that was kept between calls would have been scored on stale ones.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from spacy_structpred.context.model import ContextModel
from spacy_structpred.doc.arrays.disfluencies import wording_of
from spacy_structpred.doc.arrays.freedom import ANY_CASE
from spacy_structpred.doc.arrays.pauses import LONGEST_PAUSE
from spacy_structpred.lang import language_of
from spacy_structpred.pipeline.disfluency import PerceptronDisfluency
from spacy_structpred.pipeline.inputs import parsed_trees
from spacy_structpred.pipeline.live.marks import (
    FINAL,
    NONE,
    NONE_OR_COMMA,
    SURE,
    Guess,
    hinted_mark,
    mark_options,
    preset_after,
)
from spacy_structpred.pipeline.live.models import LiveModels
from spacy_structpred.pipeline.live.window import Heard, Window
from spacy_structpred.tasks.disfluency.speech import Speech
from spacy_structpred.tasks.punctuation.passage import Choices, Passage
from spacy_structpred.text.casing import ALL_CAPITALS, FIRST_CAPITAL, LOWER, case_of_pattern
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import NO_MARK
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.words import Words, rows_of

_UNNOTICED_PAUSE = 0.1  # In seconds
_DETECTOR_CONTEXT = 6  # In words
_PATTERNS = 0, FIRST_CAPITAL, ALL_CAPITALS, 0  # By case
_UNTAGGED = np.array(Tag().columns(), np.uint32)


class Reading:
    """It writes what it finds on the words that are not final. Places count the window's words."""

    def __init__(self, window: Window, models: LiveModels, has_ended: bool) -> None:
        self._window, self._models, self._has_ended = window, models, has_ended
        words = self._words = window.words
        self._bounds = list(accumulate([len(word.patterns) for word in words], initial=0))
        rows = np.frombuffer(b"".join([word.form.spelling for word in words]), np.uint32)
        self._spelling = rows.reshape(self._bounds[-1], -1)
        gaps = bytearray(self._bounds[-1])
        for word, first in zip(words, self._bounds):
            gaps[first] = word.follows_space
        gaps[0] = Gap.BLANK_LINE if words[0].starts_sentence else Gap.SPACE
        self._gaps = np.frombuffer(gaps, np.uint8)
        self._known_hints: dict[ContextModel, np.ndarray] = {}
        self._hints = self._hints_of(models.punctuator.task_model.context)

    def punctuate(self, n_due: int) -> None:
        """The perceptrons decide on the first `n_due` words. For the others a guess may do."""
        words, first = self._words, self._window.n_final
        if self._hints is None:
            self._search(len(words))
        elif not self._guess(self._hints, n_due):
            self._search(n_due)
        starts = not first or words[first - 1].ends_sentence or words[first - 1].is_sound
        for word in words[first:]:
            word.starts_sentence = starts or word.starts_turn
            starts = word.ends_sentence or word.is_sound

    def find_disfluencies(self, pipe: PerceptronDisfluency) -> None:
        n_final = self._window.n_final
        first = max(n_final - _DETECTOR_CONTEXT, 0)
        words, offset = self._words[first:], self._bounds[first]
        speech = self._speech(words, offset, pipe)
        settled = [word.is_disfluent for word in words[: n_final - first] for _ in word.patterns]
        found = pipe.task_model.predict(speech, pipe.settings, settled, words[0].after_filler)
        omissions = {offset + omission.first: omission for omission in found}
        for word, start in zip(self._words[n_final:], self._bounds[n_final:]):
            omission = omissions.get(start + word.form.core) if word.form.core >= 0 else None
            # Of "I--I", only a part would go.
            rest = "".join(word.form.tokens[offset + omission.stop - start :]) if omission else ""
            word.is_disfluent = bool(omission) and not any(map(str.isalnum, rest))
            word.commas = omission.commas if omission else word.commas

    def is_ordinary(self, place: int) -> bool:
        token = self._bounds[place] + self._words[place].form.core
        return bool(self._models.punctuator.task_model.are_ordinary(self._tagged)[token])

    def _speech(self, words: Sequence[Heard], offset: int, pipe: PerceptronDisfluency) -> Speech:
        tokens = slice(offset, None)
        return Speech(
            self._spelling[tokens],
            self._gaps[tokens],
            np.array([each for word in words for each in word.form.identities], np.uint64),
            np.array([w.starts_turn and not i for w in words for i in range(len(w.patterns))]),
            np.array([word.is_sound or each for word in words for each in word.form.must_stay]),
            rows_of(self._hints_of(pipe.task_model.context), tokens),
            wording_of(language_of(pipe)),
        )

    def _hints_of(self, context: ContextModel | None) -> np.ndarray | None:
        if context and context not in self._known_hints:
            hints = context.read(self._spelling, self._gaps, is_open=not self._has_ended)
            self._known_hints[context] = hints
        return self._known_hints[context] if context else None

    def _options(self, place: int, hint: Guess | None) -> int:
        following = self._words[place + 1] if place + 1 < len(self._words) else None
        return mark_options(self._words[place], following, self._has_ended, hint)

    def _guess(self, hints: np.ndarray, n_due: int) -> bool:
        """Follow the hints. Return whether they are sure that the due words stay as they are."""
        first, bounds = self._window.n_final, self._bounds
        own, offset = hints[bounds[first] :], bounds[first]
        marks, cases = own["mark"].tolist(), own["case"].tolist()
        are_sure = n_due == first or self._models.follow_sure_hints
        for place, word in enumerate(self._words[first:], first):
            start, stop = bounds[place] - offset, bounds[place + 1] - offset
            hint = marks[stop - 1]
            options = self._options(place, hint)
            own_cases = list(zip(cases[start:stop], word.open_cases))
            word.mark = hinted_mark(options, hint)
            if place < n_due and are_sure:
                are_sure = options == NONE or self._surely_goes_on(place, options, hint)
                are_sure &= all(
                    c[0] == LOWER and c[2] >= SURE for c, is_open in own_cases if is_open
                )
            word.patterns = [_PATTERNS[case[0]] if is_open else 0 for case, is_open in own_cases]
        return are_sure

    def _surely_goes_on(self, place: int, options: int, hint: Guess) -> bool:
        assert self._hints is not None
        if not (options & NONE and hint[0] == NO_MARK and hint[2] >= SURE):
            return False
        is_prompt = (self._words[place + 1].silence or 0) < _UNNOTICED_PAUSE
        return is_prompt and bool(self._hints["boundary"][self._bounds[place + 1]] <= -SURE)

    @cached_property
    def _tagged(self) -> Words:
        if not (tagger := self._models.tagger):
            return Words(self._spelling, np.tile(_UNTAGGED, (len(self._gaps), 1)))
        hints = self._hints_of(tagger.model.context)
        return tagger.model.tagged_words(self._spelling, tagger.settings, hints)

    def _search(self, n_due: int) -> None:
        """From the start of the first sentence that is not final."""
        first, n_final = self._window.sentence_start, self._window.n_final
        forms = [token for word in self._words[first:] for token in word.form.tokens]
        found = self._models.punctuator.predict_words(self._passage(first), forms)
        marks, patterns = found.marks.tolist(), found.patterns.tolist()
        for place, word in enumerate(self._words[n_final:n_due], n_final):
            start, stop = (bound - self._bounds[first] for bound in self._bounds[place : place + 2])
            word.mark = marks[stop - 1]
            word.patterns = [
                p * is_open for p, is_open in zip(patterns[start:stop], word.open_cases)
            ]

    def _passage(self, first: int) -> Passage:
        tokens, bounds = slice(self._bounds[first], None), np.array(self._bounds[first:])
        bounds -= bounds[0]
        presets, freedom = self._freedom(first, bounds)
        words = Words(
            self._spelling[tokens],
            self._tagged.tags[tokens],
            rows_of(self._hints, tokens),
            self._pauses(first, bounds),
        )
        if not (parser := self._models.parser):
            return Passage(words, presets == 1, freedom)
        hinted = replace(words, hints=rows_of(self._hints_of(parser.model.context), tokens))
        trees = parsed_trees(parser, hinted, presets, self._window.neutral_pause)
        # The parser ends the sentences, as it does in a Doc.
        for token in (presets == 0).nonzero()[0].tolist():
            freedom.marks[token - 1] &= FINAL if trees.starts[token] else NONE_OR_COMMA
        return Passage(words, trees.starts, freedom, trees.heads, trees.labels.astype(np.uint32))

    def _freedom(self, first: int, bounds: np.ndarray) -> tuple[np.ndarray, Choices]:
        """For each token, its preset and its choices. A final word has only those that it took."""
        words, n_final = self._words[first:], self._window.n_final
        hints = None if self._hints is None else self._hints["mark"].tolist()
        options, cases = [], []
        for place, word in enumerate(words, first):
            if place < n_final:
                options.append(1 << word.mark)
                taken = zip(word.patterns, word.form.cases)
                cases += [1 << (case_of_pattern(pattern) or case) for pattern, case in taken]
            else:
                options.append(self._options(place, hints and hints[self._bounds[place + 1] - 1]))
                given = zip(word.open_cases, word.form.cases)
                cases += [int(ANY_CASE) if is_open else 1 << case for is_open, case in given]
        presets, marks = np.full(bounds[-1], -1, np.int8), np.full(bounds[-1], NONE, np.uint8)
        presets[bounds[:-1]] = [1, *map(preset_after, words[:-1], options)]
        marks[bounds[1:] - 1] = options
        return presets, Choices(marks, np.array(cases, np.uint8))

    def _pauses(self, first: int, bounds: np.ndarray) -> np.ndarray | None:
        if not (mean := self._window.mean_silence):
            return None
        pauses = np.zeros(bounds[-1], np.float32)
        pauses[bounds[:-1]] = [
            0 if word.silence is None else min(word.silence, LONGEST_PAUSE) - mean
            for word in self._words[first:]
        ]
        return pauses
