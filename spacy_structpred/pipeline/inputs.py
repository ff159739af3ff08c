"""The provider of a component's inputs: a Doc's words, hints, tags and trees.

A model works only on the kind of input that it was trained on. The provider takes each layer
from the Doc or from a private model, as the `upstream` setting says. Whatever it computes, it
computes once for a Doc, whichever components ask.
"""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import JoinedDocs, by_doc
from spacy_structpred.doc.arrays.pauses import pauses_before
from spacy_structpred.doc.arrays.typography import (
    is_in_capitals,
    may_be_in_capitals,
    spelled_in_lower_case,
)
from spacy_structpred.doc.arrays.words import DocWords, Trees, read_text
from spacy_structpred.doc.keys import ROOT_LABEL, SIGNATURES
from spacy_structpred.doc.pairs import overlapping_words
from spacy_structpred.pipeline.input_cache import Computed, InputCache, JoinedComputed
from spacy_structpred.pipeline.stored_model import TAGS, TREES, Private, StoredModel
from spacy_structpred.storage.model_file import FIRST_EDITION
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.spelling import spell
from spacy_structpred.text.words import Words

_CACHE = InputCache()


class MixedDocsError(ValueError):
    """Some of the JoinedDocs need more than the others, such as private models: read each alone."""


class Inputs:
    """The inputs of one component for one Doc, or for JoinedDocs.

    Its methods read the Doc at once. What they return does the rest, and any thread may call it.
    """

    _computed: Computed | JoinedComputed

    def __init__(self, doc: Doc | JoinedDocs, stored: StoredModel, upstream: str) -> None:
        self._stored, self._upstream = stored, upstream
        self._are_private: dict[str, bool] = {}
        text = read_text(doc)
        if isinstance(doc, JoinedDocs):
            self.words = DocWords(doc, text=text)
            parts = [_CACHE.of(each, rows) for each, rows in by_doc(doc, text)]
            self._computed = JoinedComputed(parts, self.words.docs)
        else:
            self._computed = _CACHE.of(doc, text)
            spelling = self._computed.once(
                "spelling", partial(spell, text[:, 0], doc.vocab.strings)
            )
            self.words = DocWords(doc, spelling, text)
        self.is_read_as_lower_case = bool(stored.revision) and _is_in_capitals(self.words)
        if self.is_read_as_lower_case:
            self.words.spelling = spelled_in_lower_case(self.words)

    @cached_property
    def pauses(self) -> np.ndarray | None:
        return pauses_before(self.words)

    def is_private(self, layer: str) -> bool:
        """Whether this layer comes from a private model."""
        if not may_be_private(self._stored, self._upstream):
            return False
        if layer not in self._are_private:
            self._are_private[layer] = self._upstream == "own" or not self._is_bundles_own(layer)
        return self._are_private[layer]

    def _is_bundles_own(self, layer: str) -> bool:
        rows = self.words.token_tags if layer == TAGS else self.words.token_arcs
        edition = self._stored.model.edition
        answers = {_is_signed(*part, layer, edition) for part in by_doc(self.words.doc, rows)}
        if len(answers) > 1:
            raise MixedDocsError
        return answers.pop()

    def hints(self, model: WordModel[Any, Any, Any]) -> Callable[[], np.ndarray | None]:
        """Those of the model's context model, if it has one."""
        if not model.context:
            return lambda: None
        words = self.words
        read = partial(model.context.read, words.spelling, words.gaps, words.docs)
        return partial(self._once, model.context.checksum, read)

    def tagged_words(self) -> Callable[[], Words]:
        if not self.is_private(TAGS):
            words = self.words.tagged_words()
            return lambda: words
        tagger = self._stored.private_model(TAGS)
        spelling, starts = self.words.spelling, self.words.starts_doc
        hints = self.hints(tagger.model)

        def tag() -> np.ndarray:
            return tagger.model.tagged_words(spelling, tagger.settings, hints(), starts).tags

        return lambda: Words(spelling, self._once(tagger, tag))

    def training_words(self, predicted: Doc, may_lack_tags: bool = False) -> Words:
        """The gold words with predicted tags. Where there are none, gold tags may stand in."""
        if self.is_private(TAGS):
            return self.tagged_words()()
        others = DocWords(predicted)
        tagged = others.tagged_words()
        if not (tagged.has_tags or may_lack_tags):
            return self.words.tagged_words()
        return Words(self.words.spelling, tagged.tags[overlapping_words(self.words, others)])

    def trees(self) -> Callable[[Words], Trees]:
        """The result takes the tagged words. A private parser keeps the Doc's sentences."""
        if not self.is_private(TREES):
            trees = self.words.trees()
            return lambda words: trees
        parser, gaps = self._stored.private_model(TREES), self.words.gaps
        presets = parser.model.with_blank_lines(self.words.sentence_presets(), gaps)
        hints, pauses = self.hints(parser.model), self.pauses

        def parse(words: Words) -> Trees:
            arrays = (each for each in (words.tags, presets, pauses) if each is not None)
            key = parser, *(hash(array.tobytes()) for array in arrays)
            hinted = replace(words, hints=hints(), pauses=pauses)
            return self._once(key, partial(parsed_trees, parser, hinted, presets))

        return parse

    def _once(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        """A component of an earlier revision may read the same Doc with its capitals."""
        return self._computed.once((key, self.is_read_as_lower_case), compute)


def _is_in_capitals(words: DocWords) -> bool:
    docs = may_be_in_capitals(words)
    if not isinstance(words.doc, JoinedDocs):
        return bool(docs) and is_in_capitals(words)
    if any(is_in_capitals(DocWords(doc)) for doc in docs):
        raise MixedDocsError
    return False


def may_be_private(stored: StoredModel, upstream: str) -> bool:
    """Whether a component needs its private models for some Docs."""
    if upstream == "auto":
        return bool(stored.model and stored.model.edition)
    return upstream == "own"


def sign(doc: Doc | JoinedDocs, rows: np.ndarray, layer: str, stored: StoredModel) -> None:
    """Call with the rows of a layer that has been written, so that the bundle's models can use it.

    The signature is kept on the Doc, because the next component may get a copy in another process.
    """
    if edition := stored.model.edition:
        for each, own_rows in by_doc(doc, rows):
            signatures = each.user_data.get(SIGNATURES, {})
            each.user_data[SIGNATURES] = {**signatures, layer: _signature(own_rows, edition)}


def _is_signed(doc: Doc, rows: np.ndarray, layer: str, edition: str) -> bool:
    """Whether the layer is still just as the bundle of this edition wrote it."""
    signature = doc.user_data.get(SIGNATURES, {}).get(layer)
    return signature is not None and signature == _signature(rows, edition)


def _signature(rows: np.ndarray, edition: str) -> int:
    # The Docs that the first edition signed do not name it.
    name = b"" if edition == FIRST_EDITION else edition.encode()
    return zlib.crc32(name + rows.tobytes())


def parsed_trees(
    parser: Private, words: Words, presets: np.ndarray, neutral_pause: float | None = None
) -> Trees:
    parse = parser.model.predict(words, presets, parser.settings, neutral_pause)
    hashes, names = _label_hashes((*parser.model.labels, ROOT_LABEL))
    labels = hashes[np.where(parse.heads == np.arange(len(words)), -1, parse.labels)]
    return Trees(parse.heads, labels, parse.starts, names)


@cache
def _label_hashes(names: tuple[str, ...]) -> tuple[np.ndarray, dict[int, str]]:
    hashes = [get_string_id(name) for name in names]
    return np.array(hashes, dtype=np.uint64), dict(zip(hashes, names))
