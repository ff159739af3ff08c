"""The getters that avoid a pass over the Doc, beside naive ones that make it."""

import gc
import io
import json
import weakref

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span, SpanGroup

from spacy_structpred.doc.clusters import get_clusters, get_extents, set_clusters
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.formats import write_jsonl
from spacy_structpred.text.trees import projective_arcs
from tests.support.parse_tasks import documents

WORDS = "Nora she the kettle it Omar he her his lamp".split()
EXTENTS = st.tuples(st.integers(0, 7), st.integers(1, 3)).map(lambda e: (e[0], sum(e)))
EDITS = {
    "append": lambda spans, key, span: spans[key].append(span),
    "extend": lambda spans, key, span: spans[key].extend([span, span]),
    "replace a mention": lambda spans, key, span: spans[key].__setitem__(0, span),
    # spaCy deletes the span before the one named, and corrupts its memory if that is the first.
    "delete a mention": lambda spans, key, span: len(spans[key]) > 1 and spans[key].__delitem__(1),
    "replace a cluster": lambda spans, key, span: spans.__setitem__(key, [span]),
    "delete a cluster": lambda spans, key, span: spans.pop(key),
    "add a cluster": lambda spans, key, span: spans.setdefault(f"{key}0", [span]),
    "load a cluster": lambda spans, key, span: spans[key].from_bytes(
        SpanGroup(span.doc, spans=[span] * len(spans[key])).to_bytes()
    ),
    "load": lambda spans, key, span: spans.from_bytes(spans.to_bytes()),
}


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred")


def assert_getters_agree_with_a_scan(doc):
    clusters = get_clusters(doc)
    assert get_extents(doc) == [[(m.start, m.end) for m in cluster] for cluster in clusters]
    for token in doc[: len(WORDS) + 1]:
        holding = [c for c in clusters if any(m.start <= token.i < m.end for m in c)]
        assert token._.coref_clusters == holding
    for span in (doc[start : start + size] for start in range(8) for size in (1, 2, 3)):
        cluster = next((cluster for cluster in clusters if span in cluster), [])
        earlier = [m for m in cluster if (m.start, -m.end) < (span.start, -span.end)]
        assert span._.coref_cluster == cluster
        main = cluster and MentionReader(doc).main_mention([(m.start, m.end) for m in cluster])
        assert span._.coref_main == (Span(doc, *main) if main else None)
        assert span._.coref_antecedent == max(
            earlier, key=lambda m: (m.start, -m.end), default=None
        )


@pytest.mark.parametrize("n_more", [0, 70], ids=["short", "long"])
@settings(max_examples=60)
@given(
    st.lists(st.lists(EXTENTS, min_size=1, max_size=12), min_size=2, max_size=3),
    st.lists(st.tuples(st.sampled_from(list(EDITS)), st.integers(1, 2), EXTENTS), max_size=4),
)
def test_cluster_getters_follow_edits(nlp, n_more, clusters, edits):
    doc = Doc(nlp.vocab, WORDS + ["it"] * n_more)
    set_clusters(doc, [*clusters, [(i, i + 1) for i in range(len(WORDS), len(doc))]])
    assert_getters_agree_with_a_scan(doc)
    for edit, number, extent in edits:
        if doc.spans.get(key := f"coref_clusters_{number}"):
            EDITS[edit](doc.spans, key, Span(doc, *extent))
        is_plain = type(doc.spans.get(key)) is SpanGroup
        if n_more and is_plain and edit in ("replace a mention", "load a cluster"):
            assert doc._.coref_resolved  # The limit that the manual states for long, loaded Docs.
        assert_getters_agree_with_a_scan(doc)


@pytest.mark.parametrize("size", [2, 50, 600])
def test_changing_an_answer_changes_no_other(nlp, size):
    doc = Doc(nlp.vocab, ["she"] * size)
    set_clusters(doc, [[(i, i + 1) for i in range(size)]])
    doc[0:1]._.coref_cluster.clear()
    doc[0]._.coref_clusters[0].pop()
    assert len(doc[1:2]._.coref_cluster) == size


@given(documents(), st.data())
def test_the_arcs_of_a_span_are_those_of_its_doc(nlp, document, data):
    heads, _ = document
    doc = Doc(nlp.vocab, ["w"] * len(heads), heads=heads, deps=["dep"] * len(heads))
    start = data.draw(st.integers(0, len(doc) - 1))
    end = data.draw(st.integers(start + 1, len(doc)))
    projective = projective_arcs(heads)
    assert [
        (a.head.i, a.dependent.i, a.is_projective) for a in doc[start:end]._.dependency_arcs
    ] == [
        (heads[i], i, projective[i])
        for i in range(start, end)
        if heads[i] != i and start <= heads[i] < end
    ]


def chunks_of(text):
    return [chunk.text for chunk in text.noun_chunks]


def test_another_label_changes_only_its_own_sentences_chunks(nlp):
    doc = nlp("The dog sat in the old barn. A cat ate the fish.")
    doc[-2].dep_ = "dobj"
    assert chunks_of(doc) == ["The dog", "the old barn", "A cat", "the fish"]


