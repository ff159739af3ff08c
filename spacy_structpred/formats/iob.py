"""Named entities as a tag for each word, in columns or with a sentence a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line, numbered_lines
from spacy_structpred.formats.conllu.rows import split_comment
from spacy_structpred.formats.words.document import SENTENCES_PER_DOCUMENT, Document, Word

_TAG = re.compile(r"O|[BILUESM]-[^|]+")
_MISSING = ("-", "_", "?")
# A column with these has chunks of syntax.
_CHUNK_TAGS = {f"{place}-{phrase}" for place in "BI" for phrase in ("NP", "VP", "PP")}
# BILOU, BIOES and BMES say more than is needed.
_PLAIN_PLACES = dict.fromkeys("BUS", "B") | dict.fromkeys("ILEM", "I")
_LAST_PLACES = tuple(f"{place}-" for place in "USLE")
_METADATA = re.compile(r"#\s[\w.: ]+=")
_DOCUMENT_START = "-DOCSTART-"
_OVERHEAD = 2  # A word's tags take about as much room as the word.


class _Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class _Sentence:
    rows: list[_Row] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)

    @property
    def starts_document(self) -> bool:
        return any(key.startswith("newdoc") for key in self.metadata)


def read_iob(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """The tags may follow IOB1, IOB2, BILOU, BIOES or BMES. `-`, `_` and `?` are none."""
    path, chosen = Path(path), ReadOptions(**options)
    lines = _within_limit(numbered_lines(path, chosen.encoding), path, chosen.max_length)
    sentences = list(_sentences(lines))
    _check_columns(sentences, path)
    columns = _word_and_tag_columns(sentences)
    starts = [i for i, sentence in enumerate(sentences) if sentence.starts_document]
    starts = starts or list(range(0, len(sentences), SENTENCES_PER_DOCUMENT))
    for start, end in pairwise(sorted({0, *starts, len(sentences)})):
        words = [word for each in sentences[start:end] for word in _words(each, *columns, path)]
        doc = Document(words).to_doc(nlp.vocab)
        if name := sentences[start].metadata.get("newdoc id"):
            doc.user_data[DOC_ID] = name
        yield doc


def _within_limit(lines: Iterable[Line], path: Path, max_length: int) -> Iterator[Line]:
    """Until a line says where documents start, only a sentence is sure to be in one."""
    has_documents, length = False, 0
    for number, line in lines:
        starts_document = line.startswith((_DOCUMENT_START, "# newdoc"))
        has_documents |= starts_document
        if starts_document or not (has_documents or (line.strip() and "|" not in line)):
            length = 0
        if (length := length + len(line)) > max_length * _OVERHEAD:
            raise FormatError(path, number, too_long(max_length))
        yield number, line


def _sentences(lines: Iterable[Line]) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for number, line in lines:
        line = line.strip()
        cells = [cell.strip() for cell in line.split("\t" if "\t" in line else None)]
        if sentence.rows and (not line or line.startswith(_DOCUMENT_START)):
            yield sentence
            sentence = _Sentence()
        if line.startswith(_DOCUMENT_START):
            sentence.metadata["newdoc"] = ""
        elif not sentence.rows and _is_whole_sentence(line):
            rows = [_Row(number, _cells_of_item(item)) for item in line.split()]
            yield _Sentence(rows, sentence.metadata)
            sentence = _Sentence()
        elif not sentence.rows and _is_comment(line, cells):
            key, value = split_comment(line)
            sentence.metadata[key] = value
        elif line:
            sentence.rows.append(_Row(number, cells))
    if sentence.rows:
        yield sentence


def _is_whole_sentence(line: str) -> bool:
    """As spaCy has it, each item is `word|tag` or `word|POS|tag`."""
    before, _, last = line.rpartition("|")
    has_bars = bool(before) and "|" in line.split()[0]
    return has_bars and _is_tag(last) and "\t" not in last


def _cells_of_item(item: str) -> list[str]:
    rest, _, tag = item.rpartition("|")
    return [rest.rpartition("|")[0] or rest, tag] if rest else [item]


def _is_comment(line: str, cells: list[str]) -> bool:
    """A word may start with # too, but then a tag follows."""
    return line.startswith("#") and bool(_METADATA.match(line) or not _is_tag(cells[-1]))


def _is_tag(text: str) -> bool:
    return text in _MISSING or _TAG.fullmatch(text) is not None


def _check_columns(sentences: list[_Sentence], path: Path) -> None:
    """If a row had lost its last cell, the one before might pass for its tag."""
    rows = [row for sentence in sentences for row in sentence.rows]
    for line, cells in rows:
        if len(cells) < 2 or not all(cells[:2]):
            raise FormatError(path, line, "expected a word and its tag, with a blank between them")
        if len(cells) != len(rows[0].cells):
            cause = f"it has {len(cells)} columns, but line {rows[0].line} has {len(rows[0].cells)}"
            raise FormatError(path, line, cause)


def _word_and_tag_columns(sentences: list[_Sentence]) -> tuple[int, int]:
    """The first, and the last that is filled. Files that number their words have more after it."""
    columns = list(zip(*(row.cells for sentence in sentences for row in sentence.rows)))
    is_numbered = len(columns) > 2 and all(map(str.isdecimal, columns[0]))
    word = int(is_numbered)
    filled = [i for i in range(word + 1, len(columns)) if not set(columns[i]) <= set(_MISSING)]
    candidates = filled if is_numbered else filled[-1:]
    return word, next((i for i in candidates if _has_entity_tags(columns[i])), -1)


def _has_entity_tags(column: Sequence[str]) -> bool:
    """A slip in one row is then reported, and does not send us to another column."""
    values = [cell for cell in column if cell not in _MISSING]
    return 2 * sum(map(_is_tag, values)) > len(values) and _CHUNK_TAGS.isdisjoint(values)


def _words(sentence: _Sentence, word_column: int, tag_column: int, path: Path) -> list[Word]:
    words: list[Word] = []
    may_go_on = False
    for line, cells in sentence.rows:
        tag = cells[tag_column]
        if not _is_tag(tag):
            cause = f"{tag!r} is not an entity tag, such as O, B-PERSON or I-PERSON"
            raise FormatError(path, line, cause)
        entity = "" if tag in _MISSING else tag
        if _PLAIN_PLACES.get(tag[0]):
            entity = (_PLAIN_PLACES[tag[0]] if may_go_on else "B") + tag[1:]
        may_go_on = not tag.startswith(_LAST_PLACES)
        words.append(Word(cells[word_column], entity=entity, starts_sentence=not words))
    _space_as_in(sentence.metadata.get("text", ""), words)
    return words


def _space_as_in(text: str, words: list[Word]) -> None:
    """Only a text that has just these words says where their spaces are."""
    if "".join(text.split()) != "".join(word.form for word in words):
        return
    text, end = " ".join(text.split()), 0
    for word in words[:-1]:
        end += len(word.form)
        word.space_after = " " * (text[end] == " ")
        end += len(word.space_after)
