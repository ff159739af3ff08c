"""Give a transcript's own text the times of its words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from unicodedata import normalize

from spacy_structpred.formats.transcript import LETTER, Piece, Seconds

_WORD_OR_BLANKS = re.compile(r"\S+\s*|\s+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese are written without blanks.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]"
)
# To find the place again after a difference: so many words must match, within so many letters.
_SEARCHES = ((1, 0), (2, 60), (5, 5000))
_LONGEST_WORD = 2.0  # In seconds

_Place = tuple[int, int, Piece]


def as_line(text: str, seconds: Seconds | None = None, speaker: str = "") -> list[Piece]:
    """One piece with single blanks, or none if there is no text."""
    words = normalize("NFC", text).split()
    return [Piece(" ".join(words) + " ", seconds, speaker)] if words else []


def timed_by(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """Cut the lines into their words, which may lack the lines' marks, case and blanks.

    Where most of the words are not in the lines, the lines count if they have their own times.
    """
    words = [word for word in words if word.text.strip()]
    places = list(_places("".join(line.text for line in lines), words))
    if 2 * len(places) < len(words):
        return list(lines) if extent_of(lines) else spaced(words)
    if not any(word.seconds or word.speaker for word in words):
        return list(lines)
    pieces, offset = [], 0
    places.reverse()
    for line in lines:
        own = []
        while places and places[-1][0] < offset + len(line.text):
            start, end, word = places.pop()
            own.append((start - offset, end - offset, word))
        pieces += _cut(line, own) if own else [line]
        offset += len(line.text)
    return pieces


def spaced(words: Iterable[Piece]) -> list[Piece]:
    """Put blanks between words that come without a text. Whisper's show where those belong."""
    words = [word for word in words if word.text.strip()]
    has_blanks = any(word.text[0] == " " for word in words)
    pieces = []
    for word, after in zip(words, [*words[1:], Piece(" ")]):
        text, first = " ".join(word.text.split()), after.text[0]
        if has_blanks and word.seconds and after.seconds:
            is_joined = first != " " and not (text[-1] in ".?!" and first.isupper())
        else:
            is_joined = bool(_UNSPACED.match(text[-1]) and _UNSPACED.match(first))
        pieces.append(replace(word, text=text if is_joined else f"{text} "))
    return whole_words(pieces)


def whole_words(pieces: Iterable[Piece]) -> list[Piece]:
    """Join the parts of a word, such as `follow` and `-up`, and the blanks after it."""
    words: list[list[Piece]] = []
    for piece in pieces:
        if not piece.text:
            continue
        if words and _continues(words[-1][-1], piece):
            words[-1].append(piece)
        else:
            words.append([piece])
    return [parts[0] if len(parts) == 1 else _joined(parts) for parts in words]


def with_gaps_timed(pieces: Sequence[Piece], bounds: Seconds | None = None) -> list[Piece]:
    """Untimed pieces share the time between their neighbours, or up to the segment's `bounds`."""
    runs = [list(run) for _, run in groupby(pieces, key=lambda piece: bool(piece.seconds))]
    first, last = (Piece("", bounds and (bounds[side],) * 2) for side in (0, 1))
    result: list[Piece] = []
    for run, after in zip(runs, [*(run[0] for run in runs[1:]), last]):
        before = result[-1] if result else first
        if not run[0].seconds and before.seconds and after.seconds:
            end = (
                after.seconds[0] if after is not last else max(after.seconds[0], before.seconds[1])
            )
            speaker = before.speaker if result else after.speaker
            run = list(_sharing(run, min(before.seconds[1], end), end, speaker))
        result += run
    return result


def extent_of(pieces: Iterable[Piece]) -> Seconds | None:
    times = [time for piece in pieces for time in piece.seconds or ()]
    return (min(times), max(times)) if times else None


def until_next(text: str, start: float, next_start: float) -> Seconds:
    """The times of a text of which only the start is known. No word lasts through a long pause."""
    is_one_word = len(text.split()) == 1 and not _UNSPACED.search(text)
    end = min(next_start, round(start + _LONGEST_WORD, 3)) if is_one_word else next_start
    return start, max(start, end)


def _places(text: str, words: Sequence[Piece]) -> Iterator[_Place]:
    """Where the words are in the text, judging by their letters and digits."""
    offsets = [*(match.start() for match in LETTER.finditer(text)), len(text)]
    letters, keys = _letters(text), [_letters(normalize("NFC", word.text)) for word in words]
    n_read = end = 0
    for i, (word, key) in enumerate(zip(words, keys)):
        if not key:
            if (start := text.find(word.text.strip(), end, offsets[n_read])) >= 0:
                yield start, (end := start + len(word.text.strip())), word
            continue
        for n_words, reach in _SEARCHES:
            wanted = "".join(keys[i : i + n_words])
            if (found := letters.find(wanted, n_read, n_read + reach + len(wanted))) >= 0:
                n_read = found + len(key)
                yield offsets[found], (end := offsets[n_read - 1] + 1), word
                break


def _letters(text: str) -> str:
    """In lower case, and as many as the text has."""
    return "".join([letter.lower()[0] for letter in LETTER.findall(text)])


def _cut(line: Piece, places: list[_Place]) -> list[Piece]:
    def untimed(text: str) -> Iterator[Piece]:
        return (Piece(part, starts_line=False) for part in _WORD_OR_BLANKS.findall(text))

    parts: list[Piece] = []
    done = 0
    for start, end, word in places:
        end += line.text[end : end + 1] == " "
        parts += untimed(line.text[done:start])
        parts.append(Piece(line.text[start:end], word.seconds, word.speaker, word.starts_line))
        done = end
    pieces = whole_words([*parts, *untimed(line.text[done:])])
    pieces[0] = replace(pieces[0], starts_line=True)
    if line.speaker:
        pieces = [p if p.speaker else replace(p, speaker=line.speaker) for p in pieces]
    return with_gaps_timed(pieces, line.seconds)


def _continues(before: Piece, piece: Piece) -> bool:
    if piece.text.isspace():
        return True
    last, first = before.text[-1], piece.text[0]
    if last.isspace() or len({before.speaker, piece.speaker} - {""}) > 1:
        return False
    return not (first.isalnum() and _UNSPACED.search(last + first))


def _joined(parts: list[Piece]) -> Piece:
    shown = [part for part in parts if part.text.strip()]
    speaker = next((part.speaker for part in shown if part.speaker), "")
    text = "".join(part.text for part in parts)
    return Piece(text, extent_of(shown), speaker, parts[0].starts_line)


def _sharing(pieces: list[Piece], start: float, end: float, speaker: str) -> Iterator[Piece]:
    """A dash or another mark that is not spoken takes no time."""
    is_spoken = [bool(LETTER.search(piece.text)) for piece in pieces]
    share, n_before = (end - start) / max(sum(is_spoken), 1), 0
    for piece, takes_time in zip(pieces, is_spoken):
        first, last = (round(start + n * share, 6) for n in (n_before, n_before + takes_time))
        yield replace(piece, seconds=(first, last), speaker=piece.speaker or speaker)
        n_before += takes_time
