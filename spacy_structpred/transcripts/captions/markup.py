"""Read the markup of cues: voices, italics, the times of words, and character references."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import groupby, pairwise

from spacy_structpred.transcripts.captions.cues import TIMESTAMP, Cue
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.blanks import with_single_blanks
from spacy_structpred.transcripts.pieces.italics import Italics
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds
from spacy_structpred.transcripts.pieces.word_times import until_next
from spacy_structpred.transcripts.time_order import Timed

_INLINE_TIME = re.compile(rf"<({TIMESTAMP})>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>|</v>")
# A reading aid above a word. Its end tag may be left out.
_RUBY_TEXT = re.compile(r"<r[tp](?:\.[^\s<>]*)?>[^<]*(?:<(?!/?r)[^<]*)*(?:</r[tp]>)?", re.I)
# Only real markup: a caption may also say "a <b or c> d".
_MARKUP = re.compile(
    r"</?(?:[bcisuv]|font|lang|ruby)(?:\.[^\s<>]*)?>|<font\s+\w+\s*=[^<>]*>|<lang\s[\w-]+>"
    r"|\{\\[^{}]*\}",
    re.I,
)
_ITALIC_TAG = re.compile(r"(</?i(?:\.[^\s<>]*)?>|\{(?=\\)[^{}]{0,200}\\i[01][^{}]*\})", re.I)
_LINE_BREAK = re.compile(r"\n|<br ?/?>", re.I)
_HIGHLIGHT = re.compile(r"<(u|font)(?:\s[^<>]*)?>([^<>]+)</\1>")
# Without its semicolon, "&copy" is a part of an address.
_REFERENCE = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{1,32};)")
# How our writers keep text from being taken for markup: a word joiner, and other braces.
_DISGUISES = str.maketrans("❴❵", "{}", "\u2060")

_Part = tuple[str, Seconds]  # Of a cue, with its markup


def cues_as_pieces(cues: Iterable[Cue]) -> Iterator[list[Piece]]:
    """For each cue its lines, or its words where those have times."""
    for _, group in groupby(cues, key=lambda cue: _HIGHLIGHT.sub(r"\2", cue.text)):
        for showing in _showings(list(group)):
            parts = _highlighted_parts(showing) if len(showing) > 1 else _timed_parts(showing[0])
            italics = _italics_of(showing[0].text)
            yield [p.replace(italics=italics) if italics else p for p in _pieces(parts)]


def as_timed(cue: Cue) -> Timed:
    voice = _VOICE.search(cue.text)
    return Timed(*cue.seconds, (voice and voice[1]) or "", _plain(_VOICE.sub("", cue.text)))


def _italics_of(text: str) -> Italics | None:
    """Italics that are not closed end with their cue."""
    first, *rest = _ITALIC_TAG.split(text)
    if not rest:
        return None
    is_italic = ("/" not in tag and "\\i0" not in tag for tag in rest[::2])
    parts = [(first, False), *zip(rest[1::2], is_italic)]
    return Italics.of((_plain(_VOICE.sub("", _INLINE_TIME.sub("", t))), own) for t, own in parts)


def _showings(cues: list[Cue]) -> Iterator[list[Cue]]:
    """Whisper can show a text once for each word, with that word underlined.

    `cues` have the same text. Yield those together through which one highlight moves.
    """
    highlights = [_HIGHLIGHT.search(cue.text) for cue in cues]
    if not any(highlights):
        yield from ([cue] for cue in cues)
        return
    first, done = 0, 0
    for i, highlight in enumerate(highlights):
        if highlight:
            if highlight.start() < done:
                yield cues[first:i]
                first = i
            done = highlight.start() + len(highlight[2])
    yield cues[first:]


def _highlighted_parts(cues: list[Cue]) -> Iterator[_Part]:
    """What is never highlighted has the time between its neighbours."""
    text = _HIGHLIGHT.sub(r"\2", cues[0].text)
    done, time = 0, cues[0].seconds[0]
    for cue in cues:
        if highlight := _HIGHLIGHT.search(cue.text):
            yield text[done : highlight.start()], (time, cue.seconds[0])
            yield highlight[2], cue.seconds
            done, time = highlight.start() + len(highlight[2]), cue.seconds[1]
    yield text[done:], (time, cues[-1].seconds[1])


def _timed_parts(cue: Cue) -> Iterator[_Part]:
    """A timestamp in the text says when what follows it starts."""
    parts = _INLINE_TIME.split(cue.text)
    if len(parts) == 1:
        yield cue.text, cue.seconds
        return
    times = [cue.seconds[0], *map(seconds, parts[1::2]), cue.seconds[1]]
    for text, (start, end) in zip(parts[0::2], pairwise(times)):
        last_line = _plain(text).strip().rpartition("\n")[2]
        yield text, until_next(last_line, start, end)


def _pieces(parts: Iterable[_Part]) -> Iterator[Piece]:
    lines: list[list[Piece]] = [[]]
    speaker = ""
    for text, (start, end) in parts:
        first, *rest = _VOICE.split(text)
        for i, spoken in enumerate([first, *rest[1::2]]):
            if i:
                speaker = " ".join(_unescaped(rest[2 * i - 2] or "").split())
            for j, shown in enumerate(_plain(spoken).split("\n")):
                if i or j:
                    lines.append([])
                lines[-1].append(Piece(shown, (start, max(start, end)), speaker, starts_line=False))
    for line in lines:
        yield from with_single_blanks(line)


def _plain(text: str) -> str:
    text = _MARKUP.sub("", _RUBY_TEXT.sub("", text))
    return _unescaped(_LINE_BREAK.sub("\n", text)).translate(_DISGUISES)


def _unescaped(text: str) -> str:
    def character(reference: re.Match[str]) -> str:
        is_known = reference[1].startswith("#") or reference[1] in html5
        return html.unescape(reference[0]) if is_known else reference[0]

    return _REFERENCE.sub(character, text)
