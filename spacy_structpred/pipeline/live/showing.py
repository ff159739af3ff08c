"""Turn the words of a stream's window into readable text."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from spacy_structpred.doc.arrays.restored import restored_row
from spacy_structpred.doc.edited_string import EditedString
from spacy_structpred.doc.offset_rows import Rows
from spacy_structpred.doc.readable_edits import Tables, readable_edits
from spacy_structpred.doc.written_forms.rewriter import Rewriter
from spacy_structpred.pipeline.live.window import Heard, Window
from spacy_structpred.text.casing import FIRST_CAPITAL
from spacy_structpred.text.marks import STOP, is_punctuation, mark_of
from spacy_structpred.transcripts.live.update import ShownWord

_CONTEXT = 5  # Final words, such as "my number is", that have a say in how the next are written


class Group(NamedTuple):
    """Words that are shown together, as those of a number are. What is left out has no text."""

    first: int
    stop: int
    text: str
    follows_space: bool
    is_rewritten: bool = False


class Style(NamedTuple):
    glyphs: Sequence[str]
    has_dotted_i: bool
    rewriter: Rewriter | None


def groups_of(window: Window, style: Style, is_ordinary: Callable[[int], bool]) -> list[Group]:
    """Of the words that are not final."""
    words, first, rewriter = window.words, window.n_final, style.rewriter
    if not (rewriter and any(rewriter.may_rewrite(word.form.text) for word in words[first:])):
        if not any(word.is_disfluent for word in words[max(first - 1, 0) :]):
            places = enumerate(words[first:], first)
            return [Group(i, i + 1, _alone(words, i, style), w.follows_space) for i, w in places]
        style = style._replace(rewriter=None)
    return _with_remains_joined(_Stretch(window, style).groups(is_ordinary), words)


def shown_word(words: Sequence[Heard], group: Group, starts_turn: bool) -> ShownWord:
    first, last = words[group.first], words[group.stop - 1]
    # A stop may have come over from words that are left out.
    has_new_stop = mark_of(group.text[-1]) >= STOP > mark_of(last.form.text[-1])
    ends_sentence = last.ends_sentence or (has_new_stop and not group.is_rewritten)
    times = first.start, last.end
    return ShownWord(
        group.text, *times, first.speaker, starts_turn, ends_sentence, first.follows_space
    )


class _Stretch:
    """The last words as one text, which is edited as that of a Doc is."""

    def __init__(self, window: Window, style: Style) -> None:
        self._window, self._style = window, style
        self._first = max(window.n_final - _CONTEXT, 0)
        words = self._words = window.words[self._first :]
        self._text = "".join([" " * word.follows_space + word.form.text for word in words])
        self._ends = list(accumulate([len(word.form.text) + word.follows_space for word in words]))
        self._starts = [end - len(word.form.text) for word, end in zip(words, self._ends)]

    def groups(self, is_ordinary: Callable[[int], bool]) -> Iterator[Group]:
        words, starts, ends, style = self._words, self._starts, self._ends, self._style
        places = enumerate(starts, self._first)
        restored = [row for i, at in places for row in _rows(self._window.words, i, at, style)]
        omitted = [_omitted_row(word, at) for word, at in zip(words, starts) if word.is_disfluent]
        tables = Tables(restored, omitted, self._rewritten(restored, omitted, is_ordinary))
        turns = {start for word, start in zip(words, starts) if word.starts_turn}
        edits = readable_edits(self._text, tables, turns, style.has_dotted_i)
        edited, place = EditedString(self._text, edits), self._window.n_final - self._first
        while place < len(words):
            stop, is_rewritten = place + 1, False
            for start, end, _ in tables.rewritten:
                if starts[place] <= start < ends[stop - 1]:
                    stop, is_rewritten = bisect_right(ends, end - 1) + 1, True
            text, word = edited.part(starts[place], ends[stop - 1]), words[place]
            yield Group(
                self._first + place, self._first + stop, text, word.follows_space, is_rewritten
            )
            place = stop

    def _rewritten(self, restored: Rows, omitted: Rows, is_ordinary: Callable[[int], bool]) -> Rows:
        """What starts in a final word can no longer be written in another way."""
        if not (rewriter := self._style.rewriter):
            return []
        edges = [start for word, start in zip(self._words, self._starts) if word.follows_break]
        rows = rewriter.rows(
            self._text, restored, omitted, edges, lambda at: is_ordinary(self._place(at))
        )
        places = (self._place(row[0]) for row in rows)
        words, n_final = self._window.words, self._window.n_final
        return [
            row
            for row, place in zip(rows, places)
            if place >= n_final and not words[place].is_sound
        ]

    def _place(self, offset: int) -> int:
        return self._first + bisect_right(self._ends, offset)


def _with_remains_joined(groups: Iterable[Group], words: Sequence[Heard]) -> list[Group]:
    """A quotation mark or a bracket outlasts a word that is left out, and goes to its neighbour."""
    joined: list[Group] = []
    is_open = False
    for group in groups:
        word = words[group.first]
        is_remains = word.is_disfluent and bool(group.text) and is_punctuation(group.text)
        opens = is_remains and word.form.core > 0
        if joined and (is_open or (is_remains and not opens)):
            while len(joined) > 1 and not joined[-1].text:
                joined.pop()
            text = joined[-1].text + group.text
            joined[-1] = joined[-1]._replace(stop=group.stop, text=text)
            is_open &= not group.text
        else:
            joined.append(group)
            is_open = opens
    return joined


def _alone(words: Sequence[Heard], place: int, style: Style) -> str:
    text = words[place].form.text
    for start, end, form, mark in reversed(_rows(words, place, 0, style)):
        text = text[:start] + form + mark + text[end:]
    return text


def _rows(words: Sequence[Heard], place: int, offset: int, style: Style) -> list[list[Any]]:
    """Those of RESTORED."""
    word, rows = words[place], []
    if not (word.mark or word.starts_sentence or any(word.patterns)):
        return []
    is_as_written = word.is_sound or (word.keeps_case and place and words[place - 1].form.own_mark)
    takes_capital = (
        word.starts_sentence and not is_as_written and word.form.lacks_case[word.form.core]
    )
    for number, (token, pattern) in enumerate(zip(word.form.tokens, word.patterns)):
        pattern = pattern or FIRST_CAPITAL * (takes_capital and number == word.form.core)
        mark = word.mark * (number + 1 == len(word.patterns))
        if pattern or mark:
            rows.append(restored_row(offset, token, pattern or None, mark, *style[:2]))
        offset += len(token)
    return rows


def _omitted_row(word: Heard, offset: int) -> list[int]:
    """Without the marks around it."""
    tokens = word.form.tokens
    last = max(i for i, token in enumerate(tokens) if not is_punctuation(token))
    start, end = (offset + len("".join(tokens[:stop])) for stop in (word.form.core, last + 1))
    return [start, end, word.commas]
