"""Find the labels, such as `Agent: `, that say who speaks a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.tokenizing import without_blanks
from spacy_structpred.lang.borrowed import CLAUSE_WORDS, HEADINGS, PARTICLES_IN_LABELS
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.piece import Piece, text_of

# In doc.user_data: the speakers' names stood in the captions' text, so SRT shows them again.
SHOWS_NAMES = "structpred_shows_names"

_BLANKS = r"[^\S\n]{0,20}"
_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:[ ]?[AP]M)?"
_TIME = rf"[\[(]?{_CLOCK}(?:[ ]?(?:-->|[-–])[ ]?{_CLOCK})?[\])]?"
# A blank must follow the colon, so that neither a time nor an address is taken for a name.
_LABEL = re.compile(
    rf"""[^\S\n]*(?:-\ |>>\ ?)?
    (?:{_TIME}{_BLANKS}(?:[-–]\ )?)?
    (?:\[(?P<bracketed>\w[^][:\n]{{0,59}})\]|(?P<name>[\w+][^][:;!?"“”：，。\n]{{0,79}}?))
    (?:{_BLANKS}(?:[-–]\ )?{_TIME})?{_BLANKS}
    (?::(?:[^\S\n]+|$)|：[^\S\n]*)""",
    re.X,
)
_TIME_IN_RECORDING = re.compile(r"\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?!:?\d| ?[AP]M\b)")
_REMARK = re.compile(r"\([^()]*\)")  # As in "Ann Lee (she/her)"
_MOST_WORDS, _MOST_WORDS_IN_LOWER_CASE = 7, 4


class Label(NamedTuple):
    name: str
    end: int  # Where the line's speech starts
    time: float | None  # In seconds


def find_labels(lines: Sequence[str], are_timed: bool = False) -> list[Label | None]:
    """For each line, its label if it has one.

    What is not spelled like a name needs the support of the other lines.
    """
    labels = list(map(_possible_label, lines))
    uses = Counter(label.name for label in labels if label)
    names = set(filter(_is_spelled_like_a_name, uses))
    # Zoom labels every cue, with whatever people call themselves.
    is_every_cue_labelled = are_timed and len(labels) > 1 and all(labels)
    is_all_lower_case = not names
    for name, count in uses.items():
        is_supported = count > 1 or is_every_cue_labelled or (is_all_lower_case and name.islower())
        if is_supported and len(_words(name)) <= _MOST_WORDS_IN_LOWER_CASE:
            names.add(name)
    return [label if label and label.name in names else None for label in labels]


def are_labelled(cues: Sequence[str], must_recur: bool = True) -> bool:
    """Whether most start with a name, as Zoom's do. Labels that never recur may be mere steps."""
    names = [label.name for label in find_labels(cues, are_timed=True) if label]
    return 2 * len(names) > len(cues) and (len(set(names)) < len(names) or not must_recur)


def with_labels_read(lines: list[list[Piece]]) -> Iterator[list[Piece]]:
    """A speaker goes on until the next label or turn. A line that has a speaker has no label."""
    texts = ["" if line[0].speaker or line[0].is_heading else text_of(line) for line in lines]
    labels = find_labels(texts, all(line[0].seconds for line in lines))
    later_times = [label.time for label in reversed(labels) if label and label.time is not None]
    speaker, seconds = "", None
    for line, label in zip(lines, labels):
        if label or line[0].starts_turn:
            speaker, seconds = label.name if label else "", None
        if label and label.time is not None:
            seconds = later_times.pop(), max([label.time, *later_times[-1:]])
        rest, n_to_drop = [], label.end if label else 0
        for piece in line:
            text, n_to_drop = piece.text[n_to_drop:], max(n_to_drop - len(piece.text), 0)
            own_seconds, own_speaker = piece.seconds or seconds, piece.speaker or speaker
            rest.append(piece.replace(text=text, seconds=own_seconds, speaker=own_speaker))
        yield rest


def labelled_turns(text: str) -> tuple[list[Extent], list[tuple[int, int, str]]]:
    """Where the labels of a text are, and the turn after each, with its speaker."""
    lines = text.splitlines(keepends=True)
    starts = accumulate(map(len, lines), initial=0)
    found = [(start, label) for start, label in zip(starts, find_labels(lines)) if label]
    labels, turns = [], []
    for (start, label), end in zip(found, [*(start for start, _ in found[1:]), len(text)]):
        labels.append(without_blanks(text, start, start + label.end))
        turns.append((*without_blanks(text, start + label.end, end), label.name))
    return labels, [turn for turn in turns if turn[0] < turn[1]]


def _possible_label(line: str) -> Label | None:
    if not (match := _LABEL.match(line)):
        return None
    name = " ".join(normalize("NFC", match["bracketed"] or match["name"]).split())
    words = _words(name.lower().replace("’", "'"))
    is_clause = len(words) > 1 and not CLAUSE_WORDS.isdisjoint(words)
    if is_clause or name.lower() in HEADINGS or len(words) > _MOST_WORDS:
        return None
    time = _TIME_IN_RECORDING.search(match[0])
    return Label(name, match.end(), seconds(time[0]) if time else None)


def _is_spelled_like_a_name(name: str) -> bool:
    """Numbers and scripts without case count as capitalised, and so does `spk_0`."""
    first, *others = _words(name)
    inner = (word for word in others[:-1] if word not in PARTICLES_IN_LABELS)
    words = [first, *inner, *others[-1:]]
    return not any(word.islower() and not word[-1].isdigit() for word in words)


def _words(name: str) -> list[str]:
    return _REMARK.sub(" ", name).replace(",", " ").split()
