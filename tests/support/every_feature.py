"""Inputs for all the readers and options for all the components, for the tests of parallel use."""

from tests.support.helpers import ROOT, SAMPLES

CAST, GLOSSARY = SAMPLES / "cast.csv", ROOT / "examples/glossary.txt"
_PATTERNS = "talk.*", "batches/*", "records/*", "streams/*", "timed_text/*"
_PATHS = [ROOT / "examples/story.txt", *sorted(p for each in _PATTERNS for p in SAMPLES.glob(each))]
EVERY_INPUT = {f"in/{path.parent.name}/{path.name}": path.read_text("utf-8") for path in _PATHS}
WRITTEN_FORMS = ["--numbers", "--glossary", GLOSSARY]
EVERY_OPTION = ["--model", "spacy_structpred", "--clean", *WRITTEN_FORMS, "--cast", CAST]
FIELDS = ["--fields", "ents,quotes,sentences.readable,sentences.start"]


def assert_options_show(records):
    """Or two outputs could be the same because neither heeded them."""
    for sign in (b'"We sold 25 boats', b"PostgreSQL", b"Agnes Thorne Lane", b'"label": "GPE"'):
        assert sign in records
    assert b'"lemma"' not in records
