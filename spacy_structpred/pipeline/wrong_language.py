"""Notice a document that is plainly not in the pipeline's language."""

import math
import re
from collections.abc import Set
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_structpred.doc.origin import text_of
from spacy_structpred.storage.bundle import PACKAGES, bundle_for
from spacy_structpred.text.spacing import MARKS_AROUND_WORDS

# A long document is judged by so many excerpts of so many tokens, evenly spread.
_N_EXCERPTS, _EXCERPT_LENGTH = 9, 60
# English prose has about 0.3 of its own, and other languages have under 0.1 of the English ones.
_ENOUGH_STOP_WORDS = 0.15
_FEWEST_BYTES = 25
# How far another language must lead, in log odds by the root of the excerpt's size. A menu or an
# address can reach the lower figure, but it does not go on doing so for several excerpts.
_LEAD_IN_ONE, _LEAD_IN_SEVERAL = 7.0, 3.5
_LEAD_TO_NAME = 1.0  # Over the next likeliest.
_QUOTE = re.compile(r'"[^"]*"|“[^“”]*”')
_NO_WORD = re.compile(r"(?=.*[\d@/_.:=])[ -~]+")
_NO_LANGUAGE = "zxx"
_CODES = {"no": "nb"}  # Where spaCy's is not the identifier's.


class Guess(NamedTuple):
    code: str
    name: str


def wrong_language(doc: Doc, nlp: Language) -> str | None:
    """Why the Doc is refused, if it is."""
    if not (found := foreign_language(doc, nlp)):
        return None
    return (
        f"this looks like {found.name}, but the pipeline is for {type(nlp).__name__}. "
        f"{_advice(found.code)}, or annotate it anyway with --any-language"
    )


def foreign_language(doc: Doc, nlp: Language) -> Guess | None:
    excerpts = _excerpts(doc)
    # This settles nearly every document, so that the identifier seldom has to be loaded.
    if 2 * sum(_has_enough(nlp.Defaults.stop_words, text) for text in excerpts) >= len(excerpts):
        return None
    leads = [_lead_over(nlp.vocab.lang, _common_words(text)) for text in excerpts]
    is_foreign = median(leads) > (_LEAD_IN_SEVERAL if len(leads) > 2 else _LEAD_IN_ONE)
    return _guess(" ".join(excerpts)) if is_foreign else None


def _advice(code: str) -> str:
    if bundle := bundle_for(code):
        return f"Use --model {bundle.name}"
    if package := PACKAGES.get(code):
        return f"Install the package in the repository's models/{package} and use --model {package}"
    return "Name a pipeline for its language with --model"


def _excerpts(doc: Doc) -> list[str]:
    count = min(max(len(doc) // _EXCERPT_LENGTH, 1), _N_EXCERPTS)
    starts = (len(doc) * number // count for number in range(count))
    text, spans = text_of(doc), (doc[start : start + _EXCERPT_LENGTH] for start in starts)
    return [text[span.start_char : span.end_char] for span in spans]


def _words(text: str) -> list[str]:
    stripped = [word if word.isalpha() else word.strip(MARKS_AROUND_WORDS) for word in text.split()]
    return [word for word in stripped if word.isalpha() or (word and not _NO_WORD.fullmatch(word))]


def _has_enough(stop_words: Set[str], text: str) -> bool:
    """The shortest words are shared by many languages."""
    words = _words(text.lower())
    count = len([word for word in words if word in stop_words and len(word) > 2])
    return count >= _ENOUGH_STOP_WORDS * len(words)


def _common_words(text: str) -> str:
    """Names, quotes and a word that is said again tell nothing of the language around them."""
    words = _words(_QUOTE.sub(" ", text)) or _words(text)
    if text.isupper():
        words = [word.lower() for word in words]
    return " ".join(dict.fromkeys(word for word in words if not word[0].isupper()))


def _lead_over(own: str, text: str) -> float:
    """How far the likeliest language leads. Nothing leads an unknown one, such as xx."""
    if own == "xx" or len(text.encode()) < _FEWEST_BYTES:
        return 0.0
    scores = _scores(text)
    return max(scores.values()) - scores[own] if own in scores else 0.0


def _scores(text: str) -> dict[str, float]:
    """By spaCy's code, the likeliest first."""
    import py3langid

    scale = math.sqrt(len(text.encode()))
    ranking = py3langid.rank(text)
    return {
        _CODES.get(code, code): score / scale for code, score in ranking if code != _NO_LANGUAGE
    }


def _guess(text: str) -> Guess:
    (code, best), (_, second), *_ = _scores(text).items()
    with suppress(ImportError):  # spaCy has no name for it.
        if best - second > _LEAD_TO_NAME:
            return Guess(code, get_lang_class(code).__name__)
    return Guess("", "another language")
