"""Refuse data that has nothing for the component that is to be trained.

A new model would notice, but not one that is trained on, and none would notice it in dev data.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from spacy.language import Language

from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.pipeline.component import PerceptronPipe


def check_is_usable(
    nlp: Language, ignored: Sequence[str], examples: Iterable[AnyExample], source: str
) -> None:
    """The last component is the one that was asked for. Those before it may keep their weights."""
    ours = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, PerceptronPipe)]
    for name, pipe in [each for each in ours if each[0] not in ignored][-1:]:
        if missing := pipe.missing_from(example.reference for example in examples):
            raise ValueError(f"{source}: '{name}' cannot be trained: {missing}")


def describe_partial(examples: Iterable[AnyExample]) -> str:
    """A user's own field `partial` could be taken for a scheme, so say what has been."""
    schemes = Counter(filter(None, (each.reference.user_data.get(PARTIAL) for each in examples)))
    counts = ", ".join(f"{count} of the scheme {name!r}" for name, count in schemes.most_common(5))
    return f"Documents that mark only some of their mentions: {counts}.\n" if schemes else ""
