"""Write a cue so that a player shows its text as it is, and obeys only our own markup."""

import html
import re
from collections.abc import Iterator

from spacy_structpred.transcripts.clocks import clock
from spacy_structpred.transcripts.spoken.words import ITALIC_OFF, ITALIC_ON
from spacy_structpred.transcripts.subtitles.cues import Cue

# SRT has no escapes. This invisible character, put inside what looks like markup, makes it text.
_WORD_JOINER = "\u2060"
# Players that draw with libass obey \N, \n and \h in either format, and some obey {\an8}.
_INSIDE_LIBASS_CODE = re.compile(r"(?<=\\)(?=[Nnh])|(?<=\{)(?=\\)")
_INSIDE_SRT_MARKUP = re.compile(r"(?<=<)(?=[a-zA-Z/]|[^<]*>)|(?<=&)(?=#?\w+;)|(?<=--)(?=>)")
# In SRT they also hide all that is between braces, whatever it is.
_ORNAMENTAL_BRACES = str.maketrans("{}", "❴❵")
# FFmpeg shows the rest of a voice tag after &amp; or a brace, but not after a numeric reference.
_UNSAFE_IN_VOICE = re.compile(r"[&<>{}\\]|-$")
_BETWEEN_ITALICS = re.compile(f"{ITALIC_OFF}( ?){ITALIC_ON}")
_BEFORE_ITALICS = re.compile(f"<(?=[^<]*[{ITALIC_ON}{ITALIC_OFF}])")
_HIGHLIGHTS = "\nSTYLE\n::cue(:future) { color: #a0a0a0; }\n"


def srt_block(cue: Cue) -> str:
    text = _INSIDE_SRT_MARKUP.sub(_WORD_JOINER, _with_italics(cue))
    text = _BEFORE_ITALICS.sub(f"<{_WORD_JOINER}", text).replace(2 * _WORD_JOINER, _WORD_JOINER)
    return _block(cue, ",", text.translate(_ORNAMENTAL_BRACES) if "{" in text else text)


def vtt_header(highlights_words: bool) -> str:
    return "WEBVTT\n" + _HIGHLIGHTS * highlights_words


def vtt_block(cue: Cue, highlights_words: bool) -> str:
    text = "\n".join(_timed_lines(cue)) if highlights_words else _escaped(_with_italics(cue))
    voice = _UNSAFE_IN_VOICE.sub(lambda match: f"&#{ord(match[0])};", cue.speaker)
    return "\n" + _block(cue, ".", f"<v {voice}>{text}" if voice else text)


def _with_italics(cue: Cue) -> str:
    parts = ([" " * w.follows_space + (w.italicised or w.text) for w in line] for line in cue.words)
    return _BETWEEN_ITALICS.sub(r"\1", "\n".join("".join(line).lstrip() for line in parts))


def _timed_lines(cue: Cue) -> Iterator[str]:
    """A time in the text must lie inside the cue, and after the one before it."""
    latest = cue.start
    for line in cue.words:
        parts = []
        for word in line:
            parts.append(" " * word.follows_space)
            if latest < (start := round(1000 * word.start)) < cue.end:
                parts.append(f"<{_time(latest := start, '.')}>")
            parts.append(f"<c>{_escaped(word.italicised or word.text)}</c>")
        yield "".join(parts).lstrip()


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _block(cue: Cue, decimal_mark: str, text: str) -> str:
    text = _INSIDE_LIBASS_CODE.sub(_WORD_JOINER, text)
    text = text.replace(ITALIC_ON, "<i>").replace(ITALIC_OFF, "</i>")
    return f"{_time(cue.start, decimal_mark)} --> {_time(cue.end, decimal_mark)}\n{text}\n"


def _time(milliseconds: int, decimal_mark: str) -> str:
    return f"{clock(milliseconds // 1000)}{decimal_mark}{milliseconds % 1000:03}"
