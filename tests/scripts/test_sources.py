"""Joining corpora from their makers' files, which these tests make by cutting ours apart."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from scripts.fetch_assets import fetch, repository_assets
from scripts.repositories import LEFT_OUT, as_archive, read_files
from scripts.sources import download


def test_ontogum(corpora, tmp_path):
    joined = (corpora / "OntoGUM/ontogum-dev.conllu").read_bytes()
    (folder := tmp_path / "coref/ontogum/conllu").mkdir(parents=True)
    names = []
    for document in re.split(rb"(?=# newdoc)", joined)[1:]:
        names.append(document.split()[4].decode())
        (folder / f"{names[-1]}.conllu").write_bytes(document)
    listing = "".join(f"  * {name}\n" for name in [*names, "GUM_reddit_withheld"])
    (tmp_path / "splits.md").write_text(f"# Splits\n## dev\n{listing}## test\n  * GUM_other_one\n")
    assert download({"dest": "ontogum-dev.conllu", "joined_from": tmp_path.as_uri()}) == joined


def test_litbank(corpora, tmp_path):
    splits = {s: (corpora / f"LitBank/litbank-{s}.conll").read_bytes() for s in ("train", "dev")}
    train, dev = (iter(re.split(rb"(?=#begin document)", text)[1:]) for text in splits.values())
    with ZipFile(tmp_path / "litbank.zip", "w") as archive:
        for i in range(100):
            book = next(train) if i % 10 < 8 else next(dev) if i % 10 == 8 else b"held out"
            archive.writestr(f"litbank/coref/conll/{i:02}.conll", book)
    for split, joined in splits.items():
        source = (tmp_path / "litbank.zip").as_uri()
        assert download({"dest": f"litbank-{split}.conll", "joined_from": source}) == joined


def test_a_repository_is_known_by_its_wanted_files(corpora, tmp_path, monkeypatch):
    name = "kfogel/presidential-speeches"
    files = read_files(name, corpora)
    unwanted = dict.fromkeys(["README.md", *LEFT_OUT[name]], b"not for us")
    (asset,) = (each for each in repository_assets(str(tmp_path)) if each["repository"] == name)
    (archive := Path(asset["archive"])).parent.mkdir(parents=True)
    monkeypatch.chdir(tmp_path)

    def publish(files):
        archive.write_bytes(as_archive({f"top/{path}": data for path, data in files.items()}))

    publish(dict.fromkeys(files, b"changed"))
    with pytest.raises(ValueError, match="its files have changed"):
        fetch(asset, None, {})
    publish(files | unwanted)
    fetch(asset, None, {})
    assert read_files(name, tmp_path / "assets") == files
