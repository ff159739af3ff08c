"""Running text, and text with a sentence a line."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.extensions.readable import readable_parts
from spacy_structpred.files.limits import bounded
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import Line, numbered_lines
from spacy_structpred.formats.pending import Pending, docs_of, pending_timed_lines
from spacy_structpred.formats.prose.misnamed import N_LINES_JUDGED, check_is_prose
from spacy_structpred.formats.words.document import SENTENCES_PER_DOCUMENT, Document, words_of
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.timed_text.detection import timed_layout
from spacy_structpred.transcripts.timed_text.layouts import Layout
from spacy_structpred.transcripts.timed_text.reader import read_timed_lines


def read_text(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, in which a blank line ends a sentence."""
    path, chosen = Path(path), ReadOptions(**options)
    yield _running_text(numbered_lines(path, chosen.encoding), path, nlp, chosen)


def read_assumed_text(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """As `read_text`, for a file whose format nobody named, and which may be no prose."""
    path, chosen = Path(path), ReadOptions(**options)
    layout, lines = _judged(path, chosen)
    if layout:
        yield read_timed_lines(layout, lines, path, nlp, chosen)
    else:
        yield _running_text(lines, path, nlp, chosen)


def read_sentences(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Read a sentence a line. A blank line ends a document, and so does the 50th sentence."""
    chosen = ReadOptions(**options)
    return docs_of(find_in_sentences(Path(path), chosen), nlp, chosen)


def find_in_sentences(path: Path, options: ReadOptions) -> Iterator[Pending]:
    layout, lines = _judged(path, options)
    if layout:
        yield pending_timed_lines(layout, lines, path)
        return
    for sentences in _blocks(lines, path, options.max_length):
        yield Pending(partial(_doc_of_sentences, sentences), sum(map(len, sentences)))


def _doc_of_sentences(sentences: list[str], nlp: Language, options: ReadOptions) -> list[Doc]:
    tokenize = options.tokenizer(nlp)
    docs = (tokenize(" ".join(sentence.split()) + " ") for sentence in sentences)
    words = [word for doc in docs for word in words_of(doc)[0]]
    return [Document(words).to_doc(nlp.vocab)]


def _judged(path: Path, options: ReadOptions) -> tuple[Layout | None, Iterator[Line]]:
    """The layout of any times, and all the lines. Captions, records and markup are refused."""
    lines = numbered_lines(path, options.encoding)
    start = list(bounded(islice(lines, N_LINES_JUDGED), path, options.max_length))
    texts = [line for _, line in start]
    if (layout := timed_layout(texts)) is not Layout.TABLE:
        check_is_prose(path, texts)
    return layout, chain(start, lines)


def _blocks(lines: Iterator[Line], path: Path, max_length: int) -> Iterator[list[str]]:
    for first in filter(_has_text, lines):
        others = takewhile(_has_text, islice(lines, SENTENCES_PER_DOCUMENT - 1))
        yield [line for _, line in bounded(chain([first], others), path, max_length)]


def _has_text(line: Line) -> bool:
    return bool(line[1].strip())


def _running_text(lines: Iterator[Line], path: Path, nlp: Language, options: ReadOptions) -> Doc:
    text = "\n".join(line.rstrip() for _, line in bounded(lines, path, options.max_length)).strip()
    pieces = text.splitlines(keepends=True) if options.speaker_lines else [text]
    return make_doc(map(Piece, pieces), nlp, options)


def write_sentences(docs: Iterable[Doc], file: TextIO) -> None:
    """Write a sentence a line, with a blank line between documents."""
    join_sentences(map(render_sentences, docs), file)


def render_sentences(doc: Doc) -> str:
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    texts = readable_parts(doc, [(each.start_char, each.end_char) for each in sentences])
    return "".join([f"{line}\n" for text in texts if (line := " ".join(text.split()))])


def join_sentences(texts: Iterable[str], file: TextIO) -> None:
    for number, text in enumerate(texts):
        file.write(f"\n{text}" if number else text)
