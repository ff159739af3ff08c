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
_BESIDE_PREDICATES = ("obj", "dobj", "attr", "ROOT")
_NO_NAMES = DETERMINERS | TITLE_GENDERS.keys()
_JOINERS = ("-", "/")


def must_stay(pronoun: Token, phrase: Span) -> bool:
    before, after = _neighbours(pronoun, -1, 3), _neighbours(pronoun, 1, 2)
    return (
        pronoun.dep_ == "expl"
        or after[0] in _FORMS_OF_ADDRESS
        or after[0] in _BOUND_TO.get(pronoun.lower_, ())
        or (before[0] == "or" and before[1] in THIRD_PERSON)
        or (after[0] == "or" and after[1] in THIRD_PERSON)
        or _is_part_of_a_word(pronoun)
        or _is_question_tag(before, after)
        or (before[0] == "," and _echoes(pronoun, phrase))
        or _is_being_named(pronoun, after, phrase)
    )


def _neighbours(token: Token, step: int, number: int) -> list[str]:
    """The nearest words on one side, within five tokens, padded with empty strings."""
    doc, words = token.doc, []
    for i in range(token.i + step, max(-1, min(token.i + 6 * step, len(doc))), step):
        if not (word := doc[i]).is_space:
            words.append(word.lower_)
            if len(words) == number:
                return words
    return words + [""] * (number - len(words))


def _is_part_of_a_word(pronoun: Token) -> bool:
    """As in "he-man" and "he/she"."""
    doc, i = pronoun.doc, pronoun.i
    if i > 0 and doc[i - 1].text_with_ws in _JOINERS:
        return True
    return not pronoun.whitespace_ and i + 1 < len(doc) and doc[i + 1].text_with_ws in _JOINERS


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


def _is_being_named(pronoun: Token, after: list[str], phrase: Span) -> bool:
    """Nobody wants to read "Ida is Ida", "Ida's name is Ida" or "they call Ida Ida"."""
    words = {token.lower_ for token in phrase if token.is_title}
    words.add(phrase.root.lower_)
    words = words - _NO_NAMES
    first, second = after
    if first in words or (first in _COPULAS and second in words and not pronoun.dep):
        return True
    if not pronoun.dep:
        return False
    subject = pronoun.head if pronoun.head.lower_ == "name" else pronoun
    predicate, is_subject = subject.head, "subj" in subject.dep_
    if is_subject and predicate.lower_ in words:
        return True
    parent = predicate if is_subject or subject.dep_ in _BESIDE_PREDICATES else pronoun
    return any(child.lower_ in words and child.dep_ in _PREDICATES for child in parent.children)
