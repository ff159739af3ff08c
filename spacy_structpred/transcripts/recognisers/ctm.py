"""NIST's CTM: a word a line, after its recording, its channel, its start and its duration."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, numbered_lines
from spacy_structpred.transcripts.pieces.blanks import SEAM
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.recognisers.order import interleaved, runs_in_time_order
from spacy_structpred.transcripts.recognisers.reader import named_docs
from spacy_structpred.transcripts.recognisers.tidying import tidied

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
_SHAPE = "a recording, a channel, a start, a duration, a word and perhaps a confidence"
# A recording may cost so much for each character of the limit, and each of its letters does.
_OVERHEAD = 10
_COST_OF_LINE = 30


def read_ctm(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each recording, with the times of its words and its channels as speakers."""
    path, chosen = Path(path), ReadOptions(**options)
    recordings = _recordings(path, chosen)
    yield from named_docs(recordings, lambda own: make_doc(_pieces(own), nlp, chosen), path, chosen)


def _pieces(lines: list[str]) -> list[Piece]:
    channels: dict[str, list[Piece]] = {}
    for row in _first_alternatives(filter(None, map(CTM_LINE.fullmatch, lines))):
        words = channels.setdefault(row["channel"], [])
        if row["word"].lower() not in _NO_WORDS:
            words.append(_word(row))
    return tidied(interleaved((name, runs_in_time_order(own)) for name, own in channels.items()))


def _recordings(path: Path, options: ReadOptions) -> dict[str, list[str]]:
    """The lines of each, which may be mixed. They take far less memory than their words will."""
    recordings: dict[str, list[str]] = {}
    sizes: Counter[str] = Counter()
    limit = _OVERHEAD * max(options.max_length, MAX_LENGTH)
    name = ""
    for number, line in numbered_lines(path, options.encoding):
        if (text := line.strip()) and not text.startswith(COMMENT):
            if not (row := CTM_LINE.fullmatch(text)):
                raise FormatError(path, number, f"{text[:60]!r} is not {_SHAPE}")
            recordings.setdefault(name := row["recording"], []).append(text)
            sizes[name] += _OVERHEAD * len(row["word"])
        sizes[name] += _COST_OF_LINE + len(line) // _OVERHEAD
        if sizes[name] > limit:
            raise FormatError(path, None, too_long(options.max_length))
    return recordings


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
    return Piece(row["word"] + SEAM, seconds, speaker, starts_line=False)
