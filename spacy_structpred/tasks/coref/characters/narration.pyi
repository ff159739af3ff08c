from spacy_structpred.tasks.coref.characters.whole_names import WholeNames

class Narration:
    n_mentions: int
    n_own: int
    n_own_quotes: int
    n_called_male: int
    n_called_female: int
    def __init__(self, names: WholeNames) -> None: ...
    def bind(self, character: int, referents: int) -> None: ...
    def example(self) -> tuple[int, int]: ...
