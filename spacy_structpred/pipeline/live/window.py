"""The last words of a stream: a few that are final, for context, and those that are not yet."""

from collections.abc import Sequence, Set
from copy import copy
from dataclasses import dataclass, field
from math import exp, inf, log

from spacy_structpred.doc.arrays.pauses import LONGEST_PAUSE
from spacy_structpred.lang import Lang
from spacy_structpred.pipeline.live.forms import Form, Forms
from spacy_structpred.tasks.disfluency.reader import FAR_FROM_FILLER
from spacy_structpred.tasks.parsing.model import PAUSE_STEEPNESS
from spacy_structpred.text.marks import NO_MARK, STOP, Commas
from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.piece import Piece, is_in_brackets

LONG_PAUSE = 2.0  # In seconds
# In words. The context reaches back to the start of the sentence, within these bounds.
_LEAST_CONTEXT, _MOST_CONTEXT = 12, 24
# After so many words without a mark or a capital, the recogniser has stopped writing them.
_LONGEST_TRUST = 60
_FEWEST_CAPITALS = 3
_PAUSES_AVERAGED = 1000


@dataclass(slots=True)
class Heard:
    form: Form
    speaker: str
    follows_space: bool
    start: float | None = None
    end: float | None = None
    starts_turn: bool = False
    silence: float | None = None  # Before it, in seconds
    is_sound: bool = False  # As in "[Music]"
    follows_break: bool = False  # All words before it are due at once.
    keeps_marks: bool = False  # The recogniser punctuates here.
    keeps_case: bool = False
    after_filler: int = FAR_FROM_FILLER  # How many words back the last one is

    # What the models have found
    starts_sentence: bool = False
    mark: int = NO_MARK
    patterns: list[int] = field(default_factory=list)  # Of each token's capitals
    is_disfluent: bool = False
    commas: int = Commas.FIRST

    @property
    def open_cases(self) -> Sequence[bool]:
        """Whether each token's case is for the models to choose."""
        return [False] * len(self.patterns) if self.keeps_case else self.form.lacks_case

    @property
    def ends_sentence(self) -> bool:
        return self.mark >= STOP or self.form.own_mark >= STOP


