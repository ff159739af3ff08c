"""Words with all that the teachers said of them, in numbers that a network can learn.

Words can be taken out of a passage and put in, so that the heads stay right.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import PUNCT
from spacy.tokens import Doc

from spacy_structpred.context.layout import MAX_CLASSES
from spacy_structpred.doc.arrays.named_entities import read_entities
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import ROOT_LABEL
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.tasks.parsing.gold import MISSING
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import is_punctuation
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training.teaching.punctuation import FINAL_MARKS

N_GUESSES = 3
# The likeliest choices, best first. All their probabilities are 0 if nothing is known.
GUESSES = np.dtype([("choices", np.int16, N_GUESSES), ("chances", np.float16, N_GUESSES)])
# A head is counted from its dependent, so a root's is 0.
SYNTAX = np.dtype([("head", GUESSES), ("tag", GUESSES), ("label", GUESSES)])

# All the rare classes are one, the first.
RARE = ""
OUTSIDE = "O"
_UNTAGGED = 0
_SURE_MARKS = FINAL_MARKS + ",;:“”«»()"

UNKNOWN = -1
WORD = np.dtype(
    [
        ("form", object),
        ("gap", np.uint8),
        ("starts_passage", bool),
        ("starts_sentence", bool),
        ("is_punctuation", bool),
        ("syntax", SYNTAX),
        # These three are numbers of classes, or UNKNOWN.
        ("entity", np.int8),
        ("mark", np.int8),
        ("case", np.int8),
    ]
)


@dataclass(frozen=True)
class Classes:
    """The tags and labels that the networks tell apart."""

    tags: list[str]
    labels: list[str]

    @classmethod
    def of(cls, treebank: Sequence[Doc]) -> "Classes":
        texts = list(map(DocWords, treebank))
        tags = (tag.fine_name for words in texts for tag in words.tags())
        labels = (label or ROOT_LABEL for words in texts for label in words.trees().arc_labels())
        return cls(_commonest(tags), _commonest(labels))

    def read(self, words: DocWords) -> np.ndarray:
        """The Doc's tags and trees as SYNTAX, each a sure guess."""
        trees, syntax = words.trees(), np.zeros(len(words), SYNTAX)
        offsets = trees.heads - np.arange(len(words))
        has_head = (trees.heads != MISSING) & (np.abs(offsets) <= np.iinfo(np.int16).max)
        tags, labels = words.tags(), [label or ROOT_LABEL for label in trees.arc_labels()]
        names = {tag: tag.fine_name for tag in set(tags)}
        _set_sure(syntax["head"], offsets * has_head, has_head)
        _set_sure(syntax["label"], _numbers(labels, self.labels), has_head)
        _set_sure(syntax["tag"], _numbers(map(names.get, tags), self.tags), list(map(any, tags)))
        return syntax


def _commonest(names: Iterable[str]) -> list[str]:
    return [RARE, *(name for name, _ in Counter(names).most_common(MAX_CLASSES - 1))]


def _numbers(names: Iterable[str | None], classes: Sequence[str | None]) -> list[int]:
    number_of = {name: number for number, name in enumerate(classes)}
    return [number_of.get(name, 0) for name in names]


def _set_sure(guesses: np.ndarray, choices: object, is_known: object) -> None:
    guesses["choices"][:, 0], guesses["chances"][:, 0] = choices, is_known


def new_words(forms: Sequence[str]) -> np.ndarray:
    """Rows of WORD of which nothing is known yet."""
    words = np.zeros(len(forms), WORD)
    words["form"] = forms
    words["entity"] = words["mark"] = words["case"] = UNKNOWN
    return words


