"""Make a transcript of edited text, and keep beside it the marks and capitals that it lost."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.offset_rows import RESTORED, TIMES
from spacy_structpred.lang import language_of
from spacy_structpred.text.casing import NO_CAPITALS, in_pattern
from spacy_structpred.text.gaps import Gap, gap_of
from spacy_structpred.text.marks import MARKS, is_punctuation, is_wide, mark_of, without_stop


@dataclass
class _Word:
    form: str
    offset: int  # In the edited Doc.
    space: str
    lost: str = ""  # The punctuation after it.


def unedit(
    edited: Doc | Span, tokenize: Callable[[str], Doc] | None = None, keep_marks: bool = False
) -> Doc:
    """One line in lower case, with any times. Without `tokenize`, it keeps the tokens."""
    words = list(_words(edited, keep_marks))
    has_dotted_i = language_of(edited).has_dotted_i
    forms = [in_pattern(word.form, NO_CAPITALS, has_dotted_i) for word in words]
    if tokenize:
        doc = tokenize("".join(form + word.space for form, word in zip(forms, words)))
    else:
        doc = Doc(edited.vocab, forms, [bool(word.space) for word in words])
    starts = list(accumulate((len(word.form + word.space) for word in words), initial=0))
    rows = (
        [start, start + len(form), word.form, glyph]
        for start, form, word in zip(starts, forms, words)
        if (glyph := _glyph(word.lost)) or form != word.form
    )
    RESTORED.set(doc, list(rows))
    TIMES.set(doc, list(_times(edited.doc, words, starts)))
    return doc


def _words(edited: Doc | Span, keep_marks: bool) -> list[_Word]:
    words: list[_Word] = []
    for token in edited:
        text = token.text
        if text.isspace() or (not keep_marks and _is_lost(token)):
            if words:
                words[-1].lost += "," if text.strip("-") == "" else text
                words[-1].space = " " * _leaves_space(token, words[-1].space)
        else:
            form = text if keep_marks else without_stop(text)
            words.append(_Word(form, token.idx, token.whitespace_))
    return words


def _is_lost(token: Token) -> bool:
    """Punctuation is, but not a hyphen, a slash or a dot inside a word."""
    if not is_punctuation(token.text):
        return False
    if token.text not in "-/.:'’" or token.whitespace_ or not 0 < token.i < len(token.doc) - 1:
        return True
    before, after = token.nbor(-1), token.nbor(1)
    return not (before.text_with_ws[-1].isalnum() and after.text[0].isalnum())


def _leaves_space(lost: Token, space_before: str) -> bool:
    """A dash between two words does, but not the marks of a script without spaces."""
    return bool(space_before or lost.whitespace_) or not is_wide(lost.text)


def _glyph(lost: str) -> str:
    """The one mark that stands for all this punctuation. A paragraph ends with a sentence."""
    if not lost:
        return ""
    if gap_of(lost) == Gap.BLANK_LINE:
        lost += "."
    mark = mark_of(lost)
    glyph = next((character for character in lost if mark and mark_of(character) == mark), "")
    # Other scripts keep their own, but a semicolon or a dash is restored as a comma.
    return MARKS[mark] if glyph.isascii() or glyph in "–—…" else glyph


def _times(edited: Doc, words: list[_Word], starts: list[int]) -> Iterator[list[float]]:
    rows = TIMES.get(edited)

    def row_of(number: int) -> int | None:
        place = bisect_right(rows, words[number].offset, key=lambda row: row[0]) - 1
        return place if place >= 0 and words[number].offset < rows[place][1] else None

    for place, group in groupby(range(len(words)) if rows else (), row_of):
        if place is not None:
            numbers = list(group)
            end = starts[numbers[-1]] + len(words[numbers[-1]].form)
            yield [starts[numbers[0]], end, *rows[place][2:]]
