import pickle

import pytest
import spacy

from spacy_structpred.formats import FormatError
from spacy_structpred.formats.glossary import read_glossary
from tests.support.helpers import structpred, through_bytes, through_disk, through_pickle

TERMS = """\
# Our products
PostgreSQL = post gres, postgres
npm
LinkedIn
Node.js = node j s
C++ = c plus plus
Wi-Fi
EBITDA
Go
Zoë Okonkwo
7-Eleven = seven eleven
"""


def with_glossary(glossary, **settings):
    nlp = spacy.load("spacy_structpred", exclude=["latent_coref", "ner"])
    nlp.add_pipe("perceptron_punctuator", config={"glossary": glossary, **settings})
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return with_glossary(TERMS.splitlines(), numbers=True)


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("we moved to post gres last year", "to PostgreSQL last"),
        ("We moved to Post Gres.", "to PostgreSQL."),
        ("it is postgres's fault", "PostgreSQL's fault"),
        ("npm is down again", "npm is"),
        ("it runs on node j s and c plus plus", "Node.js and C++"),
        ("the wifi is slow", "Wi-Fi is"),
        ("the wi fi is slow", "Wi-Fi is"),
        ("it runs on node js now", "Node.js"),
        ("ask zoe okonkwo about it", "Zoë Okonkwo"),
        ("our e b i t d a grew", "EBITDA grew"),
        ("ask zoë okonkwo about it", "Zoë Okonkwo"),
        ("we met at the seven eleven with twelve others", "7-Eleven with 12"),
        ("they are linked in some way", "linked in"),
        ("we should go home now", "go home"),
        ("it is on postgres.example.org today", "postgres.example.org"),
        ("It came by post. Gres was away.", "post. Gres"),
    ],
)
def test_terms(nlp, said, wanted):
    doc = nlp(said)
    assert wanted in doc._.readable
    assert doc.text == said


@pytest.mark.parametrize("through", [through_disk, through_bytes, through_pickle])
def test_a_saved_pipeline_needs_the_file_no_more(through, tmp_path):
    (path := tmp_path / "terms.txt").write_text(TERMS, "utf-8")
    copy = through(with_glossary(str(path)), tmp_path / "model")
    path.unlink()
    assert "PostgreSQL" in pickle.loads(pickle.dumps(copy))("we use post gres")._.readable


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding, tmp_path):
    (path := tmp_path / "terms.txt").write_text(TERMS, encoding, newline="\r\n")
    assert read_glossary(path) == TERMS.splitlines()[1:]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("npm\n= post gres\n", "line 2"), ("Jon = john\nJohn\n", "both 'Jon' and 'John'")],
)
def test_a_bad_file(text, cause, tmp_path):
    (path := tmp_path / "terms.txt").write_text(text)
    with pytest.raises(FormatError, match=cause):
        read_glossary(path)


def test_the_command_heeds_a_changed_glossary_and_never_overwrites_it(tmp_path):
    talk, terms, output = (tmp_path / name for name in ("talk.txt", "terms.txt", "out.txt"))
    talk.write_text("we use post gres")
    for term in ("Postgres", "Pg${X}"):
        terms.write_text(f"{term} = post gres")
        structpred("annotate", talk, "--glossary", terms, "-o", output, "--resume")
        assert output.read_text() == f"We use {term}.\n"
    result = structpred("annotate", talk, "--glossary", terms, "-o", terms, status=1)
    assert "overwritten" in result.stderr
