"""The `Entity` attribute of CorefUD.

Of a discontinuous mention, the first part is kept. A mention of empty nodes alone is left out.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_structpred.doc.clusters import Cluster, in_text_order
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.conllu.columns import ENTITY_ATTRIBUTES, set_entities
from spacy_structpred.formats.conllu.rows import Row, Sentence
from spacy_structpred.formats.conllu.used_names import UsedNames
from spacy_structpred.formats.words.brackets import BracketReader

_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_BRACKETS = re.compile(r"(?:\([^()]+(?:\)|(?=\()|$)|[^()]+\))+")
_PART = re.compile(r"(.*)\[(\d+)/\d+\]")
_LATER_PARTS = ""
_DECLARATION_KEY = "global.Entity"
_OWN_FIELDS = "eid-etype-head"
_ID = re.compile(r"(?:^|(?<=[(),<]))[^-()\[<,:]+")
_OPENED_ID = re.compile(r"\(([^-()\[]+)")


class Coreference(NamedTuple):
    clusters: list[Cluster]
    heads: list[int | None]  # Of all words.
    tokens: Sequence[int]  # For each word, the number of the token that stands for it.


def read_entities(sentences: Iterable[Sentence], path: Path) -> list[Cluster]:
    """Those of a whole document."""
    reader = BracketReader(path)
    n_words = 0
    for sentence in sentences:
        for line, row in enumerate(sentence.rows, sentence.line):
            if value := row.misc_value("Entity"):
                _read_value(value, reader, range(n_words, n_words + row.is_word), path, line)
            n_words += row.is_word
    clusters = reader.clusters()
    clusters.pop(_LATER_PARTS, None)
    return in_text_order(clusters.values())


def _read_value(value: str, reader: BracketReader, words: range, path: Path, line: int) -> None:
    if not _BRACKETS.fullmatch(value):
        raise FormatError(path, line, f"the brackets of Entity={value} are malformed")
    for opens, fields, closes in _BRACKET.findall(value):
        name = fields.partition("-")[0]
        if opens:
            reader.open(name, words.start, line)
        if closes:
            part = name.endswith("]") and _PART.fullmatch(name)
            cluster = name if not part else part[1] if part[2] == "1" else _LATER_PARTS
            reader.close(name, words.stop, line, cluster)


def has_brackets_for(sentences: list[Sentence], coreference: Coreference) -> bool:
    """Whether the rows already say what the clusters do."""
    try:
        own = read_entities(sentences, Path())
    except FormatError:  # A bracket went with a word that was merged, or an empty node set aside.
        return False
    if own == coreference.clusters:
        return True
    tokens = coreference.tokens  # A Doc cannot tell an implied word from its host.
    one, other = (
        in_text_order([(tokens[start], tokens[end - 1] + 1) for start, end in c] for c in each)
        for each in (own, coreference.clusters)
    )
    return one == other


def write_entities(
    sentences: list[Sentence], coreference: Coreference, ids: list[str], fields: str
) -> None:
    """`ids` has one for each cluster, and `fields` is what the document declares."""
    set_entities(sentences, coreference.clusters, coreference.heads, ids)
    if not sentences[0].starts_document:
        sentences[0].comments.insert(0, "# newdoc")
    sentences[0].comments.insert(1, f"# {_DECLARATION_KEY} = {fields}")


class EntityWriter:
    """A file has one declaration of its fields, and an `eid` may occur in only one document."""

    def __init__(self) -> None:
        self._fields = ""
        self._has_rewritten = False
        self._ids = UsedNames()

    def write(self, sentences: list[Sentence], coreference: Coreference, keep: bool) -> None:
        """With `keep`, the input's brackets stay if they can, with all that we do not read."""
        fields = sentences[0].comment(_DECLARATION_KEY) or ""
        would_clash = self._has_rewritten and fields not in ("", self._fields)
        self._fields = self._fields or fields
        if would_clash or not keep:
            for sentence in sentences:
                sentence.remove_comments(_DECLARATION_KEY)
            ids = self.fresh_ids(len(coreference.clusters))
            write_entities(sentences, coreference, ids, self.declare_own_fields())
        elif self._fields.startswith("eid"):
            self._make_ids_unique(sentences)

    def fresh_ids(self, n_entities: int) -> list[str]:
        return self._ids.fresh("e", n_entities)

    def declare_own_fields(self) -> str:
        """The fields of a document whose brackets we write."""
        if not self._fields.startswith(_OWN_FIELDS):
            self._fields = f"{_OWN_FIELDS}-other"
        self._has_rewritten = True
        return self._fields

    def _make_ids_unique(self, sentences: list[Sentence]) -> None:
        values = [value for row in _rows(sentences) if (value := row.misc_value("Entity"))]
        ids = dict.fromkeys(name for value in values for name in _OPENED_ID.findall(value))
        taken = [name for name in ids if not self._ids.claim(name)]
        new_ids = dict(zip(taken, self.fresh_ids(len(taken))))

        def renamed(row: Row) -> Row:
            found = {key: value for key in ENTITY_ATTRIBUTES if (value := row.misc_value(key))}
            return row.with_misc(
                {key: _ID.sub(lambda m: new_ids.get(m[0], m[0]), v) for key, v in found.items()}
            )

        if new_ids:
            for sentence in sentences:
                sentence.rows = list(map(renamed, sentence.rows))


def _rows(sentences: list[Sentence]) -> Iterator[Row]:
    return (row for sentence in sentences for row in sentence.rows)
