"""Write the tags of words onto a Doc's tokens."""

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import MorphAnalysis
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.joined import docs_in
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
        morph_ids = [vocab.morphology.add(tag.feats) for tag in tags]
        self._ids = np.array([(*row, key) for row, key in zip(ids, morph_ids)], dtype=np.uint64)

    def write_tags(self, words: DocWords, numbers: np.ndarray) -> np.ndarray:
        """Return the TAG, POS and MORPH that each token now has."""
        token_numbers = np.full(len(words.doc), -1, dtype=np.int64)
        token_numbers[words.positions] = numbers
        rows = self._ids.take(token_numbers, axis=0)
        words.doc.from_array([TAG, POS], rows[:, :2])
        set_morphs(docs_in(words.doc), self._morphs, token_numbers)
        return rows
