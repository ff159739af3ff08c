"""A punctuator learns from plain edited text, in any language."""

import random

import pytest
import spacy
from spacy.training import Example

from spacy_structpred.doc.unediting import unedit
from spacy_structpred.settings import UPDATE_METHODS
from tests.support.helpers import SMALL, scores_of, small_tables, starts_of, structpred

NAME = "perceptron_punctuator"
SENTENCES = {
    "de": ["Ja, Greta hat ein iPhone.", "Wo ist das Buch?", "Es regnet, sagt die ARD."],
    "el": ["Ναι, η Μαρία ήρθε.", "Πού είναι το βιβλίο\N{GREEK QUESTION MARK}", "Βρέχει σήμερα."],
    "zh": ["好的，我们明天见。", "你去哪里？", "今天下雨了。"],
    "en": ["Yes, Nora has an iPhone.", "Where is the book?", "It rains, says the BBC."],
}


def edited(lang, n_sentences, seed=0):
    space = "" if lang == "zh" else " "
    return space.join(random.Random(seed).choices(SENTENCES[lang], k=n_sentences))


def train(folder, lang, *options, text=None, status=0):
    (folder / "train.txt").write_text(edited(lang, 300) if text is None else text, "utf-8")
    (folder / "dev.txt").write_text(edited(lang, 20, seed=1), "utf-8")
    paths = folder / "train.txt", folder / "dev.txt", "-o", folder / "model"
    return structpred(
        "train", NAME, *paths, "--lang", lang, *small_tables(NAME), *options, status=status
    )


@pytest.mark.parametrize("lang", ["de", "el", "zh"])
def test_any_language_gets_its_own_marks_capitals_and_sentences(tmp_path, lang):
    train(tmp_path, lang)
    text = edited(lang, 6, seed=2)
    bare = "".join(each for each in text.lower() if each.isalpha() or each == " ")
    nlp = spacy.load(tmp_path / "model")
    assert nlp(bare)._.readable == text
    assert len(starts_of(nlp(bare))) == 6
    lines = structpred("annotate", "--model", tmp_path / "model", stdin=bare).stdout.splitlines()
    assert len(lines) == 6 and set(lines) <= set(SENTENCES[lang])
    assert scores_of(tmp_path / "model", tmp_path / "dev.txt")["punct_f"] == 1


def test_one_that_learned_from_trees_needs_them(tmp_path):
    train(tmp_path, "en", "--syntax", "spacy_structpred", "--epochs", 2)
    nlp = spacy.load(tmp_path / "model")
    assert nlp("where is the book")._.readable == "Where is the book?"
    with nlp.select_pipes(enable=NAME), pytest.raises(ValueError, match="has no trees"):
        nlp("where is the book")


@pytest.mark.parametrize("method", UPDATE_METHODS)
def test_every_update_learns_from_spacys_examples(method):
    nlp = spacy.blank("de")
    width = {"beam_width": 1} if method == "greedy" else {}
    # The invalid updates of `standard` leave margins that are smaller than the bias.
    bias = {"question_bias": 0} if method == "standard" else {}
    nlp.add_pipe(NAME, config=SMALL | width | bias | {"update_method": method})
    examples = [Example(doc.copy(), doc) for doc in [nlp.make_doc(edited("de", 200))]]
    nlp.initialize(lambda: examples)
    for _ in range(12):
        nlp.update(examples)
    assert nlp("wo ist das buch ja greta hat ein iphone")._.readable == (
        "Wo ist das Buch? Ja, Greta hat ein iPhone."
    )


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no text"), ("wo ist das buch " * 20, "has no punctuation")]
)
def test_text_that_teaches_nothing_is_refused(tmp_path, text, cause):
    assert cause in train(tmp_path, "de", text=text, status=1).output


@pytest.mark.parametrize(
    ("text", "bare", "readable"),
    [
        ("“Well,” he said; “no!”", "well he said no", "Well, he said, no."),
        ("A well-known plan—ours.", "a well-known plan ours", "A well-known plan, ours."),
        ("Title\n\nIt costs $3.50?", "title it costs $3.50", "Title. It costs $3.50?"),
    ],
)
def test_what_edited_text_loses(blank, text, bare, readable):
    blank.add_pipe(NAME)
    doc = unedit(blank.make_doc(text))
    assert (doc.text.strip(), doc._.readable.strip()) == (bare, readable)
