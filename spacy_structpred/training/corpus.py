"""The corpus reader of the training configs."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.formats import read_corpus
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.training.examples import make_example
from spacy_structpred.training.jackknife import jackknife

# spaCy makes one reader to initialize a pipeline and another to train it.
_PREPARED: WeakKeyDictionary[Language, dict[str, list[Example]]] = WeakKeyDictionary()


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
) -> Callable[[Language], Iterator[Example]]:
    """Whole documents with their gold words, annotated by the `jackknifed` components."""
    options = repr(locals())

    def prepare(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("A corpus needs a path. Set --paths.train and --paths.dev.")
        docs = read_corpus(path, nlp, encoding=encoding)
        # Clusters would not survive cutting.
        has_coref = any(
            nlp.get_pipe_meta(name).factory == "latent_coref" for name in nlp.component_names
        )
        if jackknifed and len(docs) < folds and not has_coref:
            docs = [part for doc in docs for part in _cut(doc, folds)]
        examples = []
        for doc in docs:
            CONLLU_SENTENCES.set(doc, [])
            examples.append(
                make_example(nlp, doc, gold_sentences=gold_sentences, speakers=speakers)
            )
        for name in jackknifed:
            _annotate(nlp, name, examples, folds=folds, epochs=fold_epochs, cache=cache)
        return examples

    def read(nlp: Language) -> Iterator[Example]:
        prepared = _PREPARED.setdefault(nlp, {})
        if options not in prepared:
            prepared[options] = prepare(nlp)
        return iter(prepared[options])

    return read


def _annotate(
    nlp: Language, name: str, examples: list[Example], *, cache: str | None, **options: Any
) -> None:
    component = nlp.get_pipe(name)
    training = nlp.config.interpolate()["training"]
    if isinstance(component, PerceptronPipe) and name not in training["frozen_components"]:
        folder = Path(cache) if cache else None
        jackknife(component, examples, seed=training["seed"] or 0, cache=folder, **options)
    else:
        for example in examples:
            example.predicted = component(example.predicted)


def _cut(doc: Doc, n_parts: int) -> list[Doc]:
    """Make enough documents of a small corpus to fill the folds."""
    if not doc.has_annotation("SENT_START"):
        return [doc]
    starts = [sentence.start for sentence in doc.sents]
    cuts = sorted({starts[len(starts) * part // n_parts] for part in range(n_parts)})
    return [doc[start:end].as_doc() for start, end in zip(cuts, [*cuts[1:], len(doc)])]
