import importlib.util
import re

import pytest

from scripts import document_settings
from scripts.packages import VERSION
from tests.support.helpers import ROOT, structpred

MANUAL = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("models/*/README.md")),
]
# test_guides.py runs the code of the guides.
PAGES = [*MANUAL, *sorted(ROOT.glob("docs/guides/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "python")], ids=name_of)
def test_the_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("en_structpred", "de_structpred"):  # spaCy takes the name for a folder's.
        (tmp_path / name).symlink_to(ROOT / "models" / name / name / f"{name}-{VERSION}")
    names = {}
    for code in blocks(page, "python"):
        if "en_core_web_sm" not in code or importlib.util.find_spec("en_core_web_sm"):
            exec(code, names)


def test_the_readme_shows_real_output():
    example, *options = blocks(PAGES[0], "sh")[0].partition("structpred annotate ")[2].split()
    assert structpred("annotate", ROOT / example, *options).stdout in blocks(PAGES[0], "text")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [text.lower().replace(" ", "-") for text in headings]


def test_the_tables_of_settings_are_current():
    page = document_settings.PAGE.read_text("utf-8")
    current = document_settings.with_current_tables(page)
    assert page == current, "Run python -m scripts.document_settings."


def test_a_stale_or_missing_table_is_noticed():
    page = document_settings.PAGE.read_text("utf-8")
    stale = page.replace("| `n_best` | 0 |", "| `n_best` | 1 |")
    assert stale != page == document_settings.with_current_tables(stale)
    with pytest.raises(ValueError, match="table: latent_coref"):
        document_settings.with_current_tables(page.replace("<!-- table: latent_coref -->", ""))


def test_the_architecture_names_files_that_exist():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    paths = set(re.findall(r"`([\w/]+(?:/|\.(?:py|pyx|pxd|h|cfg)))`", text)) - {"shared_models/"}
    assert len(paths) > 50
    ours = [path for folder in ("spacy_structpred", "tests") for path in (ROOT / folder).rglob("*")]
    missing = [name for name in paths if not any(each.match(name) for each in ours)]
    assert [name for name in missing if not (ROOT / name).exists()] == []
