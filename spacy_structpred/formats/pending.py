"""A document that has been found in its file, and can be made a Doc later or in another process."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import Line
from spacy_structpred.transcripts.timed_text.layouts import Layout
from spacy_structpred.transcripts.timed_text.reader import read_timed_lines


class Pending(NamedTuple):
    # A bad record gives no Doc, and is told to the options' `on_error`.
    read: Callable[[Language, ReadOptions], Iterable[Doc]]
    # In characters. It is None if the file proves to be a transcript, which `read` keeps open.
    size: int | None


def docs_of(found: Iterable[Pending], nlp: Language, options: ReadOptions) -> Iterator[Doc]:
    for pending in found:
        yield from pending.read(nlp, options)


def pending_timed_lines(layout: Layout, lines: Iterator[Line], path: Path) -> Pending:
    return Pending(lambda nlp, options: [read_timed_lines(layout, lines, path, nlp, options)], None)
