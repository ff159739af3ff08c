"""How loops over the extensions, and the scorers, grow when their input is ten times as long."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from benchmarks.report import table
from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.scoring.coref_scorer import score_resolver
from spacy_structpred.scoring.scorers import score_parser, score_tagger

TALK = (Path(__file__).parent.parent / "examples/talk.txt").read_text("utf-8").split()
N_WORDS = 4_000
N_CLUSTERS = 1_200
N_ROUNDS = 3
MOST_GROWTH = 15

# Prepares fresh input, so that no round finds an index that another has built.
Setup = Callable[[], Callable[[], object]]


def mentions(doc: Doc) -> list[Span]:
    return [mention for cluster in get_clusters(doc) for mention in cluster]


PARTS: dict[str, Callable[[Doc], Iterable[Any]]] = {
    "Doc": lambda doc: [doc],
    "token": iter,
    "sentence": lambda doc: doc.sents,
    "mention": mentions,
}
EXTENSIONS = {
    "Doc": """coref_clusters coref_resolved coref_replacements coref_entities dependency_arcs
        sentence_starts""",
    "token": "coref_clusters boundary_margin",
    "sentence": "noun_chunks coref_resolved dependency_arcs is_projective n_best_trees time_range",
    "mention": "coref_cluster coref_main coref_antecedent coref_margin dependency_arcs time_range",
}


def annotated(nlp: Language, n_words: int) -> Doc:
    """The talk repeats, so the clusters of its names and nouns grow with the Doc."""
    doc = Doc(nlp.vocab, (TALK * n_words)[:n_words])
    TIMES.set(doc, [[t.idx, t.idx + len(t), t.i, t.i + 1] for t in doc])
    return nlp(doc)


def reading(doc: Doc, part: str, name: str) -> Setup:
    def setup() -> Callable[[], object]:
        items = list(PARTS[part](doc.copy()))

        def read_all() -> None:
            for item in items:
                item._.get(name)

        return read_all

    return setup


def scoring(scorer: Callable[..., object], predicted: Doc, gold: Doc) -> Setup:
    return lambda: lambda: scorer([Example(predicted, gold)])


def in_pairs(nlp: Language, n_clusters: int, shift: int) -> Doc:
    """With a shift of one, each cluster overlaps two unshifted ones, which makes one long chain."""
    doc = Doc(nlp.vocab, ["it"] * (2 * n_clusters + 1))
    starts = range(shift, 2 * n_clusters, 2)
    set_clusters(doc, [[(i, i + 1), (i + 1, i + 2)] for i in starts])
    return doc


def cases(nlp: Language, factor: int) -> Iterator[tuple[str, Setup]]:
    doc = annotated(nlp, factor * N_WORDS)
    for part, names in EXTENSIONS.items():
        for name in names.split():
            yield f"`{name}` of each {part}", reading(doc, part, name)
    scorers = {"tags": score_tagger, "trees": score_parser, "coreference": score_resolver}
    for name, scorer in scorers.items():
        yield f"scoring {name}", scoring(scorer, doc.copy(), doc)
    gold, same, shifted = (in_pairs(nlp, factor * N_CLUSTERS, shift) for shift in (0, 0, 1))
    yield f"scoring {N_CLUSTERS:,} clusters", scoring(score_resolver, same, gold)
    yield f"scoring a chain of {N_CLUSTERS:,} clusters", scoring(score_resolver, shifted, gold)


def seconds(setup: Setup) -> float:
    """Without the garbage collector, whose passes depend on all else that the process holds."""
    work = setup()
    gc.disable()
    start = time.process_time()
    work()
    elapsed = time.process_time() - start
    gc.enable()
    return elapsed


def peak_bytes(setup: Setup) -> int:
    work = setup()
    gc.collect()
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth() -> str:
    settings = {"n_best": 2, "boundary_margins": True}
    config = {"components": {"doc_segparser": settings}}
    nlp = spacy.load("spacy_structpred", exclude=["ner"], config=config)
    rows, n_over = [], 0
    for (name, usual), (_, long) in zip(cases(nlp, 1), cases(nlp, 10)):
        rounds = [(seconds(usual), seconds(long)) for _ in range(N_ROUNDS)]
        time_usual, time_long = map(min, zip(*rounds))
        memory_usual, memory_long = peak_bytes(usual), peak_bytes(long)
        ratios = time_long / time_usual, memory_long / memory_usual
        n_over += max(ratios) > MOST_GROWTH
        costs = f"{1000 * time_usual:.1f}", f"{memory_usual / 1000:,.0f}"
        rows.append([name, *costs, *(f"{ratio:.1f}" for ratio in ratios)])
    header = [f"{N_WORDS:,} words", "ms", "kB", "Ten times as long: time ×", "memory ×"]
    return f"{table(header, rows)}{n_over} of these grow more than {MOST_GROWTH} times"
