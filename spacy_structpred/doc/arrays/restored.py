"""Write marks and capitals beside a Doc's words, and read them back."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.readable import recased, turn_starts
from spacy_structpred.doc.offset_rows import DISFLUENT, RESTORED, REWRITTEN, UNSPOKEN, overlapping
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.written_forms.rewriter import Rewriter
from spacy_structpred.tasks.punctuation.model import Restoration
from spacy_structpred.text.casing import in_pattern, pattern_of
from spacy_structpred.text.marks import STOP, mark_of

_in_pattern = lru_cache(maxsize=10_000)(in_pattern)
_pattern_of = lru_cache(maxsize=10_000)(pattern_of)


def write_restored(
    words: DocWords,
    found: Restoration,
    is_recased: np.ndarray,
    glyphs: Sequence[str],
    has_dotted_i: bool,
) -> None:
    changed = (is_recased | (found.marks != 0)).nonzero()[0]
    columns = words.array(IDX, ORTH).T, (*found, is_recased)
    strings, rows = words.doc.vocab.strings, []
    for start, orth, mark, pattern, has_new_case in zip(
        *(column[changed].tolist() for group in columns for column in group)
    ):
        own = pattern if has_new_case else None
        rows.append(restored_row(start, strings[orth], own, mark, glyphs, has_dotted_i))
    RESTORED.set(words.doc, rows)


def restored_row(
    start: int, text: str, pattern: int | None, mark: int, glyphs: Sequence[str], has_dotted_i: bool
) -> list[Any]:
    """Without a pattern the token keeps its case."""
    # The dot of an abbreviation ends its sentence too.
    glyph = "" if mark == STOP and text.endswith(".") else glyphs[mark]
    form = text if pattern is None else _in_pattern(text, pattern, has_dotted_i)
    return [start, start + len(text), form, glyph]


def write_rewritten(
    words: DocWords, rewriter: Rewriter | None, are_ordinary: Callable[[], np.ndarray]
) -> None:
    """Call after `write_restored`. Sounds and speakers' labels stay as they are."""

    @cache
    def ordinary_starts() -> set[int]:
        return set(words.array(IDX)[are_ordinary(), 0].tolist())

    doc, rows = words.doc, []
    if rewriter:
        unspoken = UNSPOKEN.get(doc)
        edges = {*turn_starts(doc), *(offset for row in unspoken for offset in row)}
        tables = RESTORED.get(doc), DISFLUENT.get(doc)
        rows = rewriter.rows(text_of(doc), *tables, edges, lambda at: at in ordinary_starts())
        rows = [row for row in rows if not overlapping(unspoken, *row[:2])] if unspoken else rows
    REWRITTEN.set(doc, rows)


def read_restored(doc: Doc, words: DocWords) -> Restoration:
    """What `doc` has beside its text, for `words` of the same text."""
    text, marks = recased(doc), {end: mark_of(glyph) for _, end, _, glyph in RESTORED.get(doc)}
    extents = words.array(IDX, LENGTH).cumsum(axis=1).tolist()
    return Restoration(
        np.array([marks.get(end, 0) for _, end in extents], np.uint8),
        np.array([_pattern_of(text.part(start, end)) for start, end in extents], np.int32),
    )


def count_glyphs(doc: Doc) -> Counter[str]:
    return Counter(row[3] for row in RESTORED.get(doc) if row[3])