class Window:
    def __init__(self, forms: Forms, lang: Lang, fillers: Set[int]) -> None:
        """`fillers` are the identities of those that a disfluency detector knows."""
        self._forms, self._lang, self._fillers = forms, lang, fillers
        self._after_filler = FAR_FROM_FILLER
        self.words: list[Heard] = []
        self.n_final = 0
        self.silent_from = -inf
        self.mean_silence, self._mean_odds, self._n_silences = 0.0, 1.0, 0
        self.speaker = ""
        self._is_timed = self._is_in_capitals = False
        self._since_mark = self._since_capital = _LONGEST_TRUST

    @property
    def pending(self) -> list[Heard]:
        return self.words[self.n_final :]

    @property
    def neutral_pause(self) -> float:
        """The length beyond the mean that makes a boundary neither likelier nor less likely."""
        return log(self._mean_odds) / PAUSE_STEEPNESS - self.mean_silence

    def twin(self) -> "Window":
        twin = copy(self)
        twin.words = [*self.words[: self.n_final], *map(copy, self.pending)]
        return twin

    def hear(self, piece: Piece, texts: list[str]) -> None:
        """`texts` are the words of the piece, which share its time by their lengths."""
        is_sound, done, length = is_in_brackets(piece.text), 0, sum(map(len, texts))
        start, end = piece.seconds or (0.0, 0.0)
        for text in texts:
            for number, form in enumerate(self._forms.of(text)):
                word = Heard(form, piece.speaker, not number, is_sound=is_sound)
                word.patterns = [0] * len(form.tokens)
                if not done:
                    self._note_start(word, piece)
                if piece.seconds:
                    word.start = round(start + (end - start) * done / length, 6)
                    word.end = round(start + (end - start) * (done + len(form.text)) / length, 6)
                done += len(form.text)
                self._add(word)

    def _note_start(self, word: Heard, piece: Piece) -> None:
        """Only the first word of a piece can follow a silence or another speaker."""
        before = self.words[-1] if self.words else None
        word.starts_turn = piece.starts_turn or word.speaker != self.speaker
        word.follows_break = word.starts_turn or word.is_sound or bool(before and before.is_sound)
        word.follows_space = not before or needs_blank(before.form.text, word.form.text)
        if piece.seconds:
            silence = piece.seconds[0] - self.silent_from
            word.follows_break |= self._is_timed and silence >= LONG_PAUSE
            word.silence = max(silence, 0) if self._is_timed else None
            # Times may start again, as when a recogniser has reconnected.
            has_gone_back = silence < -10 * LONG_PAUSE
            self.silent_from = max(-inf if has_gone_back else self.silent_from, piece.seconds[1])
        self.speaker, self._is_timed = word.speaker, bool(piece.seconds)

    def _add(self, word: Heard) -> None:
        self.words.append(word)
        word.after_filler = self._after_filler
        is_filler = word.form.identities[word.form.core] & 0xFFFFFFFF in self._fillers
        self._after_filler = 1 if is_filler else min(self._after_filler + 1, FAR_FROM_FILLER)
        self._n_silences = min(self._n_silences + 1, _PAUSES_AVERAGED)
        silence = min(word.silence or 0.0, LONGEST_PAUSE)
        self.mean_silence += (silence - self.mean_silence) / self._n_silences
        self._mean_odds += (exp(PAUSE_STEEPNESS * silence) - self._mean_odds) / self._n_silences
        if word.is_sound:
            word.keeps_marks = word.keeps_case = True
        else:
            self._lower_capitals(word)
            self._note_style(word)

    def _lower_capitals(self, word: Heard) -> None:
        """Some recognisers write only capitals. It takes a few words to tell that from acronyms."""
        text = word.form.text
        if not text.isupper():
            self._is_in_capitals &= text == text.upper()
            return
        if not self._is_in_capitals:
            spoken = [each.form for each in self.words[-_MOST_CONTEXT:] if not each.is_sound]
            has_grammar = any(form.is_stop_word and len(form.text) > 1 for form in spoken)
            are_upper = all(form.text == form.text.upper() for form in spoken)
            if not (are_upper and has_grammar and len(spoken) >= _FEWEST_CAPITALS):
                return
        for each in [word] if self._is_in_capitals else self.pending:
            if not each.is_sound and len(lowered := self._forms.of(each.form.text.lower())) == 1:
                each.form, each.keeps_case = lowered[0], False
                each.patterns = [0] * len(each.form.tokens)
        self._is_in_capitals, self._since_capital = True, _LONGEST_TRUST

    def _note_style(self, word: Heard) -> None:
        """A mark shows that the recogniser punctuates, and so does a first word with a capital."""
        text = word.form.text
        has_capital = text != text.lower() and not self._lang.is_always_capitalised(text)
        is_first = word.follows_break or len(self.words) == 1
        opens_with_capital = is_first and has_capital and not text.isupper()
        self._since_mark = 0 if word.form.own_mark or opens_with_capital else self._since_mark + 1
        self._since_capital = 0 if has_capital else self._since_capital + 1
        for each in reversed(self.pending) if word.form.own_mark else [word]:
            each.keeps_marks = each.is_sound or self._since_mark < _LONGEST_TRUST
            each.keeps_case |= each.keeps_marks and self._since_capital < _LONGEST_TRUST
            if each.follows_break:
                break

    def make_final(self, n_final: int) -> None:
        """That is the number of all final words. Those that no model needs any more are dropped."""
        is_lapse = any(
            word.keeps_marks and word.mark for word in self.words[self.n_final : n_final]
        )
        self.n_final = n_final
        if is_lapse and self.pending and not any(word.form.own_mark for word in self.pending):
            self._since_mark = _LONGEST_TRUST
            for word in self.pending:
                word.keeps_marks = word.keeps_case = word.is_sound
        first = max(min(self.sentence_start, n_final - _LEAST_CONTEXT), n_final - _MOST_CONTEXT, 0)
        del self.words[:first]
        self.n_final -= first

    def clear(self) -> None:
        self.words, self.n_final = [], 0

    @property
    def sentence_start(self) -> int:
        """Of the first word that is not final, as far as the window goes."""
        ends = (i for i in range(self.n_final, 0, -1) if self.words[i - 1].ends_sentence)
        return next(ends, 0)
