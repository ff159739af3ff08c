"""The corpus of a training config: how it is read, and which components then annotate it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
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
from spacy_structpred.training.jackknife import Jackknifing

# spaCy makes one reader to initialize a pipeline and another to train it.
_PREPARED: WeakKeyDictionary[Language, dict["Corpus", list[Example]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Corpus:
    path: str | None
    encoding: str | None
    gold_sentences: bool
    speakers: bool
    jackknifing: Jackknifing
    partial: str | None = None  # More documents, which mark only some of their mentions.
    _: KW_ONLY
    text_column: str | None = None
    max_length: int = MAX_LENGTH

    def read(self, nlp: Language) -> list[DocPair]:
        """Whole documents with their gold words. No component has annotated them yet."""
        if not self.path:
            raise ValueError("A corpus needs a path. Set --paths.train and --paths.dev.")
        docs = list(self._stream(self.path, nlp))
        for doc in self._stream(self.partial, nlp) if self.partial else ():
            doc.user_data.setdefault(PARTIAL, UNNAMED_SCHEME)
            docs.append(doc)
        # Clusters would not survive cutting.
        may_cut = not any(isinstance(pipe, LatentCoref) for _, pipe in nlp.components)
        if self.jackknifing.components and len(docs) < self.jackknifing.folds and may_cut:
            docs = [part for doc in docs for part in _cut(doc, self.jackknifing.folds)]
        given = {"gold_sentences": self.gold_sentences, "speakers": self.speakers}
        return [DocPair.of(make_example(nlp, doc, **given)) for doc in docs]

    def _stream(self, path: str, nlp: Language) -> Iterator[Doc]:
        docs = stream_corpus(
            Path(path),
            nlp,
            encoding=self.encoding,
            text_column=self.text_column,
            max_length=self.max_length,
        )
        for doc in docs:
            CONLLU_SENTENCES.set(doc, [])  # The lines of the file take more memory than the Doc.
            yield doc

    def __call__(self, nlp: Language) -> Iterator[Example]:
        """For spaCy's commands, which have no stage between reading a corpus and training on it."""
        prepared = _PREPARED.setdefault(nlp, {})
        if self not in prepared:
            pairs = self.read(nlp)
            self.jackknifing.annotate(nlp, pairs)
            prepared[self] = [pair.example() for pair in pairs]
        return iter(prepared[self])


@registry.readers("structpred.Corpus.v1")
def make_corpus(
    path: str | None,
    gold_sentences: bool = False,
    speakers: bool = False,
    jackknifed: Sequence[str] = (),
    folds: int = 5,
    fold_epochs: int = 5,
    cache: str | None = None,
    encoding: str | None = None,
    partial: str | None = None,
    text_column: str | None = None,
    max_length: int = MAX_LENGTH,
) -> Callable[[Language], Iterator[Example]]:
    jackknifing = Jackknifing(tuple(jackknifed), folds, fold_epochs, Path(cache) if cache else None)
    return Corpus(
        path,
        encoding,
        gold_sentences,
        speakers,
        jackknifing,
        partial,
        text_column=text_column,
        max_length=max_length,
    )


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
