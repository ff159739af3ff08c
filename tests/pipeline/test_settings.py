"""How settings are checked, and the refusal of those that the weights cannot honour."""

from dataclasses import fields, replace

import pytest
import spacy
from thinc.api import ConfigValidationError

from spacy_structpred.pipeline.factories import SETTINGS
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.settings.parsing import (
    SegparserSettings,
)
from spacy_structpred.tasks.settings.tagging import (
    TaggerSettings,
)
from spacy_structpred.training.examples import make_example
from tests.support.helpers import (
    SMALL,
    STORY,
    annotation,
    configured,
    small_tables,
    starts_of,
    structpred,
    through_disk,
    through_pickle,
)

UNHONOURED = [
    ("perceptron_tagger", "find_sentences", True),
    ("perceptron_tagger", "features", ["this.word"]),
    ("perceptron_tagger", "extra_features", ["prev2.shape + next3.shape + this.length"]),
    ("perceptron_tagger", "vectors", "en_core_web_md"),
    ("doc_segparser", "label_features", ["dep.word"]),
    ("doc_segparser", "labels_in_beam", True),
    ("doc_segparser", "boundary_timing", "early"),
    ("doc_segparser", "trivial_trees", True),
    ("latent_coref", "non_local", False),
]


@pytest.mark.parametrize(("component", "name", "value"), UNHONOURED)
def test_only_the_architecture_can_be_refused(component, name, value):
    kinds = {setting.name: setting.metadata["kind"] for setting in fields(SETTINGS[component])}
    assert kinds[name] == "architecture"


@pytest.mark.parametrize(
    ("config", "message"),
    [({"beam_width": "wide"}, "beam_width"), ({"features": 3}, "features"), ({"beam": 2}, "beam")],
)
@pytest.mark.parametrize("component", SETTINGS)
def test_spacy_checks_names_and_types(component, config, message):
    with pytest.raises(ConfigValidationError, match=message):
        spacy.blank("xx").add_pipe(component, config=config)


@pytest.mark.parametrize(("component", "name", "value"), UNHONOURED)
def test_loaded_weights_refuse_what_they_lack(coref_path, component, name, value):
    with pytest.raises(ValueError, match=f"'{component}' were not trained with {name} = "):
        configured(coref_path, component, **{name: value})


@pytest.mark.parametrize(("component", "name", "value"), UNHONOURED)
def test_bundled_weights_refuse_it_when_they_are_first_used(blank, component, name, value):
    blank.add_pipe(component, config={name: value})
    with pytest.raises(ValueError, match=f"'{component}' were not trained with {name} = "):
        blank("It rained. We left.")


def test_bytes_are_refused_too(coref, blank):
    parser = blank.add_pipe("doc_segparser", config={"labels_in_beam": True})
    with pytest.raises(ValueError, match="labels_in_beam = True"):
        parser.from_bytes(coref.get_pipe("doc_segparser").to_bytes())


def test_a_parser_of_given_sentences_cannot_find_them(toy_files, blank, tmp_path):
    small = small_tables("perceptron_tagger", "swap_parser")
    structpred("train", "swap_parser", *toy_files, "-o", tmp_path, "--epochs", 1, *small)
    with pytest.raises(ValueError, match="boundary_timing = 'late'"):
        blank.add_pipe("doc_segparser").from_disk(tmp_path / "swap_parser")


def test_settings_that_the_weights_have_or_do_not_need_change_nothing(coref, coref_path):
    templates = coref.get_pipe("doc_segparser").settings.templates
    settings = {"features": templates[::-1], "table_bits": 10, "oracle": "eager", "train_margin": 3}
    nlp = configured(coref_path, "doc_segparser", **settings)
    assert annotation(nlp(STORY)) == annotation(coref(STORY))


@pytest.mark.parametrize("copy", [through_disk, through_pickle])
def test_saving_is_no_way_round_a_refusal(blank, gold, copy, tmp_path):
    """But the copy opens, and can be trained with the setting."""
    blank.add_pipe("perceptron_tagger", config={"features": ["this.word"], **SMALL})
    nlp = copy(blank, tmp_path)
    with pytest.raises(ValueError, match="not trained with features"):
        nlp(STORY)
    examples = [make_example(nlp, doc) for doc in gold]
    nlp.initialize(lambda: examples)
    nlp.update(examples)
    assert nlp(STORY)[1].pos_ == "VERB"


def test_training_on_refuses_new_templates_but_can_learn_sentences(coref_path, toy_files, tmp_path):
    command = ["train", "perceptron_tagger", *toy_files, "-o", tmp_path / "m", "--from", coref_path]
    tagger = "--components.perceptron_tagger"
    refusal = structpred(*command, f"{tagger}.features", '["this.word"]', status=1)
    assert "not trained with features" in refusal.stderr
    structpred(*command, f"{tagger}.find_sentences", "true")
    assert starts_of(spacy.load(tmp_path / "m")(STORY)) == [0, 4]


@pytest.mark.parametrize(
    ("settings", "change", "message"),
    [
        (TaggerSettings(), {"table_bits": 29}, "table_bits must be from 8 to 28, not 29"),
        (SegparserSettings(), {"oracle": "best"}, "Unknown oracle 'best'. Choose from: eager"),
        (CorefSettings(), {"link_threshold": float("nan")}, "link_threshold must be from"),
    ],
)
def test_a_value_out_of_range_is_named(settings, change, message):
    with pytest.raises(ValueError, match=message):
        replace(settings, **change)
