"""The markup of a Doc's sentences: their mentions, named entities, speakers, times and trees."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, TypeVar

from spacy.tokens import Doc, Span

from spacy_structpred.doc.edits import seconds_in
from spacy_structpred.doc.extensions.readable import glyph_after, punctuated
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT, RESTORED, REWRITTEN, TIMES
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.referents.entities import Referent
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.formats.reports.html_words import Words, escaped, with_tags

# Each referent, after the attributes that give its number and its colour.
Coloured = Sequence[tuple[str, Referent]]
# Its first token, the one after its last, and the tags that open and close it. One that has no
# closing tag stands before the others at its token.
Element = tuple[int, int, str, str]

_Row = TypeVar("_Row", bound=tuple[Any, ...])
_START = itemgetter(0)


def sentence_blocks(doc: Doc, referents: Coloured) -> list[str]:
    text = _Text(doc, referents)
    return list(map(text.block, doc.sents if doc.has_annotation("SENT_START") else [doc[:]]))


class _Text:
    def __init__(self, doc: Doc, referents: Coloured) -> None:
        self._doc, self._text, self._words = doc, text_of(doc), Words(doc)
        self._has_trees, self._times = doc.has_annotation("DEP"), TIMES.get(doc)
        self._is_edited = any(table.get(doc) for table in (RESTORED, DISFLUENT, REWRITTEN))
        self._turns = sorted({turn.start: turn.label_ for turn in get_spans(doc, SPEAKERS)}.items())
        self._elements = _elements(doc, referents)

    def block(self, sentence: Span) -> str:
        start, end = sentence.start, sentence.end
        text = self._text[sentence.start_char : sentence.end_char]
        marked = self._marked(sentence, text)
        if self._times and (
            said := seconds_in(self._times, sentence.start_char, sentence.end_char)
        ):
            marked = f"<time>{int(said[0]) // 60}:{int(said[0]) % 60:02}</time> {marked}"
        if self._has_trees and text.strip():
            tree = self._words.tree(start, end)
            block = (
                f'<details data-tree="{tree}"><summary dir="auto">{marked}</summary></details>\n'
            )
        else:
            block = f'<p dir="auto">{marked}</p>\n'
        if self._turns:
            turns = _starting_in(self._turns, start, end)
            return "".join(f"<h3>{escaped(label or '–')}</h3>\n" for _, label in turns) + block
        return block

    def _marked(self, sentence: Span, text: str) -> str:
        elements = _starting_in(self._elements, sentence.start, sentence.end)
        tags = self._words.tags(elements, sentence.end)
        if not self._is_edited:
            return with_tags(text, sentence.start_char, tags)
        edited, moved = punctuated(sentence), []
        for offset, tag, closed_token in tags:
            place = edited.offset_of(offset)
            if closed_token >= 0:  # A restored mark stays outside.
                token = self._doc[closed_token]
                if edited.part(token.idx, offset).endswith(mark := glyph_after(token)):
                    place -= len(mark)
            moved.append((place, tag, closed_token))
        return with_tags(edited.text, 0, moved)


def _elements(doc: Doc, referents: Coloured) -> list[Element]:
    """In the order in which they open."""
    elements: list[Element] = []
    citations = {}
    for of_cluster, referent in referents:
        attributes = f'{of_cluster} title="{escaped(referent.name)}"'
        tag = f"<mark {attributes}>"
        elements += [(start, end, tag, "</mark>") for start, end in referent.extents]
        for quote in referent.quotes:
            citations[quote.start] = f"<cite {attributes}></cite>"
    for named in doc.ents:
        elements.append(
            (named.start, named.end, f'<b data-entity="{escaped(named.label_)}">', "</b>")
        )
    elements += [(start, len(doc) + 1, tag, "") for start, tag in citations.items()]
    elements.sort(reverse=True)
    elements.sort(key=_START)
    return elements


def _starting_in(rows: list[_Row], start: int, end: int) -> list[_Row]:
    return rows[bisect_left(rows, start, key=_START) : bisect_left(rows, end, key=_START)]
