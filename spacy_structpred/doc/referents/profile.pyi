from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.doc.referents.phrases import Phrase
from spacy_structpred.lang import Lang

class Profile:
    phrase: Phrase | None
    phrases: list[Phrase]
    names: list[Phrase]
    senses: dict[str, int]
    inner_pronouns: set[int]
    kind: str
    gender: str

class Profiler:
    doc: Doc
    lang: Lang
    reader: MentionReader
    knows_characters: bool
    def __init__(self, doc: Doc) -> None: ...
    def noted_names(self, first_mention: Extent) -> NotedNames | None: ...
    def profile(self, mentions: Sequence[Extent]) -> Profile: ...

def commonest_first(texts: list[str]) -> list[str]: ...
