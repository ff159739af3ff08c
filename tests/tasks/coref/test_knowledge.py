"""What the rules know of words, and its file."""

import numpy as np
import pytest

from scripts.english.knowledge import FirstName, build
from scripts.english.wordnet import WordNet
from spacy_structpred.storage.model_file import ModelFileError
from spacy_structpred.tasks.coref.facts import FACT_COLUMNS
from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.description import Referent
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

# Each has its words, its lexicographer file, the synset above it, and its definition.
SYNSETS = {
    "person": (3, None, "a human being"),
    "male_person male": (18, "person", "a person of one sex"),
    "female_person female": (18, "person", "a person of the other sex"),
    "monk": (18, "male_person", "a religious"),
    "nun": (18, "person", "a woman who lives in a convent"),
    "baker": (18, "person", "someone who bakes for a man"),
    "animal": (3, None, "a living thing"),
    "social_group people": (14, None, "people together"),
    "organization": (14, "social_group", "people who work together"),
    "ship boat sailing_vessel": (6, None, "a vessel"),
    "kettle": (6, None, "a pot"),
}


@pytest.fixture
def knowledge(tmp_path):
    offsets = {w: f"{n:08}" for n, words in enumerate(SYNSETS) for w in words.split()}
    data = ["  A licence"]
    for words, (file, above, definition) in SYNSETS.items():
        lemmas = words.split()
        pointers = f"001 @ {offsets[above]} n 0000" if above else "000"
        listed = " ".join(f"{lemma} 0" for lemma in lemmas)
        data.append(
            f"{offsets[lemmas[0]]} {file} n {len(lemmas)} {listed} {pointers} | {definition}"
        )
    files = {
        "data.noun": data,
        "index.noun": [f"{word} n 1 0 1 0 {offset}" for word, offset in offsets.items()],
        "cntlist.rev": ["kettle%1:06:00:: 1 3"],
        "noun.exc": [],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines))
    return build(WordNet(tmp_path), {"ida": FirstName(500, 1.0), "robin": FirstName(500, 0.8)})


def fact(knowledge, word, column):
    (row,) = knowledge.facts[
        knowledge.words == spell_words([word])[0, SPELLING_COLUMNS.index("word")]
    ]
    return row[FACT_COLUMNS.index(column)]


def test_what_words_may_stand_for(knowledge):
    nouns = {
        "monk": Referent.MALE,
        "nun": Referent.FEMALE,
        "baker": Referent.PERSON,
        "bakers": Referent.PEOPLE,
        "organization": Referent.GROUP,
        "kettle": Referent.THING,
        "kettles": Referent.THINGS,
    }
    assert {word: fact(knowledge, word, "as_noun") for word in nouns} == nouns
    assert fact(knowledge, "Ida", "as_name") == Referent.FEMALE
    assert fact(knowledge, "Robin", "as_name") == Referent.PERSON
    assert fact(knowledge, "Robin", "leaning") == Referent.FEMALE
    assert fact(knowledge, "Mr.", "title") == fact(knowledge, "mr", "title")
    assert fact(knowledge, "Mr.", "title") != fact(knowledge, "Mrs.", "title")


def test_a_knowledge_file_is_read_back_or_refused(knowledge):
    data = knowledge.to_bytes()
    copy = Knowledge.from_bytes(data, "it")
    assert np.array_equal(copy.facts, knowledge.facts)
    assert copy.formal_names == knowledge.formal_names != {}
    with pytest.raises(ModelFileError, match=r"words\.bin cannot be loaded"):
        Knowledge.from_bytes(data[:-1], "words.bin")
    with pytest.raises(ValueError, match="unknown referent"):
        knowledge.with_facts("as_noun", {"kettle": 64})
