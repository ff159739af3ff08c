"""What a reader expects of the bundled coreference: no impossible link, and whole characters."""

import pickle

import pytest
import spacy
from spacy.tokens import Span

from tests.support.helpers import clusters_of, configured


def loaded(**settings):
    return configured("spacy_structpred", "latent_coref", **settings)


def partners(doc, word):
    """The other mentions in the cluster of the last token with this text."""
    token = [token for token in doc if token.text == word][-1]
    cluster = min(token._.coref_clusters, key=lambda c: _length_at(c, token), default=[])
    return [mention.text for mention in cluster if token not in mention]


def _length_at(cluster, token):
    return min(len(mention) for mention in cluster if token in mention)


@pytest.mark.parametrize(
    ("text", "clusters"),
    [
        ("Paul met Susan at the market. She was cold.", [["Susan", "She"]]),
        ("paul met susan at the market she was cold", [["susan", "she"]]),
        ("The woman greeted the man. He bowed.", [["the man", "He"]]),
        ("The policeman stopped the actress. She laughed.", [["the actress", "She"]]),
        ("Susan met Paul. She said he had written.", [["Susan", "She"], ["Paul", "he"]]),
        ("Mr. Orr sold a barn. Mr. Orr hated it.", [["Mr. Orr", "Mr. Orr"], ["a barn", "it"]]),
        ('"The delay comes from poor planning," he says.', []),
        ("Mrs. Orr came in. Mrs. Finch sat down.", []),
        ("Mrs. Orr came in. Mr. Orr sat down.", []),
        ("Miss Orr came in. Mrs. Orr sat down.", []),
        ("Alice Kovacs came in. Paul Kovacs sat down.", []),
        ("Alice Kovacs came in. Susan Kovacs sat down.", []),
        ("The bills came today. It turns out that we owe nothing.", []),
        ("The bell rang. It was the plumber who knocked.", []),
        ("The door opened. It was raining.", []),
        ("I wrote to Lumex about the leak. They sent a new valve.", [["Lumex", "They"]]),
        ("A student left their coat here.", [["A student", "their"]]),
        ("When she woke, Susan was alone.", [["she", "Susan"]]),
        ("Susan sat down and watched her.", []),
        ("Susan listened to her.", []),
        ("Paul and Susan came. They were late.", [["Paul and Susan", "They"]]),
        ("Paul called, and I told him the news.", [["Paul", "him"]]),
        ("Susan tore her coat, so I helped her.", [["Susan", "her", "her"]]),
    ],
)
def test_clusters(bundled, text, clusters):
    assert clusters_of(bundled(text)) == clusters


def test_the_voices_of_quotes(bundled):
    doc = bundled('"I sold my bike," said Paul. "I kept mine," said Susan.')
    assert clusters_of(doc) == [["I", "my", "Paul"], ["I", "mine", "Susan"]]
    assert [quote._.quote_speaker.text for quote in doc.spans["quotes"]] == ["Paul", "Susan"]


def test_a_quote_in_a_text_without_mentions(bundled):
    doc = bundled('"Go away!"')
    (quote,) = doc.spans["quotes"]
    assert quote._.quote_speaker is None


def test_you_is_the_hearer(bundled):
    doc = bundled("‘You should rest, Alice,’ said Paul.")
    assert partners(doc, "You") == ["Alice"]


def test_the_speaker_is_no_she_in_her_own_quote(bundled):
    doc = bundled('Mrs. Orr sighed. "She is very ill," said Mrs. Orr.')
    assert '"She is very ill,"' in doc._.coref_resolved


def test_each_speaker_has_their_own_i(bundled):
    doc = bundled.make_doc("i sold my bike i lost my key i want my money")
    doc.spans["speakers"] = [Span(doc, i, i + 4, name) for i, name in zip((0, 4, 8), "ABA")]
    starts = [[mention.start for mention in cluster] for cluster in bundled(doc)._.coref_clusters]
    assert starts == [[0, 2, 8, 10], [4, 6]]


def test_resolved_text(bundled):
    doc = bundled("Alice Kovacs (born 3 May 1950) is a painter. She'd moved to Ohio by 1980.")
    assert doc._.coref_resolved.endswith("Alice Kovacs had moved to Ohio by 1980.")


