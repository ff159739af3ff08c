"""The speakers and hearers of quotes, by the names that the table of characters gives them."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

from spacy_structpred.doc.referents.entities import speaker_names, with_lone_speakers
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.referents.voices import hearer_of


def party_names(doc: Doc, quotes: Sequence[Span]) -> list[tuple[str | None, str | None]]:
    """A hearer who is mentioned only once has no row there, and keeps its own words."""
    hearers = list(map(hearer_of, quotes))
    if not any(hearers):
        speakers = speaker_names(doc)
        return [(speakers.get(quote.start), None) for quote in quotes]
    entities = with_lone_speakers(doc)
    speakers = {quote.start: entity.name for entity in entities for quote in entity.quotes}
    names = {(m.start, m.end): entity.name for entity in entities for m in entity.mentions}

    def name_of(hearer: Span | None) -> str | None:
        return names.get((hearer.start, hearer.end), one_line(hearer.text)) if hearer else None

    return [(speakers.get(quote.start), name_of(each)) for quote, each in zip(quotes, hearers)]
