"""The formats that can be read, and reading files and folders by their suffixes."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import RECORD
from spacy_structpred.files.compression import plain_name
from spacy_structpred.files.foreign import kind_by_name
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.conll2012 import read_conll2012
from spacy_structpred.formats.conllu.reader import read_conllu
from spacy_structpred.formats.docbin import read_spacy
from spacy_structpred.formats.iob import read_iob
from spacy_structpred.formats.pending import Pending
from spacy_structpred.formats.prose.markdown import read_markdown
from spacy_structpred.formats.prose.plain_text import (
    find_in_sentences,
    read_assumed_text,
    read_sentences,
    read_text,
)
from spacy_structpred.formats.records.reader import (
    find_in_json,
    find_in_jsonl,
    read_json,
    read_jsonl,
)
from spacy_structpred.formats.tables.reader import find_in_table, read_table
from spacy_structpred.storage.errors import naming
from spacy_structpred.transcripts.captions.reader import read_sbv, read_srt, read_vtt
from spacy_structpred.transcripts.recognisers.ctm import read_ctm
from spacy_structpred.transcripts.timed_text.reader import read_lrc


class Reader(NamedTuple):
    read: Callable[..., Iterator[Doc]]
    suffixes: str = ""
    # The quick first half of `read`, if the format has documents that workers can share.
    find: Callable[[Path, ReadOptions], Iterator[Pending]] | None = None


# The format of an input that nobody named, and whose suffix is that of text or of nothing.
ASSUMED_TEXT = "auto"
READERS = {
    ASSUMED_TEXT: Reader(read_assumed_text),
    "text": Reader(read_text, ".txt .text"),
    "sentences": Reader(read_sentences, "", find_in_sentences),
    "markdown": Reader(read_markdown, ".md .markdown"),
    "conllu": Reader(read_conllu, ".conllu"),
    "conll2012": Reader(read_conll2012, ".conll"),
    "iob": Reader(read_iob, ".iob .iob2 .bio .ner"),
    "jsonl": Reader(read_jsonl, ".jsonl .ndjson .jsonlines", find_in_jsonl),
    "spacy": Reader(read_spacy, ".spacy"),
    "srt": Reader(read_srt, ".srt"),
    "vtt": Reader(read_vtt, ".vtt"),
    "sbv": Reader(read_sbv, ".sbv"),
    "lrc": Reader(read_lrc, ".lrc"),
    "ctm": Reader(read_ctm, ".ctm"),
    "json": Reader(read_json, ".json .json3", find_in_json),
    "csv": Reader(read_table, ".csv", find_in_table),
    "tsv": Reader(read_table, ".tsv .tab", find_in_table),
}
INPUT_FORMATS = tuple(name for name in READERS if name != ASSUMED_TEXT)
# A file of any other format is one document, unless it holds records.
MANY_DOCS_A_FILE = ("sentences", "conllu", "conll2012", "iob", "spacy", "ctm")
_ANNOTATED_FORMATS = ("conllu", "conll2012", "iob", "jsonl", "spacy")
_BY_SUFFIX = {suffix: name for name in READERS for suffix in READERS[name].suffixes.split()}


def format_of(path: Path, default: str = "text") -> str:
    suffix = plain_name(path).suffix.lower()
    # OntoNotes names its files like `.v4_gold_conll`.
    return "conll2012" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix, default)


def input_format_of(path: Path) -> str:
    return ASSUMED_TEXT if (format := format_of(path)) == "text" else format


def visible_files(folder: Path) -> list[Path]:
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


def files_in(folder: Path, formats: Iterable[str]) -> list[Path]:
    """Those whose suffix is of one of these formats, and that are not hidden."""
    return [file for file in visible_files(folder) if format_of(file, "") in formats]


def read_docs(
    path: Path | str, nlp: Language, format: str | None = None, **options: Any
) -> Iterator[Doc]:
    """Read a file in any of INPUT_FORMATS. `nlp` tokenizes, and annotates nothing."""
    format = format or input_format_of(Path(path))
    if format == ASSUMED_TEXT:
        _check_kind(Path(path))
    if format not in READERS:
        cause = f"cannot read the format {format!r}. Choose from: {', '.join(INPUT_FORMATS)}"
        raise FormatError(Path(path), None, cause)
    return READERS[format].read(path, nlp, **options)


def corpus_files(path: Path) -> list[Path]:
    return files_in(path, _ANNOTATED_FORMATS) if path.is_dir() else [path]


def has_annotated_files(path: Path) -> bool:
    return any(format_of(file, "conllu") in _ANNOTATED_FORMATS for file in corpus_files(path))


def read_corpus(path: Path | str, nlp: Language, **options: Any) -> list[Doc]:
    """Read the annotated documents of a file, or of all such files in a folder.

    A text file has a sentence a line.
    """
    return list(stream_corpus(Path(path), nlp, **options))


def stream_corpus(
    path: Path, nlp: Language, keeps_empty: bool = False, **options: Any
) -> Iterator[Doc]:
    """A record without text teaches nothing, but its other fields may be wanted."""
    is_empty = True
    for file in corpus_files(path):
        _check_kind(file)
        format = format_of(file, "conllu")
        with naming(file):
            for doc in read_docs(file, nlp, "sentences" if format == "text" else format, **options):
                if len(doc) or (keeps_empty and RECORD in doc.user_data):
                    is_empty = False
                    yield doc
    if is_empty:
        raise FormatError(path, None, "there are no documents in it")


def _check_kind(path: Path) -> None:
    if not format_of(path, "") and (kind := kind_by_name(path)):
        raise FormatError(path, None, kind.refusal)
