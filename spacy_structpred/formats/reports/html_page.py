"""One self-contained page with characters, coloured clusters, named entities and dependency trees.

A picture of each tree would make a book's page too large to open, so the page draws them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple, TextIO

from spacy.tokens import Doc, Span
from spacy.util import minibatch

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.readable import glyph_after, punctuated
from spacy_structpred.doc.extensions.registration import time_range
from spacy_structpred.doc.keys import DOC_ID, SPEAKERS
from spacy_structpred.doc.referents.entities import Entity, is_character, with_lone_speakers
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.span_groups import get_spans

# The largest clusters get far-apart hues.
_GOLDEN_ANGLE = 137.5
# The browser lays out only the parts that are in view.
_SENTENCES_PER_PART = 40

# A Doc's language, its id if it has one, and the markup that follows its heading.
Section = tuple[str, str | None, str]


def write_html(docs: Iterable[Doc], file: TextIO) -> None:
    join_html(map(render_html, docs), file)


def render_html(doc: Doc) -> Section:
    title = str(doc.user_data[DOC_ID]) if DOC_ID in doc.user_data else None
    return doc.lang_, title, "".join(_body(doc))


def join_html(rendered: Iterable[Section], file: TextIO) -> None:
    page = (files(__package__) / "page.html").read_text("utf-8")
    head, _, foot = page.partition("<!-- documents -->\n")
    file.write(head)
    for number, (lang, title, body) in enumerate(rendered, start=1):
        heading = f"Document {number}" if title is None else escape(title)
        file.write(f'<section lang="{escape(lang)}">\n<h2>{heading}</h2>\n{body}</section>\n')
    file.write(foot)


def _body(doc: Doc) -> Iterator[str]:
    entities = _with_attributes(doc)
    yield from _list_of_characters(entities)
    yield "<article>\n"
    text = _Text(doc, entities)
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    for part in minibatch(sentences, _SENTENCES_PER_PART):
        yield f'<div style="--sentences:{len(part)}">\n'
        for sentence in part:
            yield from text.blocks(sentence)
        yield "</div>\n"
    yield "</article>\n"


def _with_attributes(doc: Doc) -> list[tuple[str, Entity]]:
    """A cluster has its number in `doc.spans`, and a lone speaker gets a further one."""
    groups = get_clusters(doc)
    numbers = {_extents(group): number for number, group in enumerate(groups, start=1)}
    entities = []
    for rank, entity in enumerate(with_lone_speakers(doc), start=1):
        number = numbers.get(_extents(entity.mentions), len(groups) + rank)
        hue = round(rank * _GOLDEN_ANGLE) % 360
        entities.append((f'data-cluster="{number}" style="--hue:{hue}"', entity))
    return entities


def _extents(mentions: Iterable[Span]) -> frozenset[tuple[int, int]]:
    return frozenset((mention.start, mention.end) for mention in mentions if len(mention))


def _list_of_characters(entities: Sequence[tuple[str, Entity]]) -> Iterator[str]:
    characters = [(attributes, entity) for attributes, entity in entities if is_character(entity)]
    if not characters:
        return
    yield '<nav aria-label="Characters">\n'
    for attributes, entity in characters:
        counts = [_counted(len(entity.mentions), "mention"), _counted(len(entity.quotes), "quote")]
        yield (
            f'<button {attributes} title="{escape(", ".join(entity.other_names))}">'
            f"<bdi>{escape(entity.name)}</bdi>"
            f"<small>{', '.join(filter(None, counts))}</small></button>\n"
        )
    yield "</nav>\n"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number > 1)}" if number else ""


class _Element(NamedTuple):
    end: int
    name: str
    attributes: str


class _Text:
    """The markup of a Doc's sentences. Each table is by the first token of what it is about."""

    def __init__(self, doc: Doc, entities: Sequence[tuple[str, Entity]]) -> None:
        self._has_trees = doc.has_annotation("DEP")
        self._turns = {turn.start: turn.label_ for turn in get_spans(doc, SPEAKERS)}
        self._quote_labels: dict[int, str] = {}
        self._elements: dict[int, list[_Element]] = defaultdict(list)
        for of_cluster, entity in entities:
            attributes = f'{of_cluster} title="{escape(entity.name)}"'
            for mention in entity.mentions:
                self._elements[mention.start].append(_Element(mention.end, "mark", attributes))
            for quote in entity.quotes:
                self._quote_labels[quote.start] = f"<cite {attributes}></cite>"
        for named in doc.ents:
            label = f'data-entity="{escape(named.label_)}"'
            self._elements[named.start].append(_Element(named.end, "b", label))

    def blocks(self, sentence: Span) -> Iterator[str]:
        for speaker in (self._turns[token.i] for token in sentence if token.i in self._turns):
            yield f"<h3>{escape(speaker or '–')}</h3>\n"
        text = "".join(self._marked(sentence))
        if seconds := time_range(sentence):
            text = f"<time>{int(seconds[0]) // 60}:{int(seconds[0]) % 60:02}</time> {text}"
        if self._has_trees and sentence.text.strip():
            tree = escape(_tree(sentence))
            yield f'<details data-tree="{tree}"><summary dir="auto">{text}</summary></details>\n'
        else:
            yield f'<p dir="auto">{text}</p>\n'

    def _marked(self, sentence: Span) -> Iterator[str]:
        """Elements must nest, so each ends at the latest with whatever holds it."""
        opened, edited = [_Element(sentence.end, "", "")], punctuated(sentence)
        for token in sentence:
            yield self._quote_labels.get(token.i, "")
            for element in sorted(self._elements.get(token.i, ()), reverse=True):
                opened.append(element._replace(end=min(element.end, opened[-1].end)))
                yield f"<{element.name} {element.attributes}>"
            end = token.idx + len(token)
            word = edited.part(token.idx, end)
            mark = glyph_after(token) * word.endswith(glyph_after(token))
            yield escape(word.removesuffix(mark))
            while len(opened) > 1 and opened[-1].end == token.i + 1:
                yield f"</{opened.pop().name}>"
            yield escape(mark + edited.part(end, end + len(token.whitespace_)))


def _tree(sentence: Span) -> str:
    """A line for each word, with tabs between its text, tag, label and the place of its head."""
    words = [token for token in sentence if not token.is_space]
    places = {word.i: place for place, word in enumerate(words)}
    rows = (
        (one_line(word.text), word.pos_, one_line(word.dep_), str(places.get(word.head.i, place)))
        for place, word in enumerate(words)
    )
    return "\n".join(map("\t".join, rows))
