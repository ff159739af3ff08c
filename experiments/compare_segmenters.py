"""Ways to find sentences, and what each does to parsing (tables 5.3 and 5.4; figure 5.5)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spacy.training import Example

from benchmarks.corpora import SPOKEN_GENRES
from benchmarks.report import grouped_bars, percent, plot, table
from experiments.inputs import Source, create, fit, predict
from experiments.runner import argument_parser, run_all, write_results
from spacy_structpred.doc.keys import GENRE
from spacy_structpred.scoring.score_names import SCORE_NAMES
from spacy_structpred.scoring.scorers import score_parses
from spacy_structpred.scoring.significance import p_value
from spacy_structpred.training.examples import make_example

CORPORA = ("gum", "gum-stripped", "gothic")
KEYS = ("boundary_f", "dep_las")
COLUMNS = {
    "GUM": ("gum", "all"),
    "stripped": ("gum-stripped", "all"),
    "spoken": ("gum-stripped", "spoken"),
    "Gothic": ("gothic", "all"),
}


def run_systems(documents: Source, sentences: Source, epochs: int) -> dict[str, dict[str, Any]]:
    """But for Joint, a system's sentences are tagged and parsed by the same two sentence models."""
    nlp, train, _ = sentences.load()
    tagger = sentences.upstream_component(nlp, "perceptron_tagger")
    parser = fit(create(nlp, "swap_parser", {}), train, epochs)

    def reparse(segmented: Sequence[Example]) -> list[Example]:
        bare = [make_example(nlp, eg.predicted, gold_sentences=True).predicted for eg in segmented]
        return predict(
            [Example(doc, eg.reference) for doc, eg in zip(bare, segmented)], tagger, parser
        )

    def segment(name: str, **settings: Any) -> list[Example]:
        return predict(dev, fit(create(doc_nlp, name, settings), train, epochs))

    doc_nlp, train, dev = documents.load()
    joint = segment("doc_segparser")
    outputs = {
        "gold": reparse([Example(example.reference, example.reference) for example in dev]),
        "sentencizer": reparse(predict(dev, create(doc_nlp, "sentencizer", {}))),
        "tagger": reparse(segment("perceptron_tagger", find_sentences=True)),
        "NoSyntax": reparse(segment("doc_segparser", trivial_trees=True)),
        "Joint": joint,
        "Joint-Reparsed": reparse(joint),
    }
    return {system: _score_subsets(examples) for system, examples in outputs.items()}


def _score_subsets(examples: list[Example]) -> dict[str, Any]:
    spoken = [eg for eg in examples if eg.reference.user_data.get(GENRE) in SPOKEN_GENRES]
    return {
        name: {"total": score_parses(subset), "documents": [score_parses([eg]) for eg in subset]}
        for name, subset in (("all", examples), ("spoken", spoken))
    }


def _cell(results: dict[str, Any], system: str, subset: str, key: str) -> str:
    """A star marks a significant difference to Joint."""
    p = p_value(results[system][subset]["documents"], results["Joint"][subset]["documents"], key)
    return percent(results[system][subset]["total"][key]) + (
        "\\*" if p is not None and p < 0.05 else ""
    )


def main() -> None:
    parser = argument_parser(__doc__, "segmenters")
    parser.add_argument("--epochs", type=int, default=8)
    args = parser.parse_args()

    source = partial(Source, args.assets, args.cache)
    jobs = {
        (name,): partial(run_systems, source(name), source(name, gold_sentences=True), args.epochs)
        for name in CORPORA
    }
    results = run_all(jobs, args)
    systems = list(results["gum",])
    tables = [
        table(
            [SCORE_NAMES[key], *COLUMNS],
            (
                [s, *(_cell(results[name,], s, subset, key) for name, subset in COLUMNS.values())]
                for s in systems
            ),
        )
        for key in KEYS
    ]
    with plot(args.output / "segmenters.svg", len(KEYS)) as panels:
        for panel, key in zip(panels, KEYS):
            series = {
                s: [100 * results[n,][s][part]["total"][key] for n, part in COLUMNS.values()]
                for s in systems
            }
            grouped_bars(panel, list(COLUMNS), series)
            panel.set(ylabel=SCORE_NAMES[key])
    write_results(args.output, results, tables)


if __name__ == "__main__":
    main()
