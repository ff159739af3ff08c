import pytest

from spacy_structpred.formats import read_docs
from tests.support.characters import rows_of_characters
from tests.support.helpers import configured

CALLED = """"Come in, Marlow," said Mr. Finch.

"Thank you," I said, and I hung up my coat.

Mr. Finch poured the tea. He gave me a cup.

"You look tired, Marlow," he said.

"I am, Finch," said I.

"Then go to bed, my boy."
"""


def test_a_narrator_has_the_name_that_others_call_out(bundled):
    doc = bundled(CALLED)
    assert ("Marlow", "I", "person", "male") in rows_of_characters(doc)
    (narrator,) = [entity for entity in doc._.coref_entities if entity.name == "Marlow"]
    told = [mention.text for mention in narrator.mentions if mention.text != "Marlow"]
    assert {"I", "my", "me"} <= set(told)
    assert not any("Finch" in text or text.lower() == "he" for text in told)


def test_a_long_story_has_one_narrator(bundled):
    rows = rows_of_characters(bundled("\n".join([CALLED] * 30)))
    assert [name for name, others, *_ in rows if "I" in (name.rstrip("."), others)] == ["Marlow"]


def test_a_pet_name_joins_the_narrator(bundled):
    pet = '"Sit down, Bunny," said Ann.\n\n"Very well," I said.\n\n'
    rows = rows_of_characters(bundled("\n".join([CALLED] * 12) + pet * 12))
    assert [row[:2] for row in rows if "I" in row[1].split("; ")] == [("Marlow", "Bunny; I")]


@pytest.mark.parametrize(
    "text",
    [
        '"Hello, Tom," said Ann.\n\n"Hello," I said. Tom waved at me, and I waved back.',
        '"Come here, Tom," I said. I held out my hand.',
        '"Good night, Mother," said Ann.\n\n"Good night," I said, and I shut my book.',
        "hi paul how are you i am fine thanks and i got my ticket",
    ],
)
def test_nobody_else_lends_the_narrator_a_name(bundled, text):
    narrators = [row for row in rows_of_characters(bundled(text)) if row[0].lower() == "i"]
    assert [others for _, others, *_ in narrators] == [""]


def test_an_author_who_says_i_is_no_character(bundled):
    scene = '"Come in, Marlow," said Mr. Finch. Mr. Finch poured the tea into a cup.\n\n'
    doc = bundled(scene * 40 + '"No," I said once, and I meant it.\n\n' + scene * 40)
    rows = rows_of_characters(doc)
    assert {name for name, *_ in rows} == {"Mr. Finch", "Marlow"}
    assert not any("I" in others for _, others, *_ in rows)


def test_the_speakers_of_a_transcript_stay_apart(bundled, tmp_path):
    (path := tmp_path / "call.txt").write_text("Ann: I lost my key.\nKen: I have my own.\n")
    (doc,) = bundled.pipe(read_docs(path, bundled, speaker_lines=True))
    assert sorted(name for name, *_ in rows_of_characters(doc)) == ["Ann", "Ken"]


def test_without_grouping_the_narrator_has_no_name():
    doc = configured("spacy_structpred", "latent_coref", group_names=False)(CALLED)
    assert not any("I" in others.split("; ") for _, others, *_ in rows_of_characters(doc))
