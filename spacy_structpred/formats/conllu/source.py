"""The lines that a Doc was read from, which hold much that a Doc has no place for."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from spacy.tokens import Doc

from spacy_structpred.doc import keys
from spacy_structpred.doc.multiwords import Multiword
from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.formats.conllu.rows import Row, Sentence, WrittenWord
from spacy_structpred.formats.words.word import Word, as_written

_RANGE_ROW = re.compile(r"^\d+-\d", re.MULTILINE)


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

    @cached_property
    def has_enhanced_arcs(self) -> bool:
        return any(row.deps != "_" for row in self.words.values())


def make_words(sentence: Sentence, written: list[WrittenWord], offset: int) -> list[Word]:
    speaker = sentence.metadata().get("speaker", "")
    return [
        Word(
            row.form,
            space_after,
            lemma=_value(row.lemma),
            upos=_value(row.upos),
            xpos=_value(row.xpos),
            feats=_value(row.feats),
            head=None if row.head == "_" else offset + (int(row.head) or int(row.id)) - 1,
            label=_value(row.deprel),
            starts_sentence=row.id == "1",
            speaker=speaker,
            joins_next=joins_next,
            written=None if text == row.form else text,
        )
        for row, (text, space_after, joins_next) in zip(sentence.words, written)
    ]


def keep_source(doc: Doc, sentences: Iterable[tuple[Sentence, list[WrittenWord]]]) -> None:
    CONLLU_SENTENCES.set(doc, list(_placed(sentences)))


def multiwords_in_source(doc: Doc) -> Iterator[Multiword]:
    """A part that `as_doc` has cut keeps its lines, but no span groups."""
    for start, end, lines in CONLLU_SENTENCES.get(doc):
        if _RANGE_ROW.search(lines) and (span := doc.char_span(start, end)):
            sentence = Sentence.from_text(lines)
            written = as_written(make_words(sentence, sentence.written_words(), offset=0))
            tokens = [token for token in span if not token.is_space]
            if [token.text for token in tokens] == [word.form for word in written.words]:
                yield from (
                    each._replace(start=tokens[each.start].i) for each in written.multiwords
                )


def read_source(doc: Doc, words: list[Word]) -> Source:
    unplaced = map(Sentence.from_text, doc.user_data.get(keys.CONLLU_SOURCE, ()))
    rows = CONLLU_SENTENCES.get(doc) or list(_placed((s, _spelled_out(s)) for s in unplaced))
    if not rows:
        return Source()
    source, text = Source(), doc.text
    offsets = _offsets(words, start=len(text) - len(text.lstrip()))
    places = zip(_places(words, offsets), words)
    numbers = {(place, word.text, word.form): i for i, (place, word) in enumerate(places)}
    for start, end, lines in rows:
        sentence = Sentence.from_text(lines)
        for layout in (Sentence.written_words, _spelled_out):
            written = layout(sentence)
            if text[start:end] == _text_of(written).rstrip():
                own = zip(_places(written, _offsets(written, start)), written, sentence.words)
                found = [numbers.get((place, word.text, row.form)) for place, word, row in own]
                first = bisect_right(offsets, start) - 1 if found[0] is None else found[0]
                _add(source, sentence, found, first, origin=start)
                break
    return source


def _add(
    source: Source, sentence: Sentence, found: list[int | None], first: int, origin: int
) -> None:
    """`found` has the index in the Doc of each word of the sentence, if it is still there."""
    source.comments.setdefault(first, []).extend(sentence.comments)
    if None not in found:
        source.sentences[first] = sentence
    latest = first
    for row in sentence.rows:
        if row.is_empty_node:
            source.empty_nodes.setdefault(latest, []).append((row, origin))
        elif not row.is_word:
            parts = [found[number - 1] for number in row.multiword_range]
            if parts[0] is not None and None not in parts:
                source.multiwords[parts[0]] = row
        elif (word := found[int(row.id) - 1]) is not None:
            source.words[word], source.origins[word], latest = row, origin, word


def _placed(sentences: Iterable[tuple[Sentence, list[WrittenWord]]]) -> Iterator[list[int | str]]:
    start = 0
    for sentence, written in sentences:
        text = _text_of(written)
        yield [start, start + len(text.rstrip()), str(sentence)]
        start += len(text)


def _spelled_out(sentence: Sentence) -> list[WrittenWord]:
    """Docs that earlier releases saved have *de le* in their text, where the file had *du*."""
    words, written = sentence.words, sentence.written_words()
    for row in sentence.rows:
        ids = row.multiword_range
        if ids and "".join(words[number - 1].form for number in ids) != row.form:
            for number in ids:
                word = words[number - 1]
                space_after = (row if number == ids[-1] else word).space_after
                written[number - 1] = WrittenWord(word.form, space_after)
    return written


def _offsets(words: Iterable[Word | WrittenWord], start: int) -> list[int]:
    return list(accumulate((len(word.text + word.space_after) for word in words), initial=start))


def _places(words: Sequence[Word | WrittenWord], offsets: list[int]) -> Iterator[tuple[int, int]]:
    """An implied word has no offset of its own, so it is known by its place in its token."""
    first = 0
    for i, word in enumerate(words):
        yield (offsets[i], 0) if word.text else (offsets[first], i - first)
        first = first if word.joins_next else i + 1


def _text_of(written: list[WrittenWord]) -> str:
    return "".join(word.text + word.space_after for word in written)


def _value(column: str) -> str:
    return "" if column == "_" else column
