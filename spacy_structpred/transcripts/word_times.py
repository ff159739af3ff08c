"""Give a transcript's own text the times of its words."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from unicodedata import normalize

from spacy_structpred.text.spacing import UNSPACED, needs_blank
from spacy_structpred.transcripts.transcript import LETTER, Piece, Seconds

# Whitespace that ends a line, until `with_seams_closed` knows whether a blank belongs there.
SEAM = "\x1f"

WORD_OR_BLANKS = re.compile(r"\S+\s*|\s+")
# To find the place again after a difference: so many words must match, within so many letters.
_SEARCHES = ((1, 0), (2, 60), (5, 5000))
_LONGEST_WORD = 2.0  # In seconds
_N_VOTES = 200  # So many words of a line decide who speaks it.

_Place = tuple[int, int, Piece]


def as_line(text: str, seconds: Seconds | None = None, speaker: str = "") -> list[Piece]:
    """One piece with single blanks, or none if there is no text."""
    words = normalize("NFC", text).split()
    return [Piece(" ".join(words) + SEAM, seconds, speaker)] if words else []


def timed_by(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """Cut the lines into their words, which may lack the lines' marks, case and blanks.

    Where most of the words are not in the lines, the lines count if they have their own times.
    """
    words = [word for word in words if word.text.strip()]
    places = list(_places("".join(line.text for line in lines), words))
    if 2 * len(places) < len(words):
        return _with_main_speakers(lines, words) if extent_of(lines) else spaced(words)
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
    for word, after in pairwise([*words, Piece(" ")]):
        text = " ".join(word.text.split())
        if has_blanks and word.seconds and after.seconds:
            blank = "" if continues_word(word.text.rstrip(), after) else " "
        else:
            blank = SEAM if needs_blank(text, after.text) or after.text == " " else ""
        pieces.append(word._replace(text=text + blank))
    return whole_words(pieces)


def continues_word(before: str, piece: Piece) -> bool:
    """For a maker that puts a blank before every word, but may forget it before a sentence."""
    last, first = before[-1], piece.text[0]
    is_new = piece.starts_turn or (last in ".?!" and first.isupper())
    return not (is_new or last.isspace() or first.isspace())


def respaced(text: str) -> str:
    """For a maker that puts a blank after every word, in any language."""
    pairs = pairwise([*text.split(), ""])
    return "".join(word + " " * needs_blank(word, after) for word, after in pairs)


def with_seams_closed(pieces: Sequence[Piece]) -> list[Piece]:
    """Make each seam a blank, or nothing in a script without blanks."""
    stretches = "".join(piece.text for piece in pieces).split(SEAM)
    blanks = (" " if needs_blank(a, b) or not b.strip() else "" for a, b in pairwise(stretches))
    return [
        piece._replace(text=re.sub(SEAM, lambda _: next(blanks), piece.text))
        if SEAM in piece.text
        else piece
        for piece in pieces
    ]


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
    is_one_word = len(text.split()) == 1 and not UNSPACED.search(text)
    end = min(next_start, round(start + _LONGEST_WORD, 3)) if is_one_word else next_start
    return start, max(start, end)


def _with_main_speakers(lines: Sequence[Piece], words: Sequence[Piece]) -> list[Piece]:
    """A line without a speaker gets the one who says most of the words in its time."""
    spoken = sorted((sum(w.seconds) / 2, w.speaker) for w in words if w.seconds and w.speaker)

    def main_speaker(line: Piece) -> str:
        first, stop = (bisect_left(spoken, (time,)) for time in line.seconds or (0, 0))
        counts = Counter(speaker for _, speaker in spoken[first : min(stop, first + _N_VOTES)])
        return max(counts, key=counts.__getitem__, default="")

    return [line._replace(speaker=line.speaker or main_speaker(line)) for line in lines]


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
        return (Piece(part, starts_line=False) for part in WORD_OR_BLANKS.findall(text))

    parts: list[Piece] = []
    done = 0
    for start, end, word in places:
        end += line.text[end : end + 1].isspace()
        parts += untimed(line.text[done:start])
        parts.append(word._replace(text=line.text[start:end]))
        done = end
    pieces = whole_words([*parts, *untimed(line.text[done:])])
    pieces[0] = pieces[0]._replace(starts_line=True, starts_turn=line.starts_turn)
    if line.speaker:
        pieces = [p if p.speaker else p._replace(speaker=line.speaker) for p in pieces]
    return with_gaps_timed(pieces, line.seconds)


def _continues(before: Piece, piece: Piece) -> bool:
    if piece.text.isspace():
        return True
    last, first = before.text[-1], piece.text[0]
    if last.isspace() or piece.starts_turn or len({before.speaker, piece.speaker} - {""}) > 1:
        return False
    return not (first.isalnum() and UNSPACED.search(last + first))


def _joined(parts: list[Piece]) -> Piece:
    shown = [part for part in parts if part.text.strip()]
    speaker = next((part.speaker for part in shown if part.speaker), "")
    text = "".join(part.text for part in parts)
    return Piece(text, extent_of(shown), speaker, parts[0].starts_line, parts[0].starts_turn)


def _sharing(pieces: list[Piece], start: float, end: float, speaker: str) -> Iterator[Piece]:
    """A dash or another mark that is not spoken takes no time."""
    is_spoken = [bool(LETTER.search(piece.text)) for piece in pieces]
    share, n_before = (end - start) / max(sum(is_spoken), 1), 0
    for piece, takes_time in zip(pieces, is_spoken):
        first, last = (round(start + n * share, 6) for n in (n_before, n_before + takes_time))
        yield piece._replace(seconds=(first, last), speaker=piece.speaker or speaker)
        n_before += takes_time
