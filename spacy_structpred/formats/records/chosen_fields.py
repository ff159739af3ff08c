"""Which of our fields a record is to have, as the user names them in `--fields`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

# Names in a list, or in one string with commas between them. None stands for the whole record.
FieldNames = Iterable[str] | str | None

_ALWAYS = ("id", "genre", "text")
_OF_RECORD = ("sentences", "multiword_tokens", "speakers", "clusters", "quotes", "ents")
_OF_SENTENCE = ("text", "readable", "resolved", "speaker", "start", "end", "start_char", "end_char")
_OF_WORD = ("text", "start_char", "lemma", "pos", "tag", "morph", "head", "dep")
_NAMES = (
    *_ALWAYS,
    *_OF_RECORD,
    *(f"sentences.{name}" for name in (*_OF_SENTENCE, "words")),
    *(f"sentences.words.{name}" for name in _OF_WORD),
)


@dataclass(frozen=True)
class ChosenFields:
    """Each tuple is in the order of writing."""

    of_record: tuple[str, ...] = _OF_RECORD
    of_sentence: tuple[str, ...] = _OF_SENTENCE
    of_word: tuple[str, ...] = _OF_WORD
    is_reduced: bool = False


_WHOLE = ChosenFields()


def chosen_fields(fields: FieldNames) -> ChosenFields:
    return _WHOLE if fields is None else _chosen(field_names(fields))


def field_names(fields: Iterable[str] | str) -> tuple[str, ...]:
    """Checked and sorted."""
    names = {name.strip() for name in (fields.split(",") if isinstance(fields, str) else fields)}
    names.discard("")
    unknown = sorted(names.difference(_NAMES))
    if unknown or not names:
        cause = f"There is no field {unknown[0]!r}." if unknown else "No field is named."
        raise ValueError(
            f"{cause} Choose from: {', '.join(_NAMES)}. Your own fields are always written."
        )
    return tuple(sorted(names))


@lru_cache(maxsize=16)
def _chosen(names: tuple[str, ...]) -> ChosenFields:
    def within(parent: str, children: tuple[str, ...]) -> tuple[str, ...]:
        is_whole = "sentences" in names or parent in names
        return tuple(child for child in children if is_whole or f"{parent}.{child}" in names)

    of_word = within("sentences.words", _OF_WORD)
    of_record = {name.partition(".")[0] for name in names}
    if of_word == _OF_WORD:  # They are read back, and a contraction must not pass for one word.
        of_record.add("multiword_tokens")
    in_order = tuple(name for name in _OF_RECORD if name in of_record)
    return ChosenFields(in_order, within("sentences", _OF_SENTENCE), of_word, is_reduced=True)
