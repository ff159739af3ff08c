"""What a Doc's tags and trees say about breaking a line, as an array for each question.

The labels are those of Universal Dependencies, and those of spaCy's English pipelines. A language
puts any others into those terms.
"""

import numpy as np
from spacy.tokens import Doc

from spacy_structpred.lang import TokenColumns, language_of

# An arc adds to each break that it crosses. Beyond a few words, it holds them together less.
_SHORT_ARC = 3
_ARCS_OF_COSTS = {
    60.0: "flat fixed goeswith nummod quantmod compound:prt prt clf",
    40.0: "compound amod poss nmod:poss predet det:predet",
    10.0: "case pobj pcomp aux auxpass neg expl obj dobj iobj dative",
    6.0: "cop attr acomp xcomp oprd mark nmod advmod nsubj nsubjpass",
    3.0: "prep agent obl npadvmod acl conj appos ccomp",
}
_ARC_COSTS = {label: cost for cost, labels in _ARCS_OF_COSTS.items() for label in labels.split()}

_CLAUSES = "advcl", "acl", "relcl", "ccomp", "csubj", "parataxis", "conj"
_LEANING_RELATIONS = "case", "mark", "cc", "aux", "auxpass", "cop", "neg", "poss", "nmod:poss"
_OPENING_CLASSES = "ADP", "CCONJ", "SCONJ"
_LEANING_CLASSES = *_OPENING_CLASSES, "AUX", "PART", "DET"


class Grammar:
    """Each array has an item for each token, which is about it or about the break before it."""

    def __init__(self, doc: Doc) -> None:
        self._doc, self._lang = doc, language_of(doc)
        self.tokens = tokens = TokenColumns(doc)
        self._relations = self._lang.relations_of(tokens).mapped(_without_subtype)
        self._classes = tokens.pos
        if not tokens.is_tagged.all():
            guesses = tokens.lower.mapped(lambda word: self._lang.word_classes.get(word, ""))
            self._classes = tokens.pos.where(tokens.is_tagged, guesses)
        self.is_article = self._lang.are_articles(tokens)
        self.is_number = self._lang.are_numbers(tokens)
        self.is_title = tokens.lower.among(*self._lang.abbreviated_titles)
        self.is_point = tokens.lower.among(self._lang.numbers.decimal_point)
        self.is_postposition = self._relations.among("case", "mark") & (tokens.head < tokens.i)

    def arc_costs(self) -> np.ndarray:
        """Those of all the arcs that pass before the token."""
        costs = self._relations.numbers(lambda relation: _ARC_COSTS.get(relation, 0.0))
        lengths = np.abs(self.tokens.head - self.tokens.i)
        return self._sums_of_arcs(costs * _SHORT_ARC / np.maximum(lengths, _SHORT_ARC))

    def in_noun_phrase(self) -> np.ndarray:
        """Whether the arc of a determiner passes before the token."""
        return self._sums_of_arcs(self._relations.among("det").astype(float)) != 0

    def at_clause_edge(self) -> np.ndarray:
        """Whether a clause starts or ends before the token."""
        tokens, is_conjunction = self.tokens, self._relations.among("cc")
        is_predicate = tokens.pos.among("VERB", "AUX")
        is_predicate[tokens.head[tokens.dep.among("cop") & (tokens.i < tokens.head)]] = True
        is_clause = is_predicate & self._relations.among(*_CLAUSES)
        heads = [self._doc[i] for i in is_clause.nonzero()[0].tolist()]
        starts = np.array([head.left_edge.i for head in heads], int)
        is_edge = np.zeros(len(tokens.i) + 1, bool)
        is_edge[starts - ((starts > 0) & is_conjunction[starts - 1])] = True
        is_edge[[head.right_edge.i + 1 for head in heads]] = True
        return is_edge[:-1]

    def opens_phrase(self) -> np.ndarray:
        return self._classes.among(*_OPENING_CLASSES) & ~self.is_postposition

    def leans_forward(self) -> np.ndarray:
        """Whether it means little until the next words have been read."""
        tokens, has_leaning_class = self.tokens, self._classes.among(*_LEANING_CLASSES)
        leans = np.zeros(len(tokens.i), bool)
        if tokens.has_dep.any():
            before_head = has_leaning_class | self._leans_on_later_head()
            has_complement = has_leaning_class & tokens.has_rights
            after_head = has_complement | self._leans_despite_earlier_head()
            leans = np.where(tokens.head > tokens.i, before_head, after_head)
        if not tokens.has_dep.all():
            without_tree = has_leaning_class | self._lang.lean_forward(tokens)
            leans = np.where(tokens.has_dep, leans, without_tree)
        return leans

    def _leans_on_later_head(self) -> np.ndarray:
        is_subject = self._relations.test(lambda relation: relation.startswith(("nsubj", "expl")))
        is_relative = self.tokens.test_feature("PronType", lambda values: "Rel" in values)
        is_subject_pronoun = is_subject & self._classes.among("PRON")
        return self._relations.among(*_LEANING_RELATIONS) | is_subject_pronoun | is_relative

    def _leans_despite_earlier_head(self) -> np.ndarray:
        """As the 's of a possessor does, and the "and" of spaCy's English labels."""
        is_of_possessor = self._relations.among("poss", "nmod:poss")[self.tokens.head]
        return (self._relations.among("case") & is_of_possessor) | self._relations.among("cc")

    def _sums_of_arcs(self, weights: np.ndarray) -> np.ndarray:
        """A token's weight counts after the left end of its arc, and up to the right end."""
        i, head = self.tokens.i, self.tokens.head
        ends = np.array([np.minimum(i, head), np.maximum(i, head)]).T + 1
        steps = np.bincount(ends.ravel(), np.array([weights, -weights]).T.ravel(), len(i) + 1)
        return steps[:-1].cumsum(dtype=float)


def _without_subtype(label: str) -> str:
    """Unless that has a cost of its own."""
    return label if label in _ARC_COSTS else label.partition(":")[0]
