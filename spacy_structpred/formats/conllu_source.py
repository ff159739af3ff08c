"""The lines that a Doc was read from, which hold much that a Doc has no place for."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from spacy.tokens import Doc

from spacy_structpred.doc import keys
from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.formats.conllu_rows import Row, Sentence


@dataclass
class Source:
    """What the input said, by the index of a word. Words that were merged or split have no row."""

    sentences: dict[int, Sentence] = field(default_factory=dict)  # Only those with all their words
    comments: dict[int, list[str]] = field(default_factory=dict)
    words: dict[int, Row] = field(default_factory=dict)
    multiwords: dict[int, Row] = field(default_factory=dict)

    @property
    def has_enhanced_arcs(self) -> bool:
        return any(row.deps != "_" for row in self.words.values())


def keep_source(doc: Doc, sentences: Iterable[Sentence]) -> None:
    CONLLU_SENTENCES.set(doc, list(_placed(sentences)))


def read_source(doc: Doc) -> Source:
    unplaced = map(Sentence.from_text, doc.user_data.get(keys.CONLLU_SOURCE, ()))
    source, rows = Source(), CONLLU_SENTENCES.get(doc) or list(_placed(unplaced))
    if not rows:
        return source
    text, tokens = doc.text, [token for token in doc if not token.is_space]
    offsets = [token.idx for token in tokens]
    numbers = {(token.idx, token.text): number for number, token in enumerate(tokens)}
    for start, end, lines in rows:
        sentence = Sentence.from_text(lines)
        pieces = _pieces(sentence)
        if text[start:end] == "".join(pieces).rstrip():
            starts = accumulate(map(len, pieces), initial=start)
            found = [numbers.get((at, row.form)) for at, row in zip(starts, sentence.words)]
            _add(source, sentence, found, first=bisect_right(offsets, start) - 1)
    return source


def _add(source: Source, sentence: Sentence, found: list[int | None], first: int) -> None:
    """`found` has the index in the Doc of each word of the sentence, if it is still there."""
    source.comments.setdefault(first, []).extend(sentence.comments)
    source.words.update((i, row) for i, row in zip(found, sentence.words) if i is not None)
    if None not in found:
        source.sentences[first] = sentence
    for row in sentence.rows:
        parts = [found[number - 1] for number in row.multiword_range]
        if parts and parts[0] is not None and None not in parts:
            source.multiwords[parts[0]] = row


def _placed(sentences: Iterable[Sentence]) -> Iterator[list[int | str]]:
    start = 0
    for sentence in sentences:
        text = "".join(_pieces(sentence))
        yield [start, start + len(text.rstrip()), str(sentence)]
        start += len(text)


def _pieces(sentence: Sentence) -> list[str]:
    return [row.form + space for row, space in zip(sentence.words, sentence.spaces_after())]
