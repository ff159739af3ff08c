from pathlib import Path

import pytest

from tests.support.helpers import structpred

CAST = "name,other_names\nNora Stone,Nora; Mrs. Finch\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text("Nora came in. Mrs. Finch sat down. She was tired.")
    Path("cast.csv").write_text(CAST)


@pytest.mark.parametrize("option", ["--cast", "--components.latent_coref.cast"])
def test_a_resumed_job_notices_a_changed_cast(option):
    def run():
        arguments = "book.txt", "-o", "who.csv", "--resume", "--threads", 2, option, "cast.csv"
        return structpred("annotate", *arguments).stderr

    run()
    assert "Nora Stone,Nora; Mrs. Finch,person,female,3" in Path("who.csv").read_text("utf-8")
    assert run().startswith("Skipped 1")
    Path("cast.csv").write_text(CAST.replace("Stone", "Lane"))
    assert not run()
    assert "Nora Lane" in Path("who.csv").read_text("utf-8")


def test_the_corrections_are_not_overwritten():
    structpred("annotate", "book.txt", "--cast", "cast.csv", "-o", "cast.csv", status=1)
    assert Path("cast.csv").read_text() == CAST


def test_a_fault_stops_the_run_before_it_starts():
    Path("cast.csv").write_text("name,gender\nNora,femal\n")
    result = structpred("annotate", "book.txt", "--cast", "cast.csv", status=1)
    assert "cast.csv, line 2" in result.stderr


def test_a_pipeline_without_coreference_is_refused():
    arguments = "book.txt", "--cast", "cast.csv", "--model", "blank:en"
    assert "has no latent_coref" in structpred("annotate", *arguments, status=1).stderr
