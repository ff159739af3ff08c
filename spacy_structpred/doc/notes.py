"""What the clusters cannot be read rightly without, kept in a span group beside them.

`DocBin()`, `Doc.to_json` and `Doc.from_docs` keep span groups and drop `user_data`. A note is a
span whose label has the note's kind and then its values, as in "traits/person/female".
"""

from collections.abc import Container, Sequence

from spacy.tokens import Doc, Span

from spacy_structpred.doc.keys import NOTES, PREFIX_NOTE, TEXT_NOTE
from spacy_structpred.doc.span_groups import get_spans, prefix_of, set_spans


def replace_notes(doc: Doc, kinds: Container[str], notes: Sequence[Span]) -> None:
    if NOTES in doc.spans:
        others = _other_notes(doc, kinds)
        if notes or len(others) < len(doc.spans[NOTES]):
            set_spans(doc, NOTES, [*others, *notes])
    elif notes:
        set_spans(doc, NOTES, [*_opening_notes(doc, prefix_of(doc)), *notes])


def note_as_one_text(doc: Doc, prefix: str) -> None:
    """`prefix` is that of its clusters' keys."""
    if len(doc):
        others = _other_notes(doc, (PREFIX_NOTE, TEXT_NOTE))
        set_spans(doc, NOTES, [*_opening_notes(doc, prefix), *others])


def seams(doc: Doc) -> list[int]:
    """The tokens at which `Doc.from_docs` has joined an annotated text to another."""
    edges: set[int] = set()
    for note in get_spans(doc, NOTES):
        if note.label_ == TEXT_NOTE:
            if len(note) == len(doc):
                return []  # It is the second note, so the others stay unread.
            edges.update((note.start, note.end))
    return sorted(edges - {0, len(doc)})


def _opening_notes(doc: Doc, prefix: str) -> list[Span]:
    return [Span(doc, 0, 1, f"{PREFIX_NOTE}/{prefix}"), Span(doc, 0, len(doc), TEXT_NOTE)]


def _other_notes(doc: Doc, kinds: Container[str]) -> list[Span]:
    return [note for note in get_spans(doc, NOTES) if note.label_.partition("/")[0] not in kinds]
