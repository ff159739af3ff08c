"""Speaker accuracy: the share of LitBank's quotes whose speaker is the right character."""

from collections.abc import Sequence
from statistics import fmean

from spacy.language import Language
from spacy.tokens import Doc, Span

from scripts.litbank_quotes import Excerpt, read_quotes
from scripts.marked_text import Stretch
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import QUOTES

__all__ = ["read_quotes", "score"]


def score(nlp: Language, excerpts: Sequence[Excerpt]) -> dict[str, float]:
    """From raw text. A speaker that is only a pronoun helps a reader if its main mention does."""
    outcomes = []
    for (gold, quotes), doc in zip(excerpts, nlp.pipe(each.gold.text for each in excerpts)):
        for quote in quotes:
            found = _quote_at(doc, quote.stretch)
            speaker = found._.quote_speaker if found else None
            main = (speaker._.coref_main or speaker) if speaker else None
            is_right = [_gold_cluster(gold, each) == quote.speaker for each in (speaker, main)]
            outcomes.append([*is_right, found is not None])
    names = ("Speaker accuracy", "By the speaker's main mention", "Quotes found")
    return dict(zip(names, map(fmean, zip(*outcomes))))


def _quote_at(doc: Doc, gold: Stretch) -> Span | None:
    """The predicted quote that has the middle of the gold one."""
    middle = (gold.start + gold.end) // 2
    return next((q for q in doc.spans.get(QUOTES, ()) if q.start_char <= middle < q.end_char), None)


def _gold_cluster(gold: Doc, mention: Span | None) -> int | None:
    """That of the shortest gold mention that has this one's head."""
    if mention is None:
        return None
    head = mention.root.idx
    around = [
        (len(span), number)
        for number, cluster in enumerate(get_clusters(gold))
        for span in cluster
        if span.start_char <= head < span.end_char
    ]
    return min(around)[1] if around else None
