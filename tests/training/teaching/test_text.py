"""What the student is shown: passages, the boundaries that marks settle, and variations."""

import json
from random import Random

import numpy as np
import pytest

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.context.layout import LAST_WORD
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import MARKS
from spacy_structpred.text.spelling import spell_words
from spacy_structpred.training.teaching import layouts, raw_text, variation
from spacy_structpred.training.teaching.batches import Vocabulary
from spacy_structpred.training.teaching.labelled_text import new_words
from spacy_structpred.training.teaching.punctuation import GOES_ON, OPEN, STARTS, evident_starts
from tests.support.contexts import LABELS

SENTENCES = [
    ("Yesterday , Nora ordered 3 kettles .", [3, 3, 3, 3, 5, 3, 3]),
    ("Are they working ?", [2, 2, 2, 2]),
]


@pytest.fixture
def passage():
    """Each word's `entity` is its number, by which it is known again after any change."""
    sentences = 8 * SENTENCES
    words = new_words([form for text, _ in sentences for form in text.split()])
    words["is_punctuation"] = np.isin(words["form"], [*",.?"])
    words["gap"] = np.where(words["is_punctuation"], Gap.NONE, Gap.SPACE)
    words["starts_sentence"] = [i == 0 for _, heads in sentences for i in range(len(heads))]
    heads = words["syntax"]["head"]
    heads["choices"][:, 0] = [h - i for _, heads in sentences for i, h in enumerate(heads)]
    heads["chances"][:, 0], words["entity"] = 1, range(len(words))
    return words


def arcs_and_sentences(words):
    """The head and the sentence of each of the passage's own words."""
    heads, numbers = words["syntax"]["head"], words["entity"]
    places = ((heads["chances"][:, 0] > 0) & ~words["is_punctuation"]).nonzero()[0]
    columns = numbers[places], numbers[places + heads["choices"][places, 0]]
    return np.column_stack([*columns, np.cumsum(words["starts_sentence"])[places]]).tolist()


@pytest.mark.parametrize(
    "vary",
    [*variation.LAYOUTS, layouts.wrapped, variation.without_punctuation, variation.varied],
    ids=lambda function: function.__name__,
)
def test_a_variation_keeps_the_trees_and_the_sentences(passage, vary):
    before = passage.copy()
    variants = [vary(passage, Random(seed)) for seed in range(40)]
    assert all(arcs_and_sentences(each) == arcs_and_sentences(before) for each in variants)
    assert any(each["form"].tolist() != before["form"].tolist() for each in variants)
    assert (passage == before).all()


def test_the_marks_that_are_taken_away_are_to_be_learned(passage):
    words = variation.without_punctuation(passage[:11], Random(0))
    restored = [form + MARKS[mark] for form, mark in zip(words["form"], words["mark"])]
    assert " ".join(restored) == "Yesterday, Nora ordered 3 kettles. Are they working?"


@pytest.mark.parametrize(
    ("text", "word", "verdict"),
    [
        ('He said, "It snows." Nora left.', "Nora", STARTS),
        ("We chose plan B. The rest agreed.", "The", STARTS),
        ("We asked them. - Nobody knows, said one.", "-", STARTS),
        ("See Fig. 4 for that.", "4", GOES_ON),
        ("He reached Pier Nine today.", "Nine", GOES_ON),
        ("We met Capt. Ruiz there.", "Ruiz", OPEN),
        ("we packed the van it rained", "it", OPEN),
        ("Fees\n\nare due.", "are", STARTS),
    ],
)
def test_what_punctuation_settles(blank, text, word, verdict):
    words = DocWords(blank(text))
    verdicts = evident_starts(words.forms(), words.gaps, blank.Defaults.stop_words)
    assert verdicts[words.forms().index(word)] == verdict


@pytest.mark.parametrize("separator", [" ", "\n", "\r\n\r\n", ""])
def test_passages_are_short_and_lose_nothing(tmp_path, separator):
    (path := tmp_path / "text.txt").write_bytes(separator.join(map(str, range(9000))).encode())
    raw_text.write_passages([path], None, tmp_path / "passages")
    passages = list(map(json.loads, (tmp_path / "passages").read_text().splitlines()))
    assert "".join("".join(passages).split()) == "".join(map(str, range(9000)))
    assert max(map(len, passages)) <= raw_text.MAX_PASSAGE_SIZE + raw_text.PASSAGE_SIZE + 1
    shards = raw_text.Shards(tmp_path / "passages")
    assert sorted(p for i in range(len(shards)) for p in shards.read(i)) == sorted(passages)


def test_the_integers_follow_the_floats(passage):
    torch = pytest.importorskip("torch")
    from spacy_structpred.training.teaching.student import Student, quantise

    student, forms = Student(Vocabulary.of([passage]), LABELS), passage["form"].tolist()
    with torch.no_grad():
        for weights in student.parameters():
            weights *= 4
        rows = np.column_stack([student.vocabulary.rows(forms), passage["gap"]])
        rows[-1, -1] += LAST_WORD
        logits = student.scores(rows[None])["boundary"].flatten().numpy()
    hints = quantise(student, "en").network().read(spell_words(forms), passage["gap"].copy())
    assert np.ptp(logits) > 1
    errors = np.abs(hints["boundary"] / LOGIT - logits)
    assert errors.mean() < logits.std() / 2
    assert errors.max() < np.ptp(logits) / 5
