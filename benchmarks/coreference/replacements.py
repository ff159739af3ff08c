"""How often the resolved text replaces a pronoun, and how often by the right words."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.offset_rows import DOUBTFUL
from spacy_structpred.training.examples import make_example

_THIRD_PERSON = set("he him his she her hers it its they them their theirs".split())
_NO_NOUN_PHRASE = ("PRON", "DET", "VERB", "AUX", "ADV")


def score(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """A replacement is the main mention, and is right if that is in the gold cluster."""
    n_pronouns = n_replaced = n_right = 0
    inputs = (make_example(nlp, doc, speakers=True).predicted for doc in gold)
    for reference, doc in zip(gold, nlp.pipe(inputs)):
        gold_clusters = {(m.start, m.end): c for c in get_clusters(reference) for m in c}
        doubtful = {row[0] for row in DOUBTFUL.get(doc)}
        pronouns = [token for token in doc if token.lower_ in _THIRD_PERSON]
        n_pronouns += len(pronouns)
        for pronoun in pronouns:
            main = doc[pronoun.i : pronoun.i + 1]._.coref_main
            if main and main.root.pos_ not in _NO_NOUN_PHRASE and pronoun.idx not in doubtful:
                n_replaced += 1
                n_right += _is_among(main, gold_clusters.get((pronoun.i, pronoun.i + 1), ()))
    return {"Precision": n_right / (n_replaced or 1), "Coverage": n_replaced / (n_pronouns or 1)}


def _is_among(main: Span, cluster: Sequence[Span]) -> bool:
    """The same words from another place read the same. Gold mentions get predicted heads."""
    return any(
        main.text == mention.text or main.root == main.doc[mention.start : mention.end].root
        for mention in cluster
    )
