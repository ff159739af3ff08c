"""The rules of docs/architecture.md about what may import what."""

import inspect
import re
from dataclasses import fields
from importlib import import_module

import pytest
import spacy

from tests.support.helpers import ROOT, start_python

PACKAGE = ROOT / "spacy_structpred"
# A folder may import those of later rows. The engine is the modules at the package's root.
LAYERS = [
    {"cli"},
    {"training", "batch"},
    {"pipeline"},
    {"formats", "scoring"},
    {"transcripts"},
    {"files"},
    {"doc"},
    {"tasks", "lang"},
    {"context"},
    {"text"},
    {"engine"},
    {"storage"},
]
RANKS = {folder: rank for rank, folders in enumerate(LAYERS) for folder in folders}
SOURCES = [
    path
    for path in sorted(PACKAGE.rglob("*"))
    if path.suffix in (".py", ".pyx", ".pxd") and path.parent != PACKAGE / "configs"
    if path not in (PACKAGE / "__init__.py", PACKAGE / "__main__.py")
]


def imports_of(path):
    """Also those inside functions, and those of Cython."""
    text = path.read_text("utf-8")
    yield from re.findall(r"^\s*c?import ([\w.]+)", text, re.M)
    for module, name in re.findall(r"^\s*from ([\w.]+) c?import \(?\s*(\w+)", text, re.M):
        yield f"{module}.{name}"


def folder_of(name):
    return name if (PACKAGE / name).is_dir() else "engine"


def sources_in(*folders):
    return [path for path in SOURCES if folder_of(path.relative_to(PACKAGE).parts[0]) in folders]


@pytest.mark.parametrize("folder", sorted(RANKS))
def test_imports_point_one_way(folder):
    imported = {
        folder_of(name.split(".")[1])
        for path in sources_in(folder)
        for name in imports_of(path)
        if name.startswith("spacy_structpred.")
    }
    assert sources_in(folder)
    assert [other for other in imported - {folder} if RANKS[other] <= RANKS[folder]] == []


def test_every_folder_has_a_layer():
    assert sources_in(*RANKS) == SOURCES


def test_the_engine_and_the_tasks_know_no_spacy():
    paths = sources_in("engine", "text", "context", "tasks")
    libraries = {name.split(".")[0] for path in paths for name in imports_of(path)}
    assert "numpy" in libraries
    assert not libraries & {"spacy", "thinc"}


def test_only_lang_tells_one_language_from_another():
    names_one = re.compile(
        r"""structpred\.lang\.(?!words|borrowed)|is_english|lang\w* *(==|!=|in) *[(\[{]?["']"""
        r"""|(==|!=) *["']en["']"""
    )
    outside = sources_in(*RANKS.keys() - {"lang"})
    assert [path for path in outside if names_one.search(path.read_text("utf-8"))] == []
    assert any(names_one.search(path.read_text("utf-8")) for path in sources_in("lang"))


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("mentions", set()),
        ("links", {"mentions"}),
        ("characters", {"mentions", "facts"}),
        ("speakers", {"mentions"}),
    ],
)
def test_the_learner_of_coreference_knows_no_rules(folder, allowed):
    paths = [path for path in SOURCES if path.parent == PACKAGE / "tasks" / "coref" / folder]
    imported = {
        name.split(".")[3]
        for path in paths
        for name in imports_of(path)
        if name.startswith("spacy_structpred.tasks.coref.")
    }
    assert imported - {folder} == allowed
    assert paths


def test_only_teaching_needs_pytorch():
    def needs_it(path):
        return any(name.startswith(("torch", "transformers")) for name in imports_of(path))

    assert {path.parent.name for path in filter(needs_it, SOURCES)} == {"teaching", "distilling"}


def test_a_spacy_process_imports_little_of_the_package():
    loaded = "name for name, module in sys.modules.items() if hasattr(module, '__file__')"
    code = f"import spacy, sys; spacy.blank('de'); print(*[{loaded}])"
    modules = start_python("-c", code).communicate()[0].split()
    ours = [name for name in modules if name.startswith("spacy_structpred")]
    assert "spacy_structpred.pipeline.factories" in ours
    # Each task adds its settings, and nothing else.
    assert len([name for name in ours if ".tasks.settings." not in name]) <= 10, ours


@pytest.mark.parametrize(
    "name",
    [
        *("perceptron_tagger", "perceptron_lemmatizer", "swap_parser", "doc_segparser"),
        *("latent_coref", "perceptron_ner", "perceptron_punctuator", "perceptron_disfluency"),
    ],
)
def test_a_factory_takes_just_the_settings(name):
    factory = getattr(import_module("spacy_structpred.pipeline.factories"), f"make_{name}")
    settings = spacy.blank("xx").add_pipe(name).settings
    arguments = set(inspect.signature(factory).parameters) - {"nlp", "name", "scorer"}
    assert arguments == {field.name for field in fields(settings)}


def test_tests_share_only_their_support():
    names = {name for path in ROOT.glob("tests/**/*.py") for name in imports_of(path)}
    assert {name.split(".")[1] for name in names if name.startswith("tests.")} == {"support"}
