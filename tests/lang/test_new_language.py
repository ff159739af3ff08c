"""A language is one folder and one set of weights. Here both come from a temporary directory."""

import shutil
import sys
from functools import cache
from types import SimpleNamespace

import pytest
import spacy
from spacy.cli.package import package
from spacy.tokens import Doc

from spacy_structpred import lang
from spacy_structpred.batch.plan import Plan
from spacy_structpred.formats import write_docs
from spacy_structpred.lang import Lang, language
from spacy_structpred.pipeline.inputs import Inputs
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.pipeline.stored_model import bundled_values
from spacy_structpred.pipeline.wrong_language import wrong_language
from spacy_structpred.storage import bundle
from tests.support import toy
from tests.support.helpers import annotation, small_tables, structpred, through_pickle

# The toy treebank is German, but stands for a language that the package has nothing for.
CODE, NAME = "nl", "nl_structpred"
EDITED = "Greta hat ein Sofa. Das Sofa wackelt."
SPOKEN = "greta hat ein sofa das sofa wackelt"
TREEBANK = toy.GERMAN | {
    "opening": f"{toy.GERMAN['opening']} ./PUNCT/2/punct",
    "sequels": [
        f"{pattern[0].upper()}{pattern[1:]} ./PUNCT/{root}/punct"
        for pattern, root in zip(toy.GERMAN["sequels"], (2, 3, 2))
    ],
}
RULES = """
from spacy_structpred.lang.base import Lang


class Toy(Lang):
    pronoun_forms = ("hij", "zijn")

    def can_replace(self, pronoun, phrase):
        return True

    def in_place_of(self, pronoun, text, phrase, is_name):
        return f"{text}s" if pronoun.lower_ == "zijn" else text


LANGUAGE = Toy()
"""


def forget_languages():
    for function in (language, bundle._installed, bundle._in_package):
        function.cache_clear()
    for name in (NAME, "en_structpred", f"{lang.__name__}.{CODE}"):
        sys.modules.pop(name, None)


@pytest.fixture(autouse=True)
def fresh():
    forget_languages()
    yield
    forget_languages()


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A tagger, a parser and a punctuator, under other names than their factories'."""
    folder, vocab = tmp_path_factory.mktemp("toy"), spacy.blank(CODE).vocab
    edited, bare, syntax, model = (folder / n for n in ("a.conllu", "b.spacy", "syntax", "model"))
    write_docs(toy.make_docs(vocab, 40, language=TREEBANK), edited)
    structpred("convert", edited, bare, "--strip", "--lang", CODE)
    small = small_tables("perceptron_tagger", "doc_segparser")
    structpred("train", "doc_segparser", bare, bare, "-o", syntax, "--lang", CODE, *small)
    small = small_tables("perceptron_punctuator")
    options = "-o", model, "--syntax", syntax, "--epochs", 3, *small
    structpred("train", "perceptron_punctuator", edited, edited, *options)
    nlp = spacy.load(model)
    nlp.rename_pipe("perceptron_tagger", "tagger")
    nlp.rename_pipe("doc_segparser", "parser")
    nlp.to_disk(folder / "renamed")
    return SimpleNamespace(pipeline=folder / "renamed", syntax=syntax, data=bare)


