"""The English weights, alone and beside spaCy's own components."""

from dataclasses import replace

import pytest
import spacy
from spacy.training import Example

from spacy_structpred.formats import write_docs
from spacy_structpred.pipeline import stored_model
from spacy_structpred.storage import bundle
from tests.support.helpers import (
    SMALL,
    annotation,
    assert_well_parsed,
    clusters_of,
    small_tables,
    starts_of,
    structpred,
)

TEXT = "Nora bought a kettle. She likes it."
CLUSTERS = [["Nora", "She"], ["a kettle", "it"]]
TALK = "the bus was late we walked home"


@pytest.fixture
def core():
    return pytest.importorskip("en_core_web_sm").load()


def test_the_command_runs_spacys_own_pipeline(core):
    output = structpred("annotate", "--model", core.path, "--format", "conllu", stdin=TEXT).stdout
    assert "\tdobj\t" in output


def english(*names, **settings):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=settings.get(name, {}))
    return nlp


def test_the_whole_pipeline(bundled):
    assert bundled.pipe_names == [
        "perceptron_tagger",
        "perceptron_lemmatizer",
        "doc_segparser",
        "latent_coref",
        "ner",
    ]
    assert bundled(TEXT)._.coref_resolved == "Nora bought a kettle. Nora likes the kettle."
    assert starts_of(bundled(TALK)) == starts_of(bundled(TALK.upper())) == [0, 4]
    assert sum(path.stat().st_size for path in bundle.DEFAULT.folder.rglob("*")) < 40_000_000


def test_a_parser_alone_tags_privately(bundled):
    doc = english("doc_segparser")(TALK)
    assert [(t.head.i, t.dep_) for t in doc] == [(t.head.i, t.dep_) for t in bundled(TALK)]
    assert not doc.has_annotation("TAG")


def test_coreference_alone_parses_privately():
    doc = english("latent_coref")(TEXT)
    assert clusters_of(doc) == CLUSTERS
    assert not any(map(doc.has_annotation, ["TAG", "DEP", "SENT_START"]))


def test_upstream_doc_never_runs_its_own():
    with pytest.raises(ValueError, match="has no tags"):
        english("doc_segparser", doc_segparser={"upstream": "doc"})(TALK)


def test_around_the_sentencizer():
    text = f"{TALK}. Nobody had a coat."
    assert starts_of(english("sentencizer", "doc_segparser")(text)) == [0, 8]
    assert starts_of(english("sentencizer", "swap_parser")(text)) == [0, 8]
    refining = english("sentencizer", "doc_segparser", doc_segparser={"presets": "starts"})
    assert {0, 8} <= set(starts_of(refining(text)))
    assert_well_parsed(english("doc_segparser", "sentencizer")(text))


def test_after_spacys_pipeline_nothing_else_changes(core):
    before, _ = annotation(core(TEXT))
    core.add_pipe("latent_coref")
    doc = core(TEXT)
    assert (annotation(doc)[0], clusters_of(doc)) == (before, CLUSTERS)


@pytest.mark.parametrize("place", ["before", "after"])
@pytest.mark.parametrize("other", ["parser", "ner", "lemmatizer", "entity_ruler", "merge_entities"])
def test_beside_spacys_components(core, place, other):
    core.add_pipe("entity_ruler").add_patterns([{"label": "PRODUCT", "pattern": "green tea"}])
    core.add_pipe("merge_entities")
    core.add_pipe("doc_segparser", **{place: other})
    core.add_pipe("latent_coref")
    doc = core(f"{TEXT} The cat hates green tea.")
    assert_well_parsed(doc)
    assert clusters_of(doc)[:2] == CLUSTERS
    assert (doc[1].lemma_, doc.ents[-1].text, starts_of(doc)) == ("buy", "green tea", [0, 5, 9])
    assert [chunk.text for chunk in doc.noun_chunks][:4] == ["Nora", "a kettle", "She", "it"]


@pytest.mark.parametrize("other", ["parser", "ner", "lemmatizer", "entity_ruler"])
def test_coreference_before_spacys_components(core, other):
    core.add_pipe("entity_ruler").add_patterns([{"label": "PRODUCT", "pattern": "kettle"}])
    core.add_pipe("latent_coref", before=other)
    assert clusters_of(core(TEXT)) == CLUSTERS


def test_noun_chunks(bundled):
    text = "The dog gave a bone to my sister's old cat in New York."
    expected = ["The dog", "a bone", "my sister's old cat", "New York"]
    for nlp in (bundled, english("doc_segparser")):
        assert [chunk.text for chunk in nlp(text).noun_chunks] == expected


def test_analyze_pipes():
    assert not any(english("doc_segparser", "latent_coref").analyze_pipes()["problems"].values())
    german = spacy.blank("de")
    german.add_pipe("latent_coref")
    assert "token.dep" in german.analyze_pipes()["problems"]["latent_coref"]


def test_a_saved_pipeline_needs_no_bundle(tmp_path, monkeypatch):
    english("latent_coref").to_disk(tmp_path)
    monkeypatch.setattr(bundle, "DEFAULT", replace(bundle.DEFAULT, folder=tmp_path / "gone"))
    stored_model.bundled_model.cache_clear()
    assert clusters_of(spacy.load(tmp_path)(TEXT)) == CLUSTERS


def test_training_never_starts_from_the_bundle_unasked(gold):
    nlp = english("perceptron_tagger", perceptron_tagger=SMALL)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold]
    assert nlp(TEXT)[0].tag_ == "NNP"
    with pytest.raises(ValueError, match=r"nlp.initialize"):
        nlp.update(examples)
    nlp.initialize(lambda: examples)
    assert "NNP" not in nlp.get_pipe("perceptron_tagger").labels
    assert english("perceptron_tagger")(TEXT)[0].tag_ == "NNP"


def test_the_bundle_parses_for_a_users_coreference(gold, tmp_path):
    write_docs(gold, data := tmp_path / "own.jsonl")
    options = ["--syntax", "spacy_structpred", "--epochs", 3, *small_tables("latent_coref")]
    structpred("train", "latent_coref", data, data, "-o", tmp_path / "m", *options)
    assert clusters_of(spacy.load(tmp_path / "m")("Nora bought a kettle she likes it"))[0] == [
        "Nora",
        "she",
    ]


def test_a_gender_table_without_data_is_refused(tmp_path):
    (table := tmp_path / "names.tsv").write_text("Nora\tMasc\tSing\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("latent_coref")
    nlp.config["initialize"]["components"]["latent_coref"] = {"gender_table": str(table)}
    with pytest.raises(ValueError, match="no data to train"):
        nlp.initialize()
    assert clusters_of(nlp(TEXT)) == CLUSTERS


def test_loading_an_untrained_component_goes_back_to_the_bundle(coref):
    nlp = english("perceptron_tagger")
    tagger = nlp.get_pipe("perceptron_tagger")
    tagger.from_bytes(coref.get_pipe("perceptron_tagger").to_bytes())
    assert nlp(TEXT)[0].tag_ == "PR"
    tagger.from_bytes(spacy.blank("de").add_pipe("perceptron_tagger").to_bytes())
    assert nlp(TEXT)[0].tag_ == "NNP"


def test_the_bundled_tagger_refuses_to_find_sentences():
    with pytest.raises(ValueError, match="not trained with find_sentences = True"):
        spacy.load("spacy_structpred", config={"components.perceptron_tagger.find_sentences": True})
