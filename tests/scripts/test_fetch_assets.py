"""Fetching from stand-ins for GitHub's archives, which these tests make from our corpora."""

import hashlib
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from scripts.fetch_assets import fetch, main, repository_assets
from scripts.repositories import LEFT_OUT, read_files
from tests.support.archives import publish
from tests.support.helpers import ROOT, contents

TREEBANK = "UD_Toy/toy.conllu"
SENTENCE = b"# text = Go on\n1\tGo\n2\ton\n\n"


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    shutil.copy(ROOT / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["fetch_assets", *map(str, arguments)])
        main()

    return run


@pytest.fixture
def toy():
    publish("published", {"toy.conllu": SENTENCE, "old/toy.conllu": b"", "README.md": b""})
    pin = hashlib.md5(SENTENCE).hexdigest()
    return {"dest": "downloaded", "url": "published", "gives": {TREEBANK: pin}}


def assert_fetched(folder, corpora):
    theirs = {f"{folder}/{p.name}": p.read_bytes() for p in (corpora / folder).glob("*.conll*")}
    assert len(theirs) == 2
    assert contents(Path("assets")) == theirs


def test_ontogum(corpora, run, tmp_path):
    files, listing = {}, "# Splits"
    for split in ("dev", "train"):
        listing += f"\n## {split}\n  * GUM_reddit_withheld\n"
        joined = (corpora / f"OntoGUM/ontogum-{split}.conllu").read_bytes()
        for document in re.split(rb"(?=# newdoc)", joined)[1:]:
            name = document.split()[4].decode()
            files[f"coref/ontogum/conllu/{name}.conllu"] = document
            files[f"dep/{name}.conllu"] = b"another annotation"
            listing += f"  * {name}\n"
    listing += "\n## test\n  * GUM_other_one\n"
    publish("gum/tar.gz/V11.1.0", dict(sorted(files.items())) | {"splits.md": listing.encode()})
    run("OntoGUM", "--gum_repository", (tmp_path / "gum").as_uri())
    assert_fetched("OntoGUM", corpora)


def test_litbank(corpora, run):
    splits = ((corpora / f"LitBank/litbank-{s}.conll").read_bytes() for s in ("train", "dev"))
    train, dev = (iter(re.split(rb"(?=#begin document)", text)[1:]) for text in splits)
    with ZipFile("litbank.zip", "w") as archive:
        for i in range(100):
            book = next(train) if i % 10 < 8 else next(dev) if i % 10 == 8 else b"held out"
            archive.writestr(f"litbank/coref/conll/{i:02}.conll", book)
    run("LitBank", "--litbank_archive", "litbank.zip")
    assert_fetched("LitBank", corpora)


def test_a_repository_is_known_by_its_wanted_files(corpora):
    name = "kfogel/presidential-speeches"
    files = read_files(name, corpora)
    (asset,) = (each for each in repository_assets("github") if name in each["url"])
    publish(asset["url"], dict.fromkeys(files, b"changed"))
    with pytest.raises(ValueError, match="not the pinned file"):
        fetch(asset)
    publish(asset["url"], files | dict.fromkeys(["README.md", *LEFT_OUT[name]], b"not for us"))
    fetch(asset)
    assert read_files(name, Path("assets")) == files


def test_only_the_pinned_file_is_kept_and_only_an_altered_one_is_fetched_again(toy):
    fetch(toy)
    assert contents(Path("assets")) == {TREEBANK: SENTENCE}
    fetch(toy | {"url": "gone"})
    Path("assets", TREEBANK).write_text("altered")
    fetch(toy)
    assert contents(Path("assets")) == {TREEBANK: SENTENCE}


def test_a_file_may_be_pinned_by_its_counts(toy):
    with pytest.raises(ValueError, match="not the pinned file"):
        fetch(toy | {"gives": {TREEBANK: {"sentences": 1, "words": 3}}})
    fetch(toy | {"gives": {TREEBANK: {"sentences": 1, "words": 2}}})
    assert contents(Path("assets")) == {TREEBANK: SENTENCE}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:40]), "damaged"),
        (lambda path: path.write_text("404: Not Found"), "damaged"),
        (lambda path: publish(path, {"other.conllu": SENTENCE}), "lacks 'toy.conllu'"),
        (lambda path: publish(path, {"toy.conllu": b"altered"}), "not the pinned file"),
    ],
)
def test_a_downloaded_archive_is_used_and_a_bad_one_only_once(toy, spoil, message):
    spoil(Path(shutil.copy("published", "downloaded")))
    with pytest.raises(ValueError, match=message):
        fetch(toy)
    assert contents(Path("assets")) == {}
    fetch(toy)
    assert contents(Path("assets")) == {TREEBANK: SENTENCE}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["UD_Gothic", "--ud", "gone"], "from gone/UD_Gothic"), (["UD_Elvish"], "has no asset")],
)
def test_a_failure_stops_the_workflow(run, arguments, message):
    with pytest.raises(SystemExit, match=message):
        run(*arguments)
