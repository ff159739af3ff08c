"""Running project.yml in a clone. Folders stand in for the addresses of its assets."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from weasel.util import load_project_config

from scripts.fetch_assets import main
from tests.support.archives import publish
from tests.support.helpers import ROOT, start_python

GOTHIC = "UD_Gothic-PROIEL/got_proiel"


@pytest.fixture
def spacy_project(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("scripts", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def spacy_project(*arguments):
        command = [sys.executable, "-m", "spacy", "project", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return spacy_project


@pytest.fixture
def ud(corpora, tmp_path):
    """An address that has the Gothic treebank, and empty archives of the others."""
    for asset in load_project_config(ROOT, overrides={"vars.ud": "ud"})["assets"]:
        if asset["url"].startswith("ud/"):
            paths = [corpora / path for path in asset["gives"] if "Gothic" in path]
            publish(tmp_path / asset["url"], {path.name: path.read_bytes() for path in paths})
    return (tmp_path / "ud").as_uri()


def test_the_project_is_small_and_names_what_exists():
    project = load_project_config(ROOT)
    assert (ROOT / "project.yml").stat().st_size < 17_000
    names = {command["name"] for command in project["commands"]}
    assert {step for steps in project["workflows"].values() for step in steps} <= names
    made = {path for command in project["commands"] for path in command.get("outputs", ())}
    for command in project["commands"]:
        for module in re.findall(r"python -m ([\w.]+)", " ".join(command["script"])):
            assert find_spec(module), module
        for path in set(command.get("deps", ())) - made:
            assert path.startswith("corpus/") or (ROOT / path).exists(), path


def test_the_runner_hands_an_address_on(spacy_project, ud, tmp_path):
    result = spacy_project("run", "fetch", ".", "--vars.treebank", GOTHIC, "--vars.ud", ud)
    assert result.stdout.count("Verified") == 2
    assert len(list(tmp_path.glob(f"assets/{GOTHIC}*.conllu"))) == 2


def test_what_spacy_has_downloaded_is_not_downloaded_again(spacy_project, ud, tmp_path):
    publish(tmp_path / "gum/tar.gz/V11.1.0", {})
    others = ["--vars.gum_repository", "gum", "--vars.litbank_archive", "gum/tar.gz/V11.1.0"]
    assert spacy_project("assets", ".", "--vars.ud", ud, *others).returncode == 0
    shutil.rmtree(tmp_path / "ud")
    result = spacy_project("run", "fetch", ".", "--vars.treebank", GOTHIC, "--vars.ud", ud)
    assert result.stdout.count("Verified") == 2


def test_the_quick_workflow_reaches_its_scores(corpora, spacy_project, tmp_path):
    result = spacy_project("run", "quick", ".", "--vars.mirror", corpora)
    assert result.returncode == 0, result.stderr
    scores = json.loads((tmp_path / "metrics/quick.json").read_text())
    assert scores["dep_las"] > 0.70
    assert scores["boundary_f"] > 0.66


def test_an_altered_asset_stops_the_workflow(spacy_project, tmp_path):
    mirror = tmp_path / "a mirror"
    (mirror / GOTHIC).parent.mkdir(parents=True)
    for split in ("train", "dev"):
        (mirror / f"{GOTHIC}-ud-{split}.conllu").write_text("altered")
    result = spacy_project("run", "quick", ".", "--vars.mirror", mirror)
    assert result.returncode != 0
    assert "is not the pinned file" in result.stderr
    assert not list((tmp_path / "assets").rglob("*.conllu"))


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
    line = next(each["script"][0] for each in commands if each["name"] == "quick-train")
    monkeypatch.setattr("sys.argv", shlex.split(line, posix=False)[2:])
    main()
    assert len(list(tmp_path.glob("assets/UD_Gothic-PROIEL/*.conllu"))) == 2
