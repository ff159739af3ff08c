"""The `Entity` attribute of CorefUD.

Of a discontinuous mention, the first part is kept. A mention of empty nodes alone is left out.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_structpred.doc.clusters import Cluster, in_text_order
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.brackets import Bracket, BracketReader, brackets_by_word
from spacy_structpred.formats.conllu.rows import Row
from spacy_structpred.formats.document import Document

# The attributes of MISC that name entities. `SplitAnt` is found in some corpora for `SplitAnte`.
ATTRIBUTES = ("Entity", "Bridge", "SplitAnte", "SplitAnt")
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PART = re.compile(r"(.*)\[(\d+)/\d+\]")
_LATER_PARTS = ""


def read_entities(rows: Iterable[tuple[Row, int]], path: Path) -> list[Cluster]:
    """`rows` are those of a whole document, with their line numbers."""
    reader = BracketReader(path)
    n_words = 0
    for row, line in rows:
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


def entity_values(document: Document, ids: Sequence[str], rows: Iterable[Row]) -> dict[int, str]:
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
