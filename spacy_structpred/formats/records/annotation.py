"""Find the annotation among the fields of a record."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from spacy_structpred.files.fields import PREFIX, Record, longest_name, value_of
from spacy_structpred.formats.records import entities, offsets, words
from spacy_structpred.formats.records.details import (
    AFTER_ANSWER,
    BLOCKED,
    REDUCED,
    UNANNOTATED,
    read_details,
)
from spacy_structpred.formats.records.shapes import DETAILS, SHAPES, SPANS, fits, has_only_our_keys

T = TypeVar("T")

_NEVER_EMPTY = ("speakers", "multiword_tokens", DETAILS)  # As we write them.


def was_written_by_us(record: Record) -> bool:
    """Only a text without words has no sentences."""
    sentences, text = value_of(record, "sentences"), value_of(record, "text")
    is_blank = isinstance(text, str) and not text.strip()
    return bool(sentences or is_blank) and fits(sentences, SHAPES["sentences"])


def has_our_results(record: Record) -> bool:
    """All of them, or those that the user chose."""
    return was_written_by_us(record) or fits(value_of(record, DETAILS), {REDUCED: bool})


class Annotation:
    """What a record says about `text`, and which of its fields we are free to write anew.

    Unless the record `is_gold`, a field whose offsets do not fit is just the user's own.
    """

    def __init__(self, record: Record, text: str, is_gold: bool) -> None:
        self._record, self.text, self._is_gold = record, text, is_gold
        self._is_ours = was_written_by_us(record)
        self.own_names: set[str] = set()

        self.details = self._read(DETAILS, read_details) or {}
        self.blocked = self.details.get(BLOCKED, [])
        self.sentences = value_of(record, "sentences") if self._is_ours else []
        self.words = self._read_words()
        self.multiwords = self.words and self._read("multiword_tokens", lambda value, _: value)
        clusters = self._read("clusters", offsets.read_clusters)
        self.clusters = clusters or []
        self.turns = self._read("speakers", offsets.read_turns) or []
        self.quotes = self._read("quotes", offsets.read_quotes) or {}
        self.entities = self._read_entities()
        self.is_reduced = bool(self.details.get(REDUCED))
        if self.is_reduced:  # What its fields were made from is gone, so they are the user's now.
            self.own_names &= {longest_name(record, DETAILS)}
        # Training must not take clusters that were left out for a text that has none.
        self.omits_clusters = is_gold and self.is_reduced and clusters is None

    def cuts(self) -> Iterator[int]:
        """The offsets at which a token must start or end."""
        mentions = (mention for cluster in self.clusters for mention in cluster)
        found = self.entities.found if self.entities else ()
        quotes = (*self.quotes, *(party for parties in self.quotes.values() for party in parties))
        for extent in (*mentions, *self.turns, *found, *quotes, *self.blocked):
            yield from extent[:2] if extent else ()

    def _read(self, name: str, read: Callable[[Any, str], T]) -> T | None:
        full_name, value = longest_name(self._record, name), value_of(self._record, name)
        if value is None:
            if full_name != name:  # It says that the field without a prefix is not ours.
                self.own_names.add(full_name)
            return None
        if not fits(value, SHAPES[name]):
            return None
        try:
            result = read(value, self.text)
        except ValueError:
            if self._is_gold:
                raise
            return None
        is_prefixed = full_name.startswith(PREFIX) or name == DETAILS
        could_be_ours = (self._is_ours or is_prefixed) and (value or name not in _NEVER_EMPTY)
        if could_be_ours and has_only_our_keys(name, value):
            self.own_names.add(full_name)
        return result

    def _read_words(self) -> words.PlacedWords | None:
        if not self._is_ours:
            return words.read_tokens(self._record, self.text) if self._is_gold else None
        name = longest_name(self._record, "sentences")
        if has_only_our_keys("sentences", self.sentences):
            self.own_names.add(name)
        try:
            return words.read_sentences(self.sentences, self.text)
        except ValueError as error:
            raise ValueError(f'{error}. Remove "{name}" to annotate it afresh') from None

    def _read_entities(self) -> entities.Entities | None:
        """Those of other programs would keep a recogniser from finding its own."""
        record, value = self._record, value_of(self._record, "ents")
        if self._is_gold and self._are_spans_newest():
            return entities.read_spans(record, self.text)
        if self._is_gold and value and fits(value, SPANS):
            return entities.read_entities(value, self.text)
        is_foreign = fits(value, SHAPES["ents"]) and not has_only_our_keys("ents", value)
        if is_foreign and not self._is_gold:
            return None
        found = self._read("ents", entities.read_entities)
        if found and found.unknown:
            self.own_names.discard(longest_name(record, "ents"))
        if found:
            found.unknown.extend(self.details.get(UNANNOTATED, ()))
        return found

    def _are_spans_newest(self) -> bool:
        """Prodigy passes our fields on, so a task may have our entities and their correction."""
        if entities.has_answer(self._record):
            return not self.details.get(AFTER_ANSWER)
        return not self._is_ours and entities.has_only_spans(self._record)
