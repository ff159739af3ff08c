"""A user's file of names and terms."""

from pathlib import Path

from spacy_structpred.doc.written_forms.glossary import Glossary, parse_line
from spacy_structpred.files.limits import MAX_LENGTH, bounded
from spacy_structpred.files.source import FormatError, numbered_lines


def read_glossary(path: Path, encoding: str | None = None) -> list[str]:
    """Its lines, once they are known to be sound."""
    lines = []
    for number, line in bounded(numbered_lines(path, encoding), path, MAX_LENGTH):
        try:
            lines += [line] if parse_line(line) else []
        except ValueError as error:
            raise FormatError(path, number, str(error)) from None
    try:
        Glossary(lines)
    except ValueError as error:
        raise FormatError(path, None, str(error)) from None
    return lines
