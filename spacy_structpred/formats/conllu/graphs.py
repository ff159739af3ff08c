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

from spacy_structpred.formats.conllu.corefud import ATTRIBUTES
from spacy_structpred.formats.conllu.rows import Row, Sentence
from spacy_structpred.formats.conllu.source import Source

_Arcs = list[tuple[str, str]]  # The id of a head, and a label.


class GraphKeeper:
    """Sees to it that the sentences of one output agree, in whichever order they come."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._start = file.tell() if _can_be_rewritten(file) else None
        self._has_graphs: bool | None = None

    def adapt(self, sentences: list[Sentence], have_graphs: bool) -> None:
        """Call before the sentences of a document are written."""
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
        has_nodes = any(row.is_empty_node for sentence in sentences for row in sentence.rows)
        for sentence in sentences:
            if self._has_graphs and all(row.deps == "_" for row in sentence.rows):
                sentence.rows = list(map(_with_basic_arc, sentence.rows))
            elif have_graphs and not self._has_graphs:
                _set_graph_aside(sentence, ATTRIBUTES if has_nodes else ())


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
    return [row._replace(deps=_deps(arcs.get(row.id, []))) for row, _, _ in carried]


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
            yield node._replace(id=f"{number}.{place}"), node, origin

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
    return row if row.head == "_" else row._replace(deps=f"{row.head}:{row.deprel}")


def _set_graph_aside(sentence: Sentence, to_copy: Sequence[str]) -> None:
    """Coreference that involves the empty nodes will be written anew, so it needs a copy."""

    def without_arcs(row: Row) -> Row:
        arcs = None if row.deps == "_" else row.deps.replace("|", ",")
        copies = {f"Source{key}": value for key in to_copy if (value := row.misc_value(key))}
        return row._replace(deps="_").with_misc({"Deps": arcs, **copies})

    nodes = [row for row in sentence.rows if row.is_empty_node]
    sentence.comments += [f"# empty_node = {' '.join(node)}" for node in nodes]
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
        for line in old:
            columns = line.split("\t")
            is_row = len(columns) == len(Row._fields) and not line.startswith("#")
            new.write("\t".join(_with_basic_arc(Row(*columns))) if is_row else line)
        new.seek(0)
        file.seek(start)
        file.truncate()
        shutil.copyfileobj(new, file)
