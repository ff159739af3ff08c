"""Read CoNLL-U files into Docs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.formats.conllu_rows import Row, Sentence
from spacy_structpred.formats.conllu_source import keep_source
from spacy_structpred.formats.corefud import read_entities
from spacy_structpred.formats.document import SENTENCES_PER_DOCUMENT, Document, Word
from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import FormatError, numbered_lines
from spacy_structpred.text.trees import find_cycle

_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_ID = re.compile(f"{_NUMBER}(?:[-.]{_NUMBER})?")
_HEAD = re.compile(f"_|{_NUMBER}")
_FEATS = re.compile(r"_|[^=|]+=[^=|]+(?:\|[^=|]+=[^=|]+)*")


@dataclass
class _LocatedSentence(Sentence):
    row_lines: list[int] = field(default_factory=list)


def read_conllu(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each `# newdoc`; without that or coreference, for every 50 sentences."""
    path, vocab = Path(path), nlp.vocab
    document: list[_LocatedSentence] = []
    is_delimited = False
    for sentence in _read_sentences(path, ReadOptions(**options).encoding):
        starts_document = sentence.starts_document
        has_entities = any(row.misc_value("Entity") for row in sentence.rows)
        is_delimited = is_delimited or starts_document or has_entities
        is_full = not is_delimited and len(document) == SENTENCES_PER_DOCUMENT
        if document and (starts_document or is_full):
            yield _make_doc(document, path, vocab)
            document = []
        document.append(sentence)
    if document:
        yield _make_doc(document, path, vocab)


def _read_sentences(path: Path, encoding: str | None) -> Iterator[_LocatedSentence]:
    sentence = _LocatedSentence()
    for number, line in numbered_lines(path, encoding):
        line = line.strip(" \t")
        if line.startswith("#"):
            if sentence.rows:
                raise FormatError(path, number, "a blank line must come before this comment")
            sentence.comments.append(line)
        elif line.strip():
            sentence.rows.append(_parse_row(line, path, number))
            sentence.row_lines.append(number)
        elif sentence.rows:
            yield _checked(sentence, path)
            sentence = _LocatedSentence()
    if sentence.rows:
        yield _checked(sentence, path)


def _parse_row(line: str, path: Path, number: int) -> Row:
    columns = [column.strip() for column in line.split("\t")]
    if len(columns) != len(Row._fields):
        raise FormatError(path, number, f"expected 10 tab-separated columns, found {len(columns)}")
    row = Row(*columns)
    if not all(row):
        cause = f"the {Row._fields[row.index('')].upper()} column is empty; write _ for no value"
    elif not _ID.fullmatch(row.id):
        cause = f"ID {row.id!r} is not a number, a range like 2-3 or an empty node like 4.1"
    elif not _HEAD.fullmatch(row.head):
        cause = f"HEAD {row.head!r} is neither a number nor _"
    elif row.upos != "_" and row.upos not in UNIVERSAL_TAGS:
        cause = f"UPOS {row.upos!r} is not a universal part-of-speech tag"
    elif not _FEATS.fullmatch(row.feats):
        cause = f"FEATS {row.feats!r} is not of the form Name=Value|Name=Value"
    else:
        return row
    raise FormatError(path, number, cause)


def _checked(sentence: _LocatedSentence, path: Path) -> _LocatedSentence:
    n_words = len(sentence.words)
    if not n_words:
        raise FormatError(path, sentence.row_lines[0], "the sentence has no words")
    heads: list[int] = []
    word_lines = []
    multiword_end = 0
    has_root = False
    for row, line in zip(sentence.rows, sentence.row_lines):
        next_id = len(heads) + 1
        if "-" in row.id:
            ids = row.multiword_range
            if not multiword_end < ids.start == next_id < ids.stop - 1 <= n_words:
                raise FormatError(path, line, f"range {row.id} does not fit the words that follow")
            multiword_end = ids[-1]
        elif row.is_word:
            if int(row.id) != next_id:
                raise FormatError(path, line, f"expected word ID {next_id}, found {row.id}")
            if row.head != "_" and int(row.head) > n_words:
                raise FormatError(path, line, f"HEAD {row.head} is past the last word, {n_words}")
            if row.head == row.id:
                raise FormatError(path, line, f"word {row.id} is its own head, which is a cycle")
            if row.head == "0" and has_root:
                raise FormatError(path, line, "a second root; a sentence has one word with HEAD 0")
            has_root = has_root or row.head == "0"
            heads.append(int(row.id if row.head in ("_", "0") else row.head) - 1)
            word_lines.append(line)
    if (word := find_cycle(heads)) is not None:
        raise FormatError(path, word_lines[word], f"the heads form a cycle through word {word + 1}")
    return sentence


def _make_doc(sentences: list[_LocatedSentence], path: Path, vocab: Vocab) -> Doc:
    words: list[Word] = []
    for sentence in sentences:
        words += _make_words(sentence, offset=len(words))
    rows = (pair for sentence in sentences for pair in zip(sentence.rows, sentence.row_lines))
    doc = Document(words, read_entities(rows, path)).to_doc(vocab)
    metadata = sentences[0].metadata()
    for key, comment in ((DOC_ID, "newdoc id"), (GENRE, "genre"), (GENRE, "meta::genre")):
        if metadata.get(comment):
            doc.user_data[key] = metadata[comment]
    keep_source(doc, sentences)
    return doc


def _make_words(sentence: Sentence, offset: int) -> list[Word]:
    speaker = sentence.metadata().get("speaker", "")
    return [
        Word(
            row.form,
            space_after,
            lemma=_value(row.lemma),
            upos=_value(row.upos),
            xpos=_value(row.xpos),
            feats=_value(row.feats),
            head=None if row.head == "_" else offset + (int(row.head) or int(row.id)) - 1,
            label=_value(row.deprel),
            starts_sentence=row.id == "1",
            speaker=speaker,
        )
        for row, space_after in zip(sentence.words, sentence.spaces_after())
    ]


def _value(column: str) -> str:
    return "" if column == "_" else column
