import json
import unicodedata

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.formats import read_corpus, write_docs
from spacy_structpred.tasks.lemmas.rules import Edit, Rule, rule_between
from spacy_structpred.text.tags import Tag
from spacy_structpred.training.recipes import make_pipeline
from tests.support import toy
from tests.support.helpers import SMALL, scores_of, small_tables, structpred, train_components

LEMMATIZER = "perceptron_lemmatizer"


def lemmas(doc):
    return [token.lemma_ for token in doc]


def doc_of(vocab, text):
    """Each item is form/UPOS, or form/UPOS/lemma."""
    words, pos, lemmas = zip(*([*item.split("/"), ""][:3] for item in text.split()))
    return Doc(vocab, list(words), pos=list(pos), lemmas=list(lemmas))


def trained_on(*texts, epochs=12):
    vocab = spacy.blank("xx").vocab
    docs = [doc_of(vocab, text) for text in texts]
    nlp = train_components(docs, {LEMMATIZER: {}}, epochs=epochs, lang="xx")
    return lambda text: lemmas(nlp(doc_of(nlp.vocab, text)))


@given(st.text("abc", min_size=1, max_size=9), st.text("abc", min_size=1, max_size=9))
def test_a_rule_turns_the_word_into_its_lemma(word, lemma):
    start, end = rule_between(word, lemma)
    stem = word[len(start.old) : len(word) - len(end.old)]
    assert (start.old + stem + end.old, start.new + stem + end.new) == (word, lemma)


def test_the_start_is_edited_only_for_a_real_stem():
    assert rule_between("gemacht", "machen") == Rule(Edit("ge", ""), Edit("t", "en"))
    assert rule_between("are", "be") == Rule(end=Edit("are", "be"))


def test_rules_carry_over_to_new_words_by_their_tags():
    stems = ["mach", "lach", "kauf", "sag", "spiel", "hol"]
    texts = [
        f"ge{s}t/VERB/{s}en ge{s}t/ADJ/ge{s}t {s.title()}ern/NOUN/{s.title()}er" for s in stems
    ]
    assert trained_on(*texts)("gebaut/VERB gebaut/ADJ Bauern/NOUN") == ["bauen", "gebaut", "Bauer"]


def test_one_document_is_enough_to_learn_its_own_words():
    lemmatize = trained_on("Went/VERB/go saw/VERB/see saw/NOUN/saw ΟΔΟΊ/NOUN/οδός İz/NOUN/iz")
    assert (
        lemmatize("Went/VERB saw/VERB saw/NOUN ΟΔΟΊ/NOUN İz/NOUN") == "go see saw οδός iz".split()
    )
    assert lemmatize("spent/VERB forwent/VERB") == ["spent", "forwent"]


def test_no_guess_leaves_a_single_letter():
    lemmatize = trained_on(*(f"{stem}en/NOUN/{stem}" for stem in ("ox", "frau", "bett")))
    assert lemmatize("uhren/NOUN yen/NOUN") == ["uhr", "yen"]


def test_a_missing_lemma_teaches_nothing():
    known = [f"{stem}s/NOUN/{stem}" for stem in ("cat", "dog", "hen")]
    assert trained_on(*(f"{each} owls/NOUN bats/NOUN" for each in known))("owls/NOUN") == ["owl"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The children were running to their mice", "the child be run to their mouse"),
        ("She can’t see, and he’s hoping", "she can not see , and he be hope"),
        ("They fled, waded and reemerged", "they flee , wade and reemerge"),
        ("THE DOGS WERE BARKING", "the dog be bark"),
        ("i met john in london", "I meet John in London"),
        ("McDonald sold them software", "McDonald sell they software"),
    ],
)
def test_the_bundled_weights(bundled, text, expected):
    assert lemmas(bundled(text)) == expected.split()


def test_alone_it_tags_privately(bundled, blank):
    blank.add_pipe(LEMMATIZER)
    doc = blank("She saw\n\nthe saws")
    assert lemmas(doc) == lemmas(bundled(doc.text)) == ["she", "see", "\n\n", "the", "saw"]
    assert not doc.has_annotation("TAG")


def test_odd_words_keep_their_text(bundled):
    words = ["😀", "https://example.org/" + "Ab" * 50 + "s", unicodedata.normalize("NFD", "cafés")]
    assert lemmas(bundled(Doc(bundled.vocab, ["two", *words[::-1]])))[1:] == ["café", *words[1::-1]]


@pytest.mark.parametrize(("overwrite", "expected"), [(False, "own"), (True, "dog")])
def test_lemmas_that_are_set_stay_unless_it_may_overwrite(blank, overwrite, expected):
    blank.add_pipe(LEMMATIZER, config={"overwrite": overwrite})
    doc = blank(Doc(blank.vocab, ["The", "dogs", "barked"], lemmas=["", "own", ""]))
    assert lemmas(doc) == ["the", expected, "bark"]


def test_what_is_remembered_is_what_would_be_found(bundled, monkeypatch):
    monkeypatch.setattr("spacy_structpred.tasks.lemmas.model._WORDS_REMEMBERED", 20)
    monkeypatch.setattr("spacy_structpred.tasks.lemmas.model._WORDS_AT_ONCE", 3)
    model, rng = bundled.get_pipe(LEMMATIZER).task_model, np.random.default_rng(0)
    words = "saw Saw leaves found lay felt better bearing ground axes".split()
    tags = [Tag("VBD", "VERB"), Tag("NN", "NOUN"), Tag("NNS", "NOUN"), Tag("VB", "VERB")]
    for _ in range(10):
        forms = rng.choice(words, 30).tolist()
        rows = np.array([tags[i].columns() for i in rng.integers(0, 4, 30)], np.uint32)
        ids = np.array(list(map(bundled.vocab.strings.add, forms)), np.uint64)
        one_by_one = [model.lemmatize([form], rows[[i]])[0] for i, form in enumerate(forms)]
        texts, numbers = model.predict(ids, bundled.vocab.strings, rows)
        assert [texts[number] for number in numbers] == one_by_one


