"""Write the tags, the trees and the sentences of words onto a Doc's tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, POS, SENT_START, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import MorphAnalysis
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.joined import docs_in
from spacy_structpred.doc.arrays.tokens import set_morphs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.parsing import token_checksum
from spacy_structpred.doc.keys import ROOT_LABEL, WHITESPACE_LABEL
from spacy_structpred.doc.offset_rows import BOUNDARY_MARGINS, N_BEST
from spacy_structpred.tasks.parsing.alternatives import RankedTree
from spacy_structpred.tasks.parsing.model import Parse
from spacy_structpred.tasks.tagging import boundaries
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.words import sentence_slices

_ROOT, _WHITESPACE = -2, -1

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


@dataclass
class Analysis:
    words: DocWords
    parse: Parse
    presets: np.ndarray  # Those of the Doc's tokens before it was parsed.
    ranked_trees: list[list[RankedTree]] = field(default_factory=list)
    margins: dict[int, float] = field(default_factory=dict)


class ParseWriter:
    def __init__(self, vocab: Vocab, labels: Sequence[str]) -> None:
        self.vocab, self.labels = vocab, labels
        self._names = [*labels, ROOT_LABEL, WHITESPACE_LABEL]
        ids = [vocab.strings.add(name, allow_transient=False) for name in self._names]
        self._ids = np.array(ids, dtype=np.uint64)

    def write_trees(self, words: DocWords, parse: Parse) -> np.ndarray:
        """Return the HEAD and DEP that each token now has."""
        heads, labels = _on_tokens(words, parse.heads, parse.labels, slice(0, len(words)))
        offsets = (heads - np.arange(len(heads))).view(np.uint64)
        rows = np.array([offsets, self._ids[labels]]).T
        words.doc.from_array([HEAD, DEP], rows)
        return rows

    def write_alternatives(self, analysis: Analysis) -> None:
        words, doc = analysis.words, analysis.words.doc
        N_BEST.set(doc, list(self._ranked_rows(analysis)) if analysis.ranked_trees else [])
        starts = ((doc[words.positions[word]], m) for word, m in analysis.margins.items())
        BOUNDARY_MARGINS.set(doc, [[token.idx, margin] for token, margin in starts])

    def _ranked_rows(self, analysis: Analysis) -> Iterator[list[Any]]:
        words = analysis.words
        for sentence, trees in zip(sentence_slices(analysis.parse.starts), analysis.ranked_trees):
            span, rows = words.doc[_tokens_of(words, sentence)], []
            for tree in trees:
                heads, labels = _on_tokens(words, tree.heads, tree.labels, sentence)
                rows.append([tree.score, heads.tolist(), [self._names[i] for i in labels]])
            yield [span.start_char, span.end_char, rows, token_checksum(span)]


def write_starts(words: DocWords, starts: np.ndarray) -> None:
    """Call after writing trees too: spaCy derives boundaries, but gives up on tangled ones."""
    marks = np.full(len(words.doc), -1, dtype=np.int64)
    marks[words.positions[starts][1:]] = marks[0] = 1
    if words.doc.to_array(SENT_START).tobytes() != marks.tobytes():
        words.doc.from_array([SENT_START], marks.view(np.uint64))


def _tokens_of(words: DocWords, run: slice) -> slice:
    """The words of `run`, the whitespace after them, and any that opens the Doc."""
    start = words.positions[run.start] if run.start else 0
    return slice(start, words.positions[run.stop] if run.stop < len(words) else len(words.doc))


def _on_tokens(
    words: DocWords, word_heads: np.ndarray, word_labels: np.ndarray, run: slice
) -> tuple[np.ndarray, np.ndarray]:
    """Heads count from the start of `run`. Whitespace hangs from the word before it, if any."""
    heads, labels = word_heads.astype(np.int64), word_labels.astype(np.int64)
    if words.has_whitespace:
        tokens = _tokens_of(words, run)
        positions = words.positions[run] - tokens.start
        word_before = words.n_words_before[tokens.start + 1 : tokens.stop + 1] - 1 - run.start
        heads = positions[np.maximum(word_before, 0)] if len(words) else np.zeros_like(word_before)
        labels = np.full(len(heads), _WHITESPACE)
        heads[positions], labels[positions] = positions[word_heads], word_labels
    labels[heads == np.arange(len(heads))] = _ROOT
    return heads, labels
