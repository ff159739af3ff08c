"""The corpus of a disfluency detector: marked transcripts, and edited text that is made to stumble.

In plain text, the words to leave out stand between `[-` and `-]`, as `git diff --word-diff` shows
a deletion.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.doc.tokenizing import tokenize_as_composed
from spacy_structpred.files.source import FormatError
from spacy_structpred.lang import language_of
from spacy_structpred.text.marks import Commas
from spacy_structpred.training.corpus import Corpus
from spacy_structpred.training.edited_corpus import (
    DISFLUENT_CORPUS,
    WORDS_IN_PASSAGE,
    edited_files,
    whole_docs,
)
from spacy_structpred.training.made_up_disfluencies import Said, Stumbler

_LABEL = "DISFLUENT"  # Of an entity
_DELETED = re.compile(r"\[-(.+?)-\]", re.S)
_NOT_SAID = re.compile(r"\[-(?=.)|(?<=.)-\]|\{\+.*?\+\}", re.S)  # Also what an editor added
_WORD = re.compile(r"(\S+)(\s*)")


@dataclass(frozen=True)
class DisfluentCorpus(Corpus):
    def read(self, nlp: Language) -> list[DocPair]:
        options = {"encoding": self.encoding, "text_column": self.text_column}
        references = list(marked_passages(self.location, nlp, **options))
        if not references:
            raise FormatError(self.location, None, "there is no text in it")
        return [DocPair(unmarked(reference), reference) for reference in references]

    def annotate(self, nlp: Language, pairs: Sequence[DocPair]) -> None:
        """It reads nothing that other components write."""


make_disfluent_corpus = registry.readers(DISFLUENT_CORPUS)(DisfluentCorpus)


def marked_passages(path: Path, nlp: Language, **read_options: Any) -> Iterator[Doc]:
    """A file that marks nothing is taken to be edited, and gets made-up disfluencies.

    Recognisers write with marks and without. So a marked passage comes in both ways, and those of
    edited text take turns.
    """
    rng, is_bare = Random(0), cycle([False, True])
    for file in edited_files(path):
        texts = [list(_said(doc)) for doc in whole_docs(file, nlp, **read_options)]
        is_marked = any(word.is_disfluent for text in texts for word in text)
        for passage in (passage for text in texts for passage in _passages(text)):
            if is_marked:
                yield from (_doc_of(words, nlp) for words in (passage, _bare(passage)))
            else:
                words = list(Stumbler(passage, language_of(nlp), rng).words())
                yield _doc_of(_bare(words) if next(is_bare) else words, nlp)


def unmarked(reference: Doc) -> Doc:
    copy = reference.copy()
    DISFLUENT.set(copy, [])
    return copy


def _said(doc: Doc) -> Iterator[Said]:
    text = doc.text
    is_marked, is_said = np.zeros(len(text), bool), np.ones(len(text), bool)
    for start, end in _marked_extents(doc, text):
        is_marked[start:end] = True
    for markup in _NOT_SAID.finditer(text) if _DELETED.search(text) else ():
        is_said[slice(*markup.span())] = False
    turn_starts = {turn.start_char for turn in get_spans(doc, SPEAKERS)}
    offsets = is_said.nonzero()[0]
    text = "".join(np.array(list(text))[offsets]) if not is_said.all() else text
    for word in _WORD.finditer(text):
        starts_turn = word.end() < len(text) and offsets[word.end()] in turn_starts
        letter = next((i for i in range(*word.span(1)) if text[i].isalnum()), word.start())
        yield Said(word[1], "\n\n" if starts_turn else word[2], bool(is_marked[offsets[letter]]))


def _marked_extents(doc: Doc, text: str) -> Iterator[Sequence[int]]:
    """By our own annotation, by brackets, by entities, or as Universal Dependencies marks them."""
    yield from (row[:2] for row in DISFLUENT.get(doc))
    yield from (deleted.span(1) for deleted in _DELETED.finditer(text))
    yield from ((each.start_char, each.end_char) for each in doc.ents if each.label_ == _LABEL)
    fillers = language_of(doc).fillers
    for token in doc if doc.has_annotation("DEP") else ():
        if token.dep_ == "reparandum":
            yield token.left_edge.idx, token.right_edge.idx + len(token.right_edge)
        elif token.dep_ == "discourse" and token.lower_ in fillers:
            yield token.idx, token.idx + len(token)


def _passages(words: Sequence[Said]) -> Iterator[Sequence[Said]]:
    """Each ends with a sentence, if one ends soon enough."""
    start = 0
    for stop, word in enumerate(words, start=1):
        is_end = word.text[-1] in ".?!" or stop - start == 2 * WORDS_IN_PASSAGE
        if stop == len(words) or (is_end and stop - start >= WORDS_IN_PASSAGE):
            yield words[start:stop]
            start = stop


def _bare(words: Iterable[Said]) -> list[Said]:
    """On one line, in lower case. A word that is cut off keeps its hyphen."""
    cores = ((word.core, word) for word in words)
    return [
        Said(core.lower() + "-" * word.text.endswith(f"{core}-"), " ", word.is_disfluent)
        for core, word in cores
        if core
    ]


def _doc_of(words: Iterable[Said], nlp: Language) -> Doc:
    parts, rows, offset = [], [], 0
    for word in words:
        if word.is_disfluent and word.core:
            start = offset + word.text.index(word.core)
            rows.append([start, start + len(word.core), Commas.FIRST.value])
        parts.append(word.text + word.space)
        offset += len(parts[-1])
    doc = tokenize_as_composed("".join(parts).rstrip(), nlp.tokenizer)
    DISFLUENT.set(doc, rows)
    return doc
