"""Running text, and text with a sentence a line."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.source import numbered_lines
from spacy_structpred.formats.words import SENTENCES_PER_DOCUMENT, Document


def read_text(path: Path | str, nlp: Language, *, encoding: str | None = None) -> Iterator[Doc]:
    """Yield the file as one tokenized Doc."""
    yield nlp.tokenizer("\n".join(line for _, line in numbered_lines(Path(path), encoding)))


def read_sentences(
    path: Path | str, nlp: Language, *, encoding: str | None = None
) -> Iterator[Doc]:
    """Read a sentence a line. A blank line ends a document, and so does the 50th sentence."""
    lines = (line for _, line in numbered_lines(Path(path), encoding))
    for has_text, block in groupby(lines, key=lambda line: bool(line.strip())):
        while has_text and (sentences := list(islice(block, SENTENCES_PER_DOCUMENT))):
            words = []
            for sentence in sentences:
                document = Document.from_doc(nlp.tokenizer(" ".join(sentence.split()) + " "))
                words += document.words
            yield Document(words).to_doc(nlp.vocab)


def write_sentences(docs: Iterable[Doc], file: TextIO) -> None:
    """Write a sentence a line, with a blank line between documents."""
    for number, doc in enumerate(docs):
        if number:
            file.write("\n")
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            if line := " ".join(sentence.text.split()):
                file.write(f"{line}\n")