def test_names_are_grouped_over_any_distance(bundled):
    filler = "The wind blew over the hills. Rain fell on the roofs. " * 40
    names = ["Elizabeth Orr", "Mr. Orr", "Mrs. Orr", "Miss Orr", "Elizabeth", "Orr", "Mrs. Orr"]
    text = (
        "".join(f"{name} came home. {filler}" for name in names) + '"Lizzy is here," said a voice.'
    )
    people = [c for c in clusters_of(bundled(text)) if "Orr" in c[0]]
    assert people == [
        ["Elizabeth Orr", "Miss Orr", "Elizabeth", "Lizzy"],
        ["Mr. Orr", "Orr"],
        ["Mrs. Orr", "Mrs. Orr"],
    ]


def test_a_younger_brother_is_told_by_his_full_name(bundled):
    doc = bundled("Mr. Orr was at home. Mr. Paul Orr was away. " * 4)
    assert clusters_of(doc) == [["Mr. Orr"] * 4, ["Mr. Paul Orr"] * 4]


@pytest.mark.parametrize(("own", "other"), [("his", "She"), ("her", "He")])
def test_an_open_name_takes_its_gender_from_the_text(bundled, own, other):
    doc = bundled(f"Robin came in. {other} waved. " + f"Robin took {own} coat. " * 5)
    assert partners(doc, other) == []
    assert partners(doc, own).count("Robin") == 6


def test_the_constraints_can_be_turned_off():
    text = "Paul opened the door. She was tired."
    assert "She" in partners(loaded(link_threshold=-20.0, constraints=False)(text), "Paul")
    assert partners(loaded(link_threshold=-20.0)(text), "She") == []


def test_grouping_can_be_turned_off():
    text = "Alice Kovacs came in. Kovacs sat down."
    assert clusters_of(loaded(link_threshold=50.0)(text)) == [["Alice Kovacs", "Kovacs"]]
    assert clusters_of(loaded(link_threshold=50.0, group_names=False)(text)) == []


def test_a_table_overrules_the_knowledge_and_is_saved(bundled, tmp_path):
    text, table = "Susan met Alice. He was tired.", tmp_path / "people.txt"
    table.write_text("Alice Masc Sing\n")
    loaded(gender_table=str(table)).to_disk(tmp_path / "saved")
    table.unlink()
    nlp = spacy.load(tmp_path / "saved")
    for copy in (nlp, pickle.loads(pickle.dumps(nlp))):
        assert clusters_of(copy(text)) == [["Alice", "He"]]
    assert clusters_of(bundled(text)) == []


def test_the_margin_decides_what_is_replaced():
    text = "Susan opened the door. She was tired."
    assert loaded(replacement_margin=None)(text)._.coref_resolved.endswith("Susan was tired.")
    strict = loaded(replacement_margin=100.0)(text)
    assert (strict._.coref_resolved, clusters_of(strict)) == (text, [["Susan", "She"]])


def test_kinds_and_genders(bundled):
    doc = bundled("The company hired Susan, and it paid her well. The roof leaked, and it fell.")
    traits = {entity.name: (entity.kind, entity.gender) for entity in doc._.coref_entities}
    assert traits["Susan"] == ("person", "female")
    assert traits["The company"] == ("organization", "")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The printer broke. IT fixed the cable.", "IT"),
        ("World War I ended. I was glad, and I left.", "I"),
    ],
)
def test_the_letters_of_a_pronoun_make_no_mention(bundled, text, word):
    doc = bundled(text)
    first = next(token for token in doc if token.text == word)
    assert [
        cluster for cluster in first._.coref_clusters if doc[first.i : first.i + 1] in cluster
    ] == []


def test_a_ship_may_be_she_but_does_not_speak(bundled):
    assert list(map(str, bundled("My boat sank. She was old.")._.coref_clusters[0])) == [
        "My boat",
        "She",
    ]
    doc = bundled.make_doc("I sold my ship. I kept my van.")
    doc.spans["speakers"] = [Span(doc, 0, 5, "A"), Span(doc, 5, 10, "B")]
    assert not any(
        "ship" in each.text for cluster in bundled(doc)._.coref_clusters for each in cluster
    )
