from spacy_structpred.tasks.lemmas.rules import Rules

class RuleIndex:
    def __init__(self, rules: Rules) -> None: ...
