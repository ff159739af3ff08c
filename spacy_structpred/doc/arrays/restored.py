"""Write marks and capitals beside a Doc's words, and read them back."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.readable import recased
from spacy_structpred.doc.offset_rows import RESTORED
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
        text = strings[orth]
        # The dot of an abbreviation ends its sentence too.
        glyph = "" if mark == STOP and text.endswith(".") else glyphs[mark]
        form = _in_pattern(text, pattern, has_dotted_i) if has_new_case else text
        rows.append([start, start + len(text), form, glyph])
    RESTORED.set(words.doc, rows)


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
