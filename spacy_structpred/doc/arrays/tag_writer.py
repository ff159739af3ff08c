"""Write the tags of words onto a Doc's tokens."""

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import MorphAnalysis
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.tokens import set_morphs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.tasks.tagging import boundaries
from spacy_structpred.text.tags import Tag

# What spaCy's own pipelines give whitespace.
_WHITESPACE_TAG = Tag("_SP", "SPACE")


class TagWriter:
    """It has the tags as spaCy stores them, and last of all the tag of whitespace."""

    def __init__(self, vocab: Vocab, tags: list[Tag]) -> None:
        self.vocab, self.tags = vocab, list(tags)
        self.starts_sentence = np.array([boundaries.starts_sentence(tag) for tag in tags])
        tags = [*map(boundaries.without_boundary, tags), _WHITESPACE_TAG]
        self._morphs = [MorphAnalysis(vocab, tag.feats) for tag in tags]
        ids = [(vocab.strings.add(t.xpos, allow_transient=False), POS_IDS[t.upos]) for t in tags]
        self._ids = np.array(ids, dtype=np.uint64)

    def write_tags(self, words: DocWords, numbers: np.ndarray) -> None:
        token_numbers = np.full(len(words.doc), -1, dtype=np.int64)
        token_numbers[words.positions] = numbers
        words.doc.from_array([TAG, POS], self._ids[token_numbers])
        set_morphs(words.doc, self._morphs, token_numbers)
