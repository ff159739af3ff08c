"""What we keep on a Doc, after spaCy has merged, split, cut, joined or saved it."""

import io
import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred import join_docs
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.formats.records.writer import write_jsonl
from tests.support.conllu import assert_valid, written
from tests.support.doc_edits import merge, through_docbin
from tests.support.helpers import SAMPLES, clusters_of, start_python, starts_of, with_presets

TEXT = "The old pilot bought a red kettle. He likes it."
CLUSTERS = [["The old pilot", "He"], ["a red kettle", "it"]]
CAPTIONS = """WEBVTT

00:01.000 --> 00:03.000
<v Ida>The old pilot bought a red kettle.

00:10.000 --> 00:12.000
<v Bo>He likes it.
"""


@pytest.fixture(scope="module")
def nlp():
    settings = {"n_best": 2, "boundary_margins": True}
    return spacy.load("spacy_structpred", config={"components": {"doc_segparser": settings}})


@pytest.fixture
def talk(nlp, tmp_path):
    (tmp_path / "talk.vtt").write_text(CAPTIONS)
    return nlp(next(read_docs(tmp_path / "talk.vtt", nlp)))


def turns_of(doc):
    return [(turn.label_, turn.text.strip()) for turn in doc.spans["speakers"]]


def kept_values(sentence):
    links = [token.doc[token.i : token.i + 1]._.coref_margin for token in sentence]
    return sentence._.time_range, sentence._.n_best_trees, links


def through_bytes(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes())


COPIES = [through_bytes, through_docbin, Doc.copy, lambda doc: pickle.loads(pickle.dumps(doc))]
COPY_NAMES = ["bytes", "docbin", "copy", "pickle"]


def test_merging_keeps_mentions_links_and_turns(talk):
    margin = talk[-2:-1]._.coref_margin
    merge(talk, (0, 3), (4, 7))
    assert clusters_of(talk) == CLUSTERS
    assert [span.text for span in talk.spans["coref_clusters_2"]] == CLUSTERS[1]
    assert [mention.text for mention in talk[0]._.coref_clusters[0]] == CLUSTERS[0]
    assert (talk[-2:-1]._.coref_antecedent, talk[-2:-1]._.coref_margin) == (talk[2:3], margin)
    assert "The old pilot likes the red kettle." in talk._.coref_resolved
    assert turns_of(talk) == [("Ida", "The old pilot bought a red kettle."), ("Bo", "He likes it.")]
    assert [sentence._.time_range for sentence in talk.sents] == [(1, 3), (10, 12)]


def test_only_a_retokenized_sentence_loses_its_ranked_trees(talk):
    first, second = merge(talk, (0, 3)).sents
    assert (len(first._.n_best_trees), len(second._.n_best_trees)) == (0, 2)


def test_a_merge_and_a_split_that_leave_the_length_alone(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[6], ["ket", "tle"], heads=[(doc[6], 1), doc[3]])
    assert (len(doc), clusters_of(doc)) == (len(nlp(TEXT)), CLUSTERS)
    assert next(doc.sents)._.n_best_trees == []


def test_a_mention_inside_a_merged_token_is_dropped(nlp):
    doc = nlp("Nora lost her scarf, so I helped her.")
    assert clusters_of(merge(doc, (2, 4))) == [["Nora", "her"]]
    assert doc._.coref_resolved == "Nora lost her scarf, so I helped Nora."


@pytest.mark.parametrize("suffix", ["conllu", "conll", "jsonl", "spacy"])
def test_writers_give_the_mentions_of_a_merged_doc(nlp, tmp_path, suffix):
    write_docs([merge(nlp(TEXT), (0, 3), (4, 7))], path := tmp_path / f"a.{suffix}")
    (doc,) = read_docs(path, nlp)
    assert [[text.replace("_", " ") for text in c] for c in clusters_of(doc)] == CLUSTERS


@pytest.mark.parametrize("n_process", [1, 2])
def test_merge_noun_chunks_after_coreference(n_process):
    nlp = spacy.load("spacy_structpred")
    nlp.add_pipe("merge_noun_chunks")
    for doc in nlp.pipe([TEXT] * 2, n_process=n_process):
        assert (doc[0].text, clusters_of(doc)) == ("The old pilot", CLUSTERS)


@pytest.mark.parametrize("copy", COPIES, ids=COPY_NAMES)
def test_saving_before_and_after_merging(talk, copy):
    loaded = copy(talk)
    assert list(map(kept_values, loaded.sents)) == list(map(kept_values, talk.sents))
    assert clusters_of(copy(merge(loaded, (0, 3), (4, 7)))) == CLUSTERS
    assert clusters_of(talk) == CLUSTERS


