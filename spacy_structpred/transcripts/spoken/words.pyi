from collections.abc import Iterable

from spacy.tokens import Doc

ITALIC_ON: str
ITALIC_OFF: str

class Word:
    text: str
    italicised: str
    speaker: str
    start_char: int
    end_char: int
    first: int
    last: int
    follows_space: bool
    starts_sentence: bool
    starts_paragraph: bool
    starts_unnamed_turn: bool
    is_heading: bool
    start: float
    end: float
    given_start: float
    given_end: float
    def copy(self) -> Word: ...

def words_of(doc: Doc) -> list[Word]: ...
def mark_of_turns(words: list[Word], places: list[int]) -> str: ...
def joined(words: Iterable[Word], with_italics: bool = False) -> str: ...
def length_of(lines: list[list[Word]]) -> int: ...
def printable(text: str) -> str: ...
