"""Running project.yml in a clone. Folders stand in for the addresses of its assets."""

import hashlib
import os
import re
import shlex
import shutil

import pytest
from weasel.util import load_project_config

from scripts.fetch_assets import fetch, main
from tests.support.helpers import ROOT, start_python


def test_the_runner_hands_an_address_on(corpora, tmp_path):
    (source := tmp_path / "ud/UD_Gothic-PROIEL").mkdir(parents=True)
    (source / "r2.16").symlink_to(corpora / "UD_Gothic-PROIEL")
    (project := tmp_path / "project").mkdir()
    for name in ("project.yml", "scripts"):
        (project / name).symlink_to(ROOT / name)
    address = ["--vars.ud", source.parent.as_uri()]
    process = start_python("-m", "spacy", "project", "run", "quick-fetch", project, *address)
    assert process.communicate()[0].count("Verified") == 2
    assert len(list(project.glob("assets/UD_Gothic-PROIEL/*.conllu"))) == 2


def test_the_assets_include_every_part_of_a_joined_corpus(corpora):
    addresses = {asset["url"] for asset in load_project_config(ROOT)["assets"]}
    texts = (path.read_text("utf-8") for path in corpora.glob("OntoGUM/*.conllu"))
    names = {name for text in texts for name in re.findall(r"# newdoc id = (\w+)", text)}
    listed = {address.rpartition("/")[2].removesuffix(".conllu") for address in addresses}
    assert names and names <= listed


def test_parts_that_are_there_are_used_unless_they_are_damaged(tmp_path):
    files = {"splits.md": "\n## dev\nGUM_a_b", "coref/ontogum/conllu/GUM_a_b.conllu": "lines\n\n"}
    parts = {f"{tmp_path}/gone/{name}": tmp_path / f"part{i}" for i, name in enumerate(files)}
    for part, text in zip(parts.values(), files.values()):
        part.write_text(text)
    joined = tmp_path / "ontogum-dev.conllu"
    checksum = hashlib.md5(b"lines\n\n").hexdigest()
    asset = {"dest": joined, "joined_from": f"{tmp_path}/gone", "checksum": checksum}
    fetch(asset, None, parts)
    assert joined.read_text() == "lines\n\n"

    joined.unlink()
    (tmp_path / "part1").write_text("lin")
    with pytest.raises(ValueError, match="not the pinned file"):
        fetch(asset, None, parts)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.needs_plain_build
def test_an_unbuilt_clone_uses_the_installed_package(tmp_path):
    (clone := tmp_path / "spacy_structpred").mkdir()
    shutil.copy(ROOT / "spacy_structpred/__init__.py", clone)
    code = "import spacy_structpred.features as module; print(module.__file__)"
    process = start_python("-c", code, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
    output, errors = process.communicate()
    assert output.startswith(str(ROOT)), errors


def test_a_command_as_windows_splits_it(corpora, tmp_path, monkeypatch):
    (mirror := tmp_path / "my corpora").symlink_to(corpora)
    shutil.copy(ROOT / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)
    commands = load_project_config(tmp_path, overrides={"vars.mirror": str(mirror)})["commands"]
    (line,) = next(each["script"] for each in commands if each["name"] == "quick-fetch")
    monkeypatch.setattr("sys.argv", shlex.split(line, posix=False)[2:])
    main()
    assert len(list(tmp_path.glob("assets/UD_Gothic-PROIEL/*.conllu"))) == 2
