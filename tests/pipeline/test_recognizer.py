import json
from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span
from spacy.training import Example

from benchmarks import entities as benchmark
from spacy_structpred.doc.arrays.named_entities import are_addresses
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.formats import write_docs
from spacy_structpred.scoring.entity_scorer import score_entities
from spacy_structpred.training.examples import bare_copy
from spacy_structpred.training.recipes import make_pipeline
from tests.support.helpers import (
    entities_of,
    scores_of,
    small_tables,
    starts_of,
    structpred,
    train_components,
)

NER = "perceptron_ner"
TEXT = "Maria Lopez flew to New York on Friday and paid Delta Air Lines $400."
FOUND = [
    ("Maria Lopez", "PERSON"),
    ("New York", "GPE"),
    ("Friday", "DATE"),
    ("Delta Air Lines", "ORG"),
    ("400", "MONEY"),
]


@pytest.fixture(scope="module")
def alone():
    nlp = spacy.blank("en")
    nlp.add_pipe(NER)
    return nlp


def tagged(vocab, text):
    """Each item is word/tag. A word without a tag has no annotation."""
    words, tags = zip(*(item.partition("/")[::2] for item in text.split()))
    return Doc(vocab, list(words), ents=[tag or None for tag in tags])


def trained_on(*texts):
    vocab = spacy.blank("xx").vocab
    docs = [tagged(vocab, text) for text in texts]
    return train_components(docs, {NER: {}}, epochs=10, lang="xx")


def test_the_bundled_weights(alone):
    doc = alone(TEXT)
    assert entities_of(doc) == FOUND
    assert doc.has_annotation("ENT_IOB", require_complete=True)
    assert not any(map(doc.has_annotation, ["TAG", "DEP", "SENT_START"]))
    for recase in (str.lower, str.upper):
        expected = [(recase(text), label) for text, label in FOUND]
        assert entities_of(alone(recase(TEXT).rstrip("."))) == expected


def test_the_labels_are_those_of_spacys_pipelines(alone):
    core = pytest.importorskip("en_core_web_sm").load()
    assert alone.get_pipe(NER).labels == core.get_pipe("ner").labels
    core.replace_pipe("ner", NER)
    assert entities_of(core(TEXT)) == FOUND


def test_presets_are_binding(alone):
    patterns = [{"label": "SONG", "pattern": "York on Friday", "id": "song"}]
    blank = spacy.blank("en", vocab=alone.vocab)
    blank.add_pipe("entity_ruler").add_patterns(patterns)
    doc = blank(TEXT)
    doc.set_ents([Span(doc, 1, 2, "GPE", kb_id="Q1")], blocked=[doc[9:13]], default="unmodified")
    found = {(e.text, e.label_, e.kb_id_, e.id_) for e in alone(doc).ents}
    assert {("Lopez", "GPE", "Q1", ""), ("York on Friday", "SONG", "", "song")} < found
    assert ("400", "MONEY", "", "") in found
    assert not any(token.ent_type for token in doc[9:13])


WORDS = st.sampled_from(["New", "York", "Times", "Maria", "Lopez", "of", "3", "May", "\n", " "])


@given(st.lists(st.tuples(WORDS, st.sampled_from([None, None, True])), max_size=25), st.data())
def test_entities_keep_to_sentences_and_presets(alone, tokens, data):
    doc = Doc(alone.vocab, [w for w, _ in tokens], sent_starts=[s for _, s in tokens] or None)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(doc)), max_size=4)))
    labels = st.sampled_from(["ORG", "OWN"])
    presets = {(start, end, data.draw(labels)) for start, end in list(pairwise(cuts))[::2]}
    doc.ents = [Span(doc, *preset) for preset in presets]
    found = {(entity.start, entity.end, entity.label_) for entity in alone(doc).ents}
    assert presets <= found
    for start, end, _ in found - presets:
        assert not any(token.is_sent_start for token in doc[start + 1 : end])
        assert not (doc[start].is_space or doc[end - 1].is_space)


def test_a_line_break_may_lie_in_an_entity_but_no_paragraph_or_turn(alone):
    assert entities_of(alone("We flew to New\nYork today"))[0] == ("New\nYork", "GPE")
    turns = alone.make_doc("We flew to New York today")
    turns.spans["speakers"] = [Span(turns, 0, 4, "A"), Span(turns, 4, 6, "B")]
    for doc in (alone("We flew to New\n\nYork today"), alone(turns)):
        assert not any("New" in entity.text and "York" in entity.text for entity in doc.ents)


