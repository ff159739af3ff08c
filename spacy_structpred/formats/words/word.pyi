from collections.abc import Hashable
from dataclasses import dataclass

from spacy.tokens import Doc

@dataclass
class Word:
    form: str
    space_after: str = " "
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None
    label: str = ""
    starts_sentence: bool = False
    speaker: str = ""
    entity: str = ""
    joins_next: bool = False
    written: str | None = None
    depends_on_host: bool = False

    @property
    def text(self) -> str: ...

def words_of_tokens(doc: Doc) -> tuple[list[Word], list[int]]: ...
def sentence_ranges(words: list[Word]) -> list[range]: ...
def multiword_ranges(words: list[Word]) -> list[range]: ...
def running_text(words: list[Word]) -> str: ...
def identities(words: list[Word], start: int) -> list[Hashable]: ...
