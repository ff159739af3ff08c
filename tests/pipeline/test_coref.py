import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_structpred import join_docs
from spacy_structpred.formats import write_docs
from tests.support import toy
from tests.support.helpers import (
    annotation,
    clusters_of,
    configured,
    scores_of,
    small_tables,
    structpred,
    train_components,
)
from tests.support.parse_tasks import make_words

STORY = "Nora bought a kettle it rained she likes it"
CLUSTERS = [["Nora", "she"], ["a kettle", "it"]]


def test_links_pronouns_and_skips_the_expletive(coref):
    doc = coref(STORY)
    assert clusters_of(doc) == CLUSTERS
    assert list(doc.spans) == ["coref_clusters_1", "coref_clusters_2", "structpred_notes", "quotes"]
    assert doc.spans["coref_clusters_2"][1].start == 8


def test_extensions(coref):
    doc = coref(STORY)
    she, kettle = doc[6:7], doc[2:4]
    assert she._.coref_cluster == doc._.coref_clusters[0] == [doc[0:1], she]
    assert she._.coref_main == she._.coref_antecedent == doc[0:1]
    assert she._.coref_margin > 0
    assert (kettle._.coref_antecedent, kettle._.coref_margin) == (None, None)
    assert doc[3]._.coref_clusters == [[kettle, doc[8:9]]]
    assert (doc[1:2]._.coref_cluster, doc[1:2]._.coref_main) == ([], None)
    del doc.spans["coref_clusters_1"]
    assert (she._.coref_antecedent, she._.coref_margin) == (None, None)


def test_clusters_can_be_saved(coref):
    doc = coref(STORY)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for copy in (
        Doc(doc.vocab).from_bytes(doc.to_bytes()),
        next(DocBin().from_bytes(stored).get_docs(doc.vocab)),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
        *coref.pipe([STORY] * 2, n_process=2),
    ):
        assert clusters_of(copy) == CLUSTERS
        assert copy[6:7]._.coref_margin == doc[6:7]._.coref_margin


def test_a_second_run_doubles_nothing(coref):
    doc = coref(STORY)
    doc.spans["coref_clusters_7"] = [doc[1:2]]
    assert annotation(coref(doc)) == annotation(list(coref.pipe(["Ida left", STORY, "so"]))[1])


def test_joining_docs_keeps_clusters_apart(coref):
    assert clusters_of(join_docs([coref(STORY), coref(STORY)])) == CLUSTERS * 2


def test_tiny_inputs(coref):
    texts = ["", " ", "Yes", "?"]
    for docs in (coref.pipe(texts), map(coref, texts)):
        assert [(doc._.coref_resolved, doc._.coref_clusters) for doc in docs] == [
            (t, []) for t in texts
        ]


def test_the_threshold_and_singletons(coref_path):
    strict = configured(coref_path, "latent_coref", link_threshold=1000)
    assert clusters_of(strict(STORY)) == []
    strict = configured(coref_path, "latent_coref", link_threshold=1000, keep_singletons=True)
    assert clusters_of(strict(STORY)) == [["Nora"], ["a kettle"], ["she"], ["it"]]


def test_another_prefix(coref_path):
    doc = configured(coref_path, "latent_coref", span_prefix="chain")(STORY)
    assert list(doc.spans) == ["chain_1", "chain_2", "structpred_notes", "quotes"]
    assert doc._.coref_resolved == "Nora bought a kettle it rained Nora likes the kettle"


def test_the_users_own_mentions(coref_path):
    nlp = configured(coref_path, "latent_coref", mentions_key="mine")
    doc = nlp.make_doc(STORY)
    doc.spans["mine"] = [doc[6:7], doc[0:1], doc[0:1]]
    assert clusters_of(nlp(doc)) == CLUSTERS[:1]
    with pytest.raises(ValueError, match=r"no doc.spans\['mine'\]"):
        nlp(STORY)


def test_a_doc_without_a_parse_is_refused(coref):
    with pytest.raises(ValueError, match=r"needs a parse.*Nora bought"):
        coref.get_pipe("latent_coref")(coref.make_doc(STORY))


def test_a_name_finds_its_cluster_from_afar(coref):
    sequel = "a letter arrived today that Nora wrote"
    doc = coref("Nora bought a kettle " + "it rained " * 500 + sequel)
    assert ["Nora", "Nora"] in clusters_of(doc)


@pytest.mark.parametrize("non_local", [True, False])
def test_learns_another_language(non_local):
    gold = toy.make_docs(spacy.blank("de").vocab, 40, language=toy.GERMAN)
    components = {
        "perceptron_tagger": {},
        "doc_segparser": {},
        "latent_coref": {"non_local": non_local},
    }
    nlp = train_components(gold, components, lang="de", epochs=6)
    doc = nlp("Greta hat ein Sofa es regnet heute putzt sie es")
    assert clusters_of(doc) == [["Greta", "sie"], ["ein Sofa", "es"]]


def test_entities_count_only_for_a_model_trained_with_them(coref):
    doc = coref(STORY)
    margin = doc[6:7]._.coref_margin
    doc.ents = [Span(doc, 0, 2, "PERSON")]
    assert coref.get_pipe("latent_coref")(doc)[6:7]._.coref_margin == margin


def test_gender_is_learned_and_taken_from_a_table(coref_path, toy_files, tmp_path):
    (table := tmp_path / "names.tsv").write_text("Zelda\tFem\tSing\nZeno\tMasc\tSing\n")
    options = ["--syntax", coref_path, "--gender-table", table, *small_tables("latent_coref")]
    structpred("train", "latent_coref", *toy_files, "-o", tmp_path / "m", "--epochs", 1, *options)
    agreement = spacy.load(tmp_path / "m").get_pipe("latent_coref").task_model.agreement
    genders = agreement.usages(make_words(["Nora", "Zelda", "Omar", "Zeno", "Kim"])) // 3
    assert genders.tolist() == [2, 2, 1, 1, 0]


def test_data_without_trees_needs_syntax(segparser_path, gold, toy_files, tmp_path):
    write_docs(gold, data := tmp_path / "own.jsonl")
    records = [json.loads(line) for line in data.read_text("utf-8").splitlines()]
    data.write_text("\n".join(json.dumps({k: r[k] for k in ("text", "clusters")}) for r in records))
    command = [
        "train",
        "latent_coref",
        data,
        data,
        "-o",
        tmp_path / "m",
        *small_tables("latent_coref"),
    ]
    assert "--syntax" in structpred(*command, status=1).stderr
    structpred(*command, "--syntax", segparser_path, "--epochs", 6)
    assert scores_of(tmp_path / "m", toy_files[1])["coref_conll"] > 0.9