def test_a_later_parser_splits_no_entity(blank):
    blank.add_pipe(NER)
    blank.add_pipe("doc_segparser", config={"boundary_bias": 1000})
    doc = blank(TEXT)
    assert entities_of(doc) == FOUND
    assert starts_of(doc) == [token.i for token in doc if token.ent_iob_ != "I"]


def test_missing_annotation_is_not_taken_for_no_entity():
    known = "take/O aspirin/B-DRUG forte/I-DRUG daily/O"
    nlp = trained_on(known, *["take/O aspirin forte daily/O", "take aspirin forte"] * 5)
    assert entities_of(nlp("take aspirin forte daily")) == [("aspirin forte", "DRUG")]
    assert not trained_on(known, *["take/O aspirin/O forte/O daily/O"] * 10)(
        "take aspirin forte"
    ).ents


def test_labels_can_come_after_initializing():
    nlp = trained_on("take/O aspirin/B-DRUG")
    nlp.get_pipe(NER).add_label("ILLNESS")
    doc = tagged(nlp.vocab, "cure/O gout/B-ILLNESS with/O aspirin/B-DRUG")
    for _ in range(10):
        nlp.update([Example(bare_copy(doc, nlp.vocab), doc)])
    assert entities_of(nlp(doc.text)) == entities_of(doc)
    assert nlp.get_pipe(NER).labels == ("DRUG", "ILLNESS")


def test_data_that_cannot_teach_is_named():
    with pytest.raises(ValueError, match="the data has no entities"):
        trained_on("take/O it/O", "aspirin")


def test_data_without_any_outside_word_has_its_unmarked_words_for_that():
    nlp = trained_on("take aspirin/B-DRUG daily", "they take morphine/B-DRUG")
    assert entities_of(nlp("they take aspirin daily")) == [("aspirin", "DRUG")]


def test_a_new_label_does_not_cost_the_old_ones(tmp_path):
    line = "Maria|O Lopez|O takes|O aspirin|B-DRUG in|O New|O York|O on|O Friday|O .|O\n"
    (data := tmp_path / "own.iob").write_text(line * 20)
    command = ["train", NER, data, data, "-o", tmp_path / "m", "--from", "spacy_structpred"]
    structpred(*command, "--epochs", 3)
    nlp = spacy.load(tmp_path / "m")
    found = entities_of(nlp("Maria Lopez takes aspirin in New York on Friday."))
    assert found == [FOUND[0], ("aspirin", "DRUG"), *FOUND[1:3]]
    assert nlp.meta["performance"]["ents_p"] == 1


@pytest.mark.parametrize(
    "address",
    [
        " ida.holm@example.org",
        " Ida.Holm@Example.ORG",
        "<ida@example.org>",
        " www.idaholm.com",
        " idaholm.com",
        "(ida@example.org)",
        ";ida@example.org",
    ],
)
def test_an_address_is_no_name(bundled, address):
    assert entities_of(bundled(f"Clerk: Ida Holm{address}")) == [("Ida Holm", "PERSON")]


@pytest.mark.parametrize("site", ["JD.com", "AMAZON.COM", "amazon.com"])
def test_a_site_that_may_be_a_companys_name_is_left_to_the_model(bundled, site):
    words = DocWords(bundled.make_doc(f"Profits at {site} rose last year."))
    assert not are_addresses(words).any()


def test_an_address_may_be_a_preset_a_company_or_of_the_users_label(alone):
    doc = alone.make_doc("Ida Holm ida.holm@example.org and Ola Vik ola.vik@example.org")
    doc.ents = [Span(doc, 2, 3, "EMAIL")]
    assert [entity.label_ for entity in alone(doc).ents] == ["PERSON", "EMAIL", "PERSON"]
    assert entities_of(alone("She works for Amazon.com.")) == [("Amazon.com", "ORG")]
    gold = tagged(alone.vocab, "mail/O ida@example.org/B-EMAIL")
    nlp = train_components([gold], {NER: {}}, epochs=10, lang="en")
    assert entities_of(nlp(gold.text)) == entities_of(gold)


