"""An annotated word, and how the words of a multiword token become a Doc's tokens and back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_structpred.doc.multiwords import Multiword, head_of_implied
from spacy_structpred.text.multiwords import Implied, Part, host_of


@dataclass(slots=True)
class Word:
    """A word of a tree, which is never whitespace. Empty strings and None are missing values."""

    form: str
    space_after: str = " "
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None  # An index into the document's words; a root's is its own.
    label: str = ""
    starts_sentence: bool = False
    speaker: str = ""
    entity: str = ""  # O, or a label after B- or I-. An I- that continues nothing is a B-.
    joins_next: bool = False  # Both are words of one multiword token.
    written: str | None = None  # Its letters in that token, if those are not its form.
    depends_on_host: bool = False  # For one without letters: what it will do once there is a tree.

    @property
    def text(self) -> str:
        return self.form if self.written is None else self.written


class Written(NamedTuple):
    """A document's words as its text has them. An implied word is a part of its host."""

    words: list[Word]
    numbers: Sequence[int]  # For each of the document's words, the one of these that stands for it.
    multiwords: list[Multiword]


def multiword_ranges(words: Sequence[Word]) -> Iterator[range]:
    start = 0
    for end, word in enumerate(words, start=1):
        if not word.joins_next or end == len(words):
            if end - start > 1:
                yield range(start, end)
            start = end


def as_written(words: list[Word]) -> Written:
    tokens = list(multiword_ranges(words))
    if not tokens:
        return Written(words, range(len(words)), [])
    numbers = list(accumulate((word.text != "" for word in words[:-1]), initial=0))
    for token in tokens:
        pieces = [words[i].text for i in token]
        for place, i in enumerate(token):
            numbers[i] = numbers[token[host_of(pieces, place)]]
    inside = {i for token in tokens for i in token}

    dependents = defaultdict(list)
    for i, word in enumerate(words):
        if word.head is not None and not words[word.head].text:
            dependents[word.head].append(i - word.head)

    def kept_head(word: Word) -> int | None:
        """The nearest word above it that has letters."""
        head = word.head
        while head is not None and not words[head].text and words[head].head not in (head, None):
            head = words[head].head
        return None if head is None else numbers[head]

    def kept_word(i: int, word: Word) -> Word:
        head = kept_head(word)
        return (
            replace(word, form=word.text, head=head) if i in inside or head != word.head else word
        )

    kept = [kept_word(i, word) for i, word in enumerate(words) if word.text]
    for token in tokens:
        kept[numbers[token[0]]].starts_sentence = words[token[0]].starts_sentence
        kept[numbers[token[-1]]].space_after = words[token[-1]].space_after
    offsets = list(accumulate((len(word.form + word.space_after) for word in kept), initial=0))

    def part(i: int) -> Part:
        word, host = words[i], numbers[i]
        if word.text:
            return Part(word.form, word.text)
        head, hosts_head = kept_head(word), kept[host].head
        distances = None
        if head is not None and hosts_head is not None and head not in (host, hosts_head):
            distances = offsets[hosts_head] - offsets[host], offsets[head] - offsets[host]
        tags = word.lemma, word.upos, word.xpos, word.feats
        depends_on_host = word.depends_on_host if head is None else head == host
        arcs = word.label, depends_on_host, distances, tuple(dependents[i])
        return Part(word.form, "", Implied(*tags, *arcs))

    multiwords = [Multiword(numbers[token[0]], tuple(map(part, token))) for token in tokens]
    return Written(kept, numbers, multiwords)


def spell_out(doc: Doc, multiwords: list[Multiword], by_token: list[list[Word]]) -> list[Word]:
    """Give the words of multiword tokens their forms, and put each implied one beside its host.

    `by_token` has a list of one word for each token, and their heads are numbers of tokens.
    The result has all words in a row, and their heads are places in that.
    """
    for multiword in multiwords:
        hosts = {i: by_token[i].pop() for i in range(multiword.start, multiword.end)}
        first, last = hosts[multiword.start], hosts[multiword.end - 1]
        starts_sentence, space_after = first.starts_sentence, last.space_after
        first.starts_sentence, last.space_after = False, ""
        for i, (form, written, implied) in multiword.placed():
            word = _implied_word(doc, i, hosts[i], implied) if implied else hosts[i]
            word.form, word.written = form, None if written == form else written
            word.joins_next = True
            by_token[i].append(word)
        by_token[multiword.start][0].starts_sentence = starts_sentence
        word.joins_next, word.space_after = False, space_after
    words = list(chain.from_iterable(by_token))
    hosts_places = [i for i, word in enumerate(words) if word.text]
    places = dict(zip((token for token, own in enumerate(by_token) if own), hosts_places))
    for word in words:
        word.head = None if word.head is None else places[word.head]
    if implied_words := [p.implied for m in multiwords for p in m.parts if p.implied]:
        _return_dependents(words, implied_words)
    return words


def _return_dependents(words: list[Word], implied: list[Implied]) -> None:
    """To each implied word, if they still share its head."""
    heads = [word.head for word in words]
    for i, each in zip((i for i, word in enumerate(words) if not word.text), implied):
        head = heads[i]
        for dependent in (i + distance for distance in each.dependents):
            is_sibling = 0 <= dependent < len(words) and heads[dependent] == head
            if is_sibling and head not in (None, dependent):
                words[dependent].head = i


def _implied_word(doc: Doc, position: int, host: Word, implied: Implied) -> Word:
    upos = implied.upos or ("X" if host.upos else "")
    word = Word("", "", implied.lemma, upos, implied.xpos, implied.feats)
    word.label, word.depends_on_host = implied.label, implied.depends_on_host
    word.entity = host.entity.replace("B-", "I-", 1)
    if host.head is not None:
        head = head_of_implied(doc[position], implied)
        word.head, word.label = host.head if head.is_space else head.i, implied.label or "dep"
    return word
