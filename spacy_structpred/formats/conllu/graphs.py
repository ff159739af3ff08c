"""Enhanced graphs in the output. A valid file has one in every sentence, or in none."""

import io
import os
import shutil
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from spacy_structpred.formats.conllu.columns import ENTITY_ATTRIBUTES
from spacy_structpred.formats.conllu.rows import COLUMNS, Row, Sentence
from spacy_structpred.formats.conllu.source import Source

_Arcs = list[tuple[str, str]]  # The id of a head, and a label.


class GraphKeeper:
    """Sees to it that the sentences of one output agree, in whichever order they come."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._start = file.tell() if _can_be_rewritten(file) else None
        self._has_graphs: bool | None = None

    def admit(self, have_graphs: bool) -> bool:
        """Call before the sentences of a document are written. Says whether they need graphs."""
        if have_graphs and self._has_graphs is False and self._start is not None:
            _add_graphs(self._file, self._start)
            self._has_graphs = True
        elif self._has_graphs is None:
            self._has_graphs = have_graphs
        if have_graphs and not self._has_graphs:
            warnings.warn(
                "Sentences without enhanced graphs have been sent already, so the graphs of later "
                "ones go into MISC and comments. An uncompressed file would keep them in DEPS.",
                stacklevel=2,
            )
        return self._has_graphs


def add_missing_graphs(sentences: list[Sentence]) -> None:
    for sentence in sentences:
        if all(row.deps == "_" for row in sentence.rows):
            sentence.rows = list(map(_with_basic_arc, sentence.rows))


def with_basic_arcs(text: str) -> str:
    """Give graphs to lines of CoNLL-U that have none."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if len(columns := line.split("\t")) == len(COLUMNS) and not line.startswith("#"):
            lines[number] = str(_with_basic_arc(Row(*columns)))
    return "\n".join(lines)


def set_graphs_aside(sentences: list[Sentence]) -> None:
    has_nodes = any(row.is_empty_node for sentence in sentences for row in sentence.rows)
    for sentence in sentences:
        _set_graph_aside(sentence, ENTITY_ATTRIBUTES if has_nodes else ())


def with_carried_graph(rows: list[Row], extent: range, source: Source) -> list[Row]:
    """Give a sentence with new bounds or words the empty nodes and the arcs that lie within it."""
    carried = list(_with_empty_nodes(rows, extent, source))
    new_ids = {(origin, old.id): row.id for row, old, origin in carried if old}
    arcs: dict[str, _Arcs] = {row.id: [] for row, _, _ in carried if not row.multiword_range}
    for row, old, origin in carried:
        for arc in old.deps.split("|") if old else ():
            head, _, label = arc.partition(":")
            if new_head := "0" if head == "0" else new_ids.get((origin, head)):
                arcs[row.id].append((new_head, label))
    if source.has_enhanced_arcs:
        _connect(arcs, rows)
    return [row.replace(deps=_deps(arcs.get(row.id, []))) for row, _, _ in carried]


def _with_empty_nodes(
    rows: list[Row], extent: range, source: Source
) -> Iterator[tuple[Row, Row | None, int | None]]:
    """Each row with the one of the input that it comes from."""
    following: dict[int, list[tuple[Row, int]]] = defaultdict(list)
    for number, word in enumerate(extent, start=1):
        for node in source.empty_nodes.get(word, ()):
            following[number - node[0].id.startswith("0.")].append(node)

    def nodes_after(number: int) -> Iterator[tuple[Row, Row, int]]:
        for place, (node, origin) in enumerate(following.get(number, ()), start=1):
            yield node.replace(id=f"{number}.{place}"), node, origin

    yield from nodes_after(0)
    for row in rows:
        if row.is_word:
            word = extent[int(row.id) - 1]
            yield row, source.words.get(word), source.origins.get(word)
            yield from nodes_after(int(row.id))
        else:
            yield row, None, None


def _connect(arcs: dict[str, _Arcs], rows: list[Row]) -> None:
    """A word that the root does not reach gets its basic arc, and an empty node the root word."""
    dependents = defaultdict(list)
    for node, own in arcs.items():
        for head, _ in own:
            dependents[head].append(node)
    reached, pending = set(), ["0"]
    while pending:
        if (node := pending.pop()) not in reached:
            reached.add(node)
            pending += dependents[node]
    basic = {row.id: (row.head, row.deprel) for row in rows if row.head != "_"}
    root = next((row.id for row in rows if row.head == "0"), None)
    for node in arcs.keys() - reached if root else ():
        arcs[node].append(basic.get(node, (str(root), "dep")))


def _deps(arcs: _Arcs) -> str:
    ordered = sorted(set(arcs), key=lambda arc: (list(map(int, arc[0].split("."))), arc[1]))
    return "|".join(map(":".join, ordered)) or "_"


def _with_basic_arc(row: Row) -> Row:
    """A tree is an enhanced graph too."""
    return row if row.head == "_" else row.replace(deps=f"{row.head}:{row.deprel}")


def _set_graph_aside(sentence: Sentence, to_copy: Sequence[str]) -> None:
    """Coreference that involves the empty nodes will be written anew, so it needs a copy."""

    def without_arcs(row: Row) -> Row:
        arcs = None if row.deps == "_" else row.deps.replace("|", ",")
        copies = {f"Source{key}": value for key in to_copy if (value := row.misc_value(key))}
        return row.replace(deps="_").with_misc({"Deps": arcs, **copies})

    nodes = [row for row in sentence.rows if row.is_empty_node]
    sentence.comments += ["# empty_node = " + str(node).replace("\t", " ") for node in nodes]
    sentence.rows = [without_arcs(row) for row in sentence.rows if not row.is_empty_node]


def _can_be_rewritten(file: TextIO) -> bool:
    """Neither a pipe nor a compressed file can."""
    if not isinstance(getattr(file, "buffer", None), io.BufferedWriter | io.BufferedRandom):
        return isinstance(file, io.StringIO)
    try:
        path = Path(file.name)
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(file.fileno()))
    except (OSError, AttributeError, TypeError):  # It has no name.
        return False


def _add_graphs(file: TextIO, start: int) -> None:
    """To all that has been written."""
    file.flush()
    with (
        nullcontext(file)
        if file.readable()
        else Path(file.name).open(encoding=file.encoding) as old,
        tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as new,
    ):
        old.seek(start)
        new.writelines(map(with_basic_arcs, old))
        new.seek(0)
        file.seek(start)
        file.truncate()
        shutil.copyfileobj(new, file)
