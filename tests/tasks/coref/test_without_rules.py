"""`rules = false` trains and runs the latent-tree model by itself."""

import cProfile
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from tests.support.helpers import (
    SMALL,
    clusters_of,
    configured,
    scores_of,
    small_tables,
    structpred,
    through_pickle,
)

STORY = "Nora bought a kettle it rained she likes it"
CLUSTERS = [["Nora", "she"], ["a kettle", "it"]]
RULES = re.compile(r"coref/(rules|characters|speakers|knowledge)\b|arrays/(quotes)\b")


def rules_called_by(work):
    with cProfile.Profile() as profile:
        work()
    files = (getattr(entry.code, "co_filename", "") for entry in profile.getstats())
    matches = filter(None, (RULES.search(Path(file).as_posix()) for file in files))
    return {match[1] or match[2] for match in matches}


@pytest.fixture(scope="module")
def plain_path(coref_path, toy_files, tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "model"
    options = ["--syntax", coref_path, "--epochs", 6, *small_tables("latent_coref")]
    without_rules = ["--components.latent_coref.rules", "false"]
    structpred("train", "latent_coref", *toy_files, "-o", path, *options, *without_rules)
    return path


def test_the_command_trains_a_model_that_learns(plain_path, toy_files, tmp_path):
    assert scores_of(plain_path, toy_files[1])["coref_conll"] > 0.9
    nlp = spacy.load(plain_path)
    for copy in (nlp, through_pickle(nlp, tmp_path)):
        assert copy.get_pipe("latent_coref").task_model.rules is None
        assert clusters_of(copy(STORY)) == CLUSTERS


@pytest.mark.filterwarnings("ignore:.W102")
def test_its_docs_are_read_and_joined_like_any_others(plain_path):
    nlp = spacy.load(plain_path)
    assert nlp(STORY)._.coref_resolved == "Nora bought a kettle it rained Nora likes the kettle"
    assert clusters_of(Doc.from_docs([nlp(STORY), nlp(STORY)])) == CLUSTERS * 2


@pytest.mark.parametrize("rules", [True, False])
def test_training_calls_no_rule(blank, gold, rules):
    coref = blank.add_pipe("latent_coref", config=SMALL | {"rules": rules})
    examples = [Example(doc, doc) for doc in gold]

    def train():
        coref.initialize(lambda: examples)
        coref.update(examples)

    assert bool(rules_called_by(train)) == rules


def test_weights_that_have_rules_can_run_without_them(bundled):
    text = '"I sold my bike," said Alice Kovacs. Kovacs sat down.'
    plain = configured("spacy_structpred", "latent_coref", rules=False, link_threshold=50.0)
    assert clusters_of(plain(text)) == []
    assert "quotes" not in plain(text).spans
    assert rules_called_by(lambda: plain(text)) == set()
    assert rules_called_by(lambda: bundled(text)) >= {"rules", "characters", "speakers", "quotes"}


def test_what_only_rules_read_is_refused(blank, gold):
    with pytest.raises(ValueError, match=r"gender_table .* needs rules = true"):
        blank.add_pipe("latent_coref", config={"rules": False, "gender_table": "people.txt"})
    coref = blank.add_pipe("latent_coref", config={"rules": False})
    with pytest.raises(ValueError, match=r"knowledge .* needs rules = true"):
        coref.initialize(lambda: [Example(doc, doc) for doc in gold], knowledge="words.bin")
