"""How often the resolved text replaces a pronoun, and how often by the right words."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.offset_rows import DOUBTFUL
from spacy_structpred.training.examples import make_example

_THIRD_PERSON = set("he him his she her hers it its they them their theirs".split())
_NO_NOUN_PHRASE = ("PRON", "DET", "VERB", "AUX", "ADV")


def score(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """A replacement is right if the pronoun's gold cluster has a mention with the same head."""
    n_pronouns = n_replaced = n_right = 0
    inputs = (make_example(nlp, doc, speakers=True).predicted for doc in gold)
    for reference, doc in zip(gold, nlp.pipe(inputs)):
        gold_heads = _heads_by_pronoun(reference, doc)
        doubtful = {row[0] for row in DOUBTFUL.get(doc)}
        pronouns = [token for token in doc if token.lower_ in _THIRD_PERSON]
        n_pronouns += len(pronouns)
        for pronoun in pronouns:
            main = doc[pronoun.i : pronoun.i + 1]._.coref_main
            if main and main.root.pos_ not in _NO_NOUN_PHRASE and pronoun.idx not in doubtful:
                n_replaced += 1
                n_right += main.root.i in gold_heads.get(pronoun.i, ())
    return {"Precision": n_right / (n_replaced or 1), "Coverage": n_replaced / (n_pronouns or 1)}


def _heads_by_pronoun(gold: Doc, doc: Doc) -> dict[int, set[int]]:
    """For each one-word gold mention, the heads that `doc` gives the mentions of its cluster."""
    found = {}
    for cluster in get_clusters(gold):
        heads = {doc[mention.start : mention.end].root.i for mention in cluster}
        found |= {mention.start: heads for mention in cluster if len(mention) == 1}
    return found
