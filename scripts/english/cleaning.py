"""Take the running text out of each source's files. Every function gives one file's paragraphs."""

import ast
import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from scripts.raw_text import on_one_line

_CNXML = "{http://cnx.rice.edu/cnxml}"
# Such as `MR. CARNEY:`, `Q` and `Q.`
_SPEAKER_IN_CAPITALS = re.compile(r"^(?:[A-Z][A-Z.' -]{3,40}:|Q[.:]?)\s+")
_STAGE_DIRECTION = re.compile(
    r"(?:-- )?[(\[](?:laughter|applause|inaudible|crosstalk)\.?[)\]]", re.I
)
_WIKIPEDIA_APPENDIX = re.compile(
    r"<h2> ?(References|Notes|Footnotes|External links|See also|Further reading|Bibliography)"
)


def podcast(file: str) -> Iterator[str]:
    for line in file.splitlines():
        if not line.startswith("**Break"):
            line = re.sub(r"^\*\*[^*]*\*\*|\\\[.*?\\\]", "", line)
            line = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", line)
            yield on_one_line(re.sub(r"[\\*`]", "", line))


def briefing(file: str) -> Iterator[str]:
    """After its title, the file is HTML as Python prints bytes."""
    page = ast.literal_eval(file[file.index("</h1>") + len("</h1>") :].strip()).decode()
    return _without_labels(_blocks(page, ["p", "div", "br"]))


def speech(file: str) -> Iterator[str]:
    return _without_labels(file.splitlines()[1:])


def call(file: str) -> Iterator[str]:
    for turn in _turns_of_call(file):
        yield _attach_marks(" ".join(_spoken(row) + row[4] for row in turn))


def timed_call(file: str) -> Iterator[list[dict[str, Any]]]:
    """The words of each turn with their marks, and their times where the aligner found them."""
    for turn in _turns_of_call(file):
        words: list[dict[str, Any]] = []
        for row in turn:
            if form := _spoken(row).strip():
                times = {"start": float(row[2]), "end": float(row[3])} if row[2] and row[3] else {}
                words.append({"word": form, **times})
            if words:
                words[-1]["word"] += row[4]
        if words:
            yield words


def _turns_of_call(file: str) -> Iterator[Iterator[list[str]]]:
    """A row has a word, its speaker, two times and the mark after it."""
    rows = [line.split("|") for line in file.splitlines()[1:]]
    return (turn for _, turn in groupby(rows, key=lambda row: row[1]))


def _spoken(row: list[str]) -> str:
    return re.sub("<.*>|^inaudible$|^crosstalk$", "", row[0])


def meeting(file: str) -> Iterator[str]:
    """A sentence that another speaker has interrupted is put together again."""
    unfinished: dict[str, str] = {}
    for turn in json.loads(file)["meeting_transcripts"]:
        text = re.sub(r"\{\w+\}|@|(?<=[A-Z])_", "", turn["content"].replace("{disfmarker}", "--"))
        text = on_one_line(f"{unfinished.pop(turn['speaker'], '')} {text}")
        if text.endswith((".", "?", "!", "--")):
            yield re.sub(r" (?=n't|'[a-z])|(?<=\w) (?=- )|(?<=\w -) ", "", _attach_marks(text))
        else:
            unfinished[turn["speaker"]] = text


def chat(file: str) -> Iterator[str]:
    for conversation in json.loads(file).values():
        yield from (on_one_line(turn["message"]) for turn in conversation["content"])


def biography(file: str) -> Iterator[str]:
    page = _WIKIPEDIA_APPENDIX.split(html.unescape(file))[0]
    return _blocks(page, ["p", "li", "dd", "dt", "h2", "h3", "h4", "br"])


def news(file: str) -> Iterator[str]:
    story = ast.literal_eval(re.findall(r"var text = (.*);", file)[0])
    parts = [story["title"], *story["subtitles"], *story["paragraphs"]]
    for part in sorted(parts, key=lambda part: part["start_index"]):
        yield on_one_line(story["raw_text"][part["start_index"] : part["end_index"]])


def textbook(file: str) -> Iterator[str]:
    module = ElementTree.fromstring(file)
    for note in module.iter(f"{_CNXML}footnote"):
        tail = note.tail
        note.clear()
        note.tail = tail
    for number, link in enumerate(module.iter(f"{_CNXML}link"), 1):
        link.text = link.text or f"Figure {number}"  # The book's software fills these in.
    blocks = [f"{_CNXML}{name}" for name in ("title", "para", "item", "caption")]
    for element in module.iter():
        if element.tag in blocks and sum(inner.tag in blocks for inner in element.iter()) == 1:
            yield on_one_line("".join(element.itertext()))


def novel(file: str) -> Iterator[str]:
    """Its lines stay wrapped. Italics lose their marks."""
    for paragraph in re.split(r"\n\s*\n", file.replace("_", "")):
        yield "\n".join(map(on_one_line, paragraph.strip().splitlines()))


def _blocks(page: str, names: list[str]) -> Iterator[str]:
    soup = BeautifulSoup(on_one_line(page), "html.parser")
    for element in soup.find_all(names):
        element.insert(0, "\n")
        element.append("\n")
    return map(on_one_line, soup.get_text().splitlines())


def _without_labels(paragraphs: Iterable[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        yield on_one_line(_STAGE_DIRECTION.sub("", _SPEAKER_IN_CAPITALS.sub("", paragraph)))


def _attach_marks(text: str) -> str:
    return re.sub(r" (?=[,.?!])", "", on_one_line(text)).lstrip(",.?!- ")
