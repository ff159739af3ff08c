"""Markdown, of which a Doc holds only the prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.gfm import gfm_plugin
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.offset_rows import UNSPOKEN
from spacy_structpred.doc.tokenizing import join_tokens, span_at, tokenize
from spacy_structpred.files.limits import bounded
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import numbered_lines
from spacy_structpred.formats.records.entities import put_blocked
from spacy_structpred.formats.records.offsets import put_turns
from spacy_structpred.transcripts.pieces.docs import mark_breaks, mark_unspoken
from spacy_structpred.transcripts.speaker_labels import labelled_turns

_TOML_FRONT_MATTER = re.compile(r"\+\+\+\n.*?\n\+\+\+(?:\n|$)", re.S)
# On some keyboards, the key that is held for a # also makes the blank after it a no-break one.
_TYPED_BLANK = re.compile(r"(?<=\S)\xa0")
_BETWEEN_BLOCKS = "\n\n"
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCK_TAGS = _HEADINGS | {"p", "div", "li", "dt", "dd", "td", "th", "summary", "figcaption"}
_NEVER_CLOSED = {"br", "hr", "wbr", "p", "li"}
_BARE_TAG = re.compile(r"<([-\w]+)>")
_CODE_TAGS = {"code", "kbd", "samp", "tt"}
_HIDING_TAGS = {"pre", "script", "style", "svg"}


def read_markdown(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with a blank line between paragraphs, items and cells."""
    path, chosen = Path(path), ReadOptions(**options)
    lines = bounded(numbered_lines(path, chosen.encoding), path, chosen.max_length)
    source = "\n".join(line.rstrip() for _, line in lines).lstrip("\n")
    source = _TYPED_BLANK.sub(" ", source)
    if front_matter := _TOML_FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
    prose = _Prose()
    for html in _rendered_blocks(source):
        _TextFinder(prose).read(html)
    yield _make_doc(prose, nlp, chosen)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True}).use(gfm_plugin, front_matter=True)
    # With blanks or digits at their edges, dollars are prices.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_blank_lines=False)
    parser.disable("footnote_tail")  # It drops the notes to which nothing points.
    parser.add_render_rule("footnote_ref", lambda *_: "")
    return parser


def _rendered_blocks(source: str) -> Iterator[str]:
    """Each by itself, so that a tag which is never closed hides no other."""
    parser = _parser()
    for opening, token in pairwise([Token("start", "", 0), *parser.parse(source)]):
        if token.type == "html_block":
            yield token.content
        elif token.type == "inline" and opening.type != "alert_title_open":
            words = list(_with_literals_as_code(token.children or []))
            yield f"<{opening.tag}>{parser.renderer.render(words, parser.options, {})}"


def _with_literals_as_code(tokens: list[Token]) -> Iterator[Token]:
    """An address, a formula or a placeholder is no more English than code is."""
    tags = {token.content.lower() for token in tokens if token.type == "html_inline"}
    is_address = False
    for token in tokens:
        is_literal = is_address or token.type == "math_inline" or _is_placeholder(token, tags)
        yield token.copy(type="code_inline") if is_literal else token
        is_address = token.type == "link_open" and token.markup in ("autolink", "linkify")


def _is_placeholder(token: Token, tags: set[str]) -> bool:
    """As in `Hello <name>`, which a browser would not show."""
    tag = _BARE_TAG.fullmatch(token.content.lower()) if token.type == "html_inline" else None
    return bool(tag and tag[1] not in _NEVER_CLOSED and f"</{tag[1]}>" not in tags)


@dataclass
class _Prose:
    parts: list[str] = field(default_factory=list)
    code: list[Extent] = field(default_factory=list)
    headings: list[Extent] = field(default_factory=list)
    length: int = 0
    gap: str = ""  # The whitespace that comes before any further text.

    def add(self, text: str) -> Extent:
        gap, self.gap = self.gap if self.parts else "", ""
        self.parts += [gap, text]
        self.length += len(gap) + len(text)
        return self.length - len(text), self.length

    def widen_gap(self, gap: str) -> None:
        self.gap = max(self.gap, gap, key=("", " ", "\n", _BETWEEN_BLOCKS).index)


class _TextFinder(HTMLParser):
    """Adds what a browser would show of one block."""

    def __init__(self, prose: _Prose) -> None:
        super().__init__()
        self._prose = prose
        self._is_code = self._is_hidden = False
        self._heading_start: int | None = None

    def read(self, html: str) -> None:
        # Not `close`, which takes quadratic time over comments that never end.
        self.feed(f"{html}\n")
        self._end_block()

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        if tag in _BLOCK_TAGS:
            self._end_block()
        if tag in _HEADINGS:
            self._heading_start = self._prose.length and self._prose.length + len(self._prose.gap)
        if tag == "br":
            self._prose.widen_gap("\n")
        self._is_code |= tag in _CODE_TAGS
        self._is_hidden |= tag in _HIDING_TAGS

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS:
            self._end_block()
        self._is_code &= tag not in _CODE_TAGS
        self._is_hidden &= tag not in _HIDING_TAGS

    def handle_data(self, data: str) -> None:
        if self._is_hidden:
            return
        for number, line in enumerate(normalize("NFC", data).split("\n")):
            self._prose.widen_gap("\n" if number else " " * line[:1].isspace())
            if text := " ".join(line.split()):
                extent = self._prose.add(text)
                self._prose.code += [extent] * self._is_code
                self._prose.widen_gap(" " * line[-1].isspace())

    def _end_block(self) -> None:
        if self._heading_start is not None and self._heading_start < self._prose.length:
            self._prose.headings.append((self._heading_start, self._prose.length))
        self._heading_start = None
        self._prose.widen_gap(_BETWEEN_BLOCKS)


def _make_doc(prose: _Prose, nlp: Language, options: ReadOptions) -> Doc:
    text = "".join(prose.parts)
    labels, turns = labelled_turns(text) if options.speaker_lines else ([], [])
    cuts = (offset for extent in (*prose.code, *labels) for offset in extent)
    doc = tokenize(text, options.tokenizer(nlp), cuts)
    join_tokens(doc, prose.code)
    put_blocked(doc, prose.code)
    put_turns(doc, turns)
    mark_breaks(doc, text)
    _keep_whole(doc, prose.headings)
    mark_unspoken(doc, labels)
    UNSPOKEN.set(doc, sorted(map(list, [*labels, *prose.code])))
    return doc


def _keep_whole(doc: Doc, headings: list[Extent]) -> None:
    marks = doc.to_array(SENT_START).view(np.int64)
    for heading in (span_at(doc, *extent) for extent in headings):
        marks[heading.start + 1 : heading.end] = -1
    doc.from_array([SENT_START], marks.view(np.uint64))
