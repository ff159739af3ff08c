"""Speakers and names in the whole novels of the Project Dialogism Novel Corpus (PDNC)."""

import ast
import csv
import io
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from statistics import fmean
from typing import NamedTuple

from spacy.tokens import Doc

from benchmarks.coreference.heads import ClustersByHead
from scripts.marked_text import Stretch
from scripts.repositories import read_files
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import QUOTES
from spacy_structpred.scoring.coref_metrics import count

REPOSITORY = "Priya22/project-dialogism-novel-corpus"
TAGS = {"Explicit": "Explicit tag", "Anaphoric": "Pronoun tag", "Implicit": "No tag"}
_GENDERS = {"F": "female", "M": "male"}


class Character(NamedTuple):
    name: str
    other_names: list[str]
    gender: str


class Quote(NamedTuple):
    stretch: Stretch  # Up to the first interruption
    speaker: str
    tag: str  # A key of TAGS, or empty


class Novel(NamedTuple):
    name: str
    text: str
    characters: list[Character]
    quotes: list[Quote]


class Outcome(NamedTuple):
    quotes: list[tuple[str, bool]]  # The kind of tag, and whether the speaker is right
    names_b_cubed: float


def read_novels(data: Path) -> Iterator[Novel]:
    folders: dict[str, dict[str, str]] = defaultdict(dict)
    for path, content in sorted(read_files(REPOSITORY, data).items()):
        folders[PurePosixPath(path).parent.name][PurePosixPath(path).stem] = content.decode()
    for name, files in folders.items():
        characters = list(map(_character, csv.DictReader(io.StringIO(files["character_info"]))))
        rows = csv.DictReader(io.StringIO(files["quotation_info"]))
        quotes = [_quote(row, characters) for row in rows]
        yield Novel(name, files["novel_text"], characters, quotes)


def _character(row: Mapping[str, str]) -> Character:
    others = sorted(set(ast.literal_eval(row["Aliases"])) - {row["Main Name"]})
    return Character(row["Main Name"], others, _GENDERS.get(row["Gender"], ""))


def _quote(row: Mapping[str, str], characters: Sequence[Character]) -> Quote:
    """The corpus may call a speaker by any of their names."""
    main_names = {other: each.name for each in characters for other in each.other_names}
    main_names |= {each.name: each.name for each in characters}
    first_part, *_ = ast.literal_eval(row["quoteByteSpans"])
    speaker = main_names.get(row["speaker"], row["speaker"].strip())
    return Quote(Stretch(*first_part), speaker, row["quoteType"])


def write_cast(novel: Novel, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((name, "; ".join(others), gender) for name, others, gender in novel.characters)
        csv.writer(file).writerows([Character._fields, *rows])


def judge(doc: Doc, novel: Novel) -> Outcome:
    """A cluster stands for the character whose names it has most of, and without any for nobody."""
    clusters = ClustersByHead(doc)
    names = [(who, next(iter(clusters.at(place)), None)) for who, place in _names_in(novel)]
    owners = {cluster: who for (who, cluster), _ in reversed(Counter(names).most_common())}
    owner_of = {
        (mention.start, mention.end): owners.get(number)
        for number, cluster in enumerate(get_clusters(doc))
        for mention in cluster
    }
    found = list(doc.spans.get(QUOTES, ()))
    starts = [quote.start_char for quote in found]

    def speaker_at(stretch: Stretch) -> str | None:
        middle = (stretch.start + stretch.end) // 2
        place = bisect_right(starts, middle) - 1
        is_found = place >= 0 and middle < found[place].end_char
        speaker = found[place]._.quote_speaker if is_found else None
        return owner_of.get((speaker.start, speaker.end)) if speaker else None

    quotes = [(quote.tag, speaker_at(quote.stretch) == quote.speaker) for quote in novel.quotes]
    return Outcome(quotes, _b_cubed(names))


def _names_in(novel: Novel) -> Iterator[tuple[str, Stretch]]:
    """Each use of a name that only one character has, with that character. The longest counts."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for character in novel.characters:
        for name in (character.name, *character.other_names):
            bearers[name].add(character.name)
    longest_first = sorted(bearers, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    for use in re.finditer(rf"\b(?:{choices})\b", novel.text):
        if len(who := bearers[" ".join(use[0].split())]) == 1:
            yield min(who), Stretch(*use.span())


def _b_cubed(names: Sequence[tuple[str, int | None]]) -> float:
    key: dict[str, list[int]] = defaultdict(list)
    response: dict[object, list[int]] = defaultdict(list)
    for number, (who, cluster) in enumerate(names):
        key[who].append(number)
        response[(number, "alone") if cluster is None else cluster].append(number)
    return count(key.values(), response.values())["bcub"].f1


def summarize(outcomes: Mapping[str, Outcome]) -> dict[str, dict[str, float]]:
    """The last row is over all quotes, and has the mean of the novels for names."""
    quotes = [quote for outcome in outcomes.values() for quote in outcome.quotes]
    whole = Outcome(quotes, fmean(outcome.names_b_cubed for outcome in outcomes.values()))
    return {name: _row(outcome) for name, outcome in {**outcomes, "All": whole}.items()}


def _row(outcome: Outcome) -> dict[str, float]:
    by_tag = {
        title: fmean(is_right for tag, is_right in outcome.quotes if tag == kind)
        for kind, title in TAGS.items()
    }
    overall = fmean(is_right for _, is_right in outcome.quotes)
    return {"Speakers": overall, **by_tag, "Names B³": outcome.names_b_cubed}
