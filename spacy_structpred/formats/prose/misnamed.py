"""Notice a file with times, records or markup that is about to be read as prose."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path

from spacy_structpred.files.foreign import KINDS_BY_SUFFIX
from spacy_structpred.files.source import FormatError
from spacy_structpred.transcripts.captions.cues import ARROW_TIMING, SBV_TIMING
from spacy_structpred.transcripts.recognisers.ctm import COMMENT, CTM_LINE

N_LINES_JUDGED = 60

_NAMES = {
    "srt": "SRT captions",
    "vtt": "WebVTT captions",
    "sbv": "SBV captions",
    "ctm": "a CTM file",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "csv": "a table",
    "conllu": "CoNLL-U",
    "conll2012": "CoNLL-2012",
}
_AS_TEXT = "With --input-format text it is read as it stands"
_CAPTIONS = f"this looks like {{}}, not prose. Save it as JSON, SRT or WebVTT. {_AS_TEXT}"
# These have no reader. Each is known by its start.
_REFUSALS = {
    r"\[Script Info\]\n": _CAPTIONS.format("ASS captions"),
    r"(?:<\?xml[^>]*>\s*)?<(?:tt|timedtext|transcript)[\s>]": _CAPTIONS.format("captions in XML"),
    r"\{\\rtf\d": KINDS_BY_SUFFIX[".rtf"].refusal,
    r"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]": KINDS_BY_SUFFIX[".html"].refusal,
    r"<\?xml\s[^>]*>\s*<": KINDS_BY_SUFFIX[".xml"].refusal,
    r"(?:%.*\n)*\\documentclass[\[{]": KINDS_BY_SUFFIX[".tex"].refusal,
}
_CONLLU_ROW = re.compile(r"\d[-.\d]*(?:\t[^\t]+){9}")
_COLUMN_NAME = re.compile(r"[^\W\d][-\w ()#/]{0,39}(?<! )|")
_START_OF_JSON = re.compile(r'[\s\[]*\{\s*"[^"\n]*"\s*:')
_TIMES_IN_JSON = re.compile(r'"(?:start|result|partial|timestamp|alternatives|is_final)"\s*:')
_RECORD = re.compile(r'\{.*"text"\s*:.*\}')


def check_is_prose(path: Path, first_lines: list[str]) -> None:
    """Prose may quote a cue or some JSON."""
    start = list(filter(None, map(str.strip, first_lines)))
    if not start:
        return
    judges = _caption_format, _json_format, _ctm_format, _treebank_format, _table_format
    if format := next(filter(None, (judge(start) for judge in judges)), None):
        suffix = format.removesuffix("2012")
        advice = f"It needs --input-format {format} or the suffix .{suffix}. {_AS_TEXT}"
        raise FormatError(path, None, f"this looks like {_NAMES[format]}, not prose. {advice}")
    for pattern, refusal in _REFUSALS.items():
        if re.match(pattern, "\n".join(start)):
            raise FormatError(path, None, refusal)


def _treebank_format(lines: list[str]) -> str | None:
    if lines[0].startswith("#begin document"):
        return "conll2012"
    rows = [line for line in lines if not line.startswith("#")]
    return "conllu" if rows and all(map(_CONLLU_ROW.fullmatch, rows)) else None


def _table_format(lines: list[str]) -> str | None:
    """In prose, a blank follows a comma."""
    for separator in ",;\t":
        with suppress(csv.Error):
            rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator)
            header = next(rows)
            has_names = len(header) > 1 and all(map(_COLUMN_NAME.fullmatch, header))
            if not (has_names and all(header[1:])):
                continue
            fits = [len(row) == len(header) for row in rows]
            fewest = 1 if "text" in map(str.lower, header) else max(0.9 * len(fits), 2)
            if sum(fits) >= fewest:
                return "csv"
    return None


def _caption_format(lines: list[str]) -> str | None:
    if lines[0] == "WEBVTT":
        return "vtt"
    for format, timing in (("srt", ARROW_TIMING), ("sbv", SBV_TIMING)):
        places = [i for i, line in enumerate(lines) if timing.match(line)]
        has_header = lines[0].startswith("WEBVTT") and bool(places)
        starts_with_cue = places[:1] == [0] or (places[:1] == [1] and lines[0].isdigit())
        is_mostly_cues = len(places) > 1 and places[0] < 5 and 5 * len(places) >= len(lines)
        if has_header or starts_with_cue or is_mostly_cues:
            return "vtt" if has_header else format
    return None


def _json_format(lines: list[str]) -> str | None:
    text = "\n".join(lines)
    if not _START_OF_JSON.match(text):
        return None
    try:
        rest = text[json.JSONDecoder().raw_decode(text)[1] :].lstrip()
    except (ValueError, RecursionError):
        return "json"  # It goes on after these lines.
    if rest and rest[0] not in "{[":
        return None
    are_records = rest and _RECORD.fullmatch(lines[0]) and not _TIMES_IN_JSON.search(text)
    return "jsonl" if are_records else "json"


def _ctm_format(lines: list[str]) -> str | None:
    """A table of prices can have the same columns, but its rows start differently."""
    rows = [CTM_LINE.fullmatch(line) for line in lines if not line.startswith(COMMENT)]
    if not (rows and all(rows)):
        return None
    sources = [row.group("recording", "channel") for row in rows if row]
    has_fractions = any("." in row["start"] + row["duration"] for row in rows if row)
    has_channels = all(len(channel) == 1 for _, channel in sources)
    return "ctm" if has_fractions and (has_channels or 2 * len(set(sources)) <= len(rows)) else None
