"""Read the words of a record: those of our `sentences`, and the `tokens` of `Doc.to_json`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.keys import WHITESPACE_LABEL
from spacy_structpred.files.fields import Record, value_of
from spacy_structpred.formats.records.shapes import fits
from spacy_structpred.formats.words.document import Document, Word
from spacy_structpred.text.trees import find_cycle

# Each word by its offset, in order. A word's head is an offset too, so that words can be added.
PlacedWords = dict[int, Word]

_STRETCHES = [{"start": int, "end": int}]
_LAYERS = ("lemma", "pos", "tag", "morph", "dep")


def read_sentences(sentences: list[Any], text: str) -> PlacedWords:
    placed = []
    for sentence in sentences:
        words = sentence["words"]
        starts = [int(word["start_char"]) for word in words]
        _check_tree([int(word["head"]) - 1 if word["head"] else i for i, word in enumerate(words)])
        for i, (start, word) in enumerate(zip(starts, words)):
            head = starts[int(word["head"]) - 1] if word["head"] else start if word["dep"] else None
            placed.append((start, _word(word["text"], word, head, starts_sentence=i == 0)))
    return _checked(placed, text)


def read_tokens(record: Record, text: str) -> PlacedWords | None:
    """Those of `Doc.to_json`, if they come with sentences or tags."""
    tokens, sentences = value_of(record, "tokens"), value_of(record, "sents")
    if not (tokens and fits(tokens, _STRETCHES)):
        return None
    firsts = {each["start"] for each in sentences} if fits(sentences, _STRETCHES) else set()
    layers = {layer: str for layer in _LAYERS if layer in tokens[0]}
    if not ((firsts or layers) and fits(tokens, [layers])):
        return None
    starts = [int(token["start"]) for token in tokens]
    has_trees = fits(tokens, [{"head": int, "dep": str}])
    if has_trees:
        _check_tree([int(token["head"]) for token in tokens])
    placed = []
    for start, token in zip(starts, tokens):
        head = starts[int(token["head"])] if has_trees and token["dep"] else None
        values = dict.fromkeys(_LAYERS, "") | {layer: token[layer] for layer in layers}
        placed.append(
            (start, _word(text[start : int(token["end"])], values, head, start in firsts))
        )
    return _checked(placed, text)


def _word(form: str, values: dict[str, Any], head: int | None, starts_sentence: bool) -> Word:
    lemma, pos, tag, morph, dep = itemgetter(*_LAYERS)(values)
    return Word(form, "", lemma, pos, tag, morph, head, dep, starts_sentence)


def _check_tree(heads: list[int]) -> None:
    if not all(0 <= head < len(heads) for head in heads) or find_cycle(heads) is not None:
        raise ValueError("the heads of its words do not form a tree")


def _checked(placed: list[tuple[int, Word]], text: str) -> PlacedWords:
    end = 0
    for start, word in placed:
        is_next = start >= end and not text[end:start].strip()
        if not (is_next and word.form and text.startswith(word.form, start)):
            break
        end = start + len(word.form)
    else:
        if not text[end:].strip():
            return dict(placed)
    raise ValueError(f"its words do not match its text from character {end} on")


def doc_of_words(words: PlacedWords, text: str, cuts: Iterable[int], vocab: Vocab) -> Doc:
    """Split any word that has one of `cuts` inside it."""
    tokens = dict(_with_whitespace(dict(_cut_up(words, sorted(set(cuts)))), text))
    numbers = {start: number for number, start in enumerate(tokens)}
    for token in tokens.values():
        token.head = None if token.head is None else numbers[token.head]
    return Document(list(tokens.values())).to_doc(vocab)


def _cut_up(words: PlacedWords, cuts: list[int]) -> Iterator[tuple[int, Word]]:
    """The first part of a word keeps its annotation, and the others depend on it."""
    for start, word in words.items():
        end = start + len(word.form)
        if not (inside := cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]):
            yield start, word
            continue
        yield start, replace(word, form=word.form[: inside[0] - start])
        for first, last in pairwise([*inside, end]):
            head = None if word.head is None else start
            yield first, Word(word.form[first - start : last - start], "", head=head)


def _with_whitespace(words: PlacedWords, text: str) -> Iterator[tuple[int, Word]]:
    first = next(iter(words))
    if first:
        yield 0, _whitespace(text[:first], words[first], first)
        words[first].starts_sentence = False
    for start, next_start in pairwise([*words, len(text)]):
        word = words[start]
        gap = text[start + len(word.form) : next_start]
        word.space_after = " " * gap.startswith(" ")
        yield start, word
        if rest := gap.removeprefix(" "):
            yield next_start - len(rest), _whitespace(rest, word, start)


def _whitespace(form: str, word: Word, start: int) -> Word:
    """As the components annotate it, if they have annotated the word beside it."""
    token = Word(form, "", lemma=form if word.lemma else "")
    if word.upos or word.xpos:
        token.upos, token.xpos = "SPACE", "_SP"
    if word.head is not None:
        token.head, token.label = start, WHITESPACE_LABEL
    return token
