"""The columns of the CoNLL-2012 shared task: words, tags, speakers and coreference."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line, numbered_lines
from spacy_structpred.formats.words.brackets import BracketReader, numbered_brackets
from spacy_structpred.formats.words.document import Document, Word

_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?\s*(?:;\s*(?:part\s+(\d+))?)?")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"\((\d+)(\)?)|(\d+)\)")
_PART = re.compile(r"(.*):(\d+)")
_EMPTY = ("-", "_", "")
_WORD, _TAG, _SPEAKER = 3, 4, 9
_N_FULL_COLUMNS = 12
# Stands for a name that is to be made of the Doc's number. It is whitespace, so no cell has it.
_NO_NAME = "\x1f"
# How the Penn Treebank writes brackets, and OntoNotes the marks of speech.
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {f"/{mark}": mark for mark in ".?!-"}


def read_conll2012(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each part of a document. A later part's id ends in `:` and its number."""
    path, chosen = Path(path), ReadOptions(**options)
    lines = ((number, line.strip()) for number, line in numbered_lines(path, chosen.encoding))
    for number, line in lines:
        if begin := _BEGIN.fullmatch(line):
            doc = _read_document(lines, path, number, chosen.max_length).to_doc(nlp.vocab)
            name, part = begin[1], int(begin[2] or 0)
            if name or part:
                doc.user_data[DOC_ID] = f"{name}:{part}" if part else name
            if "/" in name:
                doc.user_data[GENRE] = name.partition("/")[0]
            yield doc
        elif line:
            cause = (
                "expected `#begin document`. If this is CoNLL-U, name the file *.conllu, "
                "and if it has entity tags, *.iob"
            )
            raise FormatError(path, number, cause)


def _read_document(lines: Iterator[Line], path: Path, first_line: int, max_length: int) -> Document:
    words: list[Word] = []
    brackets = BracketReader(path)
    starts_sentence, length = True, -1
    for number, line in lines:
        if _END.fullmatch(line):
            return Document(words, list(brackets.clusters().values()))
        if _BEGIN.fullmatch(line):
            break
        if line:
            columns = [column.strip() for column in line.split("\t" if "\t" in line else None)]
            if len(columns) == 2:  # The least that the reference scorer reads.
                columns[:0] = [""] * _WORD
            elif len(columns) == 3 and columns[0].isdecimal():  # A word's number comes first.
                columns[:0] = [""] * (_WORD - 1)
            if len(columns) < _WORD + 2 or not columns[_WORD]:
                cause = (
                    "expected the word alone, after its number or in column 4, and then coreference"
                )
                raise FormatError(path, number, cause)
            _read_brackets(columns[-1], brackets, len(words), path, number)
            words.append(_make_word(columns, starts_sentence))
            if (length := length + len(words[-1].form) + 1) > max_length:
                raise FormatError(path, first_line, too_long(max_length))
        starts_sentence = not line
    raise FormatError(path, first_line, "this document has no `#end document`")


def _make_word(columns: list[str], starts_sentence: bool) -> Word:
    tag, speaker = (
        columns[i] if len(columns) >= _N_FULL_COLUMNS and columns[i] not in _EMPTY else ""
        for i in (_TAG, _SPEAKER)
    )
    form = _ESCAPES.get(columns[_WORD], columns[_WORD])
    return Word(form, xpos=tag, starts_sentence=starts_sentence, speaker=speaker)


def _read_brackets(column: str, brackets: BracketReader, word: int, path: Path, line: int) -> None:
    if column not in _EMPTY and _BRACKET.sub("", column).strip("|"):
        raise FormatError(path, line, f"{column!r} is not coreference brackets, such as (1|2)")
    for opened, is_single, closed in _BRACKET.findall(column):
        if opened:
            brackets.open(opened, word, line)
        if is_single or closed:
            brackets.close(opened or closed, word + 1, line)


def write_conll2012(docs: Iterable[Doc], file: TextIO) -> None:
    join_conll2012(map(render_conll2012, docs), file)


def render_conll2012(doc: Doc) -> str:
    name = _cell(str(doc.user_data[DOC_ID])) if DOC_ID in doc.user_data else _NO_NAME
    name, part = later.groups() if (later := _PART.fullmatch(name)) else (name, "0")
    document = Document.from_doc(doc)
    words, start_of_line = document.words, f"{name or '-'}\t{part}\t"
    forms = _cells([word.form for word in words])
    tags = _cells([word.xpos or "-" for word in words])
    speakers = _cells([word.speaker or "-" for word in words])
    marks = numbered_brackets(document.clusters, len(words))
    lines = [f"#begin document ({name}); part {int(part):03}"]
    for sentence in document.sentences():
        lines += [
            f"{start_of_line}{number}\t{forms[i]}\t{tags[i]}\t*\t-\t-\t-\t{speakers[i]}\t*\t{marks[i]}"
            for number, i in enumerate(sentence)
        ]
        lines.append("")
    lines.append("#end document\n")
    return "\n".join(lines)


def join_conll2012(rendered: Iterable[str], file: TextIO) -> None:
    for number, text in enumerate(rendered, start=1):
        file.write(text.replace(_NO_NAME, f"d{number}"))


def _cells(texts: list[str]) -> list[str]:
    """None of them is empty, and few documents have one with whitespace."""
    joined = "".join(texts)
    return texts if joined.split() == [joined] else list(map(_cell, texts))


def _cell(text: str) -> str:
    return "_".join(text.split()) or "-"
