"""Read the entities of a record: our `ents`, those of `Doc.to_json`, and Prodigy's `spans`."""

from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.tokenizing import span_at
from spacy_structpred.files.fields import Record, value_of, values_of
from spacy_structpred.formats.records.offsets import Run, extent_in
from spacy_structpred.formats.records.shapes import SHAPES, SPANS, fits


class Entities(NamedTuple):
    found: list[Run]
    unknown: list[Extent]  # Words here are not annotated. All others are outside every entity.


def read_entities(entities: list[Any], text: str) -> Entities:
    """A Doc cannot hold entities that overlap, so it is unknown what their words are."""
    keys = ("start_char", "end_char") if fits(entities, SHAPES["ents"]) else ("start", "end")
    runs = {(*extent_in(text, itemgetter(*keys)(e), "entity"), e["label"]) for e in entities}
    groups: list[list[Run]] = []
    ends: list[int] = []
    for run in sorted(runs):
        if not ends or ends[-1] <= run[0]:
            groups.append([])
            ends.append(0)
        groups[-1].append(run)
        ends[-1] = max(ends[-1], run[1])
    found = [group[0] for group in groups if len(group) == 1 and group[0][2]]
    unknown = [(g[0][0], end) for g, end in zip(groups, ends) if len(g) > 1 or not g[0][2]]
    return Entities(found, unknown)


def has_answer(record: Record) -> bool:
    """Whether the record is a task on which a user of Prodigy has given a verdict."""
    # Prodigy may leave `spans` out where nothing was marked.
    is_task = fits(record["spans"].value, SPANS) if "spans" in record else "tokens" in record
    return is_task and value_of(record, "answer") in ("accept", "reject", "ignore")


def has_only_spans(record: Record) -> bool:
    ents = value_of(record, "ents")
    has_ents = fits(ents, SHAPES["ents"]) or fits(ents, SPANS)
    return "spans" in record and fits(record["spans"].value, SPANS) and not has_ents


def read_spans(record: Record, text: str) -> Entities | None:
    """A task that was rejected or ignored says nothing that can be relied on."""
    task = values_of(record)
    if task.get("answer") in ("reject", "ignore"):
        return None
    spans = [span for span in task.get("spans", ()) if span.get("answer", "accept") == "accept"]
    entities = read_entities(spans, text)
    # The interface `ner` asks only whether one entity is right.
    is_partial = task.get("_view_id") == "ner" or len(spans) < len(task.get("spans", ()))
    return Entities(entities.found, [(0, len(text))]) if is_partial else entities


def put_entities(doc: Doc, entities: Entities) -> None:
    found = [span_at(doc, *run) for run in entities.found]
    inside = {i for span in found for i in range(span.start, span.end)}
    stretches = filter(None, (span_at(doc, *extent) for extent in entities.unknown))
    unknown = {i for span in stretches for i in range(span.start, span.end)} - inside
    doc.set_ents(found, missing=[doc[i : i + 1] for i in unknown])


def put_blocked(doc: Doc, extents: list[Extent]) -> None:
    """An entity that the user has put there since then stays."""
    spans = filter(None, (span_at(doc, *extent) for extent in extents))
    places = {token.i for span in spans for token in span if not token.ent_type}
    doc.set_ents([], blocked=[doc[i : i + 1] for i in places], default="unmodified")
