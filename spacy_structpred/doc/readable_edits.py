"""Make one list of edits of a transcript's restored marks, rewritten words and omissions.

Where words are left out, the marks and the capitals around them are mended here, so it does not
matter in which order the components have run.
"""

import re
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import NamedTuple

from spacy_structpred.doc.edited_string import Whole
from spacy_structpred.doc.edits import Edit
from spacy_structpred.doc.offset_rows import Rows, overlapping
from spacy_structpred.text.casing import FIRST_CAPITAL, in_pattern
from spacy_structpred.text.gaps import Gap, gap_of
from spacy_structpred.text.marks import COMMA, STOP, Commas, mark_of

_COMMAS = ",，、،"
_MARKS = rf"[{_COMMAS};:.?!…。？！–—-]"
_BETWEEN_OMISSIONS = re.compile(rf"(?:{_MARKS}|\s)*")
_OWN_MARKS = re.compile(rf"{_MARKS}*(?:[ ]+{_MARKS}+(?!\S))*")
_BLANKS = re.compile(r"\s*")
_BREAKING_OFF = re.compile(r"\.\.+|[…–—-]")
_NEXT_WORD = re.compile(r"\W{0,3}(\w+)")
_CLOSERS = "\"'”’»)"


class Tables(NamedTuple):
    """The rows of RESTORED, DISFLUENT and REWRITTEN."""

    restored: Rows
    omitted: Rows = ()
    rewritten: Rows = ()


class _Run(NamedTuple):
    """Words in a row that are left out."""

    start: int
    end: int
    commas: int


class _Seam(NamedTuple):
    """The offsets around a run, as in `well|,| um...| |then`."""

    before: int  # The end of the word before it
    blank: int  # The end of any comma after that word
    marks_end: int  # The end of the run's own marks
    after: int  # The start of what follows
    is_last: bool  # In its turn, its brackets or its quotation


def readable_edits(
    text: str, tables: Tables, turn_starts: Collection[int] = (), has_dotted_i: bool = False
) -> list[Edit]:
    return _Editor(text, tables, turn_starts, has_dotted_i).edits()


