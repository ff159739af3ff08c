"""Tokenize one word at a time, and keep all that follows from its spelling."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from spacy.attrs import IS_STOP
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from spacy_structpred.doc.arrays.disfluencies import KEPT_KINDS
from spacy_structpred.doc.arrays.typography import traits_of
from spacy_structpred.doc.tokenizing import tokenize_as_composed
from spacy_structpred.pipeline.tokenizer import TreebankTokenizer
from spacy_structpred.text.marks import NO_MARK
from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.text.spelling import spell_words

_WORDS_KEPT = 2000
_MOST_STRINGS = 5000
_SHARED_TOKENIZER = Lock()
_PATTERNS = "prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match"


class Form(NamedTuple):
    """A word as it is written between blanks. The sequences have a value for each token."""

    text: str
    tokens: Sequence[str]
    spelling: bytes  # Its rows
    identities: Sequence[int]
    must_stay: Sequence[bool]
    cases: Sequence[int]
    lacks_case: Sequence[bool]
    core: int  # The first token that is no punctuation, or -1
    own_mark: int  # The mark with which it ends
    has_room_for_mark: bool
    is_stop_word: bool


class Forms:
    """A Vocab keeps every word that it has met, so a stream has one of its own and renews it."""

    def __init__(self, nlp: Language) -> None:
        self._tokenizer: Any = nlp.tokenizer
        self._getters = nlp.vocab.lex_attr_getters
        if isinstance(nlp.tokenizer, TreebankTokenizer) and not nlp.tokenizer.model:
            self._tokenizer = nlp.tokenizer.by_rules
        self._vocab = Vocab()
        self.of = lru_cache(_WORDS_KEPT)(self._forms)

    def _forms(self, text: str) -> list[Form]:
        """There are several only in a script without blanks."""
        tokens = self._tokens(text)
        return list(map(self._form, _words(tokens) if UNSPACED.search(text) else [tokens]))

    def _tokens(self, text: str) -> list[str]:
        tokenizer = self._tokenizer
        if type(tokenizer) is not Tokenizer:
            with _SHARED_TOKENIZER:
                return [token.text for token in tokenize_as_composed(text, tokenizer)]
        special_cases = tokenizer.rules or {}
        finders = tokenizer.find_prefix, tokenizer.find_suffix, tokenizer.find_infix
        if text.isalpha() and not (text in special_cases or any(find(text) for find in finders)):
            return [text]
        if len(self._vocab.strings) > _MOST_STRINGS:
            self._vocab = Vocab()
        # With all its special cases, a tokenizer takes a tenth of a second to make.
        rules = {word: rule for word, rule in special_cases.items() if word in text}
        own = Tokenizer(self._vocab, rules, *(getattr(tokenizer, name) for name in _PATTERNS))
        return [token.text for token in tokenize_as_composed(text, own)]

    def _form(self, tokens: list[str]) -> Form:
        traits = list(map(traits_of, tokens))
        last = next((each for each in reversed(traits) if not each.encloses), traits[-1])
        return Form(
            text="".join(tokens),
            tokens=tokens,
            spelling=spell_words(tokens).tobytes(),
            identities=[get_string_id(token.lower()) for token in tokens],
            must_stay=[any(self._has(kind, token) for kind in KEPT_KINDS) for token in tokens],
            cases=[each.case for each in traits],
            lacks_case=[bool(t.has_small) and not (t.has_capital or t.is_address) for t in traits],
            core=next((i for i, each in enumerate(traits) if not each.is_punctuation), -1),
            own_mark=last.mark if last.is_punctuation else NO_MARK,
            has_room_for_mark=not last.is_punctuation,
            is_stop_word=self._has(IS_STOP, tokens[0]),
        )

    def _has(self, attribute: int, token: str) -> bool:
        return attribute in self._getters and bool(self._getters[attribute](token))


def _words(tokens: list[str]) -> Iterator[list[str]]:
    """Each token, with the marks that follow it."""
    word: list[str] = []
    for token in tokens:
        if word and not traits_of(token).is_punctuation:
            yield word
            word = []
        word.append(token)
    yield word
