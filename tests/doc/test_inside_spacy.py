"""No result becomes wrong in spaCy's own operations, and what is not ours stays as it is."""

import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span, SpanGroup

from spacy_structpred import join_docs
from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.readable import readable
from spacy_structpred.doc.offset_rows import DOUBTFUL, TIMES, TRAITS, UNSPOKEN
from spacy_structpred.formats import read_docs
from tests.support.doc_edits import merge, through_docbin
from tests.support.helpers import SAMPLES, clusters_of, start_python
from tests.support.marked import marked_doc, with_quotes

pytestmark = pytest.mark.filterwarnings(r"ignore:\[W102\]")

SPEECH = 'The old pilot sat down. "I am tired," he said.'


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred")


def through_plain_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab))


def through_json(doc):
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json())))


def through_from_docs(doc):
    return Doc.from_docs([doc])


WITHOUT_USER_DATA = [through_plain_docbin, through_json, through_from_docs]


def characters(doc):
    return sorted(
        (each.name, each.kind, each.gender, len(each.mentions), [q.text for q in each.quotes])
        for each in doc._.coref_entities
    )


def extents(group):
    return [(span.start, span.end, span.label_) for span in group]


@pytest.mark.parametrize("copy", [Doc.copy, *WITHOUT_USER_DATA, lambda doc: merge(doc, (0, 2))])
def test_docs_that_spacy_has_joined_keep_their_own_names(nlp, copy):
    docs = list(nlp.pipe(["Irene Holt left. She waved.", "", "It rained.", SPEECH]))
    joined = copy(Doc.from_docs(docs))
    assert joined._.coref_resolved == " ".join(doc._.coref_resolved for doc in docs if doc)
    assert "the old pilot said" in joined._.coref_resolved
    assert characters(joined) == sorted(row for doc in docs for row in characters(doc))
    assert joined[-3:-2]._.coref_main.text == "The old pilot"
    assert clusters_of(join_docs([joined])) == clusters_of(joined)


def test_clusters_of_the_users_stay_apart_from_ours(nlp):
    other = nlp.make_doc("Omar sat. He read.")
    other.spans["coref_clusters_1"] = [other[0:1], other[3:4]]
    for docs in ([other, nlp("Nora left. She waved.")], [nlp("Nora left. She waved."), other]):
        assert sorted(clusters_of(Doc.from_docs(docs))) == [["Nora", "She"], ["Omar", "He"]]


@pytest.mark.parametrize("copy", WITHOUT_USER_DATA)
def test_a_pronoun_that_stayed_still_stays(blank, copy):
    doc = marked_doc(blank, "<Ida> came. <She> sat. <She> ate. <Robin>2 ran. <It>2 fell.")
    DOUBTFUL.set(doc, [[19, 22]])
    TRAITS.set(doc, [[28, 33, "person", ""]])
    assert copy(doc)._.coref_resolved == "Ida came. Ida sat. She ate. Robin ran. It fell."
    assert merge(copy(doc), (0, 2))[1:]._.coref_resolved.endswith("She ate. Robin ran. It fell.")


@pytest.mark.parametrize("copy", WITHOUT_USER_DATA)
def test_a_quote_keeps_its_speaker(blank, copy):
    doc = with_quotes(marked_doc(blank, "“Go,” said Ida. “No.” “Why?” said Bo."), "Ida", None, "Bo")
    copied = copy(doc)
    speakers = [quote._.quote_speaker for quote in copied.spans["quotes"]]
    assert speakers == [copied[5:6], None, copied[-2:-1]]


@pytest.mark.parametrize("copy", WITHOUT_USER_DATA)
def test_another_prefix_is_remembered(blank, copy):
    doc = marked_doc(blank, "<Ida> met Ann. <She> sat.")
    set_clusters(doc, [[(2, 3), (4, 5)]], "chain")
    assert copy(doc)._.coref_resolved == "Ida met Ann. Ann sat."


@pytest.mark.parametrize("key", ["speakers", "quotes", "coref_clusters_1"])
def test_retokenizing_leaves_a_doc_of_others_to_spacy(nlp, key):
    doc = nlp.make_doc("one two three four five six")
    doc.spans[key] = [Span(doc, 1, 2, "A"), Span(doc, 2, 4, "B")]
    before = doc.spans.to_bytes()
    assert merge(doc, (0, 2)).spans.to_bytes() == before


def test_nothing_of_spacys_is_replaced_but_the_retokenizer():
    code = """if True:
        import sys, spacy, spacy.lang.en.syntax_iterators, spacy.training
        modules = [m for name, m in sys.modules.items() if name.partition(".")[0] == "spacy"]
        classes = {c for m in modules for c in vars(m).values() if isinstance(c, type)}
        before = {owner: dict(vars(owner)) for owner in [*modules, *classes]}

        def print_changes():
            for owner in modules:  # A package gains names as its modules are imported.
                before[owner] = vars(owner) | before[owner]
            print([
                f"{owner.__name__}.{name}"
                for owner, old in before.items()
                for name, value in vars(owner).items()
                if value is not old.get(name) and name != "factories"  # spaCy renews that.
            ])

        import spacy_structpred.formats, spacy_structpred.pipeline.coref
        print_changes()
        doc = spacy.load("spacy_structpred")("Nora left. She waved.")
        assert doc[0]._.coref_clusters and doc._.coref_resolved and list(doc[:].noun_chunks)
        assert type(doc.spans.data) is dict
        assert {type(group._doc_ref) for group in doc.spans.values()} == {type(doc.spans.doc_ref)}
        print_changes()
    """
    output, errors = start_python("-c", code).communicate()
    assert output.splitlines() == ["[]", "['spacy.tokens.doc.Retokenizer']"], errors


