"""The English pipeline finds entities, with a component that is named as spaCy's is."""

import json

import pytest
import spacy
from spacy.training import Example

from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.plan import Plan
from spacy_structpred.storage.bundle import NAME, RECOGNIZER
from tests.support.helpers import annotation, entities_of, structpred

TEXT = "The Mary Rose sank near Portsmouth."
SHIPS = [{"label": "SHIP", "pattern": "Mary Rose"}]
WITH_SHIP = [("Mary Rose", "SHIP"), ("Portsmouth", "GPE")]


def recognizers_of(nlp):
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == RECOGNIZER]


def test_it_can_be_left_out_and_changes_nothing_else(bundled):
    text = "we met ana silva in new york she flew home on friday"
    doc = bundled(text)
    assert entities_of(doc)[:2] == [("ana silva", "PERSON"), ("new york", "GPE")]
    with bundled.select_pipes(disable="ner"):
        without = [bundled(text)]
    without += [spacy.load(NAME, **{option: ["ner"]})(text) for option in ("disable", "exclude")]
    assert not any(other.has_annotation("ENT_IOB") for other in without)
    doc.set_ents([], default="missing")
    assert all(annotation(other) == annotation(doc) for other in without)


def test_an_added_recogniser_takes_its_place(tmp_path):
    nlp = spacy.load(NAME)
    nlp.add_pipe(RECOGNIZER)
    nlp.add_pipe("entity_ruler", before=RECOGNIZER).add_patterns(SHIPS)
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path)):
        assert (entities_of(each(TEXT)), recognizers_of(each)) == (WITH_SHIP, [RECOGNIZER])


def test_the_settings_of_an_added_recogniser_count():
    nlp = spacy.load(NAME)
    nlp.add_pipe(RECOGNIZER, config={"entity_bias": -1000})
    assert not nlp(TEXT).ents


def test_two_recognisers_that_are_wanted_both_stay(tmp_path):
    nlp = spacy.load(NAME, exclude=["latent_coref"])
    nlp.add_pipe(RECOGNIZER, "second")
    assert recognizers_of(nlp) == ["ner", "second"]
    nlp.rename_pipe("second", RECOGNIZER)
    nlp.to_disk(tmp_path)
    assert recognizers_of(spacy.load(tmp_path)) == ["ner", RECOGNIZER]


def test_data_without_entities_leaves_its_weights(gold):
    nlp = spacy.load(NAME, enable=["ner"])
    nlp.initialize(lambda: [Example(nlp.make_doc(doc.text), doc) for doc in gold])
    assert WITH_SHIP[1] in entities_of(nlp(TEXT))


def test_the_command_needs_no_flag():
    record = json.loads(structpred("annotate", "--format", "jsonl", stdin=TEXT).stdout)
    assert record["ents"][-1]["text"] == "Portsmouth"


@pytest.mark.parametrize(("name", "flag"), [("ner", True), (RECOGNIZER, True), (RECOGNIZER, False)])
def test_the_command_has_one_recogniser_under_either_name(name, flag):
    nlp = load_pipeline(Plan(NAME, {f"components.{name}.entity_bias": -1000}, entities=flag))
    assert (nlp(TEXT).ents, recognizers_of(nlp)) == ((), ["ner"])