def test_the_scores_are_spacys_but_for_missing_annotation(blank):
    gold = tagged(blank.vocab, "a/B-X b/I-X c/O d/B-Y e/O f/B-X")
    found = tagged(blank.vocab, "a/B-X b/I-X c/B-Y d/B-X e/O f/O")
    examples = [Example(found, gold), Example(found, bare_copy(gold, blank.vocab))]
    expected = spacy.scorer.get_ner_prf(examples)
    scores = score_entities(examples)
    assert scores.keys() == expected.keys()
    for label, of_label in expected.pop("ents_per_type").items():
        assert scores["ents_per_type"][label] == pytest.approx(of_label)
    assert {key: scores[key] for key in expected} == pytest.approx(expected)
    partial = tagged(blank.vocab, "a/B-X b/I-X c d e/O f/O")
    assert score_entities([Example(found, partial)])["ents_f"] == 1


@pytest.mark.parametrize("name", ["own.iob", "own.spacy", "own.jsonl"])
def test_training_with_your_own_labels(blank, tmp_path, name):
    texts = [f"give/O them/O {drug}/B-DRUG {n}/B-DOSE mg/I-DOSE" for n, drug in enumerate("xyz", 2)]
    if name.endswith(".iob"):
        rows = (text.replace(" ", "\n").replace("/", "\t") for text in texts)
        (tmp_path / name).write_text("\n\n".join(rows))
    else:
        write_docs([tagged(blank.vocab, text) for text in texts], tmp_path / name)
    data, model = tmp_path / name, tmp_path / "m"
    structpred("train", NER, data, data, "-o", model, "--lang", "de", *small_tables(NER))
    assert scores_of(model, data) == {"ents_p": 1, "ents_r": 1, "ents_f": 1}
    output = structpred("annotate", "--model", model, "--format", "jsonl", stdin="give them x 9 mg")
    assert [entity["label"] for entity in json.loads(output.stdout)["ents"]] == ["DRUG", "DOSE"]


@pytest.mark.parametrize("option", ["--from", "--syntax", "--context"])
def test_training_can_build_on_the_bundle(tmp_path, option):
    (data := tmp_path / "own.iob").write_text("Take|O aspirin|B-DRUG with|O water|O .|O\n" * 20)
    structpred("train", NER, data, data, "-o", tmp_path / "m", option, "spacy_structpred")
    nlp = spacy.load(tmp_path / "m")
    assert entities_of(nlp("Take aspirin with water.")) == [("aspirin", "DRUG")]
    assert (FOUND[0] in entities_of(nlp(TEXT))) == (option == "--from")
    assert ("doc_segparser" in nlp.pipe_names) == (option == "--syntax")


@pytest.mark.parametrize(
    ("ours", "theirs"), [(NER, "ner"), ("perceptron_lemmatizer", "lemmatizer")]
)
def test_it_takes_the_place_of_spacys_own(ours, theirs):
    pytest.importorskip("en_core_web_sm")
    names = make_pipeline(ours, {}, syntax="en_core_web_sm").pipe_names
    assert (names[-1], "parser" in names, theirs in names) == (ours, True, False)


def test_the_flag_adds_it(coref_path):
    def record(*options):
        command = ["annotate", "--model", coref_path, "--format", "jsonl", *options]
        return json.loads(structpred(*command, stdin=TEXT).stdout)

    assert "ents" not in record()
    entities = record("--entities")["ents"]
    assert [(TEXT[e["start_char"] : e["end_char"]], e["label"]) for e in entities] == FOUND
    assert record("--entities", f"--components.{NER}.entity_bias", "-1000")["ents"] == []
    assert "shows no entities" in structpred("annotate", "--entities", stdin=TEXT).stderr


def test_the_flag_makes_finished_outputs_stale(annotate, tmp_path):
    command = ["in/", "-o", "out/", "--format", "jsonl", "--resume"]
    annotate(*command, files={"in/a.txt": TEXT})
    assert "Skipped" not in annotate(*command, "--entities").stderr
    assert "Skipped 1" in annotate(*command, "--entities").stderr
    assert json.loads((tmp_path / "out/a.jsonl").read_text())["ents"]


def test_the_flag_needs_weights_for_the_language(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    refusal = structpred("annotate", "--model", tmp_path, "--entities", stdin="Hallo", status=1)
    assert f"structpred train {NER}" in refusal.stderr


def test_f1_on_universal_ner(corpora, alone):
    gold = benchmark.read_gold(corpora)
    for docs in (gold, list(map(benchmark.in_lower_case, gold))):
        assert benchmark.entity_scores(alone, docs)["ents_f"] > 0.63
