"""Read and write `doc.ents` as runs of words, and find the addresses that no name may run into.

`doc.ents` itself makes a Span of each entity.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, IS_TITLE
from spacy.lang.lex_attrs import like_url
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.tasks.entities.model import Entity
from spacy_structpred.text.gaps import Gap

# spaCy's values of ENT_IOB
_MISSING, _INSIDE, _OUTSIDE, _BEGINS = range(4)

_ADDRESS = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?i:\b(?:[a-z]{2,8}://|www\.))[^<>\"”]*[\w/]"
)
# A company may be named so, as in "JD.com", and a transcript writes that in small letters.
_BARE_SITE = re.compile(r"[\w-]+(?:\.[\w-]+)+")
_NO_ADDRESS, _PART, _WHOLE, _SMALL_SITE = range(4)
# Keyed by spaCy's string hashes, which are the same in every Vocab.
_KINDS = RowCache(1)


def read_entities(words: DocWords) -> list[Entity]:
    """A token that was `blocked` is an entity with an empty label."""
    places, types = words.doc.to_array([ENT_IOB, ENT_TYPE]).reshape(-1, 2).T
    runs: list[list[int]] = []
    for token in ((places == _BEGINS) | (places == _INSIDE)).nonzero()[0].tolist():
        if places[token] == _INSIDE and runs and runs[-1][1] == token:
            runs[-1][1] += 1
        else:
            runs.append([token, token + 1])
    entities = []
    for first, end in runs:
        start, stop = words.n_words_before[[first, end]].tolist()
        if start < stop:
            entities.append(Entity(start, stop, words.doc.vocab.strings[int(types[first])]))
    return entities


def are_outside(words: DocWords) -> np.ndarray:
    """Whether each word is known to be in no entity."""
    return words.array(ENT_IOB)[:, 0] == _OUTSIDE


def are_missing(words: DocWords) -> np.ndarray:
    return words.array(ENT_IOB)[:, 0] == _MISSING


def add_entities(words: DocWords, entities: Sequence[Entity]) -> None:
    """They must not overlap those of the Doc. All other tokens are then outside."""
    doc = words.doc
    rows = doc.to_array([ENT_IOB, ENT_TYPE]).reshape(-1, 2)
    places, types = rows.T
    places[places == _MISSING] = _OUTSIDE
    for start, end, label in entities:
        first, last = words.positions.item(start), words.positions.item(end - 1)
        places[first : last + 1], types[first : last + 1] = _INSIDE, doc.vocab.strings.add(label)
        places[first] = _BEGINS
    doc.from_array([ENT_IOB, ENT_TYPE], rows)


def inner_tokens(doc: Doc) -> np.ndarray:
    """Whether each token continues an entity."""
    return doc.to_array(ENT_IOB) == _INSIDE


def are_addresses(words: DocWords) -> np.ndarray:
    """Whether each word is an e-mail or web address, or a part that a tokenizer cut off one."""
    strings, hashes = words.doc.vocab.strings, words.hashes
    kinds = _KINDS.lookup(hashes[:, None], partial(_kind_of, strings))[:, 0]
    is_address = kinds == _WHOLE
    if (is_site := (kinds == _SMALL_SITE) & ~words.starts_doc).any():  # As in "Ida Holm holm.org"
        is_address[1:] |= is_site[1:] & (words.array(IS_TITLE)[:-1, 0] != 0)
    for run in _runs_around(words, (kinds == _PART).nonzero()[0]):
        forms = [strings[each] for each in hashes[run].tolist()]
        ends = np.array(list(accumulate(map(len, forms))))
        for match in _ADDRESS.finditer("".join(forms)):
            first, last = ends.searchsorted([match.start() + 1, match.end()])
            is_address[run][first : last + 1] = True
    return is_address


def _kind_of(strings: StringStore, orth: int) -> list[int]:
    text = strings[int(orth)].lower()
    if "@" in text or "://" in text or text.startswith("www"):
        return [_PART]
    if "." not in text or not like_url(text):
        return [_NO_ADDRESS]
    if not _BARE_SITE.fullmatch(text):
        return [_WHOLE]
    return [_SMALL_SITE if strings[int(orth)] == text else _NO_ADDRESS]


def _runs_around(words: DocWords, places: np.ndarray) -> Iterator[slice]:
    """The runs of words without whitespace between them, that have these words."""
    if len(places):
        bounds = np.append((words.gaps != Gap.NONE).nonzero()[0], len(words))
        for end in dict.fromkeys(bounds.searchsorted(places, "right").tolist()):
            yield slice(bounds[end - 1], bounds[end])
