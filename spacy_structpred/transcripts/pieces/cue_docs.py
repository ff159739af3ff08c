"""What all files of cues share on their way to a Doc: a limit, an order, turns and blanks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line
from spacy_structpred.text.spacing import UNSPACED, needs_blank
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece, lines_of, text_of
from spacy_structpred.transcripts.speaker_labels import find_labels
from spacy_structpred.transcripts.time_order import Timed, TimesStartAgain, time_order
from spacy_structpred.transcripts.turn_marks import with_turns_marked

_OVERHEAD = 4  # With its times, markup and repeats, a file may be this many times the limit.
_LINE_OVERHEAD = 32  # Even an empty line takes time and memory.
_LINES_REPEATED = 2  # By rolling or highlighted captions


def within_limit(
    lines: Iterable[Line], path: Path, options: ReadOptions, text: Callable[[str], str]
) -> list[Line]:
    """Refuse too large a file before it is parsed. `text` gives what a line adds to the Doc."""
    kept = []
    room, room_for_text = _OVERHEAD * max(options.max_length, MAX_LENGTH), options.max_length
    recent: deque[str] = deque(maxlen=_LINES_REPEATED)
    for number, line in lines:
        room -= max(len(line), _LINE_OVERHEAD)
        if room >= 0 and line and (shown := text(line).strip()) and shown not in recent:
            room_for_text -= len(shown)
            recent.append(shown)
        if room < 0 or room_for_text < 0:
            raise FormatError(path, None, too_long(options.max_length))
        kept.append((number, line))
    return kept


def checked_order(cues: Sequence[Timed], lines: Sequence[int], path: Path) -> list[int]:
    """The cues' numbers by their starts. `lines` says where in the file each is."""
    labels = find_labels(["" if cue.speaker else cue.text for cue in cues], are_timed=True)
    named = [cue._replace(speaker=label.name) if label else cue for cue, label in zip(cues, labels)]
    try:
        return time_order(named)
    except TimesStartAgain as error:
        raise FormatError(path, lines[error.index], f"in cue {error.index + 1} {error}") from None


def doc_of_cues(
    cues: Iterable[list[Piece]], path: Path, nlp: Language, options: ReadOptions
) -> Doc:
    """Each line of a cue ends with a blank."""
    marked = with_turns_marked(list(filter(None, cues)))
    lines = [line for cue in marked for line in lines_of(_with_whole_brackets(cue))]
    pieces = list(_without_needless_blanks(lines))
    if sum(len(piece.text) for piece in pieces) > options.max_length:
        raise FormatError(path, None, too_long(options.max_length))
    return make_doc(pieces, nlp, options)


def _with_whole_brackets(cue: list[Piece]) -> Iterator[Piece]:
    """The description of a sound may run over two lines, which then count as one."""
    depth = 0
    for piece in cue:
        yield piece.replace(starts_line=False) if depth > 0 else piece
        depth += sum(map(piece.text.count, "([")) - sum(map(piece.text.count, ")]"))


def _without_needless_blanks(lines: list[list[Piece]]) -> Iterator[Piece]:
    """A heading is a paragraph."""
    for line, following in pairwise([*lines, []]):
        *pieces, last = line
        if following and (line[0].is_heading or following[0].is_heading):
            last = last.replace(text=last.text.rstrip() + "\n\n")
        elif following and not _needs_blank(text_of(line), text_of(following)):
            last = last.replace(text=last.text.rstrip())
        yield from (*pieces, last)


def _needs_blank(before: str, after: str) -> bool:
    """A whole line in another script is no part of the sentence before it."""
    return not (UNSPACED.search(before) and UNSPACED.search(after)) or needs_blank(before, after)
