"""Cut a CoNLL-U file into documents, and refuse one that is too long before it is parsed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy_structpred.files.limits import too_long
from spacy_structpred.files.source import FormatError, Line
from spacy_structpred.formats.words.document import SENTENCES_PER_DOCUMENT

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id)?\s*(?:=|$)")
_ENTITY = re.compile(r"[\t|] *Entity=[^|]")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
# Annotation is limited too: to so much for each character of text, and some more for a short one.
_BULK_PER_CHARACTER, _SPARE_BULK = 40, 1_000_000
# What a line takes besides its characters.
_BULK_OF_LINE = 60


@dataclass(slots=True)
class Block:
    """The lines of a sentence, and the blank ones before it."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    length: int = 0  # Of its text.
    bulk: int = 0
    starts_document: bool = False
    has_entities: bool = False


def documents_in(lines: Iterable[Line], path: Path, max_length: int) -> Iterator[list[Block]]:
    """One for each `# newdoc`; without that or coreference, for every 50 sentences."""
    document: list[Block] = []
    is_delimited, length, bulk = False, 0, 0
    for block in _blocks(lines, path, max_length):
        is_delimited = is_delimited or block.starts_document or block.has_entities
        is_full = not is_delimited and len(document) == SENTENCES_PER_DOCUMENT
        if document and (block.starts_document or is_full):
            yield document
            document, length, bulk = [], 0, 0
        document.append(block)
        length, bulk = length + block.length, bulk + block.bulk
        if length > max_length + 1 or bulk > _most_bulk(max_length):
            raise FormatError(path, document[0].first_line, too_long(max_length))
    if document:
        yield document


def _blocks(lines: Iterable[Line], path: Path, max_length: int) -> Iterator[Block]:
    block, has_rows, n_covered, most_bulk = Block(1), False, 0, _most_bulk(max_length)
    for number, line in lines:
        line = line.strip(" \t")
        block.bulk += len(line) + _BULK_OF_LINE
        if line.startswith("#"):
            block.starts_document = block.starts_document or bool(_NEW_DOCUMENT.match(line))
        elif line.strip():
            has_rows = True
            identifier, _, rest = line.partition("\t")
            if identifier.isdigit() and n_covered:
                n_covered -= 1  # Its multiword token has its letters.
            elif "." not in identifier:
                block.length += len(rest.partition("\t")[0]) + ("SpaceAfter=No" not in rest)
                if "-" in identifier and (ids := _RANGE.match(identifier)):
                    n_covered = max(int(ids[2]) - int(ids[1]) + 1, 0)
            if "Entity=" in rest and _ENTITY.search(rest, max(rest.rfind("\t"), 0)):
                block.has_entities = True
        elif has_rows:
            yield block
            block, has_rows, n_covered = Block(number + 1), False, 0
            continue
        block.lines.append(line)
        if block.length > max_length + 1 or block.bulk > most_bulk:
            raise FormatError(path, block.first_line, too_long(max_length))
    if has_rows:
        yield block


def _most_bulk(max_length: int) -> int:
    return _BULK_PER_CHARACTER * max_length + _SPARE_BULK
