import numpy as np
import pytest

from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import new_words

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
