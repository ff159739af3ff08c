"""One self-contained page with characters, coloured clusters, named entities and dependency trees.

A picture of each tree would make a book's page too large to open, so the page draws them.
"""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from operator import attrgetter
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.clusters import cluster_places
from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.referents.entities import Referent, referents_in
from spacy_structpred.formats.reports.html_sentences import escaped, sentence_blocks

# The largest clusters get far-apart hues.
_GOLDEN_ANGLE = 137.5
# The browser lays out only the parts that are in view.
_SENTENCES_PER_PART = 40

# Each referent, after the attributes that give its number and its colour.
Coloured = list[tuple[str, Referent]]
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
        heading = f"Document {number}" if title is None else escaped(title)
        file.write(f'<section lang="{escaped(lang)}">\n<h2>{heading}</h2>\n{body}</section>\n')
    file.write(foot)


def _body(doc: Doc) -> Iterator[str]:
    referents = _with_attributes(doc)
    yield from _list_of_characters(referents)
    yield "<article>\n"
    blocks = sentence_blocks(doc, referents)
    for start in range(0, len(blocks), _SENTENCES_PER_PART):
        part = blocks[start : start + _SENTENCES_PER_PART]
        yield f'<div style="--sentences:{len(part)}">\n{"".join(part)}</div>\n'
    yield "</article>\n"


def _with_attributes(doc: Doc) -> Coloured:
    """A cluster has its number in `doc.spans`, and a lone speaker gets a further one."""
    referents = referents_in(doc)
    numbers = _numbers(referents)
    n_clusters = 0 if all(numbers) else len(cluster_places(doc))
    coloured = []
    for rank, (referent, number) in enumerate(zip(referents, numbers), start=1):
        number, hue = number or n_clusters + rank, round(rank * _GOLDEN_ANGLE) % 360
        coloured.append((f'data-cluster="{number}" style="--hue:{hue}"', referent))
    return coloured


def _numbers(referents: list[Referent]) -> list[int]:
    """Clusters that have the same mentions share the last of their numbers."""
    in_order = sorted(referents, key=attrgetter("number"))
    numbers = {tuple(referent.extents): referent.number for referent in in_order}
    return [numbers[tuple(referent.extents)] for referent in referents]


def _list_of_characters(referents: Coloured) -> Iterator[str]:
    characters = [(attributes, each) for attributes, each in referents if each.is_character()]
    if not characters:
        return
    yield '<nav aria-label="Characters">\n'
    for attributes, each in characters:
        counts = [_counted(len(each.extents), "mention"), _counted(len(each.quotes), "quote")]
        yield (
            f'<button {attributes} title="{escaped(", ".join(each.other_names()))}">'
            f"<bdi>{escaped(each.name)}</bdi>"
            f"<small>{', '.join(filter(None, counts))}</small></button>\n"
        )
    yield "</nav>\n"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number > 1)}" if number else ""
