"""Choose the column or the field of a record that has its text."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import mean
from typing import Any

from spacy_structpred.files.fields import Numbered, Record, longest_name, values_of
from spacy_structpred.files.limits import sample
from spacy_structpred.files.source import FormatError
from spacy_structpred.text.spacing import UNSPACED

_USUAL_NAME = re.compile(
    r"(?:\w+[ _.-]){0,2}(?:text|body|comment|content|description|feedback|message|paragraph"
    r"|passage|review|sentence|story|transcript|tweet|utterance)s?",
    re.I,
)
# Where words are not spaced, two characters count as one.
_WORD = re.compile(
    rf"{UNSPACED.pattern}{{2}}|(?<!\S)[\"'“‘(]?([^\W\d_]+(?:['’-][^\W\d_]+)*)[^\w\s]*(?!\S)"
)
_FEWEST_WORDS = 3  # In prose, on average.
_SAMPLED_RECORDS, _SAMPLED_CHARACTERS = 100, 1_000_000
_JUDGED_CHARACTERS = 500
_LISTED_COLUMNS = 50
_DEEPEST_FIELD = 5


def is_usual_name(name: str) -> bool:
    return bool(_USUAL_NAME.fullmatch(name))


def named_column(names: Iterable[str], wanted: str | None) -> str | None:
    """`wanted`, or else `text`, in any letter case if that leaves no doubt."""
    names = list(names)
    wanted = wanted or longest_name(names, "text")
    if wanted in names:
        return wanted
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def text_in(record: Record, column: str) -> str:
    cells = {column: record[column].value} if column in record else _cells(values_of(record))
    if column not in cells or not (isinstance(cells[column], str) or _is_null(cells[column])):
        raise ValueError(f'expected an object with a string as its "{column}"')
    return "" if _is_null(cells[column]) else cells[column]


def has_prose(record: Record) -> bool:
    strings = (field.value for field in record.values() if isinstance(field.value, str))
    return any(_is_prose([string[:_JUDGED_CHARACTERS]]) for string in strings)


def _is_null(value: Any) -> bool:
    """An empty cell is exported as null, or by Python as NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def _cells(values: dict[str, Any], depth: int = _DEEPEST_FIELD) -> dict[str, Any]:
    """A field inside an object is named as in `data.text`."""
    nested = {
        f"{name}.{inner}": cell
        for name, value in values.items()
        if depth and isinstance(value, dict)
        for inner, cell in _cells(value, depth - 1).items()
    }
    return values | nested | values


def with_text_columns(
    records: Iterable[Numbered], path: Path, wanted: str | None
) -> Iterator[tuple[int, Record | str, str]]:
    """Read ahead only if a name does not settle it: a pipe may be waiting for an answer."""
    records = iter(records)
    for number, first in records:
        if not isinstance(first, str):
            break
        yield number, first, ""
    else:
        return
    ahead: list[Numbered] = [(number, first)]
    if not (usual := named_column(first, wanted)):
        following = islice(records, _SAMPLED_RECORDS)
        ahead += sample(following, lambda each: size_of(each[1]), _SAMPLED_CHARACTERS)
        try:
            usual = _column_of([each for _, each in ahead if not isinstance(each, str)], wanted)
        except ValueError as error:
            raise FormatError(path, number, str(error)) from None
    for number, record in chain(ahead, records):
        own = None if isinstance(record, str) else named_column(record, wanted)
        yield number, record, own or usual


def size_of(record: Record | str) -> int:
    """In characters."""
    return 0 if isinstance(record, str) else sum(len(field.written) for field in record.values())


def _column_of(records: list[Record], wanted: str | None) -> str:
    texts = _strings_by_column(records)
    if named := named_column(texts, wanted):
        return named
    listed = ", ".join(f'"{name}"' for name in list(texts)[:_LISTED_COLUMNS])
    if not listed:
        raise ValueError('no field has a string. Expected records such as {"text": "Hello."}')
    if wanted:
        raise ValueError(f'there is no column "{wanted}". The columns are: {listed}')
    outer = {name for record in records for name in record}
    candidates = {k: values for k, values in texts.items() if k in outer or k.endswith(".text")}
    if len(plausible := _plausible(candidates, len(records))) == 1:
        return plausible[0]
    raise ValueError(
        'no column is named "text", and it is unclear which has the text. '
        f"Name one of these with --text-column: {listed}"
    )


def _strings_by_column(records: list[Record]) -> dict[str, list[str]]:
    """Of the columns that can hold a text, the starts of the cells that are not empty."""
    texts: dict[str, list[str]] = {}
    for record in records:
        for name, value in _cells(values_of(record)).items():
            if isinstance(value, str) and value.strip():
                texts.setdefault(name, []).append(value[:_JUDGED_CHARACTERS])
            elif isinstance(value, str) or _is_null(value):
                texts.setdefault(name, [])
    return texts


def _plausible(texts: dict[str, list[str]], n_records: int) -> list[str]:
    with_words = [name for name, values in texts.items() if any(map(_WORD.search, values))]
    prose = [name for name in with_words if _is_prose(texts[name])]
    if n_records == 1 and not prose:  # One short value could be anything.
        return []
    usual = list(filter(is_usual_name, with_words))
    if not usual and n_records > _SAMPLED_RECORDS:
        # Few people fill in an optional comment, so the first may come after the sample.
        usual = [name for name in texts if is_usual_name(name) and not texts[name]]
    if prose or usual:
        return list({*prose, *usual})
    has_names = any(all(map(str.istitle, texts[name])) for name in with_words)
    return [] if has_names and len(texts) > 1 else with_words


def _is_prose(values: list[str]) -> bool:
    """Unlike names, which have a capital in every word, and unlike labels, codes and dates."""
    return mean(map(_n_words_of_prose, values)) >= _FEWEST_WORDS


def _n_words_of_prose(value: str) -> int:
    words = _WORD.findall(value)
    if len(words) > 1 and value.rstrip().endswith((".", "!", "?")):
        return len(words) + 1
    is_name = len(words) < 2 * _FEWEST_WORDS and all(word[:1].isupper() for word in words)
    return 0 if is_name else len(words)
