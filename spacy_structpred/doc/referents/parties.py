"""The speakers and hearers of quotes, by the names that the table of characters gives them."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import extent_of
from spacy_structpred.doc.offset_rows import QUOTE_SPEAKERS
from spacy_structpred.doc.referents.entities import referents_in
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.referents.voices import hearers_of


def party_names(doc: Doc, quotes: Sequence[Span]) -> list[tuple[str | None, str | None]]:
    """A hearer who is mentioned only once has no row there, and keeps its own words."""
    if not quotes:
        return []
    hearers = hearers_of(doc, quotes)
    heard = {extent_of(hearer) for hearer in hearers if hearer}
    referents = referents_in(doc, heard) if heard or QUOTE_SPEAKERS.get(doc) else []
    speakers = {quote.start: each.name for each in referents for quote in each.quotes}
    names = {extent: each.name for each in referents for extent in heard.intersection(each.extents)}

    def name_of(hearer: Span) -> str:
        extent = extent_of(hearer)
        return names[extent] if extent in names else one_line(hearer.text)

    return [
        (speakers.get(quote.start), name_of(hearer) if hearer else None)
        for quote, hearer in zip(quotes, hearers)
    ]
