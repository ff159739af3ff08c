from spacy.tokens import Doc

from spacy_structpred.transcripts.spoken.words import Word

class BreakCosts:
    def __init__(self, doc: Doc) -> None: ...
    def of(self, words: list[Word]) -> list[float]: ...
