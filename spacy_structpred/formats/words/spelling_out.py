"""How the words of a multiword token become a Doc's tokens and back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple

from spacy.tokens import Doc, Token

from spacy_structpred.doc.multiwords import Multiword, head_of_implied
from spacy_structpred.formats.words.word import Word, multiword_ranges
from spacy_structpred.text.multiwords import Implied, Part, host_of


class Written(NamedTuple):
    """A document's words as its text has them. An implied word is a part of its host."""

    words: list[Word]
    numbers: Sequence[int]  # For each of the document's words, the one of these that stands for it.
    multiwords: list[Multiword]


def token_numbers(words: list[Word]) -> Sequence[int]:
    """Each word's number among those that have letters. An implied word has its host's."""
    tokens = multiword_ranges(words)
    if all(words[i].text for token in tokens for i in token):
        return range(len(words))
    numbers = list(accumulate((word.text != "" for word in words[:-1]), initial=0))
    for token in tokens:
        pieces = [words[i].text for i in token]
        for place, i in enumerate(token):
            numbers[i] = numbers[token[host_of(pieces, place)]]
    return numbers


def as_written(words: list[Word]) -> Written:
    tokens, numbers = multiword_ranges(words), token_numbers(words)
    if not tokens:
        return Written(words, numbers, [])
    inside = {i for token in tokens for i in token}

    has_implied = not all(words[i].text for i in inside)
    dependents = defaultdict(list)
    for i, word in enumerate(words if has_implied else ()):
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

    if has_implied:
        kept = [kept_word(i, word) for i, word in enumerate(words) if word.text]
    else:
        kept = [kept_word(i, word) if i in inside else word for i, word in enumerate(words)]
    for token in tokens:
        kept[numbers[token[0]]].starts_sentence = words[token[0]].starts_sentence
        kept[numbers[token[-1]]].space_after = words[token[-1]].space_after
    lengths = (len(word.form + word.space_after) for word in kept)
    offsets = list(accumulate(lengths, initial=0)) if has_implied else []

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


def spell_out(
    doc: Doc, multiwords: list[Multiword], words: list[Word], n_before: list[int]
) -> tuple[list[Word], list[int]]:
    """Give the words of multiword tokens their forms, and put each implied one beside its host.

    It takes what `words_of_tokens` gave, and returns the same with the implied words counted.
    """
    by_host: dict[int, list[Word]] = defaultdict(list)
    implied_words = []
    for multiword in multiwords:
        start, end = n_before[multiword.start], n_before[multiword.end]
        if end - start != multiword.end - multiword.start:  # Whitespace is no word.
            continue
        first, last = words[start], words[end - 1]
        starts_sentence, space_after = first.starts_sentence, last.space_after
        first.starts_sentence, last.space_after = False, ""
        for token, (form, written, implied) in multiword.placed():
            word = words[n_before[token]]
            if implied:
                word = _implied_word(doc[token], word, implied, n_before)
                implied_words.append(implied)
            word.form, word.written = form, None if written == form else written
            word.joins_next = True
            by_host[n_before[token]].append(word)
        by_host[start][0].starts_sentence = starts_sentence
        word.joins_next, word.space_after = False, space_after
    if not implied_words:
        return words, n_before
    groups = [by_host.get(i) or (word,) for i, word in enumerate(words)]
    words = list(chain.from_iterable(groups))
    hosts_places = [i for i, word in enumerate(words) if word.text]
    for word in words:
        word.head = None if word.head is None else hosts_places[word.head]
    _return_dependents(words, implied_words)
    starts = list(accumulate(map(len, groups), initial=0))
    return words, [starts[n] for n in n_before]


def _return_dependents(words: list[Word], implied: list[Implied]) -> None:
    """To each implied word, if they still share its head."""
    heads = [word.head for word in words]
    for i, each in zip((i for i, word in enumerate(words) if not word.text), implied):
        head = heads[i]
        for dependent in (i + distance for distance in each.dependents):
            is_sibling = 0 <= dependent < len(words) and heads[dependent] == head
            if is_sibling and head not in (None, dependent):
                words[dependent].head = i


def _implied_word(token: Token, host: Word, implied: Implied, n_before: list[int]) -> Word:
    upos = implied.upos or ("X" if host.upos else "")
    word = Word("", "", implied.lemma, upos, implied.xpos, implied.feats)
    word.label, word.depends_on_host = implied.label, implied.depends_on_host
    word.entity = host.entity.replace("B-", "I-", 1)
    if host.head is not None:
        head = head_of_implied(token, implied)
        word.head = host.head if head.is_space else n_before[head.i]
        word.label = implied.label or "dep"
    return word
