import importlib.util
import re
from dataclasses import fields

import pytest

from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.settings.entities import RecognizerSettings
from spacy_structpred.tasks.settings.lemmas import LemmatizerSettings
from spacy_structpred.tasks.settings.parsing import SegparserSettings
from spacy_structpred.tasks.settings.punctuation import PunctuatorSettings
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from tests.support.helpers import ROOT, structpred

MANUAL = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
]
# test_guides.py runs the code of the guides.
PAGES = [*MANUAL, *sorted(ROOT.glob("docs/guides/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in MANUAL if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in blocks(page, "python"):
        if "en_core_web_sm" not in code or importlib.util.find_spec("en_core_web_sm"):
            exec(code, names)


def test_the_readme_shows_real_output():
    example, *options = blocks(PAGES[0], "sh")[0].partition("structpred annotate ")[2].split()
    assert structpred("annotate", ROOT / example, *options).stdout in blocks(PAGES[0], "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [text.lower().replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    "settings",
    [
        TaggerSettings,
        SegparserSettings,
        CorefSettings,
        PunctuatorSettings,
        LemmatizerSettings,
        RecognizerSettings,
    ],
)
def test_every_setting_is_explained(settings):
    text = (ROOT / "docs/settings.md").read_text("utf-8")
    assert [field.name for field in fields(settings) if f"`{field.name}`" not in text] == []