def test_training_on_changes_what_was_remembered(blank):
    lemmatizer = blank.add_pipe(LEMMATIZER, config=SMALL)
    first, second = (doc_of(blank.vocab, text) for text in ("a/DET/a", "geese/NOUN/goose"))
    blank.initialize(lambda: [Example(first, first)])
    assert lemmas(lemmatizer(doc_of(blank.vocab, "geese/NOUN"))) == ["geese"]
    blank.update([Example(second, second)])
    assert lemmas(lemmatizer(doc_of(blank.vocab, "geese/NOUN"))) == ["goose"]


def test_trained_weights_ask_for_their_tagger(full):
    with pytest.raises(ValueError, match="this Doc has no tags"):
        full.get_pipe(LEMMATIZER)(full.make_doc("it rained"))


def test_train_adds_it_if_the_treebank_has_lemmas(full, full_path, full_files, segparser):
    assert LEMMATIZER not in segparser.pipe_names
    assert full.pipe_names[:2] == ["perceptron_tagger", LEMMATIZER]
    assert lemmas(full("Ida bought a lamp")) == ["Ida", "buy", "a", "lamp"]
    assert scores_of(full_path, full_files[1])["lemma_acc"] == 1


def test_train_can_leave_it_out_or_refuse_it(full_files, toy_files, tmp_path):
    options = ["-o", tmp_path / "m", "--epochs", 1, *small_tables("perceptron_tagger")]
    structpred("train", "perceptron_tagger", *full_files, "--no-lemmas", *options)
    assert spacy.load(tmp_path / "m").pipe_names == ["perceptron_tagger"]
    refusal = structpred("train", LEMMATIZER, *toy_files, *options, status=1)
    assert "no word in the data has a lemma" in refusal.stderr


@pytest.mark.parametrize("lang", ["en", "de"])
def test_training_on_keeps_it_only_in_its_language(lang):
    nlp = make_pipeline(
        "perceptron_tagger", {}, lang=lang, start_from="spacy_structpred", lemmas=True
    )
    assert nlp.get_pipe(LEMMATIZER).is_trained == (lang == "en")


def test_the_bundle_can_still_be_initialized_without_lemmas():
    nlp = spacy.load("spacy_structpred")
    nlp.initialize(lambda: [Example(doc, doc) for doc in toy.make_docs(nlp.vocab, 3)])
    with nlp.select_pipes(enable=LEMMATIZER):
        assert lemmas(nlp("The geese flew")) == ["the", "goose", "fly"]


def test_outputs_carry_lemmas_and_the_score_skips_missing_ones(bundled, blank, tmp_path):
    doc = bundled("The dogs barked")
    write_docs([doc], tmp_path / "out.jsonl")
    (sentence,) = json.loads((tmp_path / "out.jsonl").read_text())["sentences"]
    assert [word["lemma"] for word in sentence["words"]] == ["the", "dog", "bark"]
    doc[0].lemma_, doc[1].lemma_ = "", "Dog"
    write_docs([doc], gold := tmp_path / "out.conllu")
    assert lemmas(read_corpus(gold, blank)[0]) == ["", "Dog", "bark"]
    assert scores_of("spacy_structpred", gold)["lemma_acc"] == 0.5


def test_accuracy_on_gum(corpora):
    gold = corpora / "UD_English-GUM/en_gum-ud-dev.conllu"
    assert scores_of("spacy_structpred", gold)["lemma_acc"] > 0.975


@pytest.mark.parametrize(
    ("form", "tag", "pos", "lemma"),
    [
        ("elves", "NNS", "NOUN", "elf"),
        ("strove", "VBP", "VERB", "strive"),
        ("slew", "VBP", "VERB", "slay"),
        ("lice", "NN", "NOUN", "louse"),
        ("wettest", "NN", "NOUN", "wet"),
        ("slew", "NN", "NOUN", "slew"),
        ("forsaken", "JJ", "ADJ", "forsaken"),
        ("dishonest", "JJ", "ADJ", "dishonest"),
        ("lens", "NNS", "NOUN", "lens"),
        ("sloping", "VBG", "VERB", "slope"),
        ("singing", "VBG", "VERB", "sing"),
    ],
)
def test_a_wrong_tag_does_not_hide_an_irregular_form(blank, form, tag, pos, lemma):
    blank.add_pipe("perceptron_lemmatizer", config={"upstream": "doc"})
    assert blank(Doc(blank.vocab, [form], tags=[tag], pos=[pos]))[0].lemma_ == lemma


def test_the_next_word_tells_has_from_is(bundled):
    texts = ["She's never been late.", "She's late.", "He’s got it.", "He's paid weekly."]
    assert [doc[1].lemma_ for doc in bundled.pipe(texts)] == ["have", "be", "have", "be"]


def test_an_irregular_plural_comes_before_a_rare_regular_one(bundled):
    assert bundled("The leaves fell.")[1].lemma_ == "leaf"


@pytest.mark.parametrize("apostrophe", "'’")
def test_a_curly_apostrophe_is_kept_if_the_data_keeps_it(apostrophe):
    lemmatize = trained_on(f"o’clock/ADV/o{apostrophe}clock ma’am/NOUN/ma{apostrophe}am")
    assert lemmatize("o’clock/ADV ne’er/ADV") == [f"o{apostrophe}clock", f"ne{apostrophe}er"]
