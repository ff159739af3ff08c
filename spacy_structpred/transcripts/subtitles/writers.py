"""Put cues into a file, so that a player shows their text as it is."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_structpred.transcripts.clocks import clock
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


def write_srt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """Write one Doc that has times. The keywords are the fields of SubtitleOptions."""
    chosen = SubtitleOptions(**options)
    named = replace(chosen, speaker_names=True)
    cues = _only(
        cues_of(doc, named if SHOWS_NAMES in doc.user_data else chosen, has_voice_tags=False)
        for doc in docs
    )
    for number, cue in enumerate(cues, start=1):
        file.write(f"{number}\n{_block(cue, ',', _srt_text(cue))}\n")


def write_vtt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """As `write_srt`, and each cue has its speaker in a voice tag."""
    chosen = SubtitleOptions(**options)
    cues = _only(cues_of(doc, chosen) for doc in docs)
    file.write("WEBVTT\n")
    for cue in cues:
        file.write(f"\n{_block(cue, '.', _vtt_text(cue))}")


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


def _block(cue: Cue, decimal_mark: str, text: str) -> str:
    start, end = (f"{clock(t // 1000)}{decimal_mark}{t % 1000:03}" for t in (cue.start, cue.end))
    return f"{start} --> {end}\n{_INSIDE_LIBASS_CODE.sub(_WORD_JOINER, text)}\n"
