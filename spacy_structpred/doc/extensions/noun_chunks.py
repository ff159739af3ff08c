"""`doc.noun_chunks` for trees with the labels of Universal Dependencies."""

from collections.abc import Callable, Iterator
from typing import Any

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from spacy_structpred.doc.keys import MULTIWORDS
from spacy_structpred.doc.span_groups import get_spans, span_around
from spacy_structpred.storage.pickles import by_name

Chunk = tuple[int, int, int]
Chunks = Iterator[Chunk]

_UD_RELATIONS = set(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp""".split()
)
_ARGUMENTS = {"nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated"}
_PREMODIFIERS = {"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "clf"}
_NAME_PARTS = {"flat", "fixed", "goeswith"}
_LABEL = "NP"
# With the multiword tokens, these are all that the rules for UD read.
_ATTRIBUTES = ["HEAD", "DEP", "POS", "IS_PUNCT", "SENT_START"]


class NounChunks:
    """Base noun phrases. A sentence with other labels goes to the language's own rules."""

    # spaCy's `Span.noun_chunks` asks for all the chunks of the Doc, so the last ones are kept with
    # all that they depend on.
    _last: tuple[object, list[Chunk]] = None, []

    def __init__(self, fallback: Callable[[Doc | Span], Chunks] | None) -> None:
        self.fallback = fallback

    @classmethod
    def install(cls, vocab: Vocab) -> None:
        if not isinstance(vocab.get_noun_chunks, cls):
            vocab.get_noun_chunks = cls(vocab.get_noun_chunks)

    def __call__(self, text: Doc | Span) -> Chunks:
        if not text.doc.has_annotation("DEP"):
            raise ValueError("noun_chunks needs a parse, and this Doc has none.")
        return iter(self._of_doc(text) if isinstance(text, Doc) else self._of_span(text))

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(type(self)), (self.fallback,)

    def _of_doc(self, doc: Doc) -> list[Chunk]:
        multiwords = [(span.start, span.end) for span in get_spans(doc, MULTIWORDS)]
        key = doc.to_array(_ATTRIBUTES).tobytes(), multiwords, doc.vocab.strings.add(_LABEL)
        known, chunks = self._last
        if key != known:
            rules = [(each, self._rules_for(each)) for each in _sentences_around(doc)]
            chunks = [chunk for sentence, find in rules for chunk in find(sentence)]
            if all(find is _ud_chunks for _, find in rules):
                self._last = key, chunks
        return chunks

    def _of_span(self, span: Span) -> list[Chunk]:
        return [
            (start, end, label)
            for sentence in _sentences_around(span)
            for start, end, label in self._rules_for(sentence)(sentence)
            if span.start <= start and end <= span.end
        ]

    def _rules_for(self, sentence: Span) -> Callable[[Span], Chunks]:
        is_ud = all(_relation(token) in _UD_RELATIONS for token in sentence)
        return _ud_chunks if is_ud or not self.fallback else self.fallback


def chunks_in(span: Span) -> list[Span]:
    """As `span.noun_chunks`, but it reads only the span's own sentences."""
    find = span.doc.noun_chunks_iterator
    if not isinstance(find, NounChunks):
        return list(span.noun_chunks)
    return [Span(span.doc, *chunk) for chunk in find(span)]


def _ud_chunks(sentence: Span) -> Chunks:
    label = sentence.doc.vocab.strings.add(_LABEL)
    in_premodifiers = _in_premodifiers(sentence)
    previous_end = sentence.start
    for head in sentence:
        if head.i >= previous_end and head.i not in in_premodifiers and _heads_chunk(head):
            start, end = _edge(head, _PREMODIFIERS, -1), _edge(head, _NAME_PARTS, 1) + 1
            written = span_around(sentence.doc[start], MULTIWORDS)
            if written and written.start < start and written.end <= head.i:
                start = written.end  # The French "du voisin" has no chunk "u voisin".
            yield max(start, previous_end), end, label
            previous_end = end


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0].lower()


def _heads_chunk(token: Token) -> bool:
    if _is_one_of(token, _PREMODIFIERS | _NAME_PARTS):
        return False
    if token.pos_:
        return token.pos_ in ("NOUN", "PROPN", "PRON")
    return _relation(token) in _ARGUMENTS or any(_relation(left) == "det" for left in token.lefts)


def _in_premodifiers(sentence: Span) -> set[int]:
    inside: set[int] = set()
    pending = [t for t in sentence if t.i < t.head.i and _is_one_of(t, _PREMODIFIERS)]
    while pending:
        token = pending.pop()
        if token.i not in inside:
            inside.add(token.i)
            pending.extend(token.children)
    return inside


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


def whole_sentences(text: Doc | Span) -> Span:
    """From the start of the first sentence that `text` is in, to the end of the last."""
    doc, start, end = text.doc, text[0].i, text[-1].i + 1
    while start > 0 and not doc[start].is_sent_start:
        start -= 1
    while end < len(doc) and not doc[end].is_sent_start:
        end += 1
    return doc[start:end]


def _sentences_around(text: Doc | Span) -> Iterator[Span]:
    """They are found without going through the whole Doc."""
    if len(text):
        whole = whole_sentences(text)
        starts = [whole.start, *(token.i for token in whole[1:] if token.is_sent_start)]
        for start, end in zip(starts, [*starts[1:], whole.end]):
            yield text.doc[start:end]
