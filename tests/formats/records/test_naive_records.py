"""What is written from arrays is what the Doc's tokens and spans say, one by one."""

import io
import json
from itertools import groupby

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.attrs import DEP, ENT_IOB, HEAD
from spacy.tokens import Doc, Span

from spacy_structpred.doc.extensions.readable import readable
from spacy_structpred.doc.extensions.registration import time_range
from spacy_structpred.doc.extensions.resolved_text import resolved_text
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT, PRESETS, RESTORED, TIMES
from spacy_structpred.doc.presets import read_presets
from spacy_structpred.doc.referents.voices import turn_speaker
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.formats import write_jsonl
from spacy_structpred.formats.prose.plain_text import write_sentences
from spacy_structpred.formats.records.writer import render_jsonl
from tests.support.helpers import ROOT
from tests.support.odd_words import WORDS

VOCAB = spacy.blank("en").vocab


@st.composite
def docs(draw):
    """Any layer may be missing, and a word may depend on whitespace or on another sentence."""
    words = draw(st.lists(WORDS, min_size=1, max_size=8))

    def column(*values):
        return [draw(st.sampled_from(values)) for _ in words]

    layers = {
        "lemmas": column("", "_", 'a"b'),
        "tags": column("", "_", "NN"),
        "pos": column("", "NOUN", "SPACE"),
        "morphs": column("", "_", "Number=Sing|Case=Nom"),
        "sent_starts": column(True, False, None),
        "ents": column(None, "O", "B-ORG", "B-PERSON"),
    }
    layers = {name: values for name, values in layers.items() if draw(st.booleans())}
    doc = Doc(VOCAB, words, column(True, False), **layers)
    if draw(st.booleans()):
        arcs = [
            [-draw(st.integers(0, i)), draw(st.sampled_from([0, DEP]))] for i in range(len(doc))
        ]
        doc.from_array([HEAD, DEP], np.array(arcs, np.int64).view(np.uint64))

    def some_tokens():
        chosen = (t for t, is_in in zip(doc, column(0, 0, 1)) if is_in and not t.is_space)
        return [(token.idx, token.idx + len(token)) for token in chosen]

    blocked = [doc.char_span(*extent) for extent in some_tokens()]
    if not doc.ents and draw(st.booleans()):
        doc.set_ents([], blocked=blocked, default="unmodified")
    TIMES.set(doc, [[start, end, start / 7, end / 2] for start, end in some_tokens()])
    PRESETS.set(doc, [[offset for extent in some_tokens() for offset in extent] for _ in range(2)])
    forms = st.tuples(st.sampled_from(["", "X", "New York"]), st.sampled_from(["", "."]))
    RESTORED.set(doc, [[*extent, *draw(forms)] for extent in some_tokens()])
    omitted = [extent for extent in some_tokens() if doc.text[slice(*extent)].isalpha()]
    DISFLUENT.set(doc, [[*extent, 0] for extent in omitted])
    set_spans(doc, SPEAKERS, [doc.char_span(*each, f"S{each[0]}") for each in some_tokens()])
    return doc


def naive_sentences(doc):
    if doc.has_annotation("SENT_START"):
        sentences = doc.sents
    elif any(map(doc.has_annotation, ("TAG", "POS", "LEMMA"))):
        sentences = [doc[:]]
    else:
        return None
    word_lists = ([token for token in each if not token.is_space] for each in sentences)
    return [
        naive_sentence(doc[words[0].i : words[-1].i + 1], words) for words in word_lists if words
    ]


def naive_sentence(span, words):
    numbers = {word.i: number for number, word in enumerate(words, start=1)}
    seconds = dict(zip(("start", "end"), time_range(span) or (None, None)))
    return {
        "text": span.text,
        "readable": readable(span),
        "resolved": resolved_text(span),
        "speaker": turn_speaker(words[0]),
        **(seconds if TIMES.get(span.doc) else {}),
        "start_char": span.start_char,
        "end_char": span.end_char,
        "words": [
            {
                "text": word.text,
                "start_char": word.idx,
                "lemma": word.lemma_,
                "pos": word.pos_,
                "tag": word.tag_,
                "morph": str(word.morph),
                "head": next((numbers[up.i] for up in word.ancestors if up.i in numbers), 0),
                "dep": word.dep_,
            }
            for word in words
        ],
    }


def naive_entities(doc):
    """The entities, and where nothing is known of them."""
    if not (all(t.ent_iob for t in doc) or any(t.ent_type or t.ent_iob_ == "O" for t in doc)):
        return None, []
    found = [
        {"text": e.text, "label": e.label_, "start_char": e.start_char, "end_char": e.end_char}
        for e in doc.ents
    ]
    words = (token for token in doc if not token.is_space)
    runs = [list(run) for iob, run in groupby(words, lambda word: word.ent_iob) if not iob]
    return found, [[run[0].idx, run[-1].idx + len(run[-1])] for run in runs]


def assert_as_naive(doc):
    write_jsonl([doc], file := io.StringIO())
    record = json.loads(file.getvalue())
    details = record.get("structpred", {})
    assert file.getvalue() == json.dumps(record, ensure_ascii=False) + "\n"
    assert json.dumps(record.get("sentences")) == json.dumps(naive_sentences(doc))
    assert (record.get("ents"), details.get("unannotated", [])) == naive_entities(doc)
    blocked = [[t.idx, t.idx + len(t)] for t in doc if t.ent_iob_ == "B" and not t.ent_type]
    assert details.get("blocked", []) == blocked
    presets = list(zip(doc, read_presets(doc)))[1:]
    for name, mark in (("starts", 1), ("continuations", -1)):
        assert details.get(name, []) == [token.idx for token, own in presets if own == mark]


@given(docs())
def test_the_record_of_any_doc(doc):
    assert_as_naive(doc)


@given(docs())
def test_the_lines_of_any_doc(doc):
    write_sentences([doc], file := io.StringIO())
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    lines = (" ".join(readable(sentence).split()) for sentence in sentences)
    assert file.getvalue() == "".join(f"{line}\n" for line in lines if line)


def test_a_long_record_comes_in_parts(bundled):
    doc = bundled((ROOT / "examples/story.txt").read_text("utf-8") * 8)
    assert_as_naive(doc)
    sizes = list(map(len, render_jsonl(doc)))
    assert max(sizes) < sum(sizes) / 2


def test_the_sentences_may_come_from_a_hook():
    doc = Doc(VOCAB, list("abcd"), heads=[1, 1, 1, 2], deps=["dep"] * 4)
    doc.user_hooks["sents"] = lambda doc: [doc[:3], doc[2:]]
    assert_as_naive(doc)
    doc.user_hooks["sents"] = lambda doc: [Span(Doc(VOCAB, list("abcdef")), 3, 6)]
    with pytest.raises(ValueError, match="outside its Doc"):
        render_jsonl(doc)


def test_an_entity_without_a_beginning_is_an_error_as_in_spacy():
    doc = Doc(VOCAB, list("ab"), ents=["B-ORG", "I-ORG"])
    doc.from_array([ENT_IOB], np.array([2, 1], np.uint64))
    with pytest.raises(ValueError, match="no beginning"):
        render_jsonl(doc)
