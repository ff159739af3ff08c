"""Loops over characters and pieces against plain patterns, and shortcuts against the long way."""

import json
import pickle
import random
import re
from itertools import pairwise

import numpy as np
import pytest

from spacy_structpred.files.json_values import JsonStream
from spacy_structpred.formats import read_docs, read_timed_json
from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.alignment import places_of
from spacy_structpred.transcripts.pieces.blanks import SEAM, with_seams_closed
from spacy_structpred.transcripts.pieces.piece import Piece, text_of
from spacy_structpred.transcripts.pieces.placing import placed_lines
from spacy_structpred.transcripts.recognisers import order
from spacy_structpred.transcripts.spoken.words import printable, words_of

VISIBLE = r"[^\s\x00-\x1f\x7f-\x9f]+"
WORD = re.compile(rf"{VISIBLE}(?:[\xa0\u2007\u202f]{VISIBLE})*")


def random_texts(alphabet, n_texts=300):
    rng = random.Random(0)
    return ["".join(rng.choices(alphabet, k=rng.randint(0, 12))) for _ in range(n_texts)]


def test_words_are_runs_of_visible_characters(shared_blank):
    for text in random_texts("abé.  \n\x07\x7f\x85\x9f\xa0\xa0\u2003\u202f"):
        doc = shared_blank(text)
        words = words_of(doc)
        assert [(w.start_char, w.end_char) for w in words] == [
            m.span() for m in WORD.finditer(text)
        ]
        assert printable(text) == " ".join(word.text for word in words)
        spans = [doc.char_span(w.start_char, w.end_char, alignment_mode="expand") for w in words]
        assert [(w.first, w.last + 1) for w in words] == [(span.start, span.end) for span in spans]


def test_a_seam_is_a_blank_where_one_is_needed():
    for text in random_texts(f"ab 你한é{SEAM}{SEAM}"):
        stretches = text.split(SEAM)
        expected = stretches[0] + "".join(
            " " * (needs_blank(a, b) or not b.strip()) + b for a, b in pairwise(stretches)
        )
        assert text_of(with_seams_closed([Piece(text[:5]), Piece(text[5:])])) == expected


def test_pieces_are_placed_without_their_whitespace():
    texts = random_texts("ab  \n\u2003")
    whole, lines = "".join(texts), placed_lines([[Piece(text)] for text in texts])
    assert [whole[item.start : item.end] for (item,) in lines] == [
        *filter(None, map(str.strip, texts))
    ]


def test_words_are_found_in_any_case_and_among_any_marks():
    texts = list(filter(None, random_texts("aBİΣß٣你")))
    text = " _, ".join(texts)
    words = [Piece("".join(letter.lower()[0] for letter in own) + "!") for own in texts]
    assert [text[start:end] for start, end, _ in places_of(words, text)] == texts


def test_pieces_that_start_in_order_need_no_sorting(monkeypatch):
    def outcome(pieces):
        try:
            return order.in_time_order(pieces)
        except ValueError as error:
            return str(error)

    rng, transcripts = random.Random(0), []
    for _ in range(200):
        starts = np.cumsum(rng.choices([0, 0.3, 0.3, 2, 2, -4], k=rng.randint(0, 8))).tolist()
        times = [rng.choice([(at, at), (at, at + 0.3), (at, at + 5), None]) for at in starts]
        transcripts.append(
            [Piece("a ", own, rng.choice("AB"), rng.random() < 0.4) for own in times]
        )
    found = list(map(outcome, transcripts))
    assert found != transcripts
    monkeypatch.setattr(order, "start_in_order", lambda pieces: False)
    assert found == list(map(outcome, transcripts))


def test_a_long_object_is_read_no_further_than_its_line():
    line = json.dumps({"text": "a" * 1000}) + "\n"
    parts = iter([*((1, line[i : i + 100]) for i in range(0, len(line), 100)), (2, "{}\n")])
    stream = JsonStream(parts, 10_000)
    stream.peek()
    assert stream.record()["text"].value == "a" * 1000
    assert list(parts) == [(2, "{}\n")]


@pytest.mark.parametrize(
    "text",
    [
        '{"text": "we left", "start": 0.5, "end": 1}',
        '{"text": "we stayed", "text": "we left", "start": 0.5, "end": 1}',
        '{"text": "we", "start": 0.5, "end": 1} {"text": "left", "start": 1, "end": 2}',
    ],
)
def test_what_detection_has_parsed_is_what_the_reader_would(text, shared_blank, tmp_path):
    (path := tmp_path / "a.json").write_text(text)
    (doc,), (expected,) = read_docs(path, shared_blank), read_timed_json(path, shared_blank)
    assert (doc.text.strip(), doc.user_data) == ("we left", expected.user_data)


def test_a_piece_takes_any_string_and_can_be_pickled():
    piece = pickle.loads(pickle.dumps(Piece(np.str_("we "), (0, 1), np.str_("Ann"), False)))
    assert (piece.text, piece.seconds, piece.speaker, piece.starts_line) == (
        "we ",
        (0, 1),
        "Ann",
        False,
    )
    assert printable(np.str_("we\nleft")) == "we left"