def words_of(passage: Doc, classes: Classes) -> np.ndarray:
    """Its words, with their sentences, tags and trees."""
    read = DocWords(passage)
    forms = [" ".join(form.split()) for form in read.forms()]
    words = new_words(forms)
    words["gap"], words["syntax"] = read.gaps, classes.read(read)
    words["starts_passage"][:1] = True
    words["starts_sentence"] = read.sentence_marks() == 1
    # A treebank of speech or of manuscripts may have no punctuation to learn that tag from.
    words["is_punctuation"] = [not form.strip(_SURE_MARKS) for form in forms]
    for word in np.isin(read.array(POS)[:, 0], [PUNCT, _UNTAGGED]).nonzero()[0]:
        words["is_punctuation"][word] = is_punctuation(forms[word])
    return words


def entity_classes(types: Iterable[str]) -> list[str]:
    return [OUTSIDE, *(f"{place}-{name}" for name in types for place in "BI")]


def entity_numbers(doc: Doc, classes: Sequence[str]) -> np.ndarray:
    """The class of each word. A type that has none is RARE, if that has one."""
    words, number_of = DocWords(doc), {name: number for number, name in enumerate(classes)}
    numbers = np.zeros(len(words), np.int8)
    for start, end, label in read_entities(words):
        if label and (first := number_of.get(f"B-{label}") or number_of.get(f"B-{RARE}")):
            numbers[start], numbers[start + 1 : end] = first, first + 1
    return numbers


def passages_of(words: np.ndarray) -> list[np.ndarray]:
    return [words[passage] for passage in sentence_slices(words["starts_passage"])]


def save_words(words: np.ndarray, path: Path) -> None:
    """The forms go as one string, so that loading needs no pickle."""
    arrays: dict[str, Any] = {name: words[name] for name in WORD.names or ()}
    arrays["form"] = np.frombuffer("\n".join(words["form"]).encode(), np.uint8)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_words(path: Path) -> np.ndarray:
    with np.load(path) as arrays:
        words = new_words(arrays["form"].tobytes().decode().split("\n"))
        for name in set(arrays) - {"form"}:
            words[name] = arrays[name]
    return words


def keep(words: np.ndarray, is_kept: np.ndarray) -> np.ndarray:
    """A sentence then starts at its first word that is left. A head that is gone is forgotten."""
    places = is_kept.nonzero()[0]
    kept = _moved(words, np.where(is_kept, np.cumsum(is_kept) - 1, -1))[places]
    sentences = np.cumsum(words["starts_sentence"])[places]
    kept["starts_sentence"] = np.diff(sentences, prepend=-1) != 0
    # A word follows the widest of the gaps that lay between it and the word before.
    if len(places):
        firsts = np.concatenate([[0], places[:-1] + 1])
        kept["gap"] = np.maximum.reduceat(words["gap"][: places[-1] + 1], firsts)
    return kept


def insert(words: np.ndarray, insertions: Sequence[tuple[int, np.ndarray]]) -> np.ndarray:
    """Each insertion has the number of the word that it goes before."""
    places = np.sort([place for place, new in insertions for _ in new], kind="stable")
    if not len(places):
        return words
    added = np.concatenate([new for _, new in sorted(insertions, key=lambda each: each[0])])
    numbers = np.arange(len(words))
    moved = _moved(words, numbers + np.searchsorted(places, numbers, "right"))
    return np.insert(moved, places, added)


def unlabelled(forms: Sequence[str], first_gap: int, other_gaps: int = Gap.NONE) -> np.ndarray:
    words = new_words(forms)
    words["gap"] = other_gaps
    words["gap"][0] = first_gap
    return words


def _moved(words: np.ndarray, new_places: np.ndarray) -> np.ndarray:
    """A copy whose heads are counted as they will be. A word that will be gone has the place -1."""
    words = words.copy()
    heads = words["syntax"]["head"]
    new_heads = new_places.take(heads["choices"] + np.arange(len(words))[:, None], mode="clip")
    heads["chances"] *= new_heads >= 0
    heads["choices"] = np.where(new_heads >= 0, new_heads - new_places[:, None], 0)
    return words
