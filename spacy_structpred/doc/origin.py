"""Where a Doc begins in the text that its `user_data` was written for.

`Span.as_doc` copies `user_data` as it is, and does not tell the part where it was cut. So the
data comes with its text, in which a part is looked up.
"""

import weakref
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_structpred.doc.keys import TEXT, TEXT_LENGTH
from spacy_structpred.doc.strings import joined_text

_TEXTS: weakref.WeakKeyDictionary[Doc, str] = weakref.WeakKeyDictionary()


def note_text(doc: Doc, for_parts: bool) -> None:
    """The length alone tells a part from the whole. `for_parts` lets a part find its place too."""
    doc.user_data[TEXT_LENGTH] = text_length(doc)
    if for_parts and TEXT not in doc.user_data:
        doc.user_data[TEXT] = text_of(doc)
    if for_parts and doc.tensor is not None and doc.tensor.shape == (0,):
        doc.tensor = _EmptyTensor((0,), doc.tensor.dtype)
        doc.tensor.owner = weakref.ref(doc)


def forget_text(doc: Doc) -> None:
    for key in (TEXT, TEXT_LENGTH):
        doc.user_data.pop(key, None)


def is_whole(doc: Doc) -> bool:
    return doc.user_data.get(TEXT_LENGTH) == text_length(doc)


def start_in_text(doc: Doc) -> int | None:
    """None if there is no telling, as for a "Yes." that the text has twice."""
    if is_whole(doc):
        return 0
    whole, part = doc.user_data.get(TEXT, ""), doc.text
    cut_at = getattr(doc.tensor, "cut_at", None)
    if cut_at is not None and whole.startswith(part, cut_at):
        return cut_at
    start = whole.find(part)
    return start if 0 <= start == whole.rfind(part) else None


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy builds anew each time."""
    if len(text := _TEXTS.get(doc, "")) != text_length(doc):
        text = _TEXTS[doc] = joined_text(doc)
    return text


def text_length(doc: Doc) -> int:
    """`doc.text` would build the whole string."""
    if not len(doc):
        return 0
    last = doc[-1]
    return last.idx + len(last) + len(last.whitespace_)


class _EmptyTensor(np.ndarray):
    """As empty as spaCy's default. `as_doc` gives the part a slice, which knows its offset.

    The only other thing that `as_doc` tells the offset is a tuple among the keys of `user_data`,
    which `json.dumps` refuses.
    """

    owner: "weakref.ref[Doc] | None" = None
    cut_at: int | None = None

    def __getitem__(self, tokens: Any) -> Any:
        part = super().__getitem__(tokens)
        if isinstance(tokens, slice) and self.owner and (doc := self.owner()):
            part.cut_at = doc[tokens.start : tokens.stop].start_char
        return part

    def __reduce__(self) -> Any:
        return np.asarray(self).__reduce__()
