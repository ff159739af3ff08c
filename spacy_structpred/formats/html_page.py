"""One self-contained page with coloured clusters and dependency trees."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import count
from typing import TextIO

from spacy.displacy.render import DependencyRenderer
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.main_mention import main_mention
from spacy_structpred.doc.extensions.times import time_range
from spacy_structpred.doc.keys import DOC_ID, SPEAKERS
from spacy_structpred.doc.span_groups import get_spans

_TREE_STYLE = {
    "compact": True,
    "distance": 90,
    "word_spacing": 22,
    "arrow_spacing": 8,
    "bg": "none",
}
# Neighbouring clusters get far-apart hues.
_GOLDEN_ANGLE = 137.5


def write_html(docs: Iterable[Doc], file: TextIO) -> None:
    page = (files(__package__) / "page.html").read_text("utf-8")
    head, _, foot = page.partition("<!-- documents -->\n")
    file.write(head)
    tree_numbers = count()
    for number, doc in enumerate(docs, start=1):
        file.writelines(_document(doc, number, tree_numbers))
    file.write(foot)


def _document(doc: Doc, number: int, tree_numbers: Iterator[int]) -> Iterator[str]:
    title = str(doc.user_data.get(DOC_ID, f"Document {number}"))
    yield f'<section lang="{escape(doc.lang_)}">\n<h2>{escape(title)}</h2>\n'
    openings = _mention_tags(doc)
    speakers = {turn.start: turn.label_ for turn in get_spans(doc, SPEAKERS)}
    has_trees = doc.has_annotation("DEP")
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        for speaker in (speakers[token.i] for token in sentence if token.i in speakers):
            yield f"<h3>{escape(speaker)}</h3>\n"
        text = "".join(_marked_text(sentence, openings))
        if seconds := time_range(sentence):
            text = f"<time>{int(seconds[0]) // 60}:{int(seconds[0]) % 60:02}</time> {text}"
        if has_trees and sentence.text.strip():
            tree = _tree(sentence, next(tree_numbers))
            yield f'<details><summary dir="auto">{text}</summary><div>{tree}</div></details>\n'
        else:
            yield f'<p dir="auto">{text}</p>\n'
    yield "</section>\n"


def _mention_tags(doc: Doc) -> dict[int, list[tuple[int, str]]]:
    """By first token: the end of each mention, and its opening tag."""
    openings = defaultdict(list)
    for number, cluster in enumerate(get_clusters(doc), start=1):
        name, hue = escape(main_mention(cluster).text[:100]), round(number * _GOLDEN_ANGLE) % 360
        tag = f'<mark data-cluster="{number}" style="--hue:{hue}" title="{name}">'
        for mention in filter(len, cluster):
            openings[mention.start].append((mention.end, tag))
    return openings


def _marked_text(sentence: Span, openings: dict[int, list[tuple[int, str]]]) -> Iterator[str]:
    """Elements must nest, so a mention ends at the latest with whatever holds it."""
    ends = [sentence.end]
    for token in sentence:
        for end, tag in sorted(openings.get(token.i, ()), reverse=True):
            ends.append(min(end, ends[-1]))
            yield tag
        yield escape(token.text)
        while len(ends) > 1 and ends[-1] == token.i + 1:
            ends.pop()
            yield "</mark>"
        yield token.whitespace_


def _tree(sentence: Span, number: int) -> str:
    words = [token for token in sentence if not token.is_space]
    places = {word.i: place for place, word in enumerate(words)}
    arcs = [
        {
            "start": min(place, head),
            "end": max(place, head),
            "label": escape(word.dep_),  # displaCy escapes the words, and nothing else.
            "dir": "left" if place < head else "right",
        }
        for place, word in enumerate(words)
        if (head := places.get(word.head.i, place)) != place
    ]
    labelled = [{"text": word.text, "tag": escape(word.pos_), "lemma": None} for word in words]
    renderer = DependencyRenderer(_TREE_STYLE | {"color": "currentColor"})
    return " ".join(renderer.render_svg(number, labelled, arcs).split())
