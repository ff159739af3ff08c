"""Readers and writers of Docs."""

from spacy_structpred.formats.by_suffix import read_corpus, read_docs, write_docs
from spacy_structpred.formats.conllu_reader import read_conllu
from spacy_structpred.formats.conllu_writer import write_conllu
from spacy_structpred.formats.source import FormatError
from spacy_structpred.formats.stripping import strip

__all__ = [
    "FormatError",
    "read_conllu",
    "read_corpus",
    "read_docs",
    "strip",
    "write_conllu",
    "write_docs",
]