class _Editor:
    def __init__(
        self, text: str, tables: Tables, turn_starts: Collection[int], has_dotted_i: bool
    ) -> None:
        self._text, self._tables = text, tables
        self._turn_starts, self._has_dotted_i = turn_starts, has_dotted_i
        # Replacements by their starts, and marks by the offsets at which they are put in.
        self._forms = {
            start: (start, end, form)
            for start, end, form, _ in tables.restored
            if form != text[start:end]
        }
        self._marks = {end: mark for _, end, _, mark in tables.restored if mark}
        self._deleted_until = 0

    def edits(self) -> list[Edit]:
        rewritten = [row for row in self._tables.rewritten if not self._is_omitted(*row[:2])]
        for start, end, new in rewritten:
            mark = self._marks.get(end)
            self._clear(start, end)
            self._marks |= {end: mark} if mark else {}
            self._forms[start] = start, end, Whole(new)
        omitted = (row for row in self._tables.omitted if not overlapping(rewritten, *row[:2]))
        for run in list(self._runs(omitted)):
            self._leave_out(run)
        # One may reach into the next sentence, so it takes its mark with it.
        for start, end, new in rewritten:
            mark = self._marks.pop(end, "")
            self._forms[start] = (
                start,
                end,
                Whole(new.removesuffix(",") + mark if mark and mark != new[-1] else new),
            )
        marks = [(place, place, mark) for place, mark in self._marks.items()]
        return sorted([*self._forms.values(), *marks], key=itemgetter(0, 1))

    def _is_omitted(self, start: int, end: int) -> bool:
        rows = self._tables.omitted
        return bool(overlapping(rows, start, start + 1) and overlapping(rows, end - 1, end))

    def _clear(self, start: int, end: int) -> str:
        """Forget what was restored between these offsets, and return the marks that were."""
        rows = overlapping(self._tables.restored, start, end)
        for row in rows:
            if row[0] >= start:
                self._forms.pop(row[0], None)
            elif self._forms.get(row[0], (0, 0))[1] > start:  # Its token has been split.
                self._forms[row[0]] = row[0], start, row[2][: start - row[0]]
        return "".join(self._marks.pop(row[1], "") for row in rows if row[1] <= end)

    def _runs(self, rows: Iterator[Rows]) -> Iterator[_Run]:
        run = None
        for row in map(_Run._make, rows):
            between = run and _BETWEEN_OMISSIONS.fullmatch(self._text, run.end, row.start)
            if run and between and not self._starts_turn(run.end, row.start):
                run = run._replace(end=row.end)
            else:
                yield from [run] if run else []
                run = row
        yield from [run] if run else []

    def _starts_turn(self, start: int, end: int) -> bool:
        """Whether one does after these blanks and marks."""
        gap = self._text[start:end]
        return end in self._turn_starts or (gap != " " and gap_of(gap) == Gap.BLANK_LINE)

    def _leave_out(self, run: _Run) -> None:
        seam = self._seam_of(run)
        had_capital = self._forms.get(run.start, (0, 0, self._text[run.start]))[2][:1].isupper()
        restored_marks = self._clear(run.start, seam.marks_end)
        if self._is_inside_sentence(seam.before, run.start):
            self._mend_marks(run, seam, restored_marks)
        elif had_capital and not seam.is_last and self._opens_sentence(seam.before, run.start):
            self._capitalise(seam.after)
        self._delete_with_one_blank(run, seam)

    def _seam_of(self, run: _Run) -> _Seam:
        text, before = self._text, self._end_of_word_before(run.start)
        blank = before + len(text[before : run.start].rstrip())
        marks_end = _end_of(_OWN_MARKS, text, run.end)
        after = _end_of(_BLANKS, text, marks_end)
        is_enclosed = after == marks_end and text[after : after + 1] in f"{_CLOSERS}]"
        is_last = after == len(text) or is_enclosed or self._starts_turn(marks_end, after)
        return _Seam(before, blank, marks_end, after, is_last)

    def _mend_marks(self, run: _Run, seam: _Seam, restored_marks: str) -> None:
        """The word before the run gets the one mark that the sentence needs there."""
        own = self._text[run.end : seam.marks_end].strip(f" {_COMMAS}")
        lost = restored_marks + _BREAKING_OFF.sub("", self._text[run.start : seam.marks_end])
        strongest = max(lost, key=mark_of, default="")
        if mark_of(strongest) >= STOP:
            self._put_mark(seam, strongest)
            self._capitalise(seam.after)
        elif seam.is_last or own in (";", ":") or self._trails_off(run, seam, own):
            self._put_mark(seam, own)
        elif seam.before in self._marks or seam.before < seam.blank:  # It has a comma.
            if run.commas == Commas.NONE:
                self._put_mark(seam, "")
        elif mark_of(strongest) == COMMA and run.commas == Commas.ONE:
            self._put_mark(seam, strongest)

    def _trails_off(self, run: _Run, seam: _Seam, marks: str) -> bool:
        """As in "um... Anyway", but not in "I... I" or "in the... In the"."""
        word = _NEXT_WORD.match(self._text, seam.after)
        if not (word and mark_of(marks) >= STOP and word[1].istitle() and len(word[1]) > 1):
            return False
        return not self._text[run.start : run.end].lower().startswith(word[1].lower())

    def _delete_with_one_blank(self, run: _Run, seam: _Seam) -> None:
        """The one after it, unless that ends a line or a turn."""
        blank_before = self._text[seam.blank : run.start]
        ends_line = "\n" in self._text[seam.marks_end : seam.after] and "\n" not in blank_before
        is_there = blank_before and seam.blank > 0 and seam.blank >= self._deleted_until
        if is_there and (seam.is_last or ends_line):
            self._delete(seam.blank, run.start)
            self._delete(run.start, seam.marks_end)
        else:
            self._delete(run.start, seam.after)

    def _end_of_word_before(self, place: int) -> int:
        while place and (self._text[place - 1].isspace() or self._text[place - 1] in _COMMAS):
            place -= 1
        return place

    def _is_inside_sentence(self, before: int, start: int) -> bool:
        """Whether a word of the same clause comes before, which can take a mark."""
        last = self._text[max(before - 4, 0) : before].rstrip(_CLOSERS)[-1:]
        is_word = (
            last.isalnum()
            or last in ("%", "+", "#")
            or bool(last and self._text[before:start].strip())
        )
        is_open = mark_of(self._marks.get(before, "")) < STOP
        is_opener = before == start and self._text[before - 1] in _CLOSERS
        return is_word and is_open and not (is_opener or self._starts_turn(before, start))

    def _opens_sentence(self, before: int, start: int) -> bool:
        is_joined = before and self._text[before - 1] in ";–—-"
        return self._starts_turn(before, start) or not is_joined

    def _put_mark(self, seam: _Seam, mark: str) -> None:
        """In place of any comma after the word before the seam."""
        self._marks.pop(seam.before, None)
        if mark and not self._text.endswith(mark, 0, seam.before):
            self._marks[seam.before] = mark
        self._delete(seam.before, seam.blank)

    def _capitalise(self, place: int) -> None:
        if word := _NEXT_WORD.match(self._text, place):
            start, end, form = self._forms.get(word.start(1), (*word.span(1), word[1]))
            if form.islower() and not isinstance(form, Whole):
                end = end if start in self._forms else start + 1
                capitalised = in_pattern(form[: end - start], FIRST_CAPITAL, self._has_dotted_i)
                self._forms[start] = start, end, capitalised

    def _delete(self, start: int, end: int) -> None:
        if start < end:
            self._forms[start] = start, end, ""
            self._deleted_until = end


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    """The pattern must match the empty string too."""
    return match.end() if (match := pattern.match(text, start)) else start
