"""`doc.noun_chunks` for trees with the labels of Universal Dependencies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

Chunks = Iterator[tuple[int, int, int]]

_UD_RELATIONS = set(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()
)
_ARGUMENTS = {"nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated"}
_PREMODIFIERS = {"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "clf"}
_NAME_PARTS = {"flat", "fixed", "goeswith"}


@dataclass
class NounChunks:
    """Base noun phrases. Trees with other labels go to the language's own rules."""

    fallback: Callable[[Doc | Span], Chunks] | None

    @classmethod
    def install(cls, vocab: Vocab) -> None:
        if not isinstance(vocab.get_noun_chunks, cls):
            vocab.get_noun_chunks = cls(vocab.get_noun_chunks)

    def __call__(self, text: Doc | Span) -> Chunks:
        if not text.doc.has_annotation("DEP"):
            raise ValueError("noun_chunks needs a parse, and this Doc has none.")
        if self.fallback and not all(_relation(token) in _UD_RELATIONS for token in text):
            yield from self.fallback(text)
            return
        label = text.doc.vocab.strings.add("NP")
        previous_end = 0
        for head in filter(_heads_chunk, text):
            start, end = _edge(head, _PREMODIFIERS, -1), _edge(head, _NAME_PARTS, 1) + 1
            if head.i >= previous_end:
                yield max(start, previous_end), end, label
                previous_end = end


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0].lower()


def _heads_chunk(token: Token) -> bool:
    if _is_one_of(token, _PREMODIFIERS | _NAME_PARTS) or _is_in_premodifier(token):
        return False
    if token.pos_:
        return token.pos_ in ("NOUN", "PROPN", "PRON")
    return _relation(token) in _ARGUMENTS or any(_relation(left) == "det" for left in token.lefts)


def _is_in_premodifier(token: Token) -> bool:
    return any(up.i < up.head.i and _is_one_of(up, _PREMODIFIERS) for up in token.ancestors)


def _is_one_of(token: Token, labels: set[str]) -> bool:
    return token.dep_ in labels or _relation(token) in labels


def _edge(head: Token, labels: set[str], step: int) -> int:
    """The far end of the outermost dependent on one side that has one of `labels`."""
    children = head.lefts if step < 0 else head.rights
    reach = [
        t.i
        for child in children
        if _is_one_of(child, labels)
        for t in child.subtree
        if not t.is_punct
    ]
    return min([head.i, *reach]) if step < 0 else max([head.i, *reach])
