"""NIST's CTM: a word a line, after its recording, its channel, its start and its duration."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.formats.channels import interleaved
from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import FormatError, numbered_lines
from spacy_structpred.formats.transcript import Piece, make_doc

_NUMBER = r"\d{1,9}(?:[.,]\d*)?(?:[eE]-\d+)?|\.\d+"
# After the confidence, the Rich Transcription evaluations added a type and a speaker.
CTM_LINE = re.compile(
    rf"""\s*(?P<recording>\S+)\s+(?P<channel>\S+)
    \s+(?P<start>{_NUMBER}|\*)\s+(?P<duration>{_NUMBER}|\*)\s+(?P<word>\S+)
    (?:\s+(?:-?(?:{_NUMBER})|<?NA>?)(?:\s+\S+(?:\s+(?P<speaker>\S+))?)?)?\s*""",
    re.X,
)
COMMENT = ";;"
# Silence, and the bounds of an utterance. "@" is the empty one among alternatives.
_NO_WORDS = {"<eps>", "<sil>", "!sil", "[sil]", "<s>", "</s>", "<b>", "@"}
_NO_SPEAKERS = (None, "NA", "<NA>", "null", "unknown")


def read_ctm(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each recording, with the times of its words and its channels as speakers."""
    chosen = ReadOptions(**options)
    recordings: dict[str, dict[str, list[Piece]]] = {}
    for row in _first_alternatives(_rows(Path(path), chosen.encoding)):
        words = recordings.setdefault(row["recording"], {}).setdefault(row["channel"], [])
        if row["word"].lower() not in _NO_WORDS:
            words.append(_word(row))
    for name, channels in recordings.items():
        doc = make_doc(interleaved(channels), nlp, chosen)
        doc.user_data[DOC_ID] = name
        yield doc


def _rows(path: Path, encoding: str | None) -> Iterator[re.Match[str]]:
    for number, line in numbered_lines(path, encoding):
        if row := CTM_LINE.fullmatch(line):
            if not row["recording"].startswith(COMMENT):
                yield row
        elif line.strip() and not line.lstrip().startswith(COMMENT):
            shape = "a recording, a channel, a start, a duration, a word and perhaps a confidence"
            raise FormatError(path, number, f"{line.strip()[:60]!r} is not {shape}")


def _first_alternatives(rows: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
    is_skipped = False
    for row in rows:
        if row["word"] in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            is_skipped = row["word"] == "<ALT>"
        elif not is_skipped:
            yield row


def _word(row: re.Match[str]) -> Piece:
    seconds = None
    if "*" not in (times := row.group("start", "duration")):
        start, duration = (float(time.replace(",", ".")) for time in times)
        seconds = start, round(start + duration, 6)
    speaker = "" if row["speaker"] in _NO_SPEAKERS else row["speaker"]
    return Piece(f"{row['word']} ", seconds, speaker, starts_line=False)
