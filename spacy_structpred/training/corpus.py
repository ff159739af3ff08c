"""The corpus of a training config: how it is read, and which components then annotate it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.doc.multiwords import get_multiwords, set_multiwords
from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.files.fields import UNNAMED_SCHEME
from spacy_structpred.files.limits import MAX_LENGTH
from spacy_structpred.formats.reading import stream_corpus
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.training.examples import make_example
from spacy_structpred.training.jackknife import annotate_in_turn

# spaCy makes one reader to initialize a pipeline and another to train it.
_PREPARED: WeakKeyDictionary[Language, dict[str, list[Example]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Corpus:
    """The fields of a subclass are the settings of its section in a config."""

    path: str | None
    encoding: str | None = None
    text_column: str | None = None

    def read(self, nlp: Language) -> list[DocPair]:
        """No component has annotated them yet."""
        raise NotImplementedError

    def annotate(self, nlp: Language, pairs: Sequence[DocPair]) -> None:
        """The stage between reading and training."""
        raise NotImplementedError

    def __call__(self, nlp: Language) -> Iterator[Example]:
        """For spaCy's commands, which have no such stage."""
        prepared, key = _PREPARED.setdefault(nlp, {}), repr(self)
        if key not in prepared:
            pairs = self.read(nlp)
            self.annotate(nlp, pairs)
            prepared[key] = [pair.example() for pair in pairs]
        return iter(prepared[key])

    @property
    def location(self) -> Path:
        if not self.path:
            raise ValueError("A corpus needs a path. Set --paths.train and --paths.dev.")
        return Path(self.path)


@dataclass(frozen=True)
class AnnotatedCorpus(Corpus):
    """Whole documents with their gold words."""

    gold_sentences: bool = False
    speakers: bool = False
    jackknifed: Sequence[str] = ()
    folds: int = 5
    fold_epochs: int = 5
    cache: str | None = None
    partial: str | None = None  # More documents, which mark only some of their mentions.
    max_length: int = MAX_LENGTH

    def read(self, nlp: Language) -> list[DocPair]:
        docs = list(self._stream(self.location, nlp))
        for doc in self._stream(Path(self.partial), nlp) if self.partial else ():
            doc.user_data.setdefault(PARTIAL, UNNAMED_SCHEME)
            docs.append(doc)
        # Clusters would not survive cutting.
        may_cut = not any(isinstance(pipe, LatentCoref) for _, pipe in nlp.components)
        if self.jackknifed and len(docs) < self.folds and may_cut:
            docs = [part for doc in docs for part in _cut(doc, self.folds)]
        given = {"gold_sentences": self.gold_sentences, "speakers": self.speakers}
        return [DocPair.of(make_example(nlp, doc, **given)) for doc in docs]

    def annotate(self, nlp: Language, pairs: Sequence[DocPair]) -> None:
        cache = Path(self.cache) if self.cache else None
        annotate_in_turn(
            nlp, self.jackknifed, pairs, folds=self.folds, epochs=self.fold_epochs, cache=cache
        )

    def _stream(self, path: Path, nlp: Language) -> Iterator[Doc]:
        options = {name: getattr(self, name) for name in ("encoding", "text_column", "max_length")}
        for doc in stream_corpus(path, nlp, **options):
            CONLLU_SENTENCES.set(doc, [])  # The lines of the file take more memory than the Doc.
            yield doc


make_corpus = registry.readers("structpred.Corpus.v1")(AnnotatedCorpus)


def _cut(doc: Doc, n_parts: int) -> list[Doc]:
    """Make enough documents of a small corpus to fill the folds."""
    if not doc.has_annotation("SENT_START"):
        return [doc]
    starts = [sentence.start for sentence in doc.sents]
    cuts = sorted({starts[len(starts) * part // n_parts] for part in range(n_parts)})
    parts = []
    for start, end in pairwise([*cuts, len(doc)]):
        parts.append(doc[start:end].as_doc())
        set_multiwords(parts[-1], get_multiwords(doc[start:end]))
    return parts
