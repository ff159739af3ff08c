"""Raw text with clusters at character offsets, on its way to a Doc."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import in_text_order, set_clusters
from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.tokenizing import span_at


class Stretch(NamedTuple):
    """In characters."""

    start: int
    end: int


class MarkedText(NamedTuple):
    id: str
    text: str
    clusters: list[list[Stretch]]

    def in_paragraphs(self, starts: Container[int]) -> "MarkedText":
        """With a blank line in place of the spacing before each of these offsets."""
        characters: list[str] = []
        places = []
        for i, character in enumerate(self.text):
            if i in starts and characters:
                while characters and characters[-1].isspace():
                    characters.pop()
                characters += "\n\n"
            places.append(len(characters))
            characters.append(character)
        clusters = [
            [Stretch(places[start], places[end - 1] + 1) for start, end in cluster]
            for cluster in self.clusters
        ]
        return MarkedText(self.id, "".join(characters), clusters)

    def to_doc(self, nlp: Language) -> Doc:
        """Mentions grow to whole tokens. One that is then in two clusters is left unmarked."""
        doc = nlp.make_doc(self.text)
        spans = ([span_at(doc, *stretch) for stretch in cluster] for cluster in self.clusters)
        clusters = [{(span.start, span.end) for span in cluster if span} for cluster in spans]
        counts = Counter(extent for cluster in clusters for extent in cluster)
        unshared = ([extent for extent in cluster if counts[extent] == 1] for cluster in clusters)
        set_clusters(doc, in_text_order(unshared))
        doc.user_data[DOC_ID] = self.id
        return doc
