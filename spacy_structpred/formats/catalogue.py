"""The formats that can be read: their names, their suffixes and their readers."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.tokens import Doc

from spacy_structpred.files.compression import plain_name
from spacy_structpred.formats.conll2012 import read_conll2012
from spacy_structpred.formats.conllu.reader import read_conllu
from spacy_structpred.formats.docbin import read_spacy
from spacy_structpred.formats.iob import read_iob
from spacy_structpred.formats.prose.markdown import read_markdown
from spacy_structpred.formats.prose.plain_text import read_assumed_text, read_sentences, read_text
from spacy_structpred.formats.records.json_files import read_json, read_jsonl
from spacy_structpred.formats.tables.reader import read_table
from spacy_structpred.transcripts.captions.reader import read_sbv, read_srt, read_vtt
from spacy_structpred.transcripts.recognisers.ctm import read_ctm
from spacy_structpred.transcripts.timed_text.lrc import read_lrc

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "conllu": ".conllu",
    "conll2012": ".conll",
    "iob": ".iob .iob2 .bio .ner",
    "jsonl": ".jsonl .ndjson .jsonlines",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "spacy": ".spacy",
    "srt": ".srt",
    "vtt": ".vtt",
    "sbv": ".sbv",
    "lrc": ".lrc",
    "ctm": ".ctm",
    "json": ".json .json3",
}
_BY_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# The format of an input that nobody named, and whose suffix is that of text or of nothing.
ASSUMED_TEXT = "auto"
READERS: dict[str, Callable[..., Iterator[Doc]]] = {
    ASSUMED_TEXT: read_assumed_text,
    "text": read_text,
    "sentences": read_sentences,
    "markdown": read_markdown,
    "conllu": read_conllu,
    "conll2012": read_conll2012,
    "iob": read_iob,
    "jsonl": read_jsonl,
    "spacy": read_spacy,
    "srt": read_srt,
    "vtt": read_vtt,
    "sbv": read_sbv,
    "lrc": read_lrc,
    "ctm": read_ctm,
    "json": read_json,
    "csv": read_table,
    "tsv": read_table,
}
INPUT_FORMATS = tuple(name for name in READERS if name != ASSUMED_TEXT)
# A file of any other format is one document, unless it holds records.
MANY_DOCS_A_FILE = ("sentences", "conllu", "conll2012", "iob", "spacy", "ctm")


def format_of(path: Path, default: str = "text") -> str:
    suffix = plain_name(path).suffix.lower()
    # OntoNotes names its files like `.v4_gold_conll`.
    return "conll2012" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix, default)
