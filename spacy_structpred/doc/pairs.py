"""The two Docs of a training example."""

from dataclasses import dataclass

from spacy.tokens import Doc
from spacy.training import Example


@dataclass
class DocPair:
    """An Example without its copies of the words, which take as much memory as a third Doc."""

    predicted: Doc
    reference: Doc

    @classmethod
    def of(cls, example: Example) -> "DocPair":
        return cls(example.predicted, example.reference)

    def example(self) -> Example:
        return Example(self.predicted, self.reference)


AnyExample = Example | DocPair
