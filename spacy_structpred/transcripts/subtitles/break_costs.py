"""How much it hurts to end a line between two words.

The labels are those of Universal Dependencies, and those of spaCy's English pipelines. A language
puts any others into those terms.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from spacy.tokens import Doc, Token

from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.lang import language_of
from spacy_structpred.transcripts.spoken.words import Word

# These two outweigh all else, so such a break is made only where there is no other.
_AFTER_ARTICLE = 10_000.0
_BEFORE_ITS_NOUN = 1000.0  # Anywhere else between a determiner and its noun.

# What any break inside a sentence costs, by its kind.
_AT_MARK = 2.0
_AT_CLAUSE = 4.0
_BEFORE_PHRASE = 10.0
_PLAIN = 15.0

_BEFORE_CLITIC_OR_MARK = 150.0
_INSIDE_TOKEN = 90.0
_INSIDE_NAME = 60.0
_BESIDE_FUNCTION_WORD = 50.0  # On the side of its phrase.
_INSIDE_UNSPACED_WORD = 40.0  # For each sign that two characters belong together.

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
_ARCS_AT_MARK = 0.2  # The share of those costs that is left where a mark shows the way.

_CLAUSES = {"advcl", "acl", "relcl", "ccomp", "csubj", "parataxis", "conj"}
_LEANING_RELATIONS = {"case", "mark", "cc", "aux", "auxpass", "cop", "neg", "poss", "nmod:poss"}
_OPENING_CLASSES = {"ADP", "CCONJ", "SCONJ"}
_LEANING_CLASSES = {*_OPENING_CLASSES, "AUX", "PART", "DET"}

_CLOSING_MARK = re.compile(r"""[,;:.?!…—–，、；：。？！،؛؟।)\]）]["'”’»」』]*$|--$""")
_CLITIC_OR_MARK = re.compile(r"(?:[,;:.?!…%»”)\]}—–]+|['’][^\W\d]{1,2}\W*|n['’]t\W*)$")
_OPENING_MARK = re.compile(r"[(\[{«“„¿¡$€£#]+$")
# A Japanese word goes on into its endings and particles, and through a run of katakana.
_JAPANESE_WORD = re.compile(".[\u3041-\u309f]|[\u30a1-\u30ff]{2}")


