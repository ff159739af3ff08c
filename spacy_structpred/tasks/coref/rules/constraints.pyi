from spacy_structpred.tasks.coref.links.guide import Guide
from spacy_structpred.tasks.coref.mentions.description import Mentions

N_SORTS: int

class RuleGuide(Guide):
    def __init__(
        self,
        mentions: Mentions,
        clashes: list[int] | None,
        are_names_exclusive: bool,
        is_predicting: bool = False,
        binds_names: bool = False,
        minds_things: bool = False,
        n_listed: int = 0,
        has_bonuses: bool = False,
    ) -> None: ...
