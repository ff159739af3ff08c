"""Docs that are joined, and pieces that share a task, against each of them alone."""

from dataclasses import replace
from itertools import product

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from scripts.english import bundle
from spacy_structpred.doc.arrays.joined import JoinedDocs, join_runs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import GENRE, SIGNATURES, SPEAKERS
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.pipeline.tagger import PerceptronTagger
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.tagging.model import Tagger
from spacy_structpred.text.words import sentence_slices
from tests.support.helpers import full_annotation, train_components

TEXTS = [
    "Nora bought a kettle. She likes it.",
    "nora bought a kettle she likes it",
    "THE OLD LAMP FELL OVER",
    "a hearing is scheduled on the issue today",
    "Stop",
    '"I lost it," Omar Berg told Nora in Oslo.',
    "Ask IT, or write to Ida Holm ida@holm.org",
    "holm.org is down",
    "It rained,\nso we\n\nleft early.\n",
    "\n It starts with whitespace",
    " ",
    "",
]


def set_a_start(doc, bundled):
    doc[len(doc) // 2].is_sent_start = True


def unset_the_first_start(doc, bundled):
    doc[0].is_sent_start = False


def parse(doc, bundled):
    bundled(doc)


def parse_and_retag(doc, bundled):
    bundled(doc)[0].tag_ = "UH"


def add_a_speaker(doc, bundled):
    set_spans(doc, SPEAKERS, [doc[len(doc) // 2 :]])


def add_times(doc, bundled):
    TIMES.set(doc, [[t.idx, t.idx + len(t), t.i**2, t.i**2 + 1] for t in doc])


def add_own_data(doc, bundled):
    doc.user_data["source"] = "a letter"


def add_a_genre(doc, bundled):
    doc.user_data[GENRE] = "conversation"


def add_an_entity(doc, bundled):
    doc.set_ents([Span(doc, len(doc) - 1, len(doc), "THING")], default="missing")


EDITS = [set_a_start, unset_the_first_start, parse, parse_and_retag]
EDITS += [add_a_speaker, add_times, add_own_data, add_a_genre, add_an_entity]
STREAMS = st.lists(
    st.tuples(st.sampled_from(TEXTS), st.none() | st.sampled_from(EDITS)), max_size=7
)
PIPELINES = {
    "bundled": {factory: {} for factory in bundle.PIPELINE},
    "entities first": {"perceptron_ner": {}, "doc_segparser": {}},
    "private tags": {"doc_segparser": {}, "perceptron_lemmatizer": {}, "latent_coref": {}},
    "no presets": {"doc_segparser": {"presets": "none", "n_threads": 2}},
    "alternatives": {"doc_segparser": {"n_best": 2}},
    "given sentences": {"perceptron_tagger": {"per_sentence": True}, "swap_parser": {}},
}


def everything(doc):
    entities = doc.to_array(["ENT_IOB", "ENT_TYPE"]).tolist()
    groups = {key: [(s.start, s.end, s.label_) for s in group] for key, group in doc.spans.items()}
    return full_annotation(doc), entities, groups, doc.user_data


def assert_batches_change_nothing(nlp, stream, bundled):
    def docs():
        for text, edit in stream:
            doc = Doc(nlp.vocab).from_bytes(bundled.make_doc(text).to_bytes())
            if edit and len(doc):
                edit(doc, bundled)
            yield doc

    assert list(map(everything, nlp.pipe(docs()))) == [everything(nlp(doc)) for doc in docs()]


@pytest.mark.parametrize("name", PIPELINES)
def test_bundled_weights(bundled, name):
    nlp = spacy.blank("en", vocab=bundled.vocab)
    for factory, config in PIPELINES[name].items():
        nlp.add_pipe(factory, config=config)

    @settings(max_examples=25)
    @given(STREAMS)
    def check(stream):
        assert_batches_change_nothing(nlp, stream, bundled)

    check()


def test_every_text_after_every_other(bundled):
    texts = [text for pair in product(TEXTS[:9], repeat=2) for text in pair]
    assert_batches_change_nothing(bundled, [(text, None) for text in texts], bundled)


@pytest.mark.parametrize(
    "components",
    [
        {"perceptron_tagger": {"find_sentences": True}},
        {"perceptron_tagger": {}, "doc_segparser": {"labels_in_beam": True}},
    ],
)
def test_trained_weights(gold, bundled, components):
    edits = [None, unset_the_first_start, None, set_a_start]
    stream = [(text, edit) for edit in edits for text in TEXTS]
    assert_batches_change_nothing(train_components(gold, components), stream, bundled)


def test_plain_docs_cost_one_call_of_each_model(bundled, monkeypatch):
    calls = []
    for model_class in (Tagger, Parser):

        def counting(model, *arguments, predict=model_class.predict):
            calls.append(model.kind)
            return predict(model, *arguments)

        monkeypatch.setattr(model_class, "predict", counting)
    assert len(list(bundled.pipe(TEXTS[:6]))) == 6
    assert calls == ["tagger", "parser"]


def test_docs_of_other_vocabs_are_not_joined(blank, shared_blank):
    docs = [nlp.make_doc("Stop") for nlp in (blank, blank, shared_blank)]
    assert list(map(type, join_runs(docs))) == [JoinedDocs, Doc]


def test_a_doc_that_fails_takes_no_neighbour_with_it(segparser):
    tagger, parser = map(segparser.get_pipe, ("perceptron_tagger", "doc_segparser"))
    first, untagged, last = map(segparser.make_doc, TEXTS[:3])
    failed, handler = [], parser.get_error_handler()
    parser.set_error_handler(lambda name, component, docs, error: failed.extend(docs))
    try:
        parsed = list(parser.pipe([tagger(first), untagged, tagger(last)]))
    finally:
        parser.set_error_handler(handler)
    assert (parsed, failed) == ([first, last], [untagged])
    assert [doc.has_annotation("DEP") for doc in (first, untagged, last)] == [True, False, True]


def test_a_doc_that_cannot_be_written_takes_no_neighbour_with_it(blank):
    blank.add_pipe("perceptron_tagger")
    blank.set_error_handler(spacy.util.ignore_error)
    first, spoiled, last = map(blank.make_doc, TEXTS[:3])
    spoiled.user_data[SIGNATURES] = None
    assert list(blank.pipe([first, spoiled, last])) == [first, last]


def test_an_error_that_no_doc_repeats_is_not_lost(bundled, monkeypatch):
    def time_out_once(*arguments):
        monkeypatch.undo()
        raise TimeoutError

    monkeypatch.setattr(Tagger, "predict", time_out_once)
    with pytest.raises(TimeoutError):
        list(bundled.pipe(TEXTS[:3]))


def test_a_subclass_gets_real_docs(blank):
    class Marking(PerceptronTagger):
        def annotate(self, doc, result):
            super().annotate(doc, result)
            doc.user_data["seen"] = True

    tagger = Marking(blank.vocab, "marking", blank.create_pipe("perceptron_tagger").settings)
    assert [doc.user_data["seen"] for doc in tagger.pipe(blank.pipe(TEXTS[:3]))] == 3 * [True]


def test_the_pieces_of_a_text(bundled):
    """Each of them, down to a single word, is searched as if there were no others."""
    tagger, parser = map(bundled.get_pipe, ("perceptron_tagger", "doc_segparser"))
    doc = DocWords(bundled(" ".join(TEXTS[:5] * 3)))
    hints = tagger.task_model.hints(doc.spelling, doc.gaps)
    words = replace(doc.tagged_words(), hints=hints)
    presets = doc.starts_doc.astype("int8")
    presets[[1, 2, 4, 7, 11, 16, 30, 50, -1]] = 1

    tags = tagger.task_model.predict(doc.spelling, tagger.settings, presets == 1, hints)
    parse = parser.task_model.predict(words, presets, parser.settings)
    for piece in sentence_slices(presets == 1):
        own = tagger.task_model.predict(doc.spelling[piece], tagger.settings, None, hints[piece])
        assert tags[piece].tolist() == own.tolist()
        alone = parser.task_model.predict(words[piece], presets[piece], parser.settings)
        assert (parse.heads[piece] - piece.start).tolist() == alone.heads.tolist()
        assert parse.labels[piece].tolist() == alone.labels.tolist()
        assert parse.starts[piece].tolist() == alone.starts.tolist()
