from spacy_structpred.tasks.coref.characters.cast import Cast
from spacy_structpred.tasks.coref.characters.whole_names import WholeNames
from spacy_structpred.tasks.coref.facts import Facts
from spacy_structpred.tasks.coref.mentions.description import Mentions

class ListedNames(WholeNames):
    narrator: int
    def __init__(self, mentions: Mentions, knowledge: Facts, cast: Cast) -> None: ...
