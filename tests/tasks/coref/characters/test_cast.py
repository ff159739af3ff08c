import itertools
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.formats import write_docs
from tests.support.characters import names_of_rows, rows_of_characters
from tests.support.helpers import (
    ROOT,
    clusters_of,
    configured,
    through_bytes,
    through_disk,
    through_pickle,
)

HEADER = "name,other_names,kind,gender\n"
MERGED = "Nora Stone,Nora; Mrs. Finch,,\n"
WEDDING = "Nora came in. Mrs. Finch sat down. She was tired."


@pytest.fixture
def with_cast(bundled, tmp_path):
    """The bundled pipeline, with a table in a new file each time."""
    coref, numbers = bundled.get_pipe("latent_coref"), itertools.count()
    settings = coref.settings

    def with_cast(rows, header=HEADER):
        (path := tmp_path / f"{next(numbers)}.csv").write_text(header + rows, "utf-8")
        coref.settings = replace(settings, cast=str(path))
        return bundled

    yield with_cast
    coref.settings = settings


def test_a_row_is_one_character_with_the_rows_name(with_cast):
    doc = with_cast(MERGED)(WEDDING)
    assert clusters_of(doc) == [["Nora", "Mrs. Finch", "She"]]
    assert rows_of_characters(doc) == [("Nora Stone", "Nora; Mrs. Finch", "person", "female")]
    assert doc._.coref_resolved.endswith("Nora Stone was tired.")


def test_two_rows_are_never_one(bundled, with_cast):
    text = "Paul Orr came in. Mr. Orr sat down. Paul Orr left. Mr. Orr stayed."
    assert len(clusters_of(bundled(text))) == 1
    doc = with_cast("Paul Orr\nMr Orr\n")(text)
    assert clusters_of(doc) == [["Paul Orr"] * 2, ["Mr. Orr"] * 2]


def test_a_gender_overrules_a_first_name_and_a_title(with_cast):
    nlp = with_cast("Alice,,,male\nMr. Orr,,,female\n")
    assert clusters_of(nlp("Nora met Alice. He waved.")) == [["Alice", "He"]]
    assert clusters_of(nlp("Paul met Mr. Orr. She waved.")) == [["Mr. Orr", "She"]]


@pytest.mark.parametrize("kind", ["place", "organization"])
def test_a_place_is_no_person(with_cast, kind):
    doc = with_cast(f"Florence,,{kind},female\n")("Florence grew. She smiled. Florence slept.")
    assert clusters_of(doc) == [["Florence", "Florence"]]
    assert rows_of_characters(doc) == [("Florence", "", kind, "")]


def test_a_row_with_i_is_the_narrator(with_cast):
    doc = with_cast("Ruth Lane,I,,female\n")('I shut my book. "Go," I said. Paul left me.')
    (narrator,) = [entity for entity in doc._.coref_entities if entity.name == "Ruth Lane"]
    assert [mention.text for mention in narrator.mentions] == ["I", "my", "I", "me"]
    assert (narrator.gender, len(narrator.quotes)) == ("female", 1)


def test_a_row_named_i_keeps_the_narrator_from_a_wrong_name(with_cast):
    text = '"Come in, Marlow," said Ann.\n\n"Thank you," I said. I sat down.\n\n"Tea, Marlow?"'
    rows = names_of_rows(with_cast("I\nMarlow\n")(text))
    assert {"I"} in rows
    assert {"Marlow"} in rows


def test_descriptions_are_names(with_cast):
    nlp = with_cast("Griffin,The Stranger; the Invisible Man,,male\n")
    doc = nlp("The stranger knocked. A stranger passed. Ann feared the Invisible Man. Griffin ran.")
    assert ["The stranger", "the Invisible Man", "Griffin"] in clusters_of(doc)


def test_an_article_loses_its_capital_inside_a_sentence(with_cast):
    doc = with_cast("The Doctor,,,male\n")("Ann met the Doctor. Ann thanked him.")
    assert doc._.coref_resolved.endswith("Ann thanked the Doctor.")


def test_a_name_is_not_bound_inside_a_longer_one_or_as_a_common_word(with_cast):
    nlp = with_cast("Orr,,,male\nRose,,,female\n")
    doc = nlp("Orr met Mrs. Orr. Rose cut a rose. Orr thanked Rose.")
    assert clusters_of(doc) == [["Orr", "Orr"], ["Rose", "Rose"]]


