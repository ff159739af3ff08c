"""The packages in models/, as pip installs them."""

import json
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.matcher import DependencyMatcher

from benchmarks import distilled, speech
from benchmarks.corpora import GSD
from scripts.packages import TEXTS, VERSION
from spacy_structpred.storage import bundle
from tests.support.helpers import ROOT, annotation, contents, structpred

ENGLISH, GERMAN = NAMES = "en_structpred", "de_structpred"
TEXT = "The board approved the merger in Chicago. Two firms were bought by Maria Holm."
SPOKEN = (
    "gestern haben wir mit dem direktor über das neue projekt gesprochen er glaubt dass die "
    "kosten zu hoch sind"
)
# As in test_english_floors.py
ALLOWED_LOSS = 1.0


@pytest.fixture(scope="module", autouse=True)
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    sources = [shutil.copytree(ROOT / "models" / name, folder / name) for name in NAMES]
    options = "--no-deps", "--no-index", "--no-build-isolation", "--target", folder / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *options, *sources], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "site")
        bundle._installed.cache_clear()
        yield folder / "site"
    bundle._installed.cache_clear()
    for name in NAMES:
        sys.modules.pop(name, None)


@pytest.fixture(scope="module")
def english(site):
    return spacy.load(ENGLISH)


@pytest.fixture(scope="module")
def german(site):
    return speech.load_with_punctuator(GERMAN)


@pytest.mark.parametrize(
    ("name", "teacher"), [(ENGLISH, "en_core_web_trf"), (GERMAN, "de_core_news_lg")]
)
def test_a_package_is_whole_and_small_and_gives_credit(site, name, teacher):
    files = contents(site / name / f"{name}-{VERSION}")
    assert files == contents(ROOT / "models" / name / name / f"{name}-{VERSION}")
    assert sum(map(len, files.values())) <= 25_000_000
    first, *texts = json.loads(files["meta.json"])["sources"]
    assert (first["name"].split()[0], first["license"]) == (teacher, "MIT")
    assert texts == [credit._asdict() for credit in TEXTS[name[:2]]]
    readme = (ROOT / "models" / name / "README.md").read_text("utf-8")
    assert all(each["url"] in readme for each in texts)


def test_english_has_spacys_names_and_labels(english):
    assert english.pipe_names == ["tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
    doc = english(TEXT)
    chunks = ["The board", "the merger", "Chicago", "Two firms", "Maria Holm"]
    assert [chunk.text for chunk in doc.noun_chunks] == chunks
    assert [each.label_ for each in doc.ents] == ["GPE", "CARDINAL", "PERSON"]
    assert [word.lemma_ for word in english("an apple for those mice")][::3] == ["an", "those"]
    matcher = DependencyMatcher(english.vocab)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "buy"}}
    by = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "by", "RIGHT_ATTRS": {"DEP": "agent"}}
    buyer = {"LEFT_ID": "by", "REL_OP": ">", "RIGHT_ID": "buyer", "RIGHT_ATTRS": {"DEP": "pobj"}}
    matcher.add("purchase", [[verb, by, buyer]])
    assert [doc[words[-1]].text for _, words in matcher(doc)] == ["Holm"]


@pytest.mark.filterwarnings("error")
def test_spacys_usual_ways_to_change_a_pipeline(english):
    whole = english(TEXT)
    without_syntax = spacy.load(ENGLISH, disable=["tok2vec", "tagger", "parser"])(TEXT)
    assert [word.lemma_ for word in without_syntax] == [word.lemma_ for word in whole]
    assert not without_syntax.has_annotation("TAG")
    nlp = spacy.load(ENGLISH, exclude=["parser"])
    nlp.enable_pipe("senter")
    nlp.get_pipe("attribute_ruler").add([[{"LOWER": "firms"}]], {"LEMMA": "company"})
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "BODY", "pattern": "board"}])
    doc = nlp(TEXT)
    assert (len(list(doc.sents)), doc[9].lemma_, doc.ents[0].label_) == (2, "company", "BODY")


def test_coreference_and_the_punctuator_can_be_added():
    nlp = spacy.load(ENGLISH)
    nlp.add_pipe("latent_coref")
    nlp.add_pipe("perceptron_punctuator")
    doc = nlp("nora bought a kettle yesterday did she like it")
    assert doc._.readable == "Nora bought a kettle yesterday. Did she like it?"
    assert [[each.text for each in cluster] for cluster in doc._.coref_clusters] == [
        ["nora", "she"],
        ["a kettle", "it"],
    ]
    assert doc[3].dep_ == "dobj"


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_copy_gives_the_same(name, tmp_path):
    nlp = spacy.load(name)
    nlp.to_disk(tmp_path)
    texts = [TEXT, SPOKEN, "", " \n"]
    copies = spacy.load(tmp_path).pipe(texts)
    assert list(map(annotation, copies)) == [annotation(nlp(text)) for text in texts]


def test_german_subtitles(tmp_path):
    words = [{"word": w, "start": i / 3, "end": (i + 1) / 3} for i, w in enumerate(SPOKEN.split())]
    (talk := tmp_path / "talk.json").write_text(json.dumps({"result": words}))
    assert f"Use --model {GERMAN}," in structpred("annotate", talk, status=1).stderr
    structpred("annotate", talk, "--model", GERMAN, "--punctuate", "-o", tmp_path / "talk.srt")
    lines = (tmp_path / "talk.srt").read_text("utf-8-sig").splitlines()
    assert [line for line in lines if line[:1].isalpha()] == [
        "Gestern haben wir mit dem Direktor",
        "über das neue Projekt gesprochen.",
        "Er glaubt, dass die Kosten zu hoch sind.",
    ]


@pytest.mark.parametrize("command", ["annotate", "live"])
def test_german_numbers_and_terms(command, tmp_path):
    (terms := tmp_path / "terms.txt").write_text("PostgreSQL = post gres\n")
    said = "wir haben am dritten märz zweihundertfünfzig euro für post gres bezahlt\n"
    result = structpred(command, "--model", GERMAN, "--numbers", "--glossary", terms, stdin=said)
    assert result.stdout == "Wir haben am 3. März 250 Euro für PostgreSQL bezahlt.\n"


def test_any_german_pipeline_gets_the_punctuator(german):
    nlp = spacy.blank("de")
    nlp.add_pipe("perceptron_punctuator")
    assert nlp(SPOKEN)._.readable == german(SPOKEN)._.readable != SPOKEN


def test_each_part_of_a_german_noun_gets_its_capital(german):
    doc = german("auf dem eu-treffen sprach die ministerin über die neue wasserstoff-pipeline")
    assert [doc[2]._.true_case, doc[-1]._.true_case] == ["EU-Treffen", "Wasserstoff-Pipeline"]


def test_the_morphologizer_stands_in_for_the_tagger(german):
    doc = spacy.load(GERMAN, disable=["tagger"])("Der Hund gehört dem Kind.")
    assert [word.morph.get("Case") for word in (doc[0], doc[4])] == [["Nom"], ["Dat"]]


def test_german_keeps_its_scores(corpora, german):
    scores = distilled.talk_scores(german, distilled.german_talks(corpora))
    upos = distilled.upos_accuracy(GERMAN, GSD.read(corpora, "dev", german))
    assert 100 * scores["Boundary F1"] >= 72 - ALLOWED_LOSS
    assert 100 * scores["Punctuation F1"] >= 70 - ALLOWED_LOSS
    assert 100 * upos >= 91 - ALLOWED_LOSS
