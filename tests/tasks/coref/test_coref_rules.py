"""The parts of coreference that are no weights: knowledge, clashes and partial annotation."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
import spacy

from scripts.english.knowledge import FirstName, build
from scripts.english.wordnet import WordNet
from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.formats import write_docs
from spacy_structpred.storage.model_file import ModelFileError
from spacy_structpred.tasks.coref.gold import with_namesakes
from spacy_structpred.tasks.coref.knowledge import FACT_COLUMNS, Knowledge, Referent
from spacy_structpred.tasks.coref.mentions.agreement import N_USAGES, KnownWord
from spacy_structpred.tasks.coref.pieces import balanced
from spacy_structpred.tasks.coref.rules.clashes import clashes_of_morphology, count_together
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.training.examples import bare_copy
from tests.support import toy
from tests.support.helpers import clusters_of, small_tables, structpred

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


def test_disagreement_clashes_unless_the_data_has_it():
    masculine, feminine = (KnownWord("", gender, "Sing").usage for gender in ("Masc", "Fem"))
    she = 2 * N_USAGES + feminine
    once = count_together(np.array([masculine, she]), np.array([0, 0]))
    assert clashes_of_morphology(once)[masculine, she]
    assert not clashes_of_morphology(once)[feminine, she]
    assert not clashes_of_morphology(once)[masculine, feminine]
    assert not clashes_of_morphology(5 * once)[masculine, she]


def test_unmarked_names_follow_their_characters():
    clusters = with_namesakes(np.array([-1, 0, -1, -1, 0, -1]), np.array([1, 1, 2, 2, 0, 0]))
    assert clusters[[0, 1, 4, 5]].tolist() == [0, 0, 0, -1]
    assert clusters[2] == clusters[3] > 0


def test_partial_annotation_cannot_drown_the_rest():
    def texts(scheme, count):
        return [SimpleNamespace(scheme=scheme, discourse=SimpleNamespace(n_words=10))] * count

    chosen = balanced(texts(0, 10) + texts(1, 100) + texts(2, 3), 0.5, random.Random(0))
    assert sorted(text.scheme for text in chosen) == [0] * 10 + [1] * 5 + [2] * 3
    assert len(balanced(texts(1, 100), 0.5, random.Random(0))) == 100


@pytest.mark.parametrize("is_partial", [True, False])
def test_what_partial_annotation_leaves_unmarked_is_not_unlearned(
    coref_path, toy_files, blank, tmp_path, is_partial
):
    """The new documents have no trees, and mark only people."""
    docs = []
    for gold in toy.make_docs(blank.vocab, 60, seed=2):
        people = [c for c in get_clusters(gold) if c[0].root.pos_ == "PROPN"]
        docs.append(doc := bare_copy(gold, blank.vocab))
        set_clusters(doc, [[(mention.start, mention.end) for mention in c] for c in people])
        if is_partial:
            doc.user_data["structpred_partial"] = "people"
    write_docs(docs, train := tmp_path / "people.spacy")
    sources = ["--from", coref_path, "--syntax", coref_path]
    structpred(
        "train", "latent_coref", train, train, "-o", tmp_path / "new", "--epochs", 3, *sources
    )
    clusters = clusters_of(spacy.load(tmp_path / "new")("Nora bought a kettle she likes it"))
    assert ["Nora", "she"] in clusters
    assert (["a kettle", "it"] in clusters) == is_partial


def test_partial_documents_without_trees_join_a_whole_training(toy_files, gold, blank, tmp_path):
    docs = [bare_copy(doc, blank.vocab) for doc in gold]
    for doc, source in zip(docs, gold):
        set_clusters(doc, [[(m.start, m.end) for m in c] for c in get_clusters(source)[:1]])
        doc.user_data["genre"] = "extra"
    write_docs(docs, tmp_path / "extra.spacy")
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    options = ["--partial", tmp_path / "extra.spacy", "--epochs", 4, *small]
    structpred("train", "latent_coref", *toy_files, "-o", tmp_path / "new", *options)
    nlp = spacy.load(tmp_path / "new")
    assert len(nlp.get_pipe("latent_coref").task_model.genres - {0}) == 1
    assert ["a kettle", "it"] in clusters_of(nlp("Nora bought a kettle she likes it"))
