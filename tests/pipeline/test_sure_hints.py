"""The bundled weights follow a sure hint without scoring the other moves."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_structpred.storage.model_file import ModelFileError
from spacy_structpred.tasks.parsing import model as parsing
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.training.examples import make_example
from tests.support.helpers import ROOT

SHORTCUTS = ["perceptron_tagger", "doc_segparser", "ner"]
TALK = (ROOT / "examples/talk.txt").read_text("utf-8")


@pytest.fixture
def models(bundled):
    return [bundled.get_pipe(name).task_model for name in SHORTCUTS]


def test_the_shortcut_saves_work_and_changes_little(bundled, models, monkeypatch):
    beams, beam_for = [], parsing.beam_for
    monkeypatch.setattr(parsing, "beam_for", lambda *a: beams.append(beam_for(*a)) or beams[-1])
    columns = ["TAG", "HEAD", "DEP", "ENT_TYPE"]
    short = bundled(TALK).to_array(columns)
    for model in models:
        monkeypatch.setattr(model, "sure_lead", 0)
    assert (bundled(TALK).to_array(columns) == short).all(axis=1).mean() > 0.97
    assert beams[0].n_states < 0.8 * beams[1].n_states


@pytest.mark.parametrize("lead", [1, 16, 127])
def test_presets_come_before_any_hint(bundled, models, monkeypatch, lead):
    for model in models:
        monkeypatch.setattr(model, "sure_lead", lead)
    words, rng = TALK.split(), np.random.default_rng(0)
    starts = [True, *(rng.random(len(words) - 1) < 0.15).tolist()]
    doc = Doc(bundled.vocab, words, sent_starts=starts)
    doc.set_ents([Span(doc, 1, 2, "THING")], default="missing")
    bundled(doc)
    assert [token.is_sent_start for token in doc] == starts
    assert [token.dep_ for token in doc].count("ROOT") == sum(starts)
    assert doc[1].ent_type_ == "THING"


def test_a_bias_comes_before_any_hint():
    biases = {"doc_segparser.boundary_bias": 50.0, "ner.entity_bias": 50.0}
    config = {f"components.{name}": bias for name, bias in biases.items()}
    doc = spacy.load("spacy_structpred", config=config)("she opened the old door")
    assert len(list(doc.sents)) == len(doc.ents) == len(doc)


def test_training_ends_the_shortcut(gold):
    nlp = spacy.load("spacy_structpred", exclude=["perceptron_lemmatizer", "latent_coref", "ner"])
    assert all(component.task_model.sure_lead for _, component in nlp.pipeline)
    nlp.update([make_example(nlp, gold[0])])
    assert not any(component.task_model.sure_lead for _, component in nlp.pipeline)


@pytest.mark.parametrize("lead", [-1, 128, 2**40, "2"])
def test_a_file_with_an_impossible_lead_is_refused(models, lead):
    file = models[1].save()
    file.values["sure_lead"] = lead
    with pytest.raises(ModelFileError, match="sure_lead"):
        Parser.from_bytes(file.to_bytes())
