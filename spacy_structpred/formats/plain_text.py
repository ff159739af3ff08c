"""Read running text, and write a sentence a line."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.source import numbered_lines


def read_text(path: Path | str, nlp: Language, *, encoding: str | None = None) -> Iterator[Doc]:
    """Yield the file as one tokenized Doc."""
    yield nlp.tokenizer("\n".join(line for _, line in numbered_lines(Path(path), encoding)))


def write_sentences(docs: Iterable[Doc], file: TextIO) -> None:
    """Write a sentence a line, with a blank line between documents."""
    for number, doc in enumerate(docs):
        if number:
            file.write("\n")
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            if line := " ".join(sentence.text.split()):
                file.write(f"{line}\n")
