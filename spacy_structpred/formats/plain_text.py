"""Running text, and text with a sentence a line."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.document import SENTENCES_PER_DOCUMENT, Document
from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import numbered_lines
from spacy_structpred.formats.transcript import Piece, make_doc


def read_text(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, in which a blank line ends a sentence."""
    chosen = ReadOptions(**options)
    lines = [f"{line.rstrip()}\n" for _, line in numbered_lines(Path(path), chosen.encoding)]
    text = "".join(lines).strip()
    pieces = text.splitlines(keepends=True) if chosen.speaker_lines else [text]
    yield make_doc(map(Piece, pieces), nlp, chosen)


def read_sentences(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Read a sentence a line. A blank line ends a document, and so does the 50th sentence."""
    chosen = ReadOptions(**options)
    tokenize = chosen.tokenizer(nlp)
    lines = (line for _, line in numbered_lines(Path(path), chosen.encoding))
    for has_text, block in groupby(lines, key=lambda line: bool(line.strip())):
        while has_text and (sentences := list(islice(block, SENTENCES_PER_DOCUMENT))):
            docs = (tokenize(" ".join(sentence.split()) + " ") for sentence in sentences)
            words = [word for doc in docs for word in Document.from_doc(doc).words]
            yield Document(words).to_doc(nlp.vocab)


def write_sentences(docs: Iterable[Doc], file: TextIO) -> None:
    """Write a sentence a line, with a blank line between documents."""
    for number, doc in enumerate(docs):
        if number:
            file.write("\n")
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            if line := " ".join(sentence.text.split()):
                file.write(f"{line}\n")
