"""Read a Doc for the disfluency detector, and write what it leaves out."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.attrs import IDX, LENGTH, LIKE_EMAIL, LIKE_NUM, LIKE_URL, LOWER
from spacy.strings import get_string_id

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.lang import Lang, language_of
from spacy_structpred.tasks.disfluency.model import Omission
from spacy_structpred.tasks.disfluency.speech import Speech, Wording
from spacy_structpred.text.gaps import Gap

# These are never left out. "Twenty twenty" and "five five five" only look like repeats.
KEPT_KINDS = LIKE_NUM, LIKE_URL, LIKE_EMAIL


def speech_of(words: DocWords) -> Speech:
    identities, must_stay = words.array(LOWER)[:, 0], words.array(*KEPT_KINDS).sum(axis=1) > 0
    starts_turn = np.append(words.gaps == Gap.BLANK_LINE, True)
    turns = [turn.start for turn in get_spans(words.doc, SPEAKERS)]
    starts_turn[words.n_words_before[turns]] = True
    must_stay[words.unspoken()] = True
    arrays = words.spelling, words.gaps, identities, starts_turn[:-1], must_stay
    return Speech(*arrays, wording=wording_of(language_of(words.doc)))


@cache
def wording_of(lang: Lang) -> Wording:
    phrases = (tuple(map(get_string_id, phrase.lower().split())) for phrase in lang.meant_phrases)
    return Wording(get_string_id(lang.conjunction), tuple(phrases))


def write_omissions(words: DocWords, omissions: Sequence[Omission]) -> None:
    rows = []
    if omissions:
        firsts, stops, commas = map(np.array, zip(*omissions))
        starts, ends = words.array(IDX, LENGTH).cumsum(axis=1, dtype=np.int64).T
        rows = np.column_stack([starts[firsts], ends[stops - 1], commas]).tolist()
    DISFLUENT.set(words.doc, rows)


def read_disfluent(words: DocWords) -> np.ndarray:
    """Whether the Doc says of each word that it is disfluent."""
    edges = [offset for row in DISFLUENT.get(words.doc) for offset in row[:2]]
    return np.searchsorted(edges, words.array(IDX)[:, 0].astype(int), "right") % 2 == 1
