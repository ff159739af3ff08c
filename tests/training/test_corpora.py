"""Checks on real data. STRUCTPRED_DATA names a folder laid out like `assets/`."""

import json
import shutil
import subprocess
import sys

import pytest

from spacy_structpred.formats import read_conllu
from tests.support.conllu import written
from tests.support.helpers import ROOT


@pytest.fixture
def run_project(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("scripts", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def run(name, mirror):
        command = ["spacy", "project", "run", name, ".", "--vars.mirror", mirror]
        return subprocess.run(
            [sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True
        )

    return run


def test_every_dev_file_survives_a_round_trip(corpora, blank):
    paths = sorted(corpora.glob("*/*-dev.conllu"))
    assert paths
    for path in paths:
        assert written(read_conllu(path, blank)) == path.read_text("utf-8"), path


def test_the_quick_workflow_reaches_its_scores(corpora, run_project, tmp_path):
    result = run_project("quick", corpora)
    assert result.returncode == 0, result.stderr
    scores = json.loads((tmp_path / "metrics/quick.json").read_text())
    assert scores["dep_las"] > 0.70
    assert scores["boundary_f"] > 0.66


def test_an_altered_asset_stops_the_workflow(run_project, tmp_path):
    folder = tmp_path / "a mirror/UD_Gothic-PROIEL"
    folder.mkdir(parents=True)
    (folder / "got_proiel-ud-train.conllu").write_text("altered")
    result = run_project("quick", folder.parent)
    assert result.returncode != 0
    assert "is not the pinned file" in result.stderr
    assert not list((tmp_path / "assets").rglob("*.conllu"))
