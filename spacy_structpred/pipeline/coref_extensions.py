"""Extensions that read the clusters in `doc.spans`, whoever put them there."""

from spacy.tokens import Doc, Span, Token

from spacy_structpred.annotation.clusters import get_clusters
from spacy_structpred.annotation.doc_keys import LINKS
from spacy_structpred.annotation.extensions import find_row, register_getter
from spacy_structpred.annotation.times import register_time_extension
from spacy_structpred.resolving.main_mention import main_mention
from spacy_structpred.resolving.text import resolved_text


def register_coref_extensions() -> None:
    register_time_extension()
    register_getter(Doc, "coref_clusters", get_clusters)
    register_getter(Doc, "coref_resolved", resolved_text)
    register_getter(Token, "coref_clusters", clusters_with_token)
    register_getter(Span, "coref_cluster", cluster_of)
    register_getter(Span, "coref_main", main_of)
    register_getter(Span, "coref_antecedent", antecedent_of)
    register_getter(Span, "coref_margin", margin_of)


def clusters_with_token(token: Token) -> list[list[Span]]:
    clusters = get_clusters(token.doc)
    return [cluster for cluster in clusters if any(m.start <= token.i < m.end for m in cluster)]


def cluster_of(span: Span) -> list[Span]:
    for cluster in get_clusters(span.doc):
        if any(mention.start == span.start and mention.end == span.end for mention in cluster):
            return cluster
    return []


def main_of(span: Span) -> Span | None:
    cluster = cluster_of(span)
    return main_mention(cluster) if cluster else None


def antecedent_of(span: Span) -> Span | None:
    """The mention that the model linked to, or in other clusters the one before."""
    if link := _link_of(span):
        return link[0]
    earlier = [m for m in cluster_of(span) if (m.start, -m.end) < (span.start, -span.end)]
    return max(earlier, key=lambda mention: (mention.start, -mention.end), default=None)


def margin_of(span: Span) -> float | None:
    link = _link_of(span)
    return link[1] if link else None


def _link_of(span: Span) -> tuple[Span, float] | None:
    """A link counts only while both of its ends are still in one cluster."""
    if row := find_row(span.doc, LINKS, span.start_char, span.end_char):
        start, end, margin = row
        for mention in cluster_of(span):
            if (mention.start_char, mention.end_char) == (start, end):
                return mention, margin
    return None
