"""The files that `benchmarks.files` annotates."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.corpora import GUM, TREEBANKS
from benchmarks.speech import bare_turn
from scripts.english import cleaning
from scripts.english.text import VERBATIM_CALLS
from scripts.repositories import read_files

_TINY = 'Ida said that she was late. "Go on," said Mr. Berg in London.'
# Text without stop words loads the identifier of languages, which is part of the start-up.
_LIST = "fresh bread, butter, cheese, apples, coffee"


class Input(NamedTuple):
    path: Path
    tiny: Path  # One of the same kind that takes no time.
    n_words: int  # Between blanks


def gum_texts(data: Path) -> list[str]:
    """As raw text, with their paragraphs."""
    file = "".join(GUM.path(data, split).read_text("utf-8") for split in ("dev", "train"))
    return [
        "\n\n".join(filter(None, (" ".join(_sentences(each)) for each in paragraphs)))
        for paragraphs in (document.split("# newpar") for document in file.split("# newdoc")[1:])
    ]


def speeches(data: Path) -> list[str]:
    files = read_files("kfogel/presidential-speeches", data)
    return [files[name].decode() for name in sorted(files) if name.endswith(".txt")]


def paragraphs(texts: Sequence[str]) -> list[str]:
    return [each for text in texts for each in text.split("\n\n") if each.strip()]


def web_sentences(data: Path) -> list[str]:
    return _sentences(TREEBANKS["ewt"].path(data, "train").read_text("utf-8"))


def calls(data: Path, count: int) -> list[list[dict[str, Any]]]:
    """The bare words of some of Earnings-22 with their times, as Vosk gives them."""
    files = read_files("revdotcom/speech-datasets", data)
    names = sorted(name for name in files if VERBATIM_CALLS in name)[:count]
    turns = (cleaning.timed_call(files[name].decode("utf-8-sig")) for name in names)
    words = ([word for turn in call for word in bare_turn(turn)] for call in turns)
    return [[{"word": word.text, **word.times} for word in call if word.times] for call in words]


def as_text_files(texts: Sequence[str], folder: Path) -> Input:
    tiny = _write_files([_TINY], folder.with_name(f"tiny-{folder.name}"), ".txt")
    return Input(_write_files(texts, folder, ".txt"), tiny, _n_words(texts))


def as_records(texts: Sequence[str], path: Path) -> Input:
    tiny = path.with_name(f"tiny-{path.name}")
    for file, own in ((path, texts), (tiny, [_TINY, _LIST])):
        records = ({"id": str(number), "text": text} for number, text in enumerate(own))
        file.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return Input(path, tiny, _n_words(texts))


def as_results(recordings: Sequence[list[dict[str, Any]]], folder: Path) -> Input:
    files = [json.dumps({"result": words}) for words in (recordings[0][:20], *recordings)]
    tiny = _write_files(files[:1], folder.with_name(f"tiny-{folder.name}"), ".json")
    return Input(_write_files(files[1:], folder, ".json"), tiny, sum(map(len, recordings)))


def _sentences(conllu: str) -> list[str]:
    return re.findall(r"(?m)^# text = (.*)", conllu)


def _write_files(texts: Sequence[str], folder: Path, suffix: str) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:04}{suffix}").write_text(text, "utf-8")
    return folder


def _n_words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)