@cache
def packaged(pipeline):
    (folder := pipeline.with_suffix(".package")).mkdir()
    package(pipeline, folder, name="structpred", version="1.0", create_sdist=False)
    return next(folder.iterdir())


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Do what pip would with the result of `spacy package`."""

    def install(pipeline, code=CODE):
        name = f"{code}_structpred"
        site = shutil.copytree(packaged(pipeline), tmp_path / "site")
        shutil.copy(site / "meta.json", site / name)
        (info := site / f"{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[spacy_models]\n{name} = {name}\n")
        monkeypatch.syspath_prepend(site)
        forget_languages()
        return site

    return install


def with_component(factory, code=CODE, **settings):
    nlp = spacy.blank(code)
    nlp.add_pipe(factory, config=settings)
    return nlp


def resolved():
    nlp = with_component("latent_coref")
    doc = Doc(nlp.vocab, "Jan zoekt zijn fiets".split())
    doc.spans["coref_clusters_1"] = [doc[:1], doc[2:3]]
    return doc._.coref_resolved.strip()


def test_a_folder_gives_a_language_its_rules(tmp_path, monkeypatch):
    assert resolved() == "Jan zoekt zijn fiets"
    (tmp_path / CODE).mkdir()
    (tmp_path / CODE / "__init__.py").write_text(RULES)
    monkeypatch.setattr(lang, "__path__", [*lang.__path__, str(tmp_path)])
    forget_languages()
    assert resolved() == "Jan zoekt Jans fiets"


@pytest.mark.parametrize("code", ["xx", "", "base", "en.verbs"])
def test_any_other_code_gets_the_neutral_answers(code):
    assert type(language(code)) is Lang
    assert bundle.bundle_for(code) is None


def test_a_language_overrides_only_what_is_asked():
    for code in ("en", "de", "tr", "az"):
        own = {name for name in vars(type(language(code))) if not name.startswith("_")}
        assert own and own <= set(vars(Lang))


def test_the_neutral_answers_follow_what_a_language_overrides():
    class Dutch(Lang):
        conjunction = "en"

    couple = spacy.blank(CODE)("Jan en Anna")[:]
    assert Dutch().is_plural(couple) and not Lang().is_plural(couple)
    assert Dutch().is_coordination(couple) and not Lang().is_coordination(couple)


def test_a_package_without_its_folder_of_weights_has_no_bundle(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MODELS", tmp_path / "gone")
    assert bundle.bundle_for(CODE) is None


def test_without_weights_a_language_is_told_to_train():
    with pytest.raises(ValueError, match=f"has no bundled weights.*--lang {CODE}"):
        with_component("perceptron_punctuator")(SPOKEN)
    with pytest.raises(ValueError, match="has a bundled tagger and parser"):
        with_component("perceptron_punctuator", upstream="own")


def test_an_installed_pipeline_gives_a_language_its_weights(trained, install):
    install(trained.pipeline)
    doc = with_component("perceptron_punctuator")(SPOKEN)
    assert doc._.readable == EDITED
    assert not doc.has_annotation("POS")  # It tagged and parsed privately.
    parser = with_component("doc_segparser")
    assert "nsubj" in parser.get_pipe("doc_segparser").labels
    assert [len(sentence) for sentence in parser(SPOKEN).sents] == [4, 3]
    assert not any(parser.analyze_pipes()["problems"].values())
    with pytest.raises(ValueError, match="has no bundled weights"):
        with_component("perceptron_ner")(SPOKEN)


def test_so_does_a_folder_in_the_package(trained, tmp_path, monkeypatch):
    shutil.copytree(trained.pipeline, tmp_path / CODE)
    monkeypatch.setattr(bundle, "MODELS", tmp_path)
    assert with_component("perceptron_punctuator")(SPOKEN)._.readable == EDITED


def test_the_installed_pipeline_keeps_its_results_and_parses_once(trained, install):
    expected = spacy.load(trained.pipeline)(SPOKEN)
    install(trained.pipeline)
    nlp = spacy.load(NAME)
    doc = nlp(SPOKEN)
    assert (annotation(doc), doc._.readable) == (annotation(expected), EDITED)
    inputs = Inputs(doc, nlp.get_pipe("perceptron_punctuator").stored, "auto")
    assert not any(map(inputs.is_private, bundle.LAYERS))


def test_what_is_saved_needs_the_installed_pipeline_no_longer(trained, install, tmp_path):
    site = install(trained.pipeline)
    nlp = with_component("perceptron_punctuator")
    nlp.to_disk(tmp_path / "saved")
    with_component("perceptron_punctuator", upstream="doc").to_disk(tmp_path / "dependent")
    assert through_pickle(nlp, tmp_path)(SPOKEN)._.readable == EDITED
    shutil.rmtree(site)
    forget_languages()
    assert spacy.load(tmp_path / "saved")(SPOKEN)._.readable == EDITED
    auto = {"components.perceptron_punctuator.upstream": "auto"}
    with pytest.raises(ValueError, match=f"the language '{CODE}' has no bundled one"):
        spacy.load(tmp_path / "dependent", config=auto)(SPOKEN)


def test_the_command_adds_the_languages_punctuator(trained, install):
    def annotate(**options):
        arguments = "--model", trained.syntax, "--punctuate", "--any-language", "--format", "text"
        return structpred("annotate", "-", *arguments, stdin=SPOKEN, **options)

    assert "none is bundled for its language" in annotate(status=1).stderr
    before = Plan(str(trained.syntax), punctuate=True)._extra_digests
    install(trained.pipeline)
    assert annotate().stdout.split() == EDITED.split()
    assert Plan(str(trained.syntax), punctuate=True)._extra_digests != before


def test_a_refusal_names_the_installed_pipeline(trained, install, blank):
    doc = blank("Het was al donker toen we eindelijk bij de boerderij aankwamen.")
    assert "Name a pipeline for its language" in wrong_language(doc, blank)
    install(trained.pipeline)
    assert f"Use --model {NAME}," in wrong_language(doc, blank)


def test_training_builds_on_the_installed_pipeline(trained, install, tmp_path):
    install(trained.syntax)
    options = "-o", tmp_path / "more", "--from", NAME, "--epochs", 1
    structpred("train", "doc_segparser", trained.data, trained.data, *options)
    nlp = spacy.load(tmp_path / "more")
    assert not nlp.get_pipe("doc_segparser").is_bundled
    assert len(list(nlp(SPOKEN).sents)) == 2
    with pytest.raises(ValueError, match="has 0 context models"):
        context_path(NAME)


def test_the_weights_in_the_package_come_first(install, tmp_path):
    """This one's files only point to weights in its shared folder, as they were bundled ones."""
    with_component("doc_segparser", "en").to_disk(tmp_path / "parser")
    install(tmp_path / "parser", "en")
    assert bundle.bundle_for("en") == bundle.DEFAULT != bundle.bundle_named("en_structpred")
    assert context_path("en_structpred").name == context_path(bundle.NAME).name
    labels = bundled_values(bundle.bundle_named("en_structpred"), "doc_segparser").strings("labels")
    assert "nsubj" in labels


def test_english_weights_stay_english_in_another_pipeline():
    nlp = spacy.load(bundle.NAME, config={"nlp.lang": "xx"}, enable="perceptron_lemmatizer")
    doc = nlp(Doc(nlp.vocab, "She 's been here".split(), [False, True, True, False]))
    assert doc[1].lemma_ == "have"
