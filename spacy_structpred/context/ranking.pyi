from spacy_structpred.context.layout import Labels

class Ranking:
    n_outputs: int
    def __init__(self, labels: Labels) -> None: ...