def test_the_chunks_of_a_span_are_those_of_its_doc(nlp):
    doc = nlp("The dog gave my sister's cat a bone. It ran to New York.")
    for start in range(len(doc)):
        for end in range(start, len(doc) + 1):
            inside = [c for c in doc.noun_chunks if start <= c.start and c.end <= end]
            assert list(doc[start:end].noun_chunks) == doc[start:end]._.noun_chunks == inside


def test_other_pipelines_keep_spacys_chunks(nlp, blank):
    doc = Doc(
        blank.vocab,
        ["Dogs", "eat", "old", "bones"],
        pos=["NOUN", "VERB", "ADJ", "NOUN"],
        heads=[1, 1, 3, 1],
        deps=["nsubj", "ROOT", "amod", "obj"],
    )
    assert chunks_of(doc[:]) == [chunk.text for chunk in doc[:]._.noun_chunks] == ["Dogs"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: setattr(doc[3], "pos_", "VERB"),
        lambda doc: setattr(doc[2], "dep_", "obj"),
        lambda doc: setattr(doc[2], "head", doc[1]),
        lambda doc: doc.spans.setdefault("multiword_tokens", [doc[1:3]]),
    ],
)
def test_chunks_follow_edits(nlp, edit):
    doc = nlp("Dogs eat the bones")
    assert chunks_of(doc) == ["Dogs", "the bones"]
    edit(doc)
    assert list(doc.noun_chunks) == doc[:]._.noun_chunks
    assert "the bones" not in chunks_of(doc)


@pytest.fixture
def long_cluster(nlp):
    words = ["pilot", "Nora", *["she"] * 600, "Ida", "Omar"]
    doc = Doc(nlp.vocab, words, pos=["NOUN", "PROPN", *["PRON"] * 600, "PROPN", "PROPN"])
    set_clusters(doc, [[(i, i + 1) for i in range(len(doc) - 1)]])
    assert {mention._.coref_main.text for mention in doc.spans["coref_clusters_1"]} == {"Nora"}
    return doc


def test_a_loop_that_replaces_mentions_sees_each_at_once(long_cluster):
    doc, group = long_cluster, long_cluster.spans["coref_clusters_1"]
    for i in range(2, 60):
        group[i] = doc[-1:]
        assert (doc[i : i + 1]._.coref_cluster, doc[-1:]._.coref_main) == ([], doc[1:2])
    group[1] = doc[2:3]
    assert doc[300:301]._.coref_main.text == "Ida"


def test_a_new_mention_in_a_long_doc_shows_before_anything_else_is_asked(long_cluster):
    doc, group = long_cluster, long_cluster.spans["coref_clusters_1"]
    group[300] = doc[-1:]
    assert doc[-1]._.coref_clusters == [list(group)]
    del group[400]
    group.append(doc[0:2])
    assert doc[0:2]._.coref_cluster == list(group)


def test_a_record_has_the_resolved_text_of_a_loaded_doc_as_it_was_edited(nlp):
    words, tags = ["Nora", "Ida", *["she"] * 70], ["PROPN", "PROPN", *["PRON"] * 70]
    doc = Doc(nlp.vocab, words, pos=tags)
    set_clusters(doc, [[(1, 2), *((i, i + 1) for i in range(2, len(doc) - 1))]])
    doc = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert doc[-1]._.coref_clusters == []
    doc.spans["coref_clusters_1"][0] = doc[0:1]
    write_jsonl([doc], file := io.StringIO())
    (sentence,) = json.loads(file.getvalue())["sentences"]
    assert sentence["resolved"].split()[2] == "Nora"


def test_the_users_other_groups_cost_no_new_index(long_cluster):
    doc, shared = long_cluster, long_cluster[0]._.coref_clusters[0]
    doc.spans["mine"] = [doc[0:1]]
    assert doc[5]._.coref_clusters[0] is shared
    doc.spans["mine"].append(doc[1:2])
    assert doc[5]._.coref_clusters[0] is shared
    doc.spans["coref_clusters_2"] = doc.spans.pop("mine")
    assert len(doc[0]._.coref_clusters) == 2


def test_the_index_goes_with_its_doc(nlp):
    doc = Doc(nlp.vocab, ["she"] * 20)
    set_clusters(doc, [[(i, i + 1) for i in range(20)]])
    assert doc[0]._.coref_clusters
    reference = weakref.ref(doc)
    del doc
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize(
    ("token", "pos", "main"), [(1, "NOUN", "Ida"), (1, "PRON", "Ida"), (0, "PROPN", "pilot")]
)
def test_new_tags_change_the_main_mention_of_a_long_cluster(long_cluster, token, pos, main):
    pronoun = long_cluster[300:301]
    assert pronoun._.coref_resolved == "Nora"
    long_cluster[token].pos_ = pos
    assert pronoun._.coref_main.text == main
    assert pronoun._.coref_resolved == long_cluster._.coref_resolved.split()[300]
