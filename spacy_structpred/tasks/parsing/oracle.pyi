from spacy_structpred.tasks.parsing.gold import GoldTrees
from spacy_structpred.tasks.parsing.transitions import Timing

class Oracle:
    def __init__(self, gold: GoldTrees, timing: Timing, name: str = "lazy") -> None: ...
