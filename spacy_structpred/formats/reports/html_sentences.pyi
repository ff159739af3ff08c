from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_structpred.doc.referents.entities import Referent

def sentence_blocks(doc: Doc, referents: Sequence[tuple[str, Referent]]) -> list[str]: ...
def escaped(text: str) -> str: ...
