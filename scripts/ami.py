"""Read the AMI meetings whose disfluencies the corpus's annotators have marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from scripts.repositories import read_files
from spacy_structpred.lang import language

REPOSITORY = "ColingPaper2018/DialogueAct-Tagger"
# The context model has read none of these, though it has read other meetings of their teams.
DEV = "ES2005b", "ES2008b", "IS1001b", "TS3005b"
HELD_BACK = "ES2002c", "ES2002d", "IS1003b", "IS1003c", "TS3007a", "TS3007c"

_NITE = "{http://nite.sourceforge.net/}"
_ID = re.compile(r"id\((.*?)\)")
# The numbers of the corpus's types of disfluency
_DISRUPTION, _REPARANDUM, _HESITATION = 2, 19, 5
_MARKERS, _SLIPS, _ERRORS = (3, 4), (15, 16), (7, 9)
_ENGLISH = language("en")
_HUMS = "mm", "hmm", "eh"  # Each may be an answer too.


class Kind(Enum):
    """Where several apply, the later one counts."""

    FLUENT = auto()
    ERROR = auto()  # The reparandum of a mistake in grammar, which only the annotator repaired
    BROKEN_OFF = auto()  # A sentence that is never taken up again
    SLIP = auto()  # A stutter or a slip of the tongue
    REPARANDUM = auto()  # What the speaker repeated, replaced or started again
    FILLER = auto()


@dataclass
class Word:
    text: str
    is_cut: bool
    kind: Kind = Kind.FLUENT
    mark: str = ""
    breaks_off: bool = False


def meetings(assets: Path) -> dict[str, list[list[Word]]]:
    """The turns of each, in the order of their starts."""
    files = {Path(path).name: data for path, data in read_files(REPOSITORY, assets).items()}
    segments: dict[str, list[tuple[float, str, list[Word]]]] = {}
    for speaker in sorted({name.rsplit(".", 2)[0] for name in files}):
        parts = (fromstring(files[f"{speaker}.{part}.xml"]) for part in ("words", "disfluency"))
        channel, own = _Channel(*parts), segments.setdefault(speaker.partition(".")[0], [])
        for segment in fromstring(files[f"{speaker}.segments.xml"]):
            if words := channel.words_in(segment):
                own.append((float(segment.attrib["transcriber_start"]), speaker, words))
    return {
        name: [
            [word for *_, words in turn for word in words]
            for _, turn in groupby(sorted(own, key=lambda each: each[0]), lambda each: each[1])
        ]
        for name, own in segments.items()
    }


class _Channel:
    """All that one speaker says."""

    def __init__(self, items: Element, disfluencies: Element) -> None:
        self._places = {item.attrib[f"{_NITE}id"]: place for place, item in enumerate(items)}
        self._words = list(_words(items))
        for disfluency in disfluencies:
            self._note(disfluency, outer=0)

    def words_in(self, element: Element) -> list[Word]:
        ranges = (_ID.findall(child.attrib["href"]) for child in element.iter(f"{_NITE}child"))
        return [
            word
            for ids in ranges
            if ids[0] in self._places  # A repair that the annotator added is in another file.
            for word in self._words[self._places[ids[0]] : self._places[ids[-1]] + 1]
            if word
        ]

    def _note(self, disfluency: Element, outer: int) -> None:
        (pointer,) = disfluency.iterfind(f"{_NITE}pointer[@role='dsfl-type']")
        number = int(_ID.findall(pointer.attrib["href"])[0].rpartition("_")[2])
        words = self.words_in(disfluency)
        kind = _kind_of(number, outer, " ".join(word.text for word in words).lower())
        for word in words:
            word.kind = max(word.kind, kind, key=lambda each: each.value)
        for inner in disfluency.iterfind("dsfl"):
            self._note(inner, number)


def _words(items: Element) -> Iterator[Word | None]:
    """None for a mark or a noise."""
    word = Word("", False)
    for item in items:
        if item.tag == "w" and not item.get("punc") and item.text:
            word = Word(item.text.replace("_", ""), is_cut=bool(item.get("trunc")))
            if word.is_cut or word.text.lower() in _ENGLISH.fillers:  # Not all are annotated.
                word.kind = Kind.SLIP if word.is_cut else Kind.FILLER
            yield word
        else:
            word.mark = (item.text or "") if item.get("punc") else word.mark
            word.breaks_off |= item.tag == "disfmarker"
            yield None


def _kind_of(number: int, outer: int, text: str) -> Kind:
    """Most discourse markers, such as "so" and "well", stay in a clean read."""
    if number == _REPARANDUM:
        return Kind.ERROR if outer in _ERRORS else Kind.REPARANDUM
    is_phrase = number in _MARKERS and text in map(str.lower, _ENGLISH.filler_phrases)
    if is_phrase or (number == _HESITATION and text in _HUMS):
        return Kind.FILLER
    if number in _SLIPS:
        return Kind.SLIP
    return Kind.BROKEN_OFF if number == _DISRUPTION else Kind.FLUENT
