"""The lines that a Doc was read from, which hold much that a Doc has no place for."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc import keys
from spacy_structpred.doc.multiwords import Multiword
from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.doc.origin import text_of
from spacy_structpred.formats.conllu.rows import Row, Sentence, parse_sentence
from spacy_structpred.formats.words.spelling_out import as_written
from spacy_structpred.formats.words.word import Word, identities, running_text

_RANGE_ROW = re.compile(r"\n\d+-\d")


@dataclass
class Source:
    """What the input said, by the index of a word. Words that were merged or split have no row."""

    sentences: dict[int, Sentence] = field(default_factory=dict)  # Only those with all their words
    comments: dict[int, list[str]] = field(default_factory=dict)
    words: dict[int, Row] = field(default_factory=dict)
    multiwords: dict[int, Row] = field(default_factory=dict)
    origins: dict[int, int] = field(default_factory=dict)  # Where its sentence began in the text
    # With their origins, by the word that they follow, or that they precede if their id is 0.x.
    empty_nodes: dict[int, list[tuple[Row, int]]] = field(default_factory=dict)
    has_enhanced_arcs: bool = False


def keep_source(doc: Doc, sentences: Iterable[tuple[Sentence, list[Word]]]) -> None:
    CONLLU_SENTENCES.set(doc, list(_placed(sentences)))


def multiwords_in_source(doc: Doc) -> Iterator[Multiword]:
    """A part that `as_doc` has cut keeps its lines, but no span groups."""
    for start, end, lines in CONLLU_SENTENCES.get(doc):
        if _RANGE_ROW.search(f"\n{lines}") and (span := doc.char_span(start, end)):
            written = as_written(parse_sentence(lines).to_words())
            tokens = [token for token in span if not token.is_space]
            if [token.text for token in tokens] == [word.form for word in written.words]:
                yield from (
                    each._replace(start=tokens[each.start].i) for each in written.multiwords
                )


def read_source(doc: Doc, words: list[Word]) -> Source:
    source = Source()
    if not (rows := CONLLU_SENTENCES.get(doc) or _rows_of_older_doc(doc)):
        return source
    text = text_of(doc)
    text_start = len(text) - len(text.lstrip())
    numbers = dict(zip(identities(words, text_start), range(len(words))))
    offsets: list[int] = []
    for start, end, lines in rows:
        sentence = parse_sentence(lines)
        for spelled_out in (False, True):
            own = sentence.to_words(spelled_out=spelled_out)
            if text[start:end] == running_text(own).rstrip():
                found = list(map(numbers.get, identities(own, start)))
                if (first := found[0]) is None:
                    offsets = offsets or _offsets(words, text_start)
                    first = bisect_right(offsets, start) - 1
                _add(source, sentence, found, first, origin=start)
                break
    source.has_enhanced_arcs = any(row.deps != "_" for row in source.words.values())
    return source


def _add(
    source: Source, sentence: Sentence, found: list[int | None], first: int, origin: int
) -> None:
    """`found` has the index in the Doc of each word of the sentence, if it is still there."""
    source.comments.setdefault(first, []).extend(sentence.comments)
    if None not in found:
        source.sentences[first] = sentence
    latest, remaining = first, iter(found)
    for row in sentence.rows:
        if row.is_word:
            if (word := next(remaining)) is not None:
                source.words[word], source.origins[word], latest = row, origin, word
        elif row.is_empty_node:
            source.empty_nodes.setdefault(latest, []).append((row, origin))
        else:
            parts = [found[number - 1] for number in row.multiword_range]
            if parts[0] is not None and None not in parts:
                source.multiwords[parts[0]] = row


def _rows_of_older_doc(doc: Doc) -> list[list[Any]]:
    if keys.CONLLU_SOURCE not in doc.user_data:
        return []
    sentences = map(parse_sentence, doc.user_data[keys.CONLLU_SOURCE])
    return list(_placed((each, each.to_words(spelled_out=True)) for each in sentences))


def _placed(sentences: Iterable[tuple[Sentence, list[Word]]]) -> Iterator[list[Any]]:
    start = 0
    for sentence, words in sentences:
        text = running_text(words)
        yield [start, start + len(text.rstrip()), str(sentence)]
        start += len(text)


def _offsets(words: list[Word], start: int) -> list[int]:
    return list(accumulate((len(word.text + word.space_after) for word in words), initial=start))
