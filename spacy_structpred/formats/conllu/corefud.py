"""The `Entity` attribute of CorefUD.

Of a discontinuous mention, the first part is kept. A mention of empty nodes alone is left out.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from spacy_structpred.doc.clusters import Cluster, in_text_order
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.conllu.rows import Row, Sentence
from spacy_structpred.formats.words.brackets import Bracket, BracketReader, brackets_by_word
from spacy_structpred.formats.words.document import Document
from spacy_structpred.formats.words.word import as_written

# The attributes of MISC that name entities. `SplitAnt` is found in some corpora for `SplitAnte`.
ATTRIBUTES = ("Entity", "Bridge", "SplitAnte", "SplitAnt")
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PART = re.compile(r"(.*)\[(\d+)/\d+\]")
_LATER_PARTS = ""
_DECLARATION_KEY = "global.Entity"
_OWN_FIELDS = "eid-etype-head"
_ID = re.compile(r"(?:^|(?<=[(),<]))[^-()\[<,:]+")
_OPENED_ID = re.compile(r"\(([^-()\[]+)")


def read_entities(sentences: Iterable[Sentence], path: Path) -> list[Cluster]:
    """Those of a whole document."""
    reader = BracketReader(path)
    n_words = 0
    for line, row in (pair for each in sentences for pair in enumerate(each.rows, each.line)):
        start, n_words = n_words, n_words + row.is_word
        value = row.misc_value("Entity") or ""
        brackets = _BRACKET.findall(value)
        if "".join(map("".join, brackets)) != value or not all(b[0] or b[2] for b in brackets):
            raise FormatError(path, line, f"the brackets of Entity={value} are malformed")
        for opens, fields, closes in brackets:
            name = fields.partition("-")[0]
            if opens:
                reader.open(name, start, line)
            if closes:
                part = _PART.fullmatch(name)
                cluster = name if not part else part[1] if part[2] == "1" else _LATER_PARTS
                reader.close(name, n_words, line, cluster)
    clusters = reader.clusters()
    clusters.pop(_LATER_PARTS, None)
    return in_text_order(clusters.values())


class EntityWriter:
    """A file has one declaration of its fields, and an `eid` may occur in only one document."""

    def __init__(self) -> None:
        self._fields = ""
        self._has_rewritten = False
        self._used_ids: set[str] = set()
        self._fresh_ids = (name for n in count(1) if (name := f"e{n}") not in self._used_ids)

    def write(self, sentences: list[Sentence], document: Document, *, has_same_words: bool) -> None:
        """If the input's own brackets still hold, they stay, with all that we do not read."""
        fields = sentences[0].metadata().get(_DECLARATION_KEY, "")
        would_clash = self._has_rewritten and fields not in ("", self._fields)
        self._fields = self._fields or fields
        if not _has_clusters_of(sentences, document) or (
            (document.clusters and not has_same_words) or would_clash
        ):
            self._rewrite(sentences, document)
        elif self._fields.startswith("eid"):
            self._make_ids_unique(sentences)

    def _rewrite(self, sentences: list[Sentence], document: Document) -> None:
        ids = [self._new_id() for _ in document.clusters]
        values = _entity_values(document, ids, _rows(sentences))
        words = count()

        def with_entity(row: Row) -> Row:
            value = values.get(next(words)) if row.is_word else None
            return row.with_misc(dict.fromkeys(ATTRIBUTES) | {"Entity": value})

        for sentence in sentences:
            sentence.rows = list(map(with_entity, sentence.rows))
            sentence.remove_comments(_DECLARATION_KEY)
        if not self._fields.startswith(_OWN_FIELDS):
            self._fields = f"{_OWN_FIELDS}-other"
        self._has_rewritten = True
        if not sentences[0].starts_document:
            sentences[0].comments.insert(0, "# newdoc")
        sentences[0].comments.insert(1, f"# {_DECLARATION_KEY} = {self._fields}")

    def _make_ids_unique(self, sentences: list[Sentence]) -> None:
        values = (row.misc_value("Entity") or "" for row in _rows(sentences))
        ids = dict.fromkeys(name for value in values for name in _OPENED_ID.findall(value))
        taken = [name for name in ids if name in self._used_ids]
        self._used_ids.update(ids)
        new_ids = {name: self._new_id() for name in taken}

        def renamed(row: Row) -> Row:
            found = {key: value for key in ATTRIBUTES if (value := row.misc_value(key))}
            return row.with_misc(
                {key: _ID.sub(lambda m: new_ids.get(m[0], m[0]), v) for key, v in found.items()}
            )

        if new_ids:
            for sentence in sentences:
                sentence.rows = list(map(renamed, sentence.rows))

    def _new_id(self) -> str:
        name = next(self._fresh_ids)
        self._used_ids.add(name)
        return name


def _entity_values(document: Document, ids: Sequence[str], rows: Iterable[Row]) -> dict[int, str]:
    """The attribute's value for each word that has one. `ids` has a name for each cluster."""
    # The field that names a mention's head counts its empty nodes too.
    nodes = (row for row in rows if not row.multiword_range)
    places = [place for place, row in enumerate(nodes) if row.is_word]

    def write(bracket: Bracket) -> str:
        name = ids[bracket.cluster]
        if bracket.opens:
            extent = range(*bracket.extent)
            heads = ((i, document.words[i].head) for i in extent)
            top = next(
                (i for i, head in heads if head in (i, None) or head not in extent), extent[0]
            )
            name = f"({name}--{places[top] - places[extent.start] + 1}"
        return name + ")" * bracket.closes

    brackets = brackets_by_word(document.clusters)
    return {word: "".join(map(write, on_word)) for word, on_word in brackets.items()}


def _has_clusters_of(sentences: list[Sentence], document: Document) -> bool:
    try:
        own = read_entities(sentences, Path())
    except FormatError:  # A bracket went with a word that was merged, or an empty node set aside.
        return False
    if own == document.clusters:
        return True
    # A Doc cannot tell an implied word from its host.
    numbers = as_written(document.words).numbers
    one, other = (
        in_text_order([(numbers[start], numbers[end - 1] + 1) for start, end in c] for c in each)
        for each in (own, document.clusters)
    )
    return one == other


def _rows(sentences: list[Sentence]) -> Iterator[Row]:
    return (row for sentence in sentences for row in sentence.rows)
