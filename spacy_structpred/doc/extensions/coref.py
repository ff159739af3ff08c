"""Extensions that read the clusters in `doc.spans`, whoever put them there."""

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.registration import register_getter, register_time_extension
from spacy_structpred.doc.extensions.resolved_text import replacements_in, resolved_text
from spacy_structpred.doc.offset_rows import LINKS
from spacy_structpred.doc.referents.cluster_index import ClusterIndex, IndexedCluster
from spacy_structpred.doc.referents.entities import entities_in
from spacy_structpred.doc.referents.voices import hearer_of, is_party, speaker_of


def register_coref_extensions() -> None:
    register_time_extension()
    register_getter(Doc, "coref_clusters", get_clusters)
    register_getter(Doc, "coref_resolved", resolved_text)
    register_getter(Doc, "coref_replacements", replacements_in)
    register_getter(Doc, "coref_entities", entities_in)
    register_getter(Span, "coref_resolved", resolved_text)
    register_getter(Token, "coref_clusters", clusters_with_token)
    register_getter(Span, "coref_cluster", cluster_of)
    register_getter(Span, "coref_main", main_of)
    register_getter(Span, "coref_antecedent", antecedent_of)
    register_getter(Span, "coref_margin", margin_of)
    register_getter(Span, "quote_speaker", speaker_of)
    register_getter(Span, "quote_hearer", hearer_of)


def clusters_with_token(token: Token) -> list[list[Span]]:
    return [cluster.mentions() for cluster in ClusterIndex(token.doc).clusters_at(token)]


def cluster_of(span: Span) -> list[Span]:
    cluster = _cluster_with(span)
    return cluster.mentions() if cluster else []


def main_of(span: Span) -> Span | None:
    """A speaker or a hearer who is mentioned only once is in no cluster, and is its own."""
    if cluster := _cluster_with(span):
        return cluster.main(span)
    return span if is_party(span) else None


def antecedent_of(span: Span) -> Span | None:
    """The mention that the model linked to, or in other clusters the one before."""
    if not (cluster := _cluster_with(span)):
        return None
    link = _link_of(span, cluster)
    return link[0] if link else cluster.mention_before(span)


def margin_of(span: Span) -> float | None:
    cluster = _cluster_with(span)
    link = _link_of(span, cluster) if cluster else None
    return link[1] if link else None


def _cluster_with(span: Span) -> IndexedCluster | None:
    return ClusterIndex(span.doc).cluster_with(span)


def _link_of(span: Span, cluster: IndexedCluster) -> tuple[Span, float] | None:
    """A link counts only while both of its ends are still in one cluster."""
    row = LINKS.find(span.doc, span.start_char, span.end_char)
    antecedent = span.doc.char_span(row[0], row[1]) if row else None
    if antecedent is None:
        return None
    number = cluster.number_of.get((antecedent.start, antecedent.end))
    return None if number is None else (cluster.mention(number), row[2])
