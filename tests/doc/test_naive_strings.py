import pytest
import spacy
from spacy.attrs import LEMMA, ORTH
from spacy.tokens import Doc

from spacy_structpred.doc.strings import joined_text, strings_of

MANY = [f"wörd{number}" for number in range(40_000)]  # More than are remembered.


@pytest.mark.parametrize("words", [[], ["ROOT", "\n", "x" * 100, "😀", "nsubj"], MANY], ids=len)
def test_strings_are_those_of_the_tokens(words):
    vocab = spacy.vocab.Vocab()
    doc = Doc(vocab, words, [number % 3 == 0 for number in range(len(words))])
    for _ in range(2):
        assert joined_text(doc) == doc.text
        assert strings_of(doc.to_array(ORTH), vocab) == words
        assert strings_of(doc.to_array(LEMMA), vocab) == [""] * len(words)
