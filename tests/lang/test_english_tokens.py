"""Where the English pipeline splits words that spaCy's tokenizer does not."""

import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.util import compile_infix_regex, compile_suffix_regex

from spacy_structpred.lang.en.tokenizer import _INFIXES, _SUFFIXES

SPLIT = [
    "late|;|--|nothing",
    "late|,|—|nothing",
    'gone|?|--|"|Yes',
    "gone|!|”|----|she",
    "said|:|--",
    "home|.|--|Then",
    "Dr.|--|who",
    "U.K.|--|and",
    "wait|...|--|no",
    "“|--|Enough|--|”",
    "aunt|'s|--|I|'ll",
    "do|n't|,|--|ca|n't",
    "(|aside|)|:",
    "I|'D",
    "WO|N’T",
]
AS_SPACY = "--help 1914–1918 well-known https://example.org/a--b ma'am lov'd"


def tokens_of(nlp, text):
    return [token.text for token in nlp.make_doc(text)]


@pytest.mark.parametrize("marked", SPLIT)
def test_dashes_and_contractions(bundled, marked):
    assert tokens_of(bundled, marked.replace("|", "")) == marked.split("|")


def test_other_words_are_as_in_spacy(bundled, blank):
    assert tokens_of(bundled, AS_SPACY) == tokens_of(blank, AS_SPACY)


def test_the_rules_are_saved(tmp_path):
    nlp = spacy.load("spacy_structpred", exclude=["latent_coref", "doc_segparser", "ner"])
    nlp.to_disk(tmp_path)
    text = " ".join(SPLIT).replace("|", "")
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert tokens_of(copy, text) == "|".join(SPLIT).split("|")


@given(st.lists(st.sampled_from([*"anstdmANT5'’.,-—$()°C ", "km", "US", "i", "ll"]), max_size=8))
def test_the_guard_passes_over_no_rule(bundled, parts):
    text, defaults = "".join(parts), bundled.Defaults
    suffixes = compile_suffix_regex(_SUFFIXES + defaults.suffixes)
    infixes = compile_infix_regex(_INFIXES + defaults.infixes)
    guarded = bundled.tokenizer.suffix_search(text), *bundled.tokenizer.infix_finditer(text)
    plain = suffixes.search(text), *infixes.finditer(text)
    assert [each and each.span() for each in guarded] == [each and each.span() for each in plain]
