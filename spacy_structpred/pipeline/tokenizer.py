"""A tokenizer that learns from a treebank how its words differ from those of spaCy's rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from inspect import Signature, signature
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDX, IS_SPACE, LENGTH, LIKE_EMAIL, LIKE_URL, NORM, ORTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc.multiwords import (
    Multiword,
    get_multiwords,
    replace_implied,
    set_multiwords,
)
from spacy_structpred.doc.tokenizing import tokenize_as_composed
from spacy_structpred.storage.model_file import ModelFileError
from spacy_structpred.storage.pickles import by_name
from spacy_structpred.tasks.tokens.cuts import Draft
from spacy_structpred.tasks.tokens.model import EPOCHS, SETTINGS, Token, TokenGold, TokenModel
from spacy_structpred.text.multiwords import Part, Parts, without_annotation

_OWN_ATTRIBUTES = ("vocab", "by_rules", "model", "special_cases")

_FIELDS_BY_ATTRIBUTE = {
    "token.lemma": ["lemma"],
    "token.pos": ["upos"],
    "token.tag": ["xpos"],
    "token.morph": ["feats"],
    "token.dep": ["label", "depends_on_host", "distances", "dependents"],
}


class TreebankTokenizer:
    """Until it has learned, it is just `by_rules`, whose other attributes it passes on."""

    def __init__(self, vocab: Vocab, by_rules: Any) -> None:
        self.vocab, self.by_rules = vocab, by_rules
        self.model: TokenModel | None = None
        self.special_cases: set[str] = set()  # The user's own, which are not corrected.

    def __call__(self, text: str) -> Doc:
        return tokenize_as_composed(text, self._tokenize) if self.model else self.by_rules(text)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def add_special_case(self, string: str, substrings: Iterable[dict[Any, str]]) -> None:
        self.by_rules.add_special_case(string, substrings)
        self.special_cases.add(string)

    def annotate_implied(self, doc: Doc) -> None:
        """Give implied words that have no annotation the one that they usually have."""
        if self.model:
            replace_implied(doc, self.model.lexicon.with_usual_annotation)

    @property
    def initialize(self) -> Callable[..., None]:
        """spaCy passes only the settings that the signature names, and the rules may have some."""
        learn = partial(self._learn)
        functions = getattr(self.by_rules, "initialize", learn), learn
        named = {
            name: parameter
            for function in functions
            for name, parameter in signature(function).parameters.items()
            if parameter.kind is not parameter.VAR_KEYWORD
        }
        learn.__signature__ = Signature(list(named.values()))  # type: ignore[attr-defined]
        return learn

    def _learn(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        frozen: bool = False,
        **settings: Any,
    ) -> None:
        """Learn from the gold words, on top of anything that it knows."""
        if frozen:
            return
        if hasattr(self.by_rules, "initialize"):
            self.by_rules.initialize(get_examples, nlp=nlp, **settings)
        references = (example.reference for example in get_examples())
        gold = TokenGold(filter(None, map(self._read_gold, references)))
        model = self.model or TokenModel.blank(SETTINGS)
        for epoch in range(EPOCHS):
            model.train([gold], SETTINGS, seed=epoch)
        self.model = None if model.is_idle else model

    def to_bytes(self, **_: Any) -> bytes:
        parts = {
            "rules": self.by_rules.to_bytes(exclude=["vocab"]),
            "model": self.model and self.model.to_bytes(),
            "special_cases": sorted(self.special_cases),
        }
        return srsly.msgpack_dumps(parts)

    def from_bytes(self, data: bytes, **_: Any) -> "TreebankTokenizer":
        try:
            parts = srsly.msgpack_loads(data)
            rules, model, special_cases = parts["rules"], parts["model"], parts["special_cases"]
        except (ValueError, KeyError, TypeError) as error:
            raise ModelFileError("The tokenizer is damaged, or of another kind.") from error
        self.by_rules.from_bytes(rules, exclude=["vocab"])
        self.model = model and TokenModel.from_bytes(model, "The tokenizer")
        self.special_cases = set(special_cases)
        return self

    def to_disk(self, path: Path | str, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: Path | str, **_: Any) -> "TreebankTokenizer":
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(type(self)), (self.vocab, self.by_rules), vars(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in _OWN_ATTRIBUTES:
            raise AttributeError(name)
        return getattr(self.by_rules, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OWN_ATTRIBUTES:
            super().__setattr__(name, value)
        else:
            setattr(self.by_rules, name, value)

    def _tokenize(self, text: str) -> Doc:
        by_rules = self.by_rules(text)
        draft = _draft_of(by_rules, text, self.special_cases)
        if not (draft and self.model):
            return by_rules
        return _make_doc(by_rules, draft, self.model.predict(draft))

    def _read_gold(self, reference: Doc) -> tuple[Draft, list[Token]] | None:
        text = reference.text
        draft = _draft_of(self.by_rules(text), text)
        return (draft, list(_gold_tokens(reference))) if draft else None


def _draft_of(doc: Doc, text: str, special_cases: Iterable[str] = ()) -> Draft | None:
    """None if it has no words, or if the rules of its language have changed its spaces."""
    rows = doc.to_array([IDX, LENGTH, IS_SPACE, LIKE_URL, LIKE_EMAIL]).reshape(-1, 5)
    rows[:, 1] += rows[:, 0]
    words = rows[rows[:, 2] == 0]
    if not len(words) or words[-1, 1] != len(text.rstrip()):
        return None
    addresses = words[words[:, 3:].any(axis=1), :2].tolist()
    return Draft(text, words[:, :2].tolist(), addresses, special_cases)


def _gold_tokens(doc: Doc) -> Iterator[Token]:
    multiwords, end = {multiword.start: multiword for multiword in get_multiwords(doc)}, 0
    for token in doc:
        if multiword := multiwords.get(token.i):
            end = multiword.end
            yield Token(token.idx, doc[token.i : end].end_char, multiword.parts)
        elif token.i >= end and not token.is_space:
            yield Token(token.idx, token.idx + len(token), pos=token.pos_ or token.tag_)


def _make_doc(by_rules: Doc, draft: Draft, tokens: list[Token]) -> Doc:
    text, done = draft.text, 0
    words: list[str] = []
    spaces: list[bool] = []
    multiwords = []
    for start, end, parts, _ in tokens:
        if done < start:
            words.append(text[done:start])
            spaces.append(False)
        if parts:
            multiwords.append(Multiword(len(words), parts))
            words += [part.written for part in parts if part.written]
            spaces += [False] * (len(words) - len(spaces) - 1)
        else:
            words.append(text[start:end])
        spaces.append(text[end : end + 1] == " ")
        done = end + spaces[-1]
    if done < len(text):
        words.append(text[done:])
        spaces.append(False)
    doc = Doc(by_rules.vocab, words, spaces)
    _copy_norms(by_rules, doc)
    set_multiwords(doc, multiwords)
    return doc


def _copy_norms(by_rules: Doc, doc: Doc) -> None:
    """The rules know that *n't* is *not*."""
    old, new = by_rules.to_array([IDX, ORTH, NORM]), doc.to_array([IDX, ORTH, NORM])
    old = old[np.searchsorted(old[:, 0], new[:, 0], side="right") - 1]
    is_kept = (old[:, :2] == new[:, :2]).all(axis=1)
    doc.from_array([NORM], np.where(is_kept, old[:, 2], new[:, 2]))


def renew_implied(doc: Doc, nlp: Language) -> None:
    """Annotate the words of multiword tokens that have no token, which no component sees.

    Replace what the pipeline predicts for the other words, or the input's would pass as that.
    """

    def renewed(parts: Parts) -> Parts:
        assigned = (each for name in nlp.pipe_names for each in nlp.get_pipe_meta(name).assigns)
        fields = [field for each in assigned for field in _FIELDS_BY_ATTRIBUTE.get(each, ())]
        usual = without_annotation(parts)
        if isinstance(nlp.tokenizer, TreebankTokenizer) and nlp.tokenizer.model:
            usual = nlp.tokenizer.model.lexicon.with_usual_annotation(usual)
        return tuple(_with_fields(part, other, fields) for part, other in zip(parts, usual))

    replace_implied(doc, renewed)


def _with_fields(part: Part, other: Part, fields: list[str]) -> Part:
    if not part.implied:
        return part
    values = {field: getattr(other.implied, field) for field in fields}
    return part._replace(implied=part.implied._replace(**values))
