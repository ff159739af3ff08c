"""The bundled model of speakers, as a user meets it."""

import pytest
import spacy


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred", exclude=["ner"])


def parties(nlp, paragraphs, extension="quote_speaker"):
    doc = nlp("\n\n".join(paragraphs))
    mentions = (quote._.get(extension) for quote in doc.spans["quotes"])
    return " ".join(mention._.coref_main[-1].text if mention else "-" for mention in mentions)


@pytest.mark.parametrize(
    ("paragraphs", "speakers"),
    [
        (['"Who is there?" said Clara.'], "Clara"),
        (['Martin slept. Clara opened the door. "Wake up."'], "Clara"),
        (["Martin slept.", '"Wake up." Clara opened the door.'], "Clara"),
        (['"Are you cold, Martin?" said Clara.', '"No."'], "Clara Martin"),
        (['Clara turned to Martin. "Are you cold?" she said.', '"No."'], "Clara Martin"),
        (
            ['"Go," said Martin.', "It rained.", '"Will you, Nora?" asked Clara.', '"No."'],
            "Martin Clara Nora",
        ),
        (
            ["Martin came in.", '"Too late," said the porter.', '"Why?"', '"We close at six."'],
            "porter Martin porter",
        ),
        (["—Are you cold? Clara asked.", "—No, said Martin.", "—Good."], "Clara Martin Clara"),
        (['"It is late."'], "-"),
    ],
)
def test_speakers(nlp, paragraphs, speakers):
    assert parties(nlp, paragraphs) == speakers


def test_a_tag_tells_on_the_turns_before_it(nlp):
    lines = ['"Who is it?"', '"A friend," said Martin.', '"Why so late?" said Clara.', '"Fog."']
    assert parties(nlp, lines) == "Clara Martin Clara Martin"
    assert parties(nlp, lines, "quote_hearer") == "Martin Clara Martin Clara"


def test_the_turn_decides_who_he_is(nlp):
    lines = ['"Is it late?" said Martin.', '"It is," said Thomas.', '"Why, Thomas?" he asked.']
    assert parties(nlp, lines) == "Martin Thomas Martin"


def test_a_source_in_a_report_goes_on_and_addresses_nobody(nlp):
    paragraphs = [
        '"The port must close before the winter," Clara Holt said.',
        '"The repairs cost more than the town earns."',
        "Martin Lind disagreed with the plan.",
        '"You cannot run a town in that way."',
        '"The ferry has sailed for sixty years."',
    ]
    assert parties(nlp, paragraphs) == "Holt Holt Lind Lind"
    assert parties(nlp, paragraphs, "quote_hearer") == "- - - -"


def test_a_tags_pronoun_stays_with_the_only_man_who_has_acted_since_the_last_turn(bundled):
    paragraphs = ['"Sit down," said Clara.', '"Thank you," said Martin.', "Paul brought the tea."]
    doc = bundled("\n\n".join([*paragraphs, '"Do you take sugar, Clara?" he asked.']))
    assert doc.spans["quotes"][-1]._.quote_speaker._.coref_main.text == "Paul"
