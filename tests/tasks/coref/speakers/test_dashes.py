"""Speech that a dash sets off."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.discourse import DiscourseReader
from spacy_structpred.doc.arrays.joined import JoinedDocs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.span_groups import set_spans


@pytest.fixture(scope="module")
def parse():
    return spacy.load("spacy_structpred", exclude=["latent_coref"])


def rows_in(doc, finds_dashes=True):
    words = DocWords(doc)
    reader = DiscourseReader(words, finds_dashes=finds_dashes)
    return reader.discourse(words.tagged_words(), words.trees()).quotes


def quotes_in(doc):
    at = DocWords(doc).positions
    return [doc[at[start] : at[end - 1] + 1].text for start, end in rows_in(doc)]


@pytest.mark.parametrize("dash", ["—", "— ", "– ", "--", "- ", "― "])
@pytest.mark.parametrize(
    "marked",
    [
        "|~It is late,| said Ida.\n\n|~It is not.|\n\nShe left.",
        "Bo sat down.\n|~Is it late?| he asked. |I have no watch.|\n|~Yes.|",
        "|~Look at the sea,| Ida said, |you old fool!|",
        "|~Go home,| she said, turning to the door. |Now.|",
        '|~They call it "the old ferry, our pride,"| said Bo.\n\nHe read: |"It sank."|',
        "|~We waited for the\nferry all night,| said\nIda.\n\n|~Well, he said it would come.|",
    ],
)
def test_speech_runs_from_its_dash_to_its_tag_and_on(parse, marked, dash):
    parts = marked.replace("~", dash).split("|")
    assert quotes_in(parse("".join(parts))) == parts[1::2]


def test_questions_and_answers_need_no_tag(parse):
    lines = ["— Are you coming?", "— No."]
    assert quotes_in(parse("\n".join(lines))) == lines


@pytest.mark.parametrize(
    "text",
    [
        "Bring these:\n\n– A rope.\n– Two oars.",
        "Changes\n\n- The ferry is faster.\n- Is it late? No.\n- Why wait?",
        "— apples,\n— pears.",
        "Ask yourself:\n— Is it safe?\n— Is it cheap?",
        "All things pass.\n\n—Old Proverb.",
        "— I —\n\nIt rained.",
        "The ferry, which was late\n— Ida said so — sank.",
    ],
)
def test_other_dashes_set_off_no_speech(parse, text):
    assert quotes_in(parse(text)) == []


def test_the_dashes_of_a_transcript_are_turns(parse):
    doc = parse("— Are you coming?\n— No.")
    set_spans(doc, SPEAKERS, [doc[:6], doc[6:]])
    assert quotes_in(doc) == []


def test_an_earlier_revision_finds_none(parse):
    assert not len(rows_in(parse("—It is late, said Ida."), finds_dashes=False))


def test_joined_docs_are_judged_one_by_one(parse):
    docs = list(parse.pipe(['"Go," said Bo.', "— Stay, said Ida.", "— A rope."]))
    assert rows_in(JoinedDocs(docs)).tolist() == [[0, 4], [7, 10]]


@pytest.mark.parametrize(
    ("language", "text", "pos", "heads", "deps", "quotes"),
    [
        (
            "nb",
            "– Det er sent , sier Ida .",
            "PUNCT PRON AUX ADJ PUNCT VERB PROPN PUNCT",
            [3, 3, 3, 5, 3, 5, 5, 5],
            "punct nsubj cop ccomp punct ROOT nsubj punct",
            ["– Det er sent ,"],
        ),
        (
            "fr",
            "— Viens ! dit -elle . Vite .",
            "PUNCT VERB PUNCT VERB PRON PUNCT ADV PUNCT",
            [1, 1, 1, 1, 3, 1, 6, 6],
            "punct ROOT punct parataxis nsubj punct ROOT punct",
            ["— Viens !", "Vite ."],
        ),
        (
            "nb",
            "– Når det regner , blir Ida hjemme .",
            "PUNCT SCONJ PRON VERB PUNCT VERB PROPN ADV PUNCT",
            [5, 3, 3, 5, 3, 5, 5, 5, 5],
            "punct mark expl advcl punct ROOT nsubj advmod punct",
            [],
        ),
    ],
)
def test_trees_do_without_verbs_of_speech(language, text, pos, heads, deps, quotes):
    vocab = spacy.blank(language).vocab
    doc = Doc(vocab, text.split(), pos=pos.split(), heads=heads, deps=deps.split())
    assert quotes_in(doc) == quotes


PIECES = ["—", "-", '"', "Go", "said", "Ida", "he", ",", "?", ".", ":", "\n", "\n\n", "\n—Well,"]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_dashes_give_quotes_in_order(parse, pieces):
    doc = parse(" ".join(["—Go, said Ida.\n\n", *pieces]))
    rows = rows_in(doc)
    edges = [0, *rows.ravel().tolist(), len(DocWords(doc))]
    assert edges == sorted(edges)
    assert (rows[:, 0] < rows[:, 1]).all()
