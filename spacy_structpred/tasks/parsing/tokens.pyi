from spacy_structpred.text.words import Words

TOKEN_COLUMNS: tuple[str, ...]
PAIR_ATOMS: tuple[str, ...]

class Tokens:
    def __init__(self, words: Words) -> None: ...
    def __len__(self) -> int: ...