def test_unlisted_names_are_grouped_and_may_join_a_row(with_cast):
    text = 'Elizabeth sang. Paul Orr came. "Come, Lizzy." Mr. Orr bowed.'
    rows = names_of_rows(with_cast("Elizabeth Finch\n")(text))
    assert rows == [{"Elizabeth Finch", "Elizabeth", "Lizzy"}, {"Paul Orr", "Mr. Orr"}]


def test_a_shared_name_means_whoever_was_named_last(with_cast):
    nlp = with_cast("Jane,Miss Orr\nKate,Miss Orr\n")
    doc = nlp("Kate sang. Miss Orr was loud. Jane read. Miss Orr was quiet.")
    assert clusters_of(doc) == [["Kate", "Miss Orr"], ["Jane", "Miss Orr"]]


def test_a_rows_own_name_is_not_taken_by_another_row(with_cast):
    doc = with_cast("Jane,Kate\nKate\n")("Jane sang. Kate read. Jane left. Kate stayed.")
    assert clusters_of(doc) == [["Jane", "Jane"], ["Kate", "Kate"]]


@pytest.mark.parametrize("name", ["Mary-Ann O'Neil", "J. R. Hartley", "Tess d’Arcy", "Ann/Bo/Cy"])
def test_names_with_marks(with_cast, name):
    doc = with_cast(f"{name},Susan,,female\n")(f"Susan came in. Later {name} left. Susan waved.")
    (entity,) = doc._.coref_entities
    assert entity.name == name
    assert len(entity.mentions) == 3 or "/" in name


def test_our_own_table_changes_nothing(bundled, with_cast, tmp_path):
    story = (ROOT / "examples/story.txt").read_text("utf-8")
    before = bundled(story)
    write_docs([before], tmp_path / "who.csv")
    after = with_cast((tmp_path / "who.csv").read_text("utf-8"), header="")(story)
    assert rows_of_characters(after) == rows_of_characters(before)
    assert clusters_of(after) == clusters_of(before)


def test_each_document_has_its_own_rows(with_cast):
    rows = "a,Ann Hale,Nora\nB,Bea Hale,Nora\n,Paul Orr,Ken\n"
    nlp = with_cast(rows, header="document,name,other_names\n")
    docs = [nlp.make_doc("Nora sang. Ken read. Nora left. Ken stayed.") for _ in "abc"]
    for doc, name in zip(docs, "abc"):
        doc.user_data[DOC_ID] = name
    names = [[name for name, *_ in rows_of_characters(doc)] for doc in nlp.pipe(docs)]
    assert names == [["Ann Hale", "Paul Orr"], ["Bea Hale", "Paul Orr"], ["Nora", "Paul Orr"]]


def test_a_document_without_rows_is_named(with_cast):
    nlp = with_cast("a,Ann\nb,Bea\n", header="document,name\n")
    doc = nlp.make_doc(WEDDING)
    doc.user_data[DOC_ID] = "c"
    with pytest.warns(UserWarning, match="no row for the document 'c'"):
        nlp(doc)


def test_the_names_outlast_a_docbin(with_cast):
    nlp = with_cast(MERGED)
    (doc,) = DocBin().from_bytes(DocBin(docs=[nlp(WEDDING)]).to_bytes()).get_docs(nlp.vocab)
    assert doc._.coref_entities[0].name == "Nora Stone"


def test_a_pipeline_keeps_a_copy_in_any_process(tmp_path):
    (path := tmp_path / "cast.csv").write_text(HEADER + MERGED)
    nlp = configured("spacy_structpred", "latent_coref", cast=str(path), n_threads=2)
    for doc in nlp.pipe([WEDDING] * 4, n_process=2, batch_size=2):
        assert doc._.coref_entities[0].name == "Nora Stone"
    nlp.to_bytes()
    path.unlink()
    for through in (through_disk, through_bytes, through_pickle):
        assert through(nlp, tmp_path / "saved")(WEDDING)._.coref_entities[0].name == "Nora Stone"


def test_weights_without_rules_refuse_a_cast(tmp_path):
    (path := tmp_path / "cast.csv").write_text("name,other_names\nIda,Nora; Omar\n")
    config = {"components.latent_coref.cast": str(path)}
    nlp = spacy.load(ROOT / "tests/samples/format_2", exclude=["tokenizer"], config=config)
    with pytest.raises(ValueError, match=r"cast = .* cannot honour it"):
        nlp("Nora bought a kettle.")


@pytest.mark.parametrize("setting", ["rules", "constraints", "group_names"])
def test_a_cast_needs_the_rules(setting):
    with pytest.raises(ValueError, match="cast needs"):
        spacy.blank("en").add_pipe("latent_coref", config={"cast": "who.csv", setting: False})
