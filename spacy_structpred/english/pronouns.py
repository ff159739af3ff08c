"""What resolving needs to know of English, also where a Doc has no tags."""

from spacy.tokens import Span, Token

THIRD_PERSON = set("he him his she her hers it its they them their theirs".split())
PRONOUNS = THIRD_PERSON | set(
    """i me my mine myself we us our ours ourselves you your yours yourself yourselves
    himself herself itself themself themselves this that these those who whom whose which""".split()
)
POSSESSIVE_MARKERS = ("'s", "’s", "'", "’")
POSSESSIVES = set("his hers its their theirs".split())
DETERMINERS = set("a an the this that these those some my your his her its our their".split())

# Clitics that only a pronoun can carry, as spaCy and the treebanks split them off.
_FULL_FORMS = {"'re": "are", "'ve": "have", "'ll": "will"}
# After these, an untagged "her" is an object.
_NOT_POSSESSED = (PRONOUNS | DETERMINERS) | set(
    """about after again and as at away because before but by down for from here if in into now
    of off on or out over so then there to today too up when while with yesterday""".split()
)


def is_english(token: Token) -> bool:
    return token.doc.lang_ == "en"


def is_replaceable(pronoun: Token, phrase: Span) -> bool:
    # The verb after a singular "they" would no longer agree.
    is_singular_they = pronoun.lower_ == "they" and _is_singular(phrase)
    return pronoun.lower_ in THIRD_PERSON and not is_singular_they


def in_form_of(pronoun: Token, phrase: str) -> str:
    """`phrase`, as a possessive if `pronoun` is one."""
    if not _is_possessive(pronoun):
        return phrase
    is_plural = pronoun.lower_.startswith("their")
    return phrase + ("'" if is_plural and phrase.endswith("s") else "'s")


def full_form(clitic: Token) -> str | None:
    return _FULL_FORMS.get(clitic.lower_.replace("’", "'"))


def _is_singular(phrase: Span) -> bool:
    is_coordination = any(token.dep_ == "conj" or token.pos_ == "CCONJ" for token in phrase)
    head = phrase.root
    return not is_coordination and ("Number=Sing" in head.morph or head.tag_ in ("NN", "NNP"))


def _is_possessive(pronoun: Token) -> bool:
    if pronoun.lower_ != "her":
        return pronoun.lower_ in POSSESSIVES
    if pronoun.tag_ or pronoun.pos_ or pronoun.dep_:
        return pronoun.tag_ == "PRP$" or "Poss=Yes" in pronoun.morph or "poss" in pronoun.dep_
    following = [
        token for token in pronoun.doc[pronoun.i + 1 : pronoun.i + 3] if not token.is_space
    ]
    return bool(following) and not (following[0].is_punct or following[0].lower_ in _NOT_POSSESSED)
