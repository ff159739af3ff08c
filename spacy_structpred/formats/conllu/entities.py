"""Put the clusters of one document after another into the rows of a CoNLL-U file."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from spacy_structpred.doc.clusters import in_text_order
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.conllu import corefud
from spacy_structpred.formats.conllu.corefud import ATTRIBUTES
from spacy_structpred.formats.conllu.rows import Row, Sentence, split_comment
from spacy_structpred.formats.document import Document
from spacy_structpred.formats.word import as_written

_DECLARATION_KEY = "global.Entity"
_OWN_FIELDS = "eid-etype-head"
_ID = re.compile(r"(?:^|(?<=[(),<]))[^-()\[<,:]+")
_OPENED_ID = re.compile(r"\(([^-()\[]+)")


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
        values = corefud.entity_values(document, ids, _rows(sentences))
        words = count()

        def with_entity(row: Row) -> Row:
            value = values.get(next(words)) if row.is_word else None
            return row.with_misc(dict.fromkeys(ATTRIBUTES) | {"Entity": value})

        _change_rows(sentences, with_entity)
        for sentence in sentences:
            comments = sentence.comments
            sentence.comments = [c for c in comments if split_comment(c)[0] != _DECLARATION_KEY]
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
            _change_rows(sentences, renamed)

    def _new_id(self) -> str:
        name = next(self._fresh_ids)
        self._used_ids.add(name)
        return name


def _has_clusters_of(sentences: list[Sentence], document: Document) -> bool:
    try:
        own = corefud.read_entities(((row, 0) for row in _rows(sentences)), Path())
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


def _change_rows(sentences: list[Sentence], change: Callable[[Row], Row]) -> None:
    for sentence in sentences:
        sentence.rows = list(map(change, sentence.rows))
