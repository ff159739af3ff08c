"""The ten calls of Earnings-22 that an editor has cleaned, beside their verbatim transcripts."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from scripts.english import cleaning
from scripts.repositories import read_files


class Call(NamedTuple):
    """Each word has its marks. The last of a turn has a blank line too."""

    verbatim: list[str]
    edited: list[str]


def edited_calls(data: Path) -> Iterator[Call]:
    files = read_files("revdotcom/speech-datasets", data)
    verbatim = {Path(path).name[:7]: file for path, file in files.items() if "subset" not in path}
    for path, file in sorted(files.items()):
        if "subset" in path:
            yield Call(_words(verbatim[Path(path).stem]), _words(file))


def bare(word: str) -> str:
    return word.strip().rstrip(",.?!…;:").lower()


def differences(words: Sequence[str], edited: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The stretches of both that do not match. Of a repeat, it is the first that was deleted."""
    first, second = list(map(bare, words)), list(map(bare, edited))
    done = 0
    for kind, start, stop, *other in SequenceMatcher(None, first, second, False).get_opcodes():
        if kind == "delete":
            while start > done and first[start - 1] == first[stop - 1]:
                start, stop = start - 1, stop - 1
        if kind != "equal":
            yield range(start, stop), range(*other)
            done = stop


def _words(file: bytes) -> list[str]:
    turns = [turn.split() for turn in cleaning.call(file.decode("utf-8-sig"))]
    return [word for turn in turns if turn for word in (*turn[:-1], f"{turn[-1]}\n\n")]