def test_turns_that_the_user_gave_follow_their_words(nlp):
    doc = nlp.make_doc("The old pilot left. So did we.")
    doc.spans["speakers"] = [Span(doc, 0, 5, "A"), Span(doc, 5, 9, "B")]
    turns = merge(nlp(doc), (0, 3)).spans["speakers"]
    assert (extents(turns), turns.attrs) == ([(0, 3, "A"), (3, 7, "B")], {})


def test_the_users_own_quotes_are_kept(nlp):
    doc = nlp.make_doc(SPEECH)
    doc.spans["quotes"] = SpanGroup(doc, attrs={"by": "me"}, spans=[Span(doc, 1, 3, "PRICE")])
    before = doc.spans["quotes"].to_bytes()
    for each in (nlp(nlp(doc)), through_json(doc), join_docs([doc]), nlp(join_docs([doc]))):
        assert extents(each.spans["quotes"]) == [(1, 3, "PRICE")]
        assert characters(each) == characters(nlp(SPEECH))
    assert doc.spans["structpred_quotes"][0]._.quote_speaker.text == "he"
    assert merge(doc, (3, 5)).spans["quotes"].to_bytes() == before


@pytest.mark.parametrize("copy", [Doc.copy, through_json])
def test_a_second_run_finds_the_quotes_of_the_first(nlp, copy):
    assert "structpred_quotes" not in nlp(copy(nlp(SPEECH))).spans


@pytest.mark.parametrize("suffix", ["conll", "conllu", "ctm", "json", "jsonl", "srt", "txt"])
def test_user_data_is_json(nlp, suffix):
    for doc in nlp.pipe(read_docs(SAMPLES / f"talk.{suffix}", nlp)):
        for each in (doc, doc[1:].as_doc(copy_user_data=True), join_docs([doc, doc])):
            assert json.loads(json.dumps(each.user_data)).keys() == each.user_data.keys()


@pytest.fixture
def echo(nlp):
    doc = nlp.make_doc("yes no yes maybe")
    TIMES.set(doc, [[t.idx, t.idx + len(t), t.i, t.i + 1] for t in doc])
    return doc


def times_of_parts(doc):
    return [doc[i : i + 1].as_doc(copy_user_data=True)[:]._.time_range for i in range(len(doc))]


def test_parts_with_the_same_words_have_their_own_times(echo):
    assert times_of_parts(echo) == [(0, 1), (1, 2), (2, 3), (3, 4)]


def test_a_part_whose_place_is_unknown_has_no_times(echo):
    assert times_of_parts(through_docbin(echo)) == [None, (1, 2), None, (3, 4)]


def test_a_part_that_is_annotated_again_keeps_its_times(nlp, echo):
    part = echo[2:].as_doc(copy_user_data=True)
    part[1].is_sent_start = True
    assert times_of_parts(through_docbin(nlp(part))) == [(2, 3), (3, 4)]
    assert times_of_parts(echo)[0] == (0, 1)


def test_released_docs_with_anchors_open_whole(nlp):
    path = SAMPLES / "anchored_docs.spacy"
    upgraded = list(read_docs(path, nlp))
    json.dumps([doc.user_data for doc in upgraded])
    for whole, part in (DocBin().from_disk(path).get_docs(nlp.vocab), upgraded):
        assert whole._.coref_resolved.endswith("It was red. did you see Nora in london ")
        assert readable(whole).endswith("Did you see her in London? ")
        assert whole.spans["quotes"][0]._.quote_speaker.text == "Nora"
        assert part[:]._.time_range == (10, 12)
        assert whole[-3:].as_doc(copy_user_data=True)[:]._.time_range == (14, 16)
    assert "It was red." in through_json(upgraded[0])._.coref_resolved


def test_an_extension_cannot_be_set_in_vain(nlp):
    doc = nlp(SPEECH)
    for owner, name in [
        (doc[:2], "time_range"),
        (doc, "coref_resolved"),
        (doc[0], "coref_clusters"),
    ]:
        with pytest.raises(AttributeError, match=f"{name} cannot be set"):
            owner._.set(name, (1, 2))


def test_a_doc_of_others_keeps_what_is_assigned(nlp):
    doc = nlp.make_doc("Nora left.")
    doc._.coref_clusters = [[(0, 4)]]
    assert doc._.coref_clusters == [[(0, 4)]]


def test_an_extension_in_json_still_follows_edits(nlp):
    saved = nlp("Nora left. She waved.").to_json(underscore=["coref_resolved"])
    doc = Doc(nlp.vocab).from_json(saved)
    assert doc._.coref_resolved == "Nora left. Nora waved."
    del doc.spans["coref_clusters_1"]
    assert doc._.coref_resolved == doc.text


@pytest.mark.parametrize("labels", [("", ""), ("Speaker 1", "Speaker 2")])
def test_nameless_and_numbered_speakers_are_apart(nlp, labels):
    doc = nlp.make_doc("I sold my boat. I kept my van.")
    doc.spans["speakers"] = [Span(doc, 0, 5, labels[0]), Span(doc, 5, 10, labels[1])]
    assert [[m.start for m in c] for c in nlp(doc)._.coref_clusters] == [[0, 2], [5, 7]]


def test_inline_code_has_no_quotes_and_no_mentions(nlp):
    code = 'print("Go home now, Bo!", her)'
    doc = nlp.make_doc(f"Nora ran {code} and she left.")
    UNSPOKEN.set(doc, [[9, 9 + len(code)]])
    assert not nlp(doc).spans["quotes"]
    assert doc._.coref_resolved == f"Nora ran {code} and Nora left."
