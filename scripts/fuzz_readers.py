"""Fuzzing targets for what users give us to read. Each goes on to use what it has read."""

import io
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.plan import Plan
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, raw_lines
from spacy_structpred.formats import read_docs, read_result, write_docs
from spacy_structpred.formats.cast_table import read_cast
from spacy_structpred.formats.gender_table import read_gender_table
from spacy_structpred.formats.glossary import read_glossary
from spacy_structpred.formats.reading import ASSUMED_TEXT, READERS, format_of
from spacy_structpred.formats.records.chosen_fields import field_names
from spacy_structpred.formats.writing import OUTPUT_FORMATS
from spacy_structpred.pipeline.live.session import Session
from spacy_structpred.pipeline.live.stream import Stream
from spacy_structpred.pipeline.model_holder import SettingError
from spacy_structpred.storage.bundle import NAME, PUNCTUATOR
from spacy_structpred.transcripts.live.cue_writer import CueWriter
from spacy_structpred.transcripts.live.messages import messages_in
from spacy_structpred.transcripts.live.writers import JsonWriter, TextWriter
from spacy_structpred.transcripts.subtitles.cues import SubtitleError
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

# What is done with an input, and the inputs to start from
Target = tuple[Callable[[bytes], None], list[bytes]]

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
STORY = (ROOT / "examples" / "story.txt").read_text("utf-8")
FIELD_LISTS = ["ents,sentences.resolved", "sentences.words.lemma, clusters", "sentences,quotes"]

_INPUTS = ("talk.*", "batches/*", "recognisers/*", "records/*", "streams/*", "timed_text/*")
_ANNOTATED = ("conllu", "conll2012", "jsonl")
_ALSO_READS = {ASSUMED_TEXT: ("text", "lrc", "srt", "vtt"), "sentences": ("text",)}


def fuzz_format(format: str, scratch: Path) -> Target:
    nlp = spacy.blank("xx")

    def read_and_write(data: bytes) -> None:
        options = {
            "speaker_lines": len(data) % 2 == 1,
            "pause": len(data) % 3 or None,
            "gold": len(data) % 5 < 3,
            "tokenized": len(data) % 7 == 0,
            "on_error": _ignore,
        }
        with suppress(FormatError, SubtitleError):
            docs = list(read_docs(_saved(data, scratch), nlp, format, **options))
            write_docs(docs, scratch / "output", OUTPUT_FORMATS[sum(data) % len(OUTPUT_FORMATS)])

    formats = format, *_ALSO_READS.get(format, ())
    seeds = [path.read_bytes() for path in _samples(_INPUTS) if format_of(path) in formats]
    if format in _ANNOTATED:  # Our own output has all that the format can hold.
        write_docs(_annotated_docs(spacy.load(NAME)), scratch / "output", format)
        seeds.append((scratch / "output").read_bytes())
    return read_and_write, seeds


def fuzz_result(scratch: Path) -> Target:
    nlp = spacy.blank("xx")

    def read_and_write(data: bytes) -> None:
        try:
            doc = read_result(data, nlp)
        except ValueError:
            return
        write_docs([doc], scratch / "output", "transcript")

    return read_and_write, _seeds("talk.json", "recognisers/*")


def fuzz_live(scratch: Path) -> Target:
    nlp = load_pipeline(Plan(NAME, clean=True, numbers=True))
    writers = TextWriter, JsonWriter, partial(CueWriter, nlp=nlp, options=SubtitleOptions())

    def read_and_write(data: bytes) -> None:
        path, writer = _saved(data, scratch), writers[sum(data) % len(writers)](io.StringIO())
        options = ReadOptions(speaker_lines=len(data) % 2 == 1, on_error=_ignore)
        session = Session(Stream(nlp, delay=len(data) % 7), writer.write, wait=0)
        with suppress(FormatError), closing(writer), session:
            for message in messages_in(raw_lines(path, None), path, options):
                session.take(message)

    return read_and_write, _seeds("talk.txt", "streams/*", "timed_text/whisper_log.txt")


def fuzz_cast(scratch: Path) -> Target:
    nlp = spacy.load(NAME)
    resolver: Any = nlp.get_pipe("latent_coref")

    def read_and_apply(data: bytes) -> None:
        with suppress(FormatError, SettingError):
            resolver.use_cast("--cast", read_cast(_saved(data, scratch)))
            write_docs([nlp(STORY)], scratch / "output", "characters")

    return read_and_apply, _seeds("cast.csv")


def fuzz_glossary(scratch: Path) -> Target:
    nlp = load_pipeline(Plan(NAME, numbers=True))
    punctuator: Any = nlp.get_pipe(PUNCTUATOR)
    settings = punctuator.settings

    def read_and_apply(data: bytes) -> None:
        with suppress(FormatError):
            lines = read_glossary(_saved(data, scratch))
            punctuator.settings = settings
            punctuator.add_written_forms(True, lines)
            write_docs([nlp(" ".join(["we use", *lines]).lower())], scratch / "output", "text")

    return read_and_apply, [(ROOT / "examples" / "glossary.txt").read_bytes()]


def fuzz_gender_table(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        with suppress(FormatError):
            list(read_gender_table(_saved(data, scratch)))

    return read, _seeds("names.tsv")


def fuzz_fields(scratch: Path) -> Target:
    nlp = spacy.load(NAME)
    docs = _annotated_docs(nlp)

    def write_and_read_back(data: bytes) -> None:
        try:
            fields = field_names(data.decode(errors="surrogateescape"))
        except ValueError:
            return
        write_docs(docs, path := scratch / "output.jsonl", fields=fields)
        assert [doc.text for doc in read_docs(path, nlp)] == [doc.text for doc in docs]

    return write_and_read_back, [names.encode() for names in FIELD_LISTS]


# The binary format is spaCy's own.
READER_TARGETS: dict[str, Callable[[Path], Target]] = {
    **{format: partial(fuzz_format, format) for format in READERS if format != "spacy"},
    "result": fuzz_result,
    "live": fuzz_live,
    "cast": fuzz_cast,
    "glossary": fuzz_glossary,
    "gender_table": fuzz_gender_table,
    "fields": fuzz_fields,
}


def _annotated_docs(nlp: Language) -> list[Doc]:
    dialogue = nlp.make_doc('"Late," said Agnes to Bell. He nodded.')
    return list(nlp.pipe([dialogue, *read_docs(SAMPLES / "talk.json", nlp)]))


def _samples(patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(SAMPLES.glob(pattern))]


def _seeds(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for path in _samples(patterns)]


def _saved(data: bytes, scratch: Path) -> Path:
    (path := scratch / "input").write_bytes(data)
    return path


def _ignore(error: FormatError) -> None:
    """The reader then goes on to the next record, as in a command."""
