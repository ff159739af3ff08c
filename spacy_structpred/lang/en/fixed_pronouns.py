"""The places in an English sentence where only a pronoun will do."""

from spacy.tokens import Span, Token

from spacy_structpred.lang.en.noun_phrases import DETERMINERS
from spacy_structpred.lang.en.pronouns import THIRD_PERSON
from spacy_structpred.lang.names import TITLE_GENDERS

_AUXILIARIES = set(
    """is was are were has had have do does did will would shall should can could must might may
    ai ca wo sha""".split()
)
_COPULAS = ("is", "was", "'s", "’s")
_NEGATIONS = ("not", "n't", "n’t")
# "Her Majesty" is a name of its own.
_FORMS_OF_ADDRESS = set(
    "majesty highness lordship ladyship excellency holiness eminence reverence".split()
)
# As in "he who waits" and "I saw them all".
_BOUND_TO = {
    **dict.fromkeys(("he", "she", "they"), ("who", "whom", "whose")),
    **dict.fromkeys(("it", "them"), ("all", "both")),
}
_PREDICATES = ("nsubj", "attr", "xcomp", "oprd", "appos")


def must_stay(pronoun: Token, phrase: Span) -> bool:
    before, after = _neighbours(pronoun, -1), _neighbours(pronoun, 1)
    return (
        pronoun.dep_ == "expl"
        or after[0] in _FORMS_OF_ADDRESS
        or after[0] in _BOUND_TO.get(pronoun.lower_, ())
        or any(side[0] == "or" and side[1] in THIRD_PERSON for side in (before, after))
        or _is_part_of_a_word(pronoun)
        or _is_question_tag(before, after)
        or _echoes(pronoun, phrase)
        or _is_being_named(pronoun, phrase)
    )


def _neighbours(token: Token, step: int) -> list[str]:
    """The three nearest words on one side, padded with empty strings."""
    doc, places = token.doc, range(token.i + step, token.i + 6 * step, step)
    words = [doc[i].lower_ for i in places if 0 <= i < len(doc) and not doc[i].is_space]
    return [*words, "", "", ""][:3]


def _is_part_of_a_word(pronoun: Token) -> bool:
    """As in "he-man" and "he/she"."""
    doc, i = pronoun.doc, pronoun.i
    is_tied_left = i > 0 and doc[i - 1].text_with_ws in ("-", "/")
    is_tied_right = not pronoun.whitespace_ and doc[i + 1 : i + 2].text_with_ws in ("-", "/")
    return is_tied_left or is_tied_right


def _is_question_tag(before: list[str], after: list[str]) -> bool:
    """As in "It is cold, isn't it?". A transcript has no marks, but the negation shows it."""
    is_negated = before[0] in _NEGATIONS
    verb, mark = before[is_negated : is_negated + 2]
    following = after[after[0] == "not"]
    return verb in _AUXILIARIES and (mark == "," or is_negated) and not following.isalnum()


def _echoes(pronoun: Token, phrase: Span) -> bool:
    """As in "Ida, she's the cook"."""
    before = pronoun.doc[max(pronoun.i - 2, 0) : pronoun.i]
    if [token.lower_ for token in before] != [phrase[-1].lower_, ","]:
        return False
    noun = before[0].head if before[0].dep_ == "flat" else before[0]
    return noun.dep_ in ("dislocated", "nsubj", "vocative", "ROOT")


def _is_being_named(pronoun: Token, phrase: Span) -> bool:
    """Nobody wants to read "Ida is Ida", "Ida's name is Ida" or "they call Ida Ida"."""
    words = {token.lower_ for token in phrase if token.is_title or token == phrase.root}
    words -= DETERMINERS | TITLE_GENDERS.keys()
    first, second, _ = _neighbours(pronoun, 1)
    if first in words or (first in _COPULAS and second in words and not pronoun.dep):
        return True
    if not pronoun.dep:
        return False
    subject = pronoun.head if pronoun.head.lower_ == "name" else pronoun
    predicate = subject.head
    others = [child for child in predicate.children if child.dep_ in _PREDICATES]
    if "subj" in subject.dep_:
        others.append(predicate)
    elif subject.dep_ not in ("obj", "dobj", "attr", "ROOT"):
        others = [child for child in pronoun.children if child.dep_ in _PREDICATES]
    return any(other.lower_ in words for other in others)
