"""What spaCy's English tokenizer lacks for novels, captions and e-mail."""

import re
from typing import Any

from spacy.attrs import ORTH
from spacy.lang.tokenizer_exceptions import URL_PATTERN
from spacy.language import Language
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

_DASH = r"(?:(?<!-)-{2,}|(?<!—)—+)"
_CLOSING = r"""[,;:!?"'”’)\]_]"""
_OPENING = r"""["'“‘(\[_]"""
_BEFORE_DASH = rf"(?=(?:{_CLOSING}|\.){{0,4}}(?:--|[—–]))"
_PRONOUNS = "i", "you", "he", "she", "it", "we", "they", "who", "that", "there"
_AFTER_PRONOUN = "|".join(rf"(?<=\b{pronoun})" for pronoun in _PRONOUNS)
# spaCy knows "I'd" and "don't" only as whole words with small letters.
_CLITIC = rf"(?i:(?<=[a-z])(?:n['’]t|['’](?:s|ll|re|ve))|(?:{_AFTER_PRONOUN})['’][dm])"

_FROWN = "):"  # To spaCy, that is. In "(by radio):" it is two marks.
# They stand before what they qualify, so their full stop ends no sentence.
_QUALIFIERS = "approx. Approx. ca. esp. excl. incl. viz.".split()
_WITH_SPACYS_RULES = "spacy.Tokenizer.v1", "structpred.LanguageTokenizer.v1"
_PREFIXES = [r"-{3,}", r"--(?![a-z])"]  # But not that of an option, as in "--help".
_SUFFIXES = [_DASH, _CLITIC]
# What an infix cuts off is not split again, so each mark beside a dash must be an infix itself.
_INFIXES = [
    _DASH,
    _CLITIC + _BEFORE_DASH,
    _CLOSING + _BEFORE_DASH,
    r"(?<!\.)(?<!\b[A-Z])\.(?!\.)" + _BEFORE_DASH,
    rf"(?:(?<={_CLOSING})|(?<=\.))–",
    rf"(?:(?<=--)|(?<=[—–])|(?<=--{_OPENING})|(?<=[—–]{_OPENING})){_OPENING}",
    r"[|(\[,;](?=[\w.+-]+@)",
]
# spaCy takes all of "Berg<anna@example.org" for one address.
_URL = rf"(?![^\W\d]+[<:/|(\[,;][\w.+-]+@){URL_PATTERN}"
# A suffix or an infix starts with a letter only in "5km" and "don't". To ask that first spares
# trying some hundred rules at each letter of a word.
_MAY_START = r"(?:(?![A-Za-z])|(?<=[0-9])|(?=.['’]))"


def extend_tokenizer(nlp: Language) -> None:
    """Split "him;--nobody" and "I'D". The rules are saved with the tokenizer.

    A pipeline with a tokenizer of the user's stays as it is.
    """
    if nlp.config["nlp"]["tokenizer"]["@tokenizers"] not in _WITH_SPACYS_RULES:
        return
    tokenizer: Any = getattr(nlp.tokenizer, "by_rules", nlp.tokenizer)
    defaults: Any = nlp.Defaults
    # Each of the assignments would tokenize all special cases again.
    special_cases, tokenizer.rules = tokenizer.rules or defaults.tokenizer_exceptions, {}
    tokenizer.prefix_search = compile_prefix_regex([*_PREFIXES, *defaults.prefixes]).search
    tokenizer.suffix_search = _guarded(compile_suffix_regex(_SUFFIXES + defaults.suffixes)).search
    tokenizer.infix_finditer = _guarded(compile_infix_regex(_INFIXES + defaults.infixes)).finditer
    tokenizer.url_match = re.compile(_URL).match
    kept = {text: parts for text, parts in special_cases.items() if text != _FROWN}
    tokenizer.rules = kept | {text: [{ORTH: text}] for text in _QUALIFIERS}


def _guarded(rules: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"{_MAY_START}(?:{rules.pattern})")
