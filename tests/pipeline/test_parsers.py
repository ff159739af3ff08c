import pytest
import spacy
from spacy import displacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin, Span

from tests.support.helpers import (
    annotation,
    assert_well_parsed,
    configured,
    starts_of,
    train_components,
    with_presets,
)

STORY = "Nora bought a kettle she likes it a letter arrived today that Nora wrote it rained"
CROSSING = "A parcel arrived today that nobody ordered . We kept it ."
NOTE = "see note ( a ) or ( b ) below then sign"


def test_finds_sentences_and_crossing_arcs_without_punctuation(segparser):
    doc = segparser(STORY)
    assert [token.i for token in doc._.sentence_starts] == starts_of(doc) == [0, 4, 7, 14]
    crossing = [arc for arc in doc._.dependency_arcs if not arc.is_projective]
    assert crossing == [(doc[8], doc[13], "acl:relcl", False)]
    assert [sentence._.is_projective for sentence in doc.sents] == [True, True, False, True]


def test_spacy_tools_work_on_the_result(segparser):
    doc = segparser(STORY)
    matcher = DependencyMatcher(segparser.vocab)
    subject = {"LEFT_ID": "v", "REL_OP": ">", "RIGHT_ID": "s", "RIGHT_ATTRS": {"DEP": "nsubj"}}
    matcher.add("buyer", [[{"RIGHT_ID": "v", "RIGHT_ATTRS": {"ORTH": "bought"}}, subject]])
    assert [tokens for _, tokens in matcher(doc)] == [[1, 0]]
    assert "acl:relcl" in displacy.render(doc)


def test_presets_are_binding(segparser):
    starts = set(starts_of(segparser(with_presets(segparser, NOTE, [2, 10], [5, 6, 9]))))
    assert {0, 2, 10} <= starts
    assert not starts & {5, 6, 9}


def test_presets_outrank_the_longest_sentence(segparser_path):
    nlp = configured(segparser_path, "doc_segparser", max_sentence_length=3)
    assert max(map(len, nlp(STORY).sents)) <= 3
    doc = nlp(with_presets(nlp, NOTE, continuations=range(12)))
    assert starts_of(doc) == [0]
    assert_well_parsed(doc)


@pytest.mark.parametrize(
    ("presets", "starts"), [("all", [0, 7]), ("starts", [0, 4, 7, 14]), ("none", [0, 4, 7, 14])]
)
def test_the_presets_setting(segparser_path, presets, starts):
    nlp = configured(segparser_path, "doc_segparser", presets=presets)
    assert starts_of(nlp(with_presets(nlp, STORY, [7], range(16)))) == starts
    assert (2 in starts_of(nlp(with_presets(nlp, STORY, [2])))) == (presets != "none")


def test_a_second_run_sees_the_same_presets(segparser):
    doc = segparser(with_presets(segparser, STORY, [2], [4]))
    first = annotation(doc)
    assert annotation(segparser(Doc(doc.vocab).from_bytes(doc.to_bytes()))) == first


def test_an_earlier_parse_is_no_preset(segparser):
    doc = Doc(segparser.vocab, STORY.split(), heads=[0] * 16, deps=["ROOT"] + ["dep"] * 15)
    assert starts_of(segparser(doc)) == [0, 4, 7, 14]


@pytest.mark.parametrize("setting", [True, False])
def test_speaker_turns_start_sentences(segparser_path, setting):
    nlp = configured(segparser_path, "doc_segparser", break_at_speakers=setting)
    doc = nlp.make_doc(STORY)
    doc.spans["speakers"] = [Span(doc, 0, 3, "A"), Span(doc, 3, 16, "B")]
    assert (3 in starts_of(nlp(doc))) == setting


def test_swap_parser_keeps_the_sentences(gold):
    nlp = train_components(gold, {"perceptron_tagger": {}, "swap_parser": {}})
    for starts in ([0], [0, 2, 9], [0, 4, 7, 14]):
        doc = nlp(with_presets(nlp, STORY, starts))
        assert starts_of(doc) == starts
        assert_well_parsed(doc)
    assert doc[13].head == doc[8]


def test_crossing_arcs_keep_their_sentences(segparser):
    heads = [1, 2, 2, 2, 6, 6, 1, 2, 9, 9, 9, 9]
    deps = ["ROOT" if head == i else "dep" for i, head in enumerate(heads)]
    doc = Doc(segparser.vocab, CROSSING.split(), heads=heads, deps=deps)
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    assert [token.i for token in copy._.sentence_starts] == [0, 8]
    assert [arc.dependent.i for arc in copy._.dependency_arcs if not arc.is_projective] == [6]


def test_whitespace_stays_out_of_the_trees(segparser):
    text = "  the bus was late \n\n we walked  home\t"
    doc = segparser(text)
    assert doc.text == text
    assert_well_parsed(doc)
    assert all(sentence.text.strip() for sentence in doc.sents)


def test_one_huge_text_has_many_sentences():
    nlp = spacy.load("spacy_structpred")
    doc = nlp("so we packed the van then it started raining nobody had a coat " * 4000)
    assert len(starts_of(doc)) > 1000


def test_results_do_not_depend_on_the_batch(segparser):
    alone = annotation(segparser(STORY))
    assert annotation(list(segparser.pipe([NOTE, STORY, CROSSING]))[1]) == alone
    assert annotation(segparser(segparser(STORY))) == alone


def test_tiny_inputs(segparser):
    texts = ["", " ", "Yes", "?"]
    docs = list(segparser.pipe(texts))
    assert [doc.text for doc in docs] == texts
    for doc in docs:
        assert_well_parsed(doc)


def test_a_parser_trained_on_tags_refuses_a_doc_without(segparser):
    with pytest.raises(ValueError, match="has no tags"):
        segparser.get_pipe("doc_segparser")(segparser.make_doc(STORY))
