import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.storage import bundle
from tests.support import toy
from tests.support.helpers import small_tables, structpred

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session", autouse=True)
def without_the_developers_packages(tmp_path_factory):
    """Many tests take German for a language without weights, also if de_structpred is installed."""
    find, ours = bundle.entry_points, tmp_path_factory.getbasetemp()

    def installed_by_tests(**selection):
        return [e for e in find(**selection) if e.dist.locate_file("").is_relative_to(ours)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bundle, "entry_points", installed_by_tests)
        yield


@pytest.fixture(scope="session")
def shared_blank():
    return spacy.blank("en")


@pytest.fixture
def read(shared_blank, tmp_path):
    """Save a file under a name, and read its one Doc."""

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (doc,) = read_docs(tmp_path / name, shared_blank, **options)
        return doc

    return read


@pytest.fixture
def gold(blank):
    return toy.make_docs(blank.vocab, 20)


@pytest.fixture(scope="module")
def bundled():
    return spacy.load("spacy_structpred")


@pytest.fixture(scope="session")
def toy_files(tmp_path_factory):
    folder, vocab = tmp_path_factory.mktemp("toy"), spacy.blank("en").vocab
    write_docs(toy.make_docs(vocab, 30), folder / "train.conllu")
    write_docs(toy.make_docs(vocab, 8, seed=1), folder / "dev.conllu")
    return folder / "train.conllu", folder / "dev.conllu"


@pytest.fixture(scope="session")
def segparser_path(toy_files, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "segparser"
    small = small_tables("perceptron_tagger", "doc_segparser")
    structpred("train", "doc_segparser", *toy_files, "-o", path, "--epochs", 4, *small)
    return path


@pytest.fixture(scope="session")
def segparser(segparser_path):
    return spacy.load(segparser_path)


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("STRUCTPRED_DATA"):
        pytest.skip("STRUCTPRED_DATA does not name a folder of corpora")
    return Path(os.environ["STRUCTPRED_DATA"]).resolve()


@pytest.fixture(scope="session")
def coref_path(toy_files, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "coref"
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    structpred("train", "latent_coref", *toy_files, "-o", path, "--epochs", 6, *small)
    return path


@pytest.fixture(scope="session")
def coref(coref_path):
    return spacy.load(coref_path)


@pytest.fixture(scope="session")
def full_files(tmp_path_factory):
    folder, vocab = tmp_path_factory.mktemp("full"), spacy.blank("en").vocab
    for name, n_docs, seed in (("train", 30, 0), ("dev", 8, 1)):
        docs = toy.with_lemmas_and_entities(toy.make_docs(vocab, n_docs, seed))
        write_docs(docs, folder / f"{name}.spacy")
    return folder / "train.spacy", folder / "dev.spacy"


@pytest.fixture(scope="session")
def full_path(full_files, tmp_path_factory):
    """The components of `coref_path`, and a lemmatizer and an entity recogniser."""
    base, names, path = (tmp_path_factory.mktemp("models") / name for name in "abc")
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    structpred("train", "latent_coref", *full_files, "-o", base, "--epochs", 6, *small)
    structpred("train", "perceptron_ner", *full_files, "-o", names, *small_tables("perceptron_ner"))
    nlp = spacy.load(base)
    nlp.add_pipe("perceptron_ner", source=spacy.load(names))
    nlp.to_disk(path)
    return path


@pytest.fixture(scope="session")
def full(full_path):
    return spacy.load(full_path)


@pytest.fixture
def annotate(coref_path, tmp_path, monkeypatch):
    """Run the command in an empty folder, after writing `files` there."""
    monkeypatch.chdir(tmp_path)

    def annotate(*arguments, files=None, **options):
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return structpred("annotate", "--model", coref_path, *arguments, **options)

    return annotate
