"""The provider of a component's inputs: a Doc's words, hints, tags and trees.

A model works only on the kind of input that it was trained on. The provider takes each layer
from the Doc or from a private model, as the `upstream` setting says. Whatever it computes, it
computes once for a Doc, whichever components ask.
"""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, MORPH, POS, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.pauses import pauses_before
from spacy_structpred.doc.arrays.words import DocWords, Trees
from spacy_structpred.doc.keys import ROOT_LABEL, SIGNATURES
from spacy_structpred.pipeline.input_cache import InputCache
from spacy_structpred.pipeline.stored_model import TAGS, TREES, Private, StoredModel
from spacy_structpred.storage.migrations import FIRST_EDITION
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.text.spelling import spell
from spacy_structpred.text.words import Words

_ATTRIBUTES = {TAGS: [TAG, POS, MORPH], TREES: [HEAD, DEP]}
_CACHE = InputCache()


class Inputs:
    """The inputs of one component for one Doc.

    Its methods read the Doc at once. What they return does the rest, and any thread may call it.
    """

    def __init__(self, doc: Doc, stored: StoredModel, upstream: str) -> None:
        self._stored, self._upstream = stored, upstream
        self._computed = _CACHE.of(doc)
        hashes = np.frombuffer(self._computed.tokens, np.uint64)
        spelling = self._computed.once("spelling", partial(spell, hashes, doc.vocab.strings))
        self.words = DocWords(doc, spelling)

    @cached_property
    def pauses(self) -> np.ndarray | None:
        return pauses_before(self.words)

    def is_private(self, layer: str) -> bool:
        """Whether this layer comes from a private model."""
        if not may_be_private(self._stored, self._upstream):
            return False
        doc, edition = self.words.doc, self._stored.model and self._stored.model.edition
        return self._upstream == "own" or not _is_signed(doc, layer, edition)

    def hints(self, model: WordModel[Any, Any, Any]) -> Callable[[], np.ndarray | None]:
        """Those of the model's context model, if it has one."""
        if not model.context:
            return lambda: None
        gaps = self.words.gaps
        read = partial(model.context.read, self.words.spelling, gaps)
        return partial(self._computed.once, (model.context.checksum, gaps.tobytes()), read)

    def tagged_words(self) -> Callable[[], Words]:
        if not self.is_private(TAGS):
            words = self.words.tagged_words()
            return lambda: words
        tagger = self._stored.private_model(TAGS)
        spelling, hints = self.words.spelling, self.hints(tagger.model)

        def tag() -> Words:
            return tagger.model.tagged_words(spelling, tagger.settings, hints())

        return partial(self._computed.once, (tagger, self.words.gaps.tobytes()), tag)

    def trees(self) -> Callable[[Words], Trees]:
        """The result takes the tagged words. A private parser keeps the Doc's sentences."""
        if not self.is_private(TREES):
            trees = self.words.trees()
            return lambda words: trees
        parser, gaps = self._stored.private_model(TREES), self.words.gaps
        presets = parser.model.with_blank_lines(self.words.sentence_presets(), gaps)
        hints, pauses = self.hints(parser.model), self.pauses

        def parse(words: Words) -> Trees:
            arrays = (each for each in (words.tags, presets, gaps, pauses) if each is not None)
            key = parser, *(hash(array.tobytes()) for array in arrays)
            hinted = replace(words, hints=hints(), pauses=pauses)
            return self._computed.once(key, partial(_parse, parser, hinted, presets))

        return parse


def may_be_private(stored: StoredModel, upstream: str) -> bool:
    """Whether a component needs its private models for some Docs."""
    if upstream == "auto":
        return bool(stored.model and stored.model.edition)
    return upstream == "own"


def sign(doc: Doc, layer: str, stored: StoredModel) -> None:
    """Call after writing a layer. If the weights are bundled, their other models can then use it.

    The signature is kept on the Doc, because the next component may get a copy in another process.
    """
    if edition := stored.model.edition:
        signatures = doc.user_data.get(SIGNATURES, {})
        doc.user_data[SIGNATURES] = {**signatures, layer: _signature(doc, layer, edition)}


def _is_signed(doc: Doc, layer: str, edition: str) -> bool:
    """Whether the layer is still just as the bundle of this edition wrote it."""
    signature = doc.user_data.get(SIGNATURES, {}).get(layer)
    return signature is not None and signature == _signature(doc, layer, edition)


def _signature(doc: Doc, layer: str, edition: str) -> int:
    # The Docs that the first edition signed do not name it.
    name = b"" if edition == FIRST_EDITION else edition.encode()
    return zlib.crc32(name + doc.to_array(_ATTRIBUTES[layer]).tobytes())


def _parse(parser: Private, words: Words, presets: np.ndarray) -> Trees:
    parse = parser.model.predict(words, presets, parser.settings)
    hashes, names = _label_hashes((*parser.model.labels, ROOT_LABEL))
    labels = hashes[np.where(parse.heads == np.arange(len(words)), -1, parse.labels)]
    return Trees(parse.heads, labels, parse.starts, names)


@cache
def _label_hashes(names: tuple[str, ...]) -> tuple[np.ndarray, dict[int, str]]:
    hashes = [get_string_id(name) for name in names]
    return np.array(hashes, dtype=np.uint64), dict(zip(hashes, names))
