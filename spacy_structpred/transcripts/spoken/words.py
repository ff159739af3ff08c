"""The readable text of a Doc as words, which are the pieces that no line break may divide."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy.attrs import IDX
from spacy.tokens import Doc, Token

from spacy_structpred.doc.edits import Edit, EditedText
from spacy_structpred.doc.extensions.readable import punctuated
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import ITALIC, TIMES, UNSPOKEN, Rows, overlapping
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.transcripts.turn_marks import turn_mark

# No word has these characters, so they can stand for markup until the text has been escaped.
ITALIC_ON, ITALIC_OFF = "\x02", "\x03"

# A control character counts as a blank, and a no-break space does not.
_VISIBLE = r"[^\s\x00-\x1f\x7f-\x9f]+"
_RUN = re.compile(rf"{_VISIBLE}(?:[\xa0\u2007\u202f]{_VISIBLE})*")
# Unicode categories, and letters that are a part of their neighbour's syllable.
_LEANS_BACK = {"Pe", "Pf", "Po", "Pd", "Mn", "Mc", "Lm", "Cf", "Zs"}
_LEANS_BACK |= set("ぁぃぅぇぉっゃゅょァィゥェォッャュョะาำະາຳ")
_LEANS_FORWARD = {"Ps", "Pi", "Sc", "Cf", "Zs", *"เแโใไເແໂໃໄ\u1039\u17d2"}
_FINAL_MARK = re.compile(r"""(?<!\.)[.?!。？！؟।]["'”’»」』)\]]*$""")


@dataclass(slots=True)
class Word:
    """With its marks and clitics. In a script without spaces, it is a single character."""

    text: str
    start_char: int
    end_char: int
    first: Token
    last: Token
    speaker: str
    starts_unnamed_turn: bool = False
    is_heading: bool = False  # It stands between the cues of a transcript, and nobody says it.
    follows_space: bool = True
    starts_sentence: bool = True
    starts_paragraph: bool = True  # A turn starts, or the source has a blank line.
    start: float = 0.0  # In seconds. `timed_passages` finds them.
    end: float = 0.0
    given: tuple[float, float] | None = None  # The source's times of the word or its cue
    italicised: str = ""  # The text with ITALIC_ON and ITALIC_OFF, if it has any italics


def words_of(doc: Doc) -> list[Word]:
    text, offsets, speakers = doc.text, doc.to_array(IDX).tolist(), _speakers_of_tokens(doc)
    turns = get_spans(doc, SPEAKERS)
    handovers = {turn.start_char for turn in turns} & {turn.end_char for turn in turns}
    words: list[Word] = []
    edited, italics = punctuated(doc), ITALIC.get(doc)
    for start, end, shown in _shown(edited, _extents(text, handovers)):
        first, last = (bisect_right(offsets, place) - 1 for place in (start, end - 1))
        speaker = speakers[first] or speakers[last]
        words.append(Word(shown, start, end, doc[first], doc[last], speaker))
        if italics and (own := overlapping(italics, start, end)):
            words[-1].italicised = _italicised(edited, start, end, own)
    ends = [word.end_char for word in words]
    for turn in turns:
        place = bisect_right(ends, turn.start_char)
        if not turn.label_ and place < len(words) and words[place].start_char < turn.end_char:
            words[place].starts_unnamed_turn = True
    for start, end in _headings(doc):
        for word in words[bisect_right(ends, start) : bisect_right(ends, end)]:
            word.is_heading = True
    for before, word in pairwise(words):
        blank = text[before.end_char : word.start_char]
        word.follows_space = bool(blank)
        starts_turn = word.starts_unnamed_turn or word.speaker != before.speaker
        word.starts_paragraph = starts_turn or blank.count("\n") > 1
        word.starts_sentence = word.starts_paragraph or _starts_sentence(before, word)
    return words


def mark_of_turns(words: Sequence[Word], places: Sequence[int]) -> str:
    """What to write before the words at these places, to show that somebody else speaks."""
    neighbours = ((words[i - 1].text if i else "", words[i].text) for i in places)
    return turn_mark(neighbours, (word.text for word in words)) if places else ""


def joined(words: Iterable[Word]) -> str:
    return "".join(" " * word.follows_space + word.text for word in words).lstrip()


def printable(text: str) -> str:
    """On one line, and without control characters."""
    return " ".join(_RUN.findall(text))


def _italicised(edited: EditedText, start: int, end: int, rows: Rows) -> str:
    cuts = [start, *(min(max(offset, start), end) for row in rows for offset in row), end]
    parts = [edited.part(*extent) for extent in pairwise(cuts)]
    parts[1::2] = [part and ITALIC_ON + part + ITALIC_OFF for part in parts[1::2]]
    return "".join(parts)


def _headings(doc: Doc) -> Iterator[Sequence[int]]:
    rows = TIMES.get(doc)
    for start, end in UNSPOKEN.get(doc) if rows else ():
        if not overlapping(rows, start, end):
            yield start, end


def _speakers_of_tokens(doc: Doc) -> list[str]:
    speakers = [""] * len(doc)
    for turn in get_spans(doc, SPEAKERS):
        speakers[turn.start : turn.end] = [printable(turn.label_)] * len(turn)
    return speakers


def _extents(text: str, handovers: set[int]) -> Iterator[tuple[int, int]]:
    """`handovers` are the offsets at which one turn touches the next."""
    for run in _RUN.finditer(text):
        start, end = run.span()
        inside = range(start + 1, end)
        cuts = handovers.intersection(inside)
        if UNSPACED.search(run[0]):
            cuts.update(i for i in inside if _may_part(text[i - 1], text[i]))
        yield from pairwise([start, *sorted(cuts), end])


def _shown(edited: EditedText, extents: Iterable[tuple[int, int]]) -> list[Edit]:
    """Words that are replaced together are one, with the time of all. Deleted ones are none."""
    whole: list[tuple[int, int]] = []
    for start, end in extents:
        whole.append((whole.pop()[0] if whole and not edited.can_cut(start) else start, end))
    return [(start, end, text) for start, end in whole if (text := edited.part(start, end))]


def _may_part(left: str, right: str) -> bool:
    return (
        bool(UNSPACED.search(left + right))
        and _LEANS_FORWARD.isdisjoint((left, unicodedata.category(left)))
        and _LEANS_BACK.isdisjoint((right, unicodedata.category(right)))
    )


def _starts_sentence(before: Word, word: Word) -> bool:
    """Where the Doc leaves that open, the marks decide."""
    doc = word.first.doc
    flags = [doc[i].is_sent_start for i in range(_core(before) + 1, _core(word) + 1)]
    if any(flags) or (flags and None not in flags):
        return any(flags)
    is_abbreviation = before.last.text.endswith(".") and not before.last.is_punct
    return bool(_FINAL_MARK.search(before.text)) and not is_abbreviation


def _core(word: Word) -> int:
    """The word's first token after any opening marks, which a parser may put on either side."""
    doc = word.first.doc
    return next((i for i in range(word.first.i, word.last.i) if not doc[i].is_punct), word.last.i)
