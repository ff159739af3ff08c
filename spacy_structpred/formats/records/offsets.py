"""The annotation of a record that is at character offsets: clusters, turns and quotes."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent, get_clusters, in_text_order, set_clusters
from spacy_structpred.doc.keys import QUOTES, SPEAKERS
from spacy_structpred.doc.offset_rows import QUOTE_HEARERS, QUOTE_SPEAKERS
from spacy_structpred.doc.referents.parties import party_names
from spacy_structpred.doc.referents.voices import hearers_of, speakers_of
from spacy_structpred.doc.span_groups import get_spans, set_spans
from spacy_structpred.doc.tokenizing import span_at, without_blanks
from spacy_structpred.formats.records.shapes import EXTENT, fits

Run = tuple[int, int, str]
Quotes = dict[Extent, list[Extent | None]]  # Each with the mentions that speak and hear it.
_CHARACTERS = attrgetter("start_char", "end_char")
_PARTIES = {"speaker_mention": QUOTE_SPEAKERS, "hearer_mention": QUOTE_HEARERS}


def extent_in(text: str, offsets: Sequence[float], kind: str) -> Extent:
    start, end = map(int, offsets[:2])
    if not 0 <= start < end <= len(text):
        raise ValueError(
            f"the {kind} {[start, end]} is empty or outside its text of {len(text)} characters"
        )
    extent = without_blanks(text, start, end)
    if extent[0] == extent[1]:
        raise ValueError(f"the {kind} {[start, end]} is only whitespace")
    return extent


def read_clusters(clusters: list[Any], text: str) -> list[list[Extent]]:
    return [[extent_in(text, mention, "mention") for mention in cluster] for cluster in clusters]


def read_turns(turns: list[Any], text: str) -> list[Run]:
    names = ("" if name is None else str(name) for _, _, name in turns)
    return sorted((*extent_in(text, turn, "turn"), name) for turn, name in zip(turns, names))


def read_quotes(quotes: list[Any], text: str) -> Quotes:
    found = {}
    for quote in quotes:
        extent = extent_in(text, (quote["start_char"], quote["end_char"]), "quote")
        if not fits(quote.get("hearer_mention"), {EXTENT, None}):
            raise ValueError(f"the hearer_mention of the quote {list(extent)} is no [start, end]")
        found[extent] = [quote.get(key) and extent_in(text, quote[key], key) for key in _PARTIES]
    return found


def put_clusters(doc: Doc, clusters: list[list[Extent]]) -> None:
    spans = ([span_at(doc, *mention) for mention in cluster] for cluster in clusters)
    set_clusters(doc, in_text_order([(s.start, s.end) for s in cluster] for cluster in spans))


def put_turns(doc: Doc, turns: list[Run]) -> None:
    if turns:
        set_spans(doc, SPEAKERS, [span_at(doc, *turn) for turn in turns])


def put_quotes(doc: Doc, quotes: Quotes) -> None:
    if quotes:
        set_spans(doc, QUOTES, [span_at(doc, *quote) for quote in sorted(quotes)])
        for table, parties in zip(_PARTIES.values(), zip(*quotes.values())):
            table.set(doc, sorted([*quote, *one] for quote, one in zip(quotes, parties) if one))


def cluster_records(doc: Doc) -> list[list[Extent]]:
    extents = (map(_CHARACTERS, filter(len, cluster)) for cluster in get_clusters(doc))
    return in_text_order(extents)


def turn_records(doc: Doc) -> list[Run]:
    return [(t.start_char, t.end_char, t.label_) for t in get_spans(doc, SPEAKERS) if len(t)]


def quote_records(doc: Doc) -> list[dict[str, Any]]:
    if not (quotes := list(filter(len, get_spans(doc, QUOTES)))):
        return []
    records = []
    parties = zip(speakers_of(doc, quotes), hearers_of(doc, quotes), party_names(doc, quotes))
    for quote, (speaker, hearer, (speaker_name, hearer_name)) in zip(quotes, parties):
        record = {
            "start_char": quote.start_char,
            "end_char": quote.end_char,
            "speaker": speaker_name,
            "speaker_mention": [speaker.start_char, speaker.end_char] if speaker else None,
        }
        if hearer:
            record |= {
                "hearer": hearer_name,
                "hearer_mention": [hearer.start_char, hearer.end_char],
            }
        records.append(record)
    return records
