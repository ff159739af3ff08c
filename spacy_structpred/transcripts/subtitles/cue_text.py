"""Write a cue so that a player shows its text as it is, and obeys only our own markup."""

import html
import re
from collections.abc import Iterator

from spacy_structpred.transcripts.clocks import exact_clock
from spacy_structpred.transcripts.spoken.words import ITALIC_OFF, ITALIC_ON, joined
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
# Most cues have none of the characters that those patterns look for.
_MAY_BE_MARKUP = re.compile(rf"[<>&{{\\{_WORD_JOINER}]")
_HIGHLIGHTS = "\nSTYLE\n::cue(:future) { color: #a0a0a0; }\n"


def srt_block(cue: Cue) -> str:
    text = _with_italics(cue)
    if _MAY_BE_MARKUP.search(text):
        text = _INSIDE_SRT_MARKUP.sub(_WORD_JOINER, text)
        text = _BEFORE_ITALICS.sub(f"<{_WORD_JOINER}", text).replace(2 * _WORD_JOINER, _WORD_JOINER)
        text = text.translate(_ORNAMENTAL_BRACES) if "{" in text else text
    return _block(cue, ",", text)


def vtt_header(highlights_words: bool) -> str:
    return "WEBVTT\n" + _HIGHLIGHTS * highlights_words


def vtt_block(cue: Cue, highlights_words: bool) -> str:
    text = "\n".join(_timed_lines(cue)) if highlights_words else _escaped(_with_italics(cue))
    if voice := cue.speaker:
        text = f"<v {_UNSAFE_IN_VOICE.sub(_numeric_reference, voice)}>{text}"
    return "\n" + _block(cue, ".", text)


def _numeric_reference(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _with_italics(cue: Cue) -> str:
    text = "\n".join([joined(line, with_italics=True) for line in cue.words])
    return _BETWEEN_ITALICS.sub(r"\1", text) if ITALIC_OFF in text else text


def _timed_lines(cue: Cue) -> Iterator[str]:
    """A time in the text must lie inside the cue, and after the one before it."""
    latest = cue.start
    for line in cue.words:
        parts = []
        for word in line:
            parts.append(" " * word.follows_space)
            if latest < (start := round(1000 * word.start)) < cue.end:
                parts.append(f"<{exact_clock(latest := start, '.')}>")
            parts.append(f"<c>{_escaped(word.italicised or word.text)}</c>")
        yield "".join(parts).lstrip()


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _block(cue: Cue, decimal_mark: str, text: str) -> str:
    if "\\" in text:
        text = _INSIDE_LIBASS_CODE.sub(_WORD_JOINER, text)
    text = text.replace(ITALIC_ON, "<i>").replace(ITALIC_OFF, "</i>")
    start, end = exact_clock(cue.start, decimal_mark), exact_clock(cue.end, decimal_mark)
    return f"{start} --> {end}\n{text}\n"