def test_merging_in_a_process_that_has_made_no_component(talk, tmp_path):
    talk.to_disk(tmp_path / "doc")
    code = """if True:
        import sys, spacy
        doc = spacy.tokens.Doc(spacy.blank("en").vocab).from_disk(sys.argv[1])
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[0:3])
        spacy.load("spacy_structpred")
        print(doc._.coref_clusters)
    """
    output, errors = start_python("-c", code, tmp_path / "doc").communicate()
    assert output == "[[The old pilot, He], [a red kettle, it]]\n", errors


def test_a_sentence_as_a_doc(talk):
    for sentence in talk.sents:
        part = sentence.as_doc(copy_user_data=True)
        for doc in (part, through_docbin(part), part[:].as_doc(copy_user_data=True)):
            assert kept_values(doc[:])[:2] == kept_values(sentence)[:2]
            assert doc[0]._.boundary_margin == sentence[0]._.boundary_margin
        write_jsonl([part], file := io.StringIO())
        (record,) = json.loads(file.getvalue())["sentences"]
        assert (record["start"], record["end"]) == sentence._.time_range


def test_any_span_as_a_doc_has_its_own_times(talk):
    for start in range(len(talk)):
        for end in range(start + 1, len(talk) + 1):
            part = talk[start:end].as_doc(copy_user_data=True)
            assert part[:]._.time_range == talk[start:end]._.time_range


def test_presets_follow_their_words_into_a_part(nlp):
    doc = nlp(with_presets(nlp, "we packed the van it started raining hard", starts=[2, 6]))
    assert 2 in starts_of(nlp(doc[4:].as_doc(copy_user_data=True)))
    assert 2 not in starts_of(nlp(doc[4:].text))


def test_joining_keeps_times_margins_trees_and_turns(nlp, talk):
    other = nlp("Nora left. She waved")
    joined = join_docs([other, nlp(""), talk])
    sentences = [*other.sents, *talk.sents]
    assert list(map(kept_values, joined.sents)) == list(map(kept_values, sentences))
    assert [s[0]._.boundary_margin for s in joined.sents] == [
        s[0]._.boundary_margin for s in sentences
    ]
    assert (clusters_of(joined), turns_of(joined)) == (
        [["Nora", "She"], *CLUSTERS],
        turns_of(talk),
    )
    assert joined[-2:-1]._.coref_antecedent.text == "a red kettle"


def test_parts_that_are_joined_again_have_each_value_once(talk):
    joined = join_docs([sentence.as_doc(copy_user_data=True) for sentence in talk.sents])
    assert [kept_values(s)[:2] for s in joined.sents] == [kept_values(s)[:2] for s in talk.sents]


def test_conllu_lines_follow_their_sentences(blank):
    talk, other = read_docs(SAMPLES / "talk.conllu", blank)
    first, last = (written([s.as_doc(copy_user_data=True)]) for s in talk.sents)
    assert ("can't" in first, "can't" in last) == (True, False)
    joined = written([join_docs([other, talk])])
    assert "2-3\tcan't" in joined
    for text in (first, last, joined):
        assert_valid(text)


def test_docs_of_the_first_release_have_no_anchors(talk):
    expected = list(map(kept_values, talk.sents))
    del talk.user_data["structpred_text"], talk.user_data["structpred_text_length"]
    talk.user_data["structpred_n_best"] = [row[:3] for row in talk.user_data["structpred_n_best"]]
    old = through_docbin(talk)
    assert list(map(kept_values, old.sents)) == expected
    # Nothing says where a part of such a Doc began, so it has no times rather than wrong ones.
    assert list(old.sents)[1].as_doc(copy_user_data=True)[:]._.time_range is None


@pytest.mark.parametrize("components", [None, ["perceptron_tagger", "doc_segparser"]])
def test_labels_that_are_first_met_as_words_in_a_memory_zone(components):
    nlp = spacy.blank("en") if components else spacy.load("spacy_structpred")
    for name in components or ():
        nlp.add_pipe(name)
    with nlp.memory_zone():
        nlp("In that case we mark the NN and the compound, Number=Sing.")
    doc = nlp("She said that he sat on the garden wall.")
    assert {"case", "mark", "compound"} <= {token.dep_ for token in doc}
    assert (doc[-2].tag_, str(doc[-2].morph)) == ("NN", "Number=Sing")
