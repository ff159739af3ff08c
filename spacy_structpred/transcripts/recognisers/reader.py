"""Read a file of a recogniser's JSON, which may hold several recordings."""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, RECORD
from spacy_structpred.files.fields import Numbered
from spacy_structpred.files.json_values import JsonStream, records_in_lines
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import (
    ErrorHandler,
    FormatError,
    Line,
    decoded,
    raise_error,
    raw_lines,
)
from spacy_structpred.transcripts.recognisers.json_text import affordable, check_length, parsed
from spacy_structpred.transcripts.recognisers.makers import google, nemo
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.results import (
    all_text,
    check_characters,
    doc_of,
    is_text,
    pieces_of,
)

T = TypeVar("T")


def read_timed_json(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each recording, with the times of its words, or else of its segments."""
    path, chosen = Path(path), ReadOptions(**options)
    yield from transcript_docs(raw_lines(path, chosen.encoding), path, nlp, chosen)


def transcript_docs(
    lines: Iterable[Line],
    path: Path,
    nlp: Language,
    options: ReadOptions,
    known: list[Node] | None = None,
) -> Iterator[Doc]:
    """As `read_timed_json`, from all the `raw_lines` of a file that is open already.

    `known` may hold the file's only value, which is then taken out and not parsed again.
    """
    lines = iter(lines)
    first_number, first = next((line for line in lines if line[1].strip()), (1, ""))
    is_manifest = _is_line_of_manifest(first, path, options)
    lines = chain([(first_number, first)], lines)
    if is_manifest:  # Only each of its recordings has a limit.
        records = records_in_lines(_as_parts(lines, path, options), options.max_length)
        yield from _manifest_docs(records, path, nlp, options)
        return
    text = "\n" * (first_number - 1) + "\n".join(affordable(lines, path, options.max_length))
    with _reporting(path), _without_collections():
        if known:
            node = known.pop()
            check_length(node.value, text, options.max_length)
        else:
            node = Node(parsed(text, options.max_length))
    if nemo.is_own(node) or nemo.is_own(node.first()):  # A manifest that was saved again
        stream = JsonStream(_as_parts(_numbered(text), path, options), options.max_length)
        yield from _manifest_docs(stream.records(), path, nlp, options)
        return
    if batch := google.batch_of(node):
        yield from named_docs(batch, lambda n: doc_of(google.read(n), nlp, options), path, options)
        return
    problems: list[str] = []
    with _reporting(path), _without_collections():
        pieces = pieces_of(node, problems.append)
        if not is_text(all_text(pieces)):
            list(decoded(_numbered(text), path, options.encoding))  # It names the line.
        del first, text, node  # They take many times the memory of the Doc.
        doc = doc_of(pieces, nlp, options)
    yield doc
    for problem in problems:
        options.on_error(FormatError(path, None, problem))


def named_docs(
    recordings: dict[str, T], read: Callable[[T], Doc], path: Path, options: ReadOptions
) -> Iterator[Doc]:
    """A recording that failed costs no other."""
    for name, recording in recordings.items():
        try:
            check_characters(name)
            doc = read(recording)
        except ValueError as error:
            options.on_error(FormatError(path, None, f"in the recording {name!r}, {error}"))
        else:
            doc.user_data[DOC_ID] = name
            yield doc


def _numbered(text: str) -> Iterable[Line]:
    return enumerate(text.split("\n"), start=1)


def _is_line_of_manifest(line: str, path: Path, options: ReadOptions) -> bool:
    if f'"{nemo.AUDIO}"' not in line:
        return False
    (text,) = affordable([(1, line)], path, options.max_length)
    with suppress(ValueError, RecursionError):
        return nemo.is_own(Node(json.loads(text)))
    return False


def _as_parts(lines: Iterable[Line], path: Path, options: ReadOptions) -> Iterable[Line]:
    return ((number, f"{line}\n") for number, line in decoded(lines, path, options.encoding))


def _manifest_docs(
    records: Iterable[Numbered], path: Path, nlp: Language, options: ReadOptions
) -> Iterator[Doc]:
    def parts() -> Iterator[nemo.Recording]:
        for number, record in records:
            with _reporting(path, number, options.on_error):
                if isinstance(record, str):
                    raise ValueError(record)
                yield nemo.read(record, options)

    with _reporting(path):
        for recording in nemo.whole_recordings(parts(), options.max_length):
            with _reporting(path, None, options.on_error):
                check_characters(recording.name + (fields := recording.fields))
                doc = doc_of(recording.pieces, nlp, options)
                doc.user_data[DOC_ID] = recording.name
                doc.user_data[RECORD] = fields
                yield doc


@contextmanager
def _without_collections() -> Iterator[None]:
    """Parsed JSON has no cycles, but the collector would search all of it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def _reporting(
    path: Path, number: int | None = None, on_error: ErrorHandler = raise_error
) -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        on_error(FormatError(path, error.lineno, f"not JSON ({error.msg})"))
    except (ValueError, RecursionError) as error:
        on_error(FormatError(path, number, str(error)))
