"""What resolving needs to know of English, also where a Doc has no tags."""

from collections.abc import Iterable
from itertools import takewhile

from spacy.tokens import Span, Token

from spacy_structpred.lang.base import Lang
from spacy_structpred.lang.en import noun_phrases
from spacy_structpred.lang.en.noun_phrases import DETERMINERS
from spacy_structpred.lang.en.verbs import allows_singular

# By what they say of their referent. Each line ends with its reflexive.
PERSONAL = {
    "male": "he him his himself",
    "female": "she her hers herself",
    "neuter": "it its itself",
    "plural": "they them their theirs themselves",
    "speaker": "i me my mine myself",
    "speakers": "we us our ours ourselves",
    "hearer": "you your yours yourself yourselves",
}
SENSES = {word: sense for sense, words in PERSONAL.items() for word in words.split()}
_OTHERS = "male", "female", "neuter", "plural"
THIRD_PERSON = {word for sense in _OTHERS for word in PERSONAL[sense].split()[:-1]}
PRONOUNS = {*SENSES, *"themself this that these those who whom whose which".split()}
_POSSESSIVES = set("his hers its their theirs".split())

# After these, an untagged "her" is an object.
_NOT_POSSESSED = (PRONOUNS | DETERMINERS) | set(
    """about after again and as at away because before but by down for from here if in into now
    of off on or out over so then there to today too up when while with yesterday""".split()
)

_REACH = 6  # In tokens on each side of a word in capitals.
# Beyond these, captions in capitals may have a sound or a label in ordinary case.
_ENDS_OF_SPEECH = set("[]():.!?♪*")
_NUMERAL_RELATIONS = ("flat", "nummod", "compound", "dep")
_NEVER_AFTER_I = ("is", "has", "does", "'s", "’s")


def is_replaceable(pronoun: Token, phrase: Span, lang: Lang) -> bool:
    """Whether it is of the third person, and its sentence would still agree in number."""
    if pronoun.lower_ not in THIRD_PERSON:
        return False
    if _is_possessive(pronoun) and not noun_phrases.takes_possessive(phrase):
        return False
    sense = SENSES[pronoun.lower_]
    if sense != "plural":
        # "The United States" is one thing, and "Mr. Jones" one man, whatever the tagger says.
        is_one_name = phrase[-1].is_title and (sense == "neuter" or phrase[0].lower_ != "the")
        is_couple = sense != "neuter" and lang.is_coordination(phrase)
        return not is_couple and (is_one_name or not lang.is_plural(phrase))
    is_plural = lang.is_plural(phrase)
    if _follows_an_amount(pronoun):
        first_word = noun_phrases.as_known(phrase.text, phrase).split()[0].lower()
        return is_plural and first_word in DETERMINERS and not lang.is_coordination(phrase)
    if is_plural:
        return True
    # A firm or a stranger may be "they". A bare noun, such as "absence", may not.
    is_bare_noun = phrase.root.pos_ == "NOUN" and phrase[0].lower_ not in DETERMINERS
    return not is_bare_noun and (pronoun.lower_ != "they" or allows_singular(pronoun))


def in_form_of(pronoun: Token, phrase: str) -> str:
    """`phrase`, as a possessive if `pronoun` is one."""
    if not _is_possessive(pronoun):
        return phrase
    is_plural = pronoun.lower_.startswith("their")
    return phrase + ("'" if is_plural and phrase.endswith("s") else "'s")


def _follows_an_amount(pronoun: Token) -> bool:
    """As in "two of them"."""
    is_after_of = pronoun.lower_ == "them" and pronoun.i > 1 and pronoun.nbor(-1).lower_ == "of"
    return is_after_of and noun_phrases.is_amount(pronoun.nbor(-2))


def _is_possessive(pronoun: Token) -> bool:
    if pronoun.lower_ != "her":
        return pronoun.lower_ in _POSSESSIVES
    if pronoun.tag_ or pronoun.pos_ or pronoun.dep_:
        return pronoun.tag_ == "PRP$" or "Poss=Yes" in pronoun.morph or "poss" in pronoun.dep_
    following = [
        token for token in pronoun.doc[pronoun.i + 1 : pronoun.i + 3] if not token.is_space
    ]
    return bool(following) and not (following[0].is_punct or following[0].lower_ in _NOT_POSSESSED)


def only_looks_like_a_pronoun(word: Token) -> bool:
    """As IT, US and WHO do, and the I of World War I."""
    if not word.is_upper or word.lower_ not in PRONOUNS:
        return False
    if word.text == "I":
        return _is_numeral(word)
    return len(word) > 1 and not _stands_in_capitals(word)


def _stands_in_capitals(word: Token) -> bool:
    """In a phrase, which "HR, IT, PR" is not, and with no word in ordinary case."""
    before = _same_speech(reversed(list(word.doc[max(word.i - _REACH, 0) : word.i])))
    after = _same_speech(word.doc[word.i + 1 : word.i + 1 + _REACH])
    is_in_phrase = any(other.is_upper for other in (*before[:1], *after[:1]))
    return is_in_phrase and not any(map(_has_ordinary_case, (*before, *after)))


def _same_speech(tokens: Iterable[Token]) -> list[Token]:
    words = (token for token in tokens if not token.is_space)
    return list(takewhile(lambda token: token.text not in _ENDS_OF_SPEECH, words))


def _has_ordinary_case(word: Token) -> bool:
    return word.is_alpha and (word.is_lower or word.text[1:].islower())


def _is_numeral(word: Token) -> bool:
    if not (word.i and word.nbor(-1).is_title) or word.is_sent_start:
        return False
    following = word.doc[word.i + 1 : word.i + 2].text
    return word.dep_ in _NUMERAL_RELATIONS or following in _NEVER_AFTER_I
