"""The words by which an English noun phrase is cut to its core and fitted into a new place."""

import re

from spacy.tokens import Span, Token

from spacy_structpred.lang import language_of
from spacy_structpred.lang.en.function_words import ARTICLES, POSSESSIVES
from spacy_structpred.lang.words import plain

DETERMINERS = ARTICLES | POSSESSIVES | set("this that these those some her".split())
RELATIVE_WORDS = set("who whom whose which that where".split())
QUANTIFIERS = set(
    """no none neither nobody nothing not every each either any all both many much most more few
    fewer several half enough such what which whose whatever whichever everyone everybody everything
    anyone anybody anything someone somebody something others""".split()
)
# As in "a lot of people".
_AMOUNTS = set(
    """some one lot lots number couple plenty majority minority percent % dozens hundreds
    thousands millions""".split()
)
_EMPTY_HEADS = set("one ones other own etc percent % mr mrs ms miss".split())
_DEFINITE_FORMS = {"a": "the", "an": "the", "some": "the", "one": "the", "another": "the other"}
_NATIONALITY_ENDING = re.compile(r"(an|ese|ish|ench|utch|eek|wiss|i)$")


def is_quantified(phrase: Span) -> bool:
    words = phrase.text.lower().split()
    if words[0] in ("a", "an", "almost", "nearly", "very", "too", "so") and len(words) > 1:
        del words[0]
    is_share = words[0] in _AMOUNTS and words[1:2] == ["of"]
    return is_share or words[0] in QUANTIFIERS or "or" in words or "nor" in words


def is_empty(head: Token) -> bool:
    return head.pos_ in ("NUM", "ADJ") or plain(head.text) in _EMPTY_HEADS


def takes_possessive(phrase: Span) -> bool:
    """One can say "the mayor of Leeds's coat", but hardly "the man in the car's coat"."""
    noun = phrase.root
    if noun.i + 1 >= phrase.end or noun.pos_ != "NOUN":
        return True
    lang = language_of(phrase)
    return lang.is_coordination(phrase) or (
        noun.nbor().lower_ == "of" and not lang.is_plural(phrase)
    )


def is_amount(word: Token) -> bool:
    return word.like_num or word.lower_ in QUANTIFIERS or word.lower_ in _AMOUNTS


def as_known(text: str, phrase: Span) -> str:
    """What came in as "a house" or "two men" is "the house" or "the two men" from then on."""
    first, _, rest = text.partition(" ")
    if rest and first.lower() in _DEFINITE_FORMS:
        return f"{_DEFINITE_FORMS[first.lower()]} {rest}"
    is_counted = phrase[0].dep_ == "nummod" and phrase[0].head == phrase.root
    return f"the {text}" if is_counted and language_of(phrase).is_plural(phrase) else text


def is_lower_case_word(word: Token) -> bool:
    """Whether a word that opens a sentence would lose its capital elsewhere."""
    if word.lower_.partition(" ")[0] in DETERMINERS:
        return True
    if word.pos_ == "ADJ" and _NATIONALITY_ENDING.search(word.lower_):
        return False
    return word.pos_ in ("NOUN", "ADJ", "NUM", "VERB", "ADV", "DET") and word.tag_ != "NNP"
