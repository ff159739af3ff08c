"""Readers and writers of Docs. Readers take a path, a pipeline and the fields of ReadOptions."""

from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.conll2012 import read_conll2012, write_conll2012
from spacy_structpred.formats.conllu.reader import read_conllu
from spacy_structpred.formats.conllu.writer import write_conllu
from spacy_structpred.formats.iob import read_iob
from spacy_structpred.formats.prose.markdown import read_markdown
from spacy_structpred.formats.prose.plain_text import read_sentences, read_text, write_sentences
from spacy_structpred.formats.reading import read_corpus, read_docs
from spacy_structpred.formats.records.reader import read_json, read_jsonl
from spacy_structpred.formats.records.writer import write_jsonl
from spacy_structpred.formats.reports.characters import write_characters
from spacy_structpred.formats.reports.html_page import write_html
from spacy_structpred.formats.reports.quotes import write_quotes
from spacy_structpred.formats.tables.reader import read_table
from spacy_structpred.formats.words.stripping import strip
from spacy_structpred.formats.writing import write_docs
from spacy_structpred.transcripts.captions.reader import read_sbv, read_srt, read_vtt
from spacy_structpred.transcripts.paragraphs import write_transcript
from spacy_structpred.transcripts.recognisers.ctm import read_ctm
from spacy_structpred.transcripts.recognisers.in_memory import read_result
from spacy_structpred.transcripts.recognisers.reader import read_timed_json
from spacy_structpred.transcripts.subtitles.writers import write_srt, write_vtt
from spacy_structpred.transcripts.timed_text.reader import read_lrc

__all__ = [
    "FormatError",
    "read_conll2012",
    "read_conllu",
    "read_corpus",
    "read_ctm",
    "read_docs",
    "read_iob",
    "read_json",
    "read_jsonl",
    "read_lrc",
    "read_markdown",
    "read_result",
    "read_sbv",
    "read_sentences",
    "read_srt",
    "read_table",
    "read_text",
    "read_timed_json",
    "read_vtt",
    "strip",
    "write_characters",
    "write_conll2012",
    "write_conllu",
    "write_docs",
    "write_html",
    "write_jsonl",
    "write_quotes",
    "write_sentences",
    "write_srt",
    "write_transcript",
    "write_vtt",
]
