"""Run a transformer pipeline's entity recogniser as fast as a CPU allows."""

from collections.abc import Sequence

import spacy
from spacy.tokens import Doc

from spacy_structpred.training.distilling.byte_products import multiply_in_bytes

# Few enough for their activations to stay in the cache.
_TEXTS_IN_BATCH = 6


class EntityTeacher:
    def __init__(self, name: str) -> None:
        self._nlp = spacy.load(name, enable=["transformer", "ner"])
        multiply_in_bytes(self._nlp)

    def label(self, texts: Sequence[str]) -> list[Doc]:
        """Shortest first, because a batch is padded to its longest text."""
        docs = sorted(map(self._nlp.make_doc, texts), key=len)
        labelled = []
        for doc in self._nlp.pipe(docs, batch_size=_TEXTS_IN_BATCH):
            doc.user_data.clear()  # The transformer's vectors
            labelled.append(doc)
        return labelled
