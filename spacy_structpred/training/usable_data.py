"""Refuse data that has nothing for the component that is to be trained.

A new model would notice, but not one that is trained on, and none would notice it in dev data.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.restored import count_glyphs
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import cluster_groups
from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.tasks.parsing.gold import MISSING
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.words import sentence_slices


def _has_tags(doc: Doc) -> bool:
    return any(map(any, DocWords(doc).tags()))


def _has_a_tree(doc: Doc) -> bool:
    trees = DocWords(doc).trees()
    return any(MISSING not in trees.heads[sentence] for sentence in sentence_slices(trees.starts))


def has_sentences(doc: Doc) -> bool:
    """A reader starts one after each blank line of any text, and that is no annotation."""
    words = DocWords(doc)
    return bool(words.sentence_marks()[words.gaps != Gap.BLANK_LINE].any())


_Need = tuple[Callable[[Doc], object], str]

_TREES: _Need = _has_a_tree, "no sentence in the data has all its heads."
_SENTENCES: _Need = has_sentences, "the data does not say where its sentences start."
_NEEDS: dict[str, _Need] = {
    "perceptron_tagger": (_has_tags, "no word in the data has a tag."),
    "perceptron_lemmatizer": (
        lambda doc: any(DocWords(doc).lemmas()),
        "no word in the data has a lemma.",
    ),
    "swap_parser": _TREES,
    "doc_segparser": _TREES,
    "latent_coref": (cluster_groups, "the data has no clusters."),
    "perceptron_ner": (
        lambda doc: doc.ents,
        "the data has no entities. A file of IOB tags must be named *.iob. A record must have "
        "`ents` or `spans`, each with a label, a start and an end.",
    ),
    "perceptron_punctuator": (count_glyphs, "the text has no punctuation."),
}


def check_is_usable(
    nlp: Language, ignored: Sequence[str], examples: Iterable[AnyExample], source: str
) -> None:
    """The last component is the one that was asked for. Those before it may keep their weights."""
    ours = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, PerceptronPipe)]
    for name, pipe in [each for each in ours if each[0] not in ignored][-1:]:
        need = _NEEDS.get(pipe.factory_name)
        if need is _TREES and pipe.settings.trivial_trees:
            need = _SENTENCES
        if need and not any(need[0](example.reference) for example in examples):
            raise ValueError(f"{source}: '{name}' cannot be trained: {need[1]}")


def describe_partial(examples: Iterable[AnyExample]) -> str:
    """A user's own field `partial` could be taken for a scheme, so say what has been."""
    schemes = Counter(filter(None, (each.reference.user_data.get(PARTIAL) for each in examples)))
    counts = ", ".join(f"{count} of the scheme {name!r}" for name, count in schemes.most_common(5))
    return f"Documents that mark only some of their mentions: {counts}.\n" if schemes else ""
