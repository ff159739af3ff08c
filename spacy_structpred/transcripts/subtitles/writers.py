"""Put cues into a file, so that a player shows their text as it is."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TextIO

import webvtt
from spacy.tokens import Doc
from webvtt.models import Timestamp

from spacy_structpred.transcripts.speaker_labels import SHOWS_NAMES
from spacy_structpred.transcripts.subtitles.cues import Cue, SubtitleError, cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

# SRT has no escapes. This invisible character, put inside what looks like markup, makes it text.
_WORD_JOINER = "\u2060"
# Players that draw with libass obey \N, \n and \h in either format, and some obey {\an8}.
_INSIDE_LIBASS_CODE = re.compile(r"(?<=\\)(?=[Nnh])|(?<=\{)(?=\\)")
_INSIDE_SRT_MARKUP = re.compile(r"(?<=<)(?=[a-zA-Z/]|[^<]*>)|(?<=&)(?=#?\w+;)|(?<=--)(?=>)")
# In SRT they also hide all that is between braces, whatever it is.
_ORNAMENTAL_BRACES = str.maketrans("{}", "❴❵")
# FFmpeg shows the rest of a voice tag after &amp; or a brace, but not after a numeric reference.
_UNSAFE_IN_VOICE = re.compile(r"[&<>{}\\]|-$")


class _Caption(webvtt.Caption):
    @property  # type: ignore[misc]
    def text(self) -> str:
        """The library would write SRT without all that is between a < and a >."""
        return self.raw_text


def write_srt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """Write one Doc that has times. The keywords are the fields of SubtitleOptions."""
    chosen = SubtitleOptions(**options)
    named = replace(chosen, speaker_names=True)
    cues = _only(
        cues_of(doc, named if SHOWS_NAMES in doc.user_data else chosen, has_voice_tags=False)
        for doc in docs
    )
    captions = [_caption(cue, _srt_text(cue)) for cue in cues]
    webvtt.WebVTT(captions=captions).write(file, format="srt")
    if captions:
        file.write("\n\n")  # The library leaves the last cue open.


def write_vtt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """As `write_srt`, and each cue has its speaker in a voice tag."""
    chosen = SubtitleOptions(**options)
    captions = [_caption(cue, _vtt_text(cue)) for cue in _only(cues_of(d, chosen) for d in docs)]
    webvtt.WebVTT(captions=captions).write(file, format="vtt")


def _only(cues_of_docs: Iterable[list[Cue]]) -> list[Cue]:
    with_cues = filter(None, cues_of_docs)
    cues = next(with_cues, [])
    if any(with_cues):
        raise SubtitleError(
            "There are several documents, and their times would overlap. "
            "Each needs a subtitle file of its own."
        )
    return cues


def _srt_text(cue: Cue) -> str:
    text = _INSIDE_SRT_MARKUP.sub(_WORD_JOINER, "\n".join(cue.lines))
    return text.translate(_ORNAMENTAL_BRACES) if "{" in text else text


def _vtt_text(cue: Cue) -> str:
    text = html.escape("\n".join(cue.lines), quote=False)
    voice = _UNSAFE_IN_VOICE.sub(lambda match: f"&#{ord(match[0])};", cue.speaker)
    return f"<v {voice}>{text}" if voice else text


def _caption(cue: Cue, text: str) -> webvtt.Caption:
    lines = _INSIDE_LIBASS_CODE.sub(_WORD_JOINER, text).split("\n")
    return _Caption(_timestamp(cue.start), _timestamp(cue.end), lines)


def _timestamp(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return str(Timestamp(seconds // 3600, seconds // 60 % 60, seconds % 60, milliseconds % 1000))
