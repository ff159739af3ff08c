"""Spell out the verbs that lean on a pronoun, as in "she'd": a name cannot carry them."""

import re

from spacy.tokens import Token

from spacy_structpred.lang.en.verbs import is_participle, next_content_word

DOUBTFUL_LEMMAS = {"be": ("'s", "’s", "'S", "’S")}

_CLITIC = re.compile(r"(['’‘`´ʼ]?)(s|d|ll|ve|re|m)")
_PLAIN_FORMS = {"ll": "will", "ve": "have", "re": "are", "m": "am"}
_NEVER_PASSIVE = set("been got gotten had become come gone left arrived died fallen".split())
_OBJECTS = ("obj", "dobj", "ccomp")


def clitics_after(pronoun: Token) -> list[Token]:
    """There are two in "she'd've"."""
    doc, clitics = pronoun.doc, []
    for i in range(pronoun.i + 1, min(pronoun.i + 3, len(doc))):
        if not _letters(doc[i]):
            break
        clitics.append(doc[i])
    return clitics


def spelled_out(clitics: list[Token]) -> str | None:
    text = ""
    for clitic in clitics:
        if verb := full_form(clitic):
            text += f" {verb.upper() if clitic.text.isupper() else verb}"
        elif _letters(clitic) == "s":
            text += "'s"  # It stands for "is" or "has" after a name as well.
        else:
            return None
    return text


def full_form(clitic: Token) -> str | None:
    """None if it is no clitic, or if the text does not tell which verb it is."""
    letters = _letters(clitic)
    if letters == "d":
        return _had_or_would(clitic)
    if letters == "s":
        return _is_or_has(clitic)
    return _PLAIN_FORMS.get(letters)


def _letters(token: Token) -> str:
    """Without its apostrophe, as in "theyre", a clitic must touch the word before."""
    match = _CLITIC.fullmatch(token.lower_)
    return match[2] if match and (match[1] or not token.nbor(-1).whitespace_) else ""


def _had_or_would(clitic: Token) -> str | None:
    verb = next_content_word(clitic)
    if verb is None:
        return None
    if verb.lower_ in ("better", "best", "a", "an", "no"):
        return "had"
    if verb.pos_ == "ADV" and verb.lower_ not in ("rather", "sooner"):
        verb = next_content_word(verb) or verb
    return {True: "had", False: "would", None: None}[is_participle(verb)]


def _is_or_has(clitic: Token) -> str | None:
    verb = next_content_word(clitic)
    if verb is None or is_participle(verb) is False or verb.pos_ == "ADJ":
        return "is"
    if verb.lower_ in _NEVER_PASSIVE:
        return "has"
    if clitic.dep_ in ("aux:pass", "auxpass", "cop"):
        # With an object it may be either: "she's given it away", "she's given a prize".
        return None if any(child.dep_ in _OBJECTS for child in verb.rights) else "is"
    return "has" if clitic.dep_ == "aux" else None
