"""Train the student's components on the teacher's labels and the network's hints.

Each learns from what the components before it make of text that is new to them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.storage.bundle import PUNCTUATOR, RECOGNIZER, TAGS, TREES
from spacy_structpred.storage.model_file import MODEL_FILE_NAME
from spacy_structpred.training.distilling.job import Shares
from spacy_structpred.training.distilling.roles import RULER, Role
from spacy_structpred.training.distilling.teacher import read_labelled
from spacy_structpred.training.edited_corpus import one_in_every
from spacy_structpred.training.examples import bare_copy, make_transcript
from spacy_structpred.training.recipes import LEMMATIZER
from spacy_structpred.training.respelling import respelled

N_EPOCHS = {TAGS: 3, TREES: 4, PUNCTUATOR: 4, RECOGNIZER: 3, LEMMATIZER: 3}
# In shards.
_FOR_FIRST_TAGGER, _MOST_FOR_PARSER, _MOST_FOR_LEMMATIZER = 4, 12, 60
# One transcript in so many loses only its capitals, so that case is learned beside marks too.
_KEEP_MARKS_EVERY = 6
# The network's tags have no gender and no number, so the tagger must see which words agree.
_AGREEMENT_FEATURES = [
    "this.{suffix4,suffix6,likely}",
    "this.suffix2 + {tag1.full,next.likely,next2.likely}",
    "this.word + {tag1.full,next.likely,next.suffix3}",
    "hint.tag + {tag1.full,next.likely,this.suffix2}",
]

MakePairs = Callable[[Iterable[Doc], Random], Iterable[DocPair]]


class Perceptrons:
    """Each is saved in `folder` when it is trained, and is taken from there if it is there."""

    def __init__(self, blank: Language, roles: Sequence[Role], context: Path, folder: Path) -> None:
        self._nlp, self._context, self._folder = blank, context, folder
        self._roles = {role.factory: role for role in reversed(roles) if role.factory != RULER}

    def train(self, shares: Shares) -> dict[str, PerceptronPipe]:
        """By factory."""
        shards, trained = shares.perceptrons, {}
        n_parsed = min(len(shards) // 2, _MOST_FOR_PARSER)
        upstream = []
        if TAGS in self._roles:
            first_shards = shares.network[:_FOR_FIRST_TAGGER]
            upstream.append(self._trained(TAGS, first_shards, _with_copies, name="first_tagger"))
        trained[TREES] = self._trained(TREES, shards[:n_parsed], self._to_parse, upstream)
        upstream.append(trained[TREES])
        trained[PUNCTUATOR] = self._trained(PUNCTUATOR, shards[n_parsed:], self._bare, upstream)
        for factory in filter(self._roles.__contains__, (TAGS, RECOGNIZER)):
            trained[factory] = self._trained(factory, shards, _with_copies)
        if LEMMATIZER in self._roles:  # It reads no hints, so the network's text can serve too.
            shards = [*shards, *shares.network][:_MOST_FOR_LEMMATIZER]
            trained[LEMMATIZER] = self._trained(LEMMATIZER, shards, _joined)
        return trained

    def _trained(
        self,
        factory: str,
        shards: Sequence[Path],
        make_pairs: MakePairs,
        upstream: Sequence[PerceptronPipe] = (),
        name: str = "",
    ) -> PerceptronPipe:
        name = name or self._roles[factory].name
        component, path = self._new(factory, name), self._folder / name
        if not (path / MODEL_FILE_NAME).exists():
            golds: list[Any] = []
            for shard in tqdm(shards, f"Reading for the {name}", unit="shard"):
                docs = read_labelled([shard], self._nlp.vocab)
                pairs = list(make_pairs(docs, Random(shard.stem)))
                for earlier in upstream:
                    list(earlier.pipe(pair.predicted for pair in pairs))
                golds += map(component.read_gold, filter(component.learns_from, pairs))
            component.begin(golds)
            component.seed(0)
            for _ in tqdm(range(N_EPOCHS[factory]), f"Training the {name}", unit="epoch"):
                component.learn(golds)
            component.to_disk(path)
        # The averaged weights alone take far less memory.
        return self._new(factory, name).from_disk(path)

    def _new(self, factory: str, name: str) -> PerceptronPipe:
        settings = dict(self._roles[factory].settings)
        if factory != LEMMATIZER:
            settings["context"] = str(self._context)
        if factory == TAGS:
            settings["extra_features"] = _AGREEMENT_FEATURES
        return cast(PerceptronPipe, self._nlp.create_pipe(factory, name, config=settings))

    def _to_parse(self, docs: Iterable[Doc], rng: Random) -> Iterator[DocPair]:
        for pair in _with_copies(filter(_has_sound_trees, docs), rng):
            yield DocPair(bare_copy(pair.reference, self._nlp.vocab), pair.reference)

    def _bare(self, docs: Iterable[Doc], rng: Random) -> Iterator[DocPair]:
        keeps_marks = one_in_every(_KEEP_MARKS_EVERY)
        return (make_transcript(self._nlp, doc, next(keeps_marks)) for doc in docs)


def _with_copies(docs: Iterable[Doc], rng: Random) -> Iterator[DocPair]:
    for doc in docs:
        passage = rng.getrandbits(63)
        for each in filter(None, (doc, respelled(doc, rng))):
            each.user_data[ORIGINAL] = passage
            yield DocPair(each, each)


def _joined(docs: Iterable[Doc], rng: Random) -> Iterator[DocPair]:
    """The lemmatizer learns each word once for a document, so large documents save it time."""
    joined = Doc.from_docs(list(docs), exclude=["spans"])
    yield DocPair(joined, joined)


def _has_sound_trees(doc: Doc) -> bool:
    """spaCy's parser can let two trees cross, or make a root of whitespace."""
    if not doc.has_annotation("DEP"):
        return True
    trees = DocWords(doc).trees()
    sentences = np.cumsum(trees.starts)
    roots = (trees.heads == np.arange(len(sentences))).nonzero()[0]
    has_one_root = np.array_equal(sentences[roots], np.arange(1, sentences[-1] + 1))
    return has_one_root and bool((sentences[trees.heads] == sentences).all())
