"""The shapes that the libraries return, made here with the same kinds of object."""

import json
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from spacy_structpred.formats import read_docs, read_result
from tests.support.helpers import SAMPLES
from tests.support.transcripts import times_of, turns_of

TIMES = [("We", 0, 0.5), ("left.", 0.5, 1)]


@dataclass
class Segment:
    start: float
    end: float
    text: str
    words: list


class Model:
    def __init__(self, **fields):
        self._fields = fields

    def model_dump(self, by_alias):
        return self._fields


def words(make=dict):
    return [make(word=f" {w}", start=np.float32(s), end=np.float64(e)) for w, s, e in TIMES]


def whisper():
    segment = {"start": 0, "end": 1, "text": " We left.", "tokens": [1, 2], "words": words()}
    return {"text": " We left.", "segments": [segment], "language": "en"}


def faster_whisper():
    segment = Segment(0, 1, " We left.", words(namedtuple("Word", "word start end")))
    return (each for each in [segment]), SimpleNamespace(language="en")


def transformers():
    return {
        "text": " We left.",
        "chunks": [{"text": f" {w}", "timestamp": (s, e)} for w, s, e in TIMES],
    }


def vosk():
    own = [{"conf": 1, "word": w, "start": s, "end": e} for w, s, e in TIMES]
    return ['{"partial": "he"}', json.dumps({"result": own, "text": "We left."}, indent=2)]


def openai():
    return Model(text="We left.", duration=1, words=words(Model))


def nemo():
    own = [{"word": w, "start": s, "end": e} for w, s, e in TIMES]
    return [SimpleNamespace(text="We left.", y_sequence=np.arange(9), timestamp={"word": own})]


@pytest.mark.parametrize("library", [whisper, faster_whisper, transformers, vosk, openai, nemo])
def test_what_a_library_returns(library, blank):
    doc = read_result(library(), blank)
    assert (doc.text.strip(), times_of(doc)) == ("We left.", TIMES)


@pytest.mark.parametrize("path", sorted((SAMPLES / "recognisers").iterdir()), ids=lambda p: p.stem)
def test_it_gives_what_the_file_gives(path, blank):
    (saved,) = read_docs(path, blank)
    for result in (json.loads(path.read_bytes()), path.read_bytes()):
        doc = read_result(result, blank)
        assert (doc.text, times_of(doc), turns_of(doc)) == (
            saved.text,
            times_of(saved),
            turns_of(saved),
        )


@pytest.mark.parametrize("result", ["[Music] we left", {"text": "[Music] we left"}])
def test_text_alone(result, blank):
    assert read_result(result, blank).text.strip() == "[Music] we left"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (None, "NoneType"),
        ('{"text": "cut', "not JSON"),
        ({"error": "too long"}, "too long"),
        ({"colour": "red"}, '"segments"'),
        (nemo() * 2, "several recordings"),
    ],
)
def test_what_is_no_result(result, cause, blank):
    with pytest.raises(ValueError, match=cause):
        read_result(result, blank)