class Grammar:
    def __init__(self, doc: Doc) -> None:
        self.lang = language_of(doc)
        self.arc_costs, self.n_determiners = _crossings(doc)
        self.clause_edges = _clause_edges(doc)
        self.timed_starts = {row[0] for row in TIMES.get(doc)}

    def break_costs(self, words: Sequence[Word]) -> list[float]:
        """The cost of a break before each word, and after the last."""
        return [0.0, *(self._cost(before, after) for before, after in pairwise(words)), 0.0]

    def _cost(self, before: Word, after: Word) -> float:
        if after.starts_paragraph:
            return 0.0
        is_at_mark = bool(_CLOSING_MARK.search(before.text)) and not self._is_title(before.last)
        if not is_at_mark and self.lang.is_article(before.last) and before.last != after.first:
            return _AFTER_ARTICLE
        if _CLITIC_OR_MARK.match(after.text) or _OPENING_MARK.match(before.text):
            return _BEFORE_CLITIC_OR_MARK
        if after.starts_sentence:
            return 0.0
        if after.follows_space and before.last == after.first:
            return _INSIDE_TOKEN
        place = after.first.i
        in_noun_phrase = _BEFORE_ITS_NOUN if self.n_determiners[place] else 0.0
        if is_at_mark:
            return in_noun_phrase + _AT_MARK + _ARCS_AT_MARK * self.arc_costs[place]
        return in_noun_phrase + self.arc_costs[place] + self._cost_of_neighbours(before, after)

    def _cost_of_neighbours(self, before: Word, after: Word) -> float:
        left, right = before.last, after.first
        if right.i in self.clause_edges:
            cost = _AT_CLAUSE
        else:
            cost = _BEFORE_PHRASE if self._opens_phrase(right) else _PLAIN
        if self._leans_forward(left) or _is_postposition(right):
            cost += _BESIDE_FUNCTION_WORD
        if self._is_title(left) or _is_one_name(before, after) or self._is_one_number(left, right):
            cost += _INSIDE_NAME
        if not after.follows_space:
            signs = (
                left == right,
                after.start_char not in self.timed_starts,
                _JAPANESE_WORD.match(before.text[-1] + after.text[0]),
            )
            cost += _INSIDE_UNSPACED_WORD * sum(map(bool, signs))
        return cost

    def _word_class(self, token: Token) -> str:
        return token.pos_ or self.lang.word_classes.get(token.lower_, "")

    def _is_title(self, token: Token) -> bool:
        return token.lower_ in self.lang.abbreviated_titles

    def _is_one_number(self, left: Token, right: Token) -> bool:
        """Without tags, also a number and what may be its unit."""
        if left == right:
            return False
        is_number = self.lang.is_number
        if is_number(left):
            return is_number(right) or self._is_point(right) or not (left.pos_ or right.is_stop)
        return is_number(right) and self._is_point(left)

    def _is_point(self, token: Token) -> bool:
        return token.lower_ == self.lang.numbers.decimal_point

    def _opens_phrase(self, token: Token) -> bool:
        return self._word_class(token) in _OPENING_CLASSES and not _is_postposition(token)

    def _leans_forward(self, token: Token) -> bool:
        """Whether it means little until the next words have been read."""
        word_class, relation = self._word_class(token), _relation(token)
        if not token.has_dep():
            return word_class in _LEANING_CLASSES or self.lang.leans_forward(token)
        if token.head.i > token.i:
            is_subject_pronoun = word_class == "PRON" and relation.startswith(("nsubj", "expl"))
            is_function_word = relation in _LEANING_RELATIONS or word_class in _LEANING_CLASSES
            return is_function_word or is_subject_pronoun or "PronType=Rel" in token.morph
        # spaCy's English labels make heads of prepositions and copulas, and attach "and" leftward.
        is_possessive = relation == "case" and _relation(token.head) in ("poss", "nmod:poss")
        has_complement = word_class in _LEANING_CLASSES and token.n_rights > 0
        return is_possessive or has_complement or relation == "cc"


def _relation(token: Token) -> str:
    """Without its subtype, unless that has a cost of its own."""
    label = language_of(token).relation_of(token)
    return label if label in _ARC_COSTS else label.partition(":")[0]


def _crossings(doc: Doc) -> tuple[list[float], list[int]]:
    """Before each token: the cost of the arcs that pass there, and how many are determiners'."""
    costs, n_determiners = [0.0] * (len(doc) + 1), [0] * (len(doc) + 1)
    for token in doc:
        left, right = sorted((token.i, token.head.i))
        relation = _relation(token)
        cost = _ARC_COSTS.get(relation, 0.0) * _SHORT_ARC / max(right - left, _SHORT_ARC)
        costs[left + 1] += cost
        costs[right + 1] -= cost
        n_determiners[left + 1] += relation == "det"
        n_determiners[right + 1] -= relation == "det"
    return list(accumulate(costs)), list(accumulate(n_determiners))


def _clause_edges(doc: Doc) -> set[int]:
    """The tokens before which a clause starts or ends."""
    edges = set()
    for token in doc:
        if _relation(token) in _CLAUSES and _is_predicate(token):
            start = token.left_edge
            if start.i and _relation(start.nbor(-1)) == "cc":
                start = start.nbor(-1)
            edges |= {start.i, token.right_edge.i + 1}
    return edges


def _is_postposition(token: Token) -> bool:
    return _relation(token) in ("case", "mark") and token.head.i < token.i


def _is_predicate(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX") or any(child.dep_ == "cop" for child in token.lefts)


def _is_one_name(before: Word, after: Word) -> bool:
    left, right = before.last, after.first
    if left == right:
        return False
    if right.ent_iob_ == "I" or left.pos_ == right.pos_ == "PROPN":
        return True
    are_capitalised = before.text.istitle() and after.text.istitle()
    are_capitalised &= not language_of(left).capitalises_nouns
    return are_capitalised and not (left.pos_ or before.starts_sentence or right.is_stop)
