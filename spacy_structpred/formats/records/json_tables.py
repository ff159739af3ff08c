"""A whole table in one JSON object, as web services and pandas write it."""

from collections.abc import Iterable, Iterator

from spacy_structpred.files.fields import (
    Field,
    Record,
    record_of,
    unique_names,
    values_of,
)
from spacy_structpred.formats.records.shapes import fits

_INDEX = "index"  # As pandas names it.


def rows_in(table: Record) -> Iterator[Record]:
    """None at all if the object has none of the layouts."""
    values = values_of(table)
    lists = [field for field in table.values() if field.value and fits(field.value, [dict])]
    if fits(values, {"columns": list, "data": [list]}):
        yield from _rows_beside_names(table)
    elif len(lists) == 1:
        yield from map(Field.members, lists[0].items())
    elif all(isinstance(value, list) for value in values.values()):
        if not lists and len(set(map(len, values.values()))) == 1:
            yield from (dict(zip(table, row)) for row in zip(*map(Field.items, table.values())))
    elif all(isinstance(value, dict) and value for value in values.values()):
        yield from _rows_by_label({name: field.members() for name, field in table.items()})


def _rows_beside_names(table: Record) -> Iterator[Record]:
    names, data = unique_names(list(map(str, table["columns"].value))), table["data"]
    if all(len(row) == len(names) for row in data.value):
        rows = (dict(zip(names, row.items())) for row in data.items())
        index = table.get(_INDEX)
        if index and isinstance(index.value, list) and len(index.value) == len(data.value):
            yield from _with_index(rows, index.items())
        else:
            yield from rows


def _rows_by_label(members: dict[str, Record]) -> Iterator[Record]:
    """Either rows by their labels, or columns that have their cells by those labels."""
    labels = next(iter(members.values())).keys()
    are_aligned = all(member.keys() == labels for member in members.values())
    if all(map(str.isdigit, members)) or "text" in labels:
        yield from _with_index(members.values(), map(Field.of, members))
    elif are_aligned and (all(map(str.isdigit, labels)) or "text" in members):
        rows = ({name: column[label] for name, column in members.items()} for label in labels)
        yield from _with_index(rows, map(Field.of, labels))


def _with_index(rows: Iterable[Record], labels: Iterable[Field]) -> Iterator[Record]:
    return (record_of([*row.items(), (_INDEX, label)]) for row, label in zip(rows, labels))
