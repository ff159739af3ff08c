"""A tagger and a parser that a component runs privately, to get the input it was trained on."""

import zlib
from dataclasses import asdict
from functools import cache, cached_property
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, MORPH, POS, TAG
from spacy.tokens import Doc

from spacy_structpred.doc.keys import BUNDLED_MARKS
from spacy_structpred.storage import bundle
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.tasks.parsing.model import Parse, Parser
from spacy_structpred.tasks.settings.parsing import SegparserSettings
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging.model import Tagger
from spacy_structpred.text.words import Words

TAGS, TREES = "perceptron_tagger", "doc_segparser"
_ATTRIBUTES = {TAGS: [TAG, POS, MORPH], TREES: [HEAD, DEP]}
_SETTINGS = {TAGS: TaggerSettings, TREES: SegparserSettings}


def mark_as_bundled(doc: Doc, layer: str) -> None:
    """Note what the bundled weights wrote, so that it shows if anything changes it."""
    doc.user_data[BUNDLED_MARKS] = {
        **doc.user_data.get(BUNDLED_MARKS, {}),
        layer: _checksum(doc, layer),
    }


def is_bundled(doc: Doc, layer: str) -> bool:
    mark = doc.user_data.get(BUNDLED_MARKS, {}).get(layer)
    return mark is not None and mark == _checksum(doc, layer)


def _checksum(doc: Doc, layer: str) -> int:
    return zlib.crc32(doc.to_array(_ATTRIBUTES[layer]).tobytes())


class Upstream:
    """The models load on first use: from copies that were saved, or else from the bundle."""

    def __init__(self, copies: dict[str, tuple[bytes, Any]]) -> None:
        self._copies = copies

    def tag(self, spelling: np.ndarray) -> Words:
        tagger, settings, columns = self._tagger
        return Words(spelling, columns[tagger.predict(spelling, settings)])

    def parse(self, words: Words, presets: np.ndarray) -> tuple[Parse, list[str]]:
        parser, settings = self._parser
        return parser.predict(words, presets, settings), parser.labels

    @cached_property
    def _tagger(self) -> tuple[Tagger, TaggerSettings, np.ndarray]:
        data, settings = self._source(TAGS)
        tagger = read_model(data, "The private tagger", {Tagger.kind: Tagger.load})
        return tagger, settings, np.array([tag.columns() for tag in tagger.tagset.tags], np.uint32)

    @cached_property
    def _parser(self) -> tuple[Parser, SegparserSettings]:
        data, settings = self._source(TREES)
        return read_model(data, "The private parser", {Parser.kind: Parser.load}), settings

    def _source(self, layer: str) -> tuple[bytes, Any]:
        return self._copies.get(layer) or (bundle.model_bytes(layer), _SETTINGS[layer]())

    def save(self, file: ModelFile, layers: tuple[str, ...]) -> None:
        for layer in layers:
            data, settings = self._source(layer)
            file.arrays[layer], file.values[layer] = np.frombuffer(data, np.uint8), asdict(settings)

    @classmethod
    def load(cls, file: ModelFile) -> "Upstream":
        copies = {
            layer: (
                file.array(layer, np.uint8).tobytes(),
                settings_class(**file.value(layer, dict)),
            )
            for layer, settings_class in _SETTINGS.items()
            if layer in file.arrays
        }
        return cls(copies) if copies else bundled_upstream()


@cache
def bundled_upstream() -> Upstream:
    return Upstream({})
