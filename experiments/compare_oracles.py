"""The five oracles, with a greedy parser and with a beam (tables 4.1 to 4.4)."""

from functools import partial
from itertools import product
from typing import Any

from benchmarks.report import grouped_bars, percent, plot, table
from experiments import dissertation
from experiments.inputs import Source, create, fit, predict, sample
from experiments.runner import argument_parser, run_all, write_results
from spacy_structpred.tasks.settings.parsing import ORACLES
from spacy_structpred.text.trees import projective_arcs

CORPORA = ("gothic", "hungarian", "ewt")
SEARCHES = {"greedy": ("greedy", 1), "beam": ("max_violation", 20)}
STATIC_ORACLES = ("eager", "lazy", "minimal")


def train_and_score(
    source: Source, settings: dict[str, Any], n_words: int, epochs: int
) -> dict[str, float]:
    nlp, train, dev = source.load()
    train = sample(train, n_words)
    parser = fit(create(nlp, "swap_parser", settings), train, epochs - 1)
    parser.report.clear()
    parser.update(train)
    return {"dep_las": parser.score(predict(dev, parser))["dep_las"], **parser.report.diagnostics()}


def statistics(source: Source) -> dict[str, int]:
    """Of the whole training set."""
    nlp, train, _ = source.load()
    sentences = [sentence for example in train for sentence in example.reference.sents]
    trees = ([token.head.i - sentence.start for token in sentence] for sentence in sentences)
    counts = {
        "sentences": len(sentences),
        "crossing": sum(not all(projective_arcs(t)) for t in trees),
    }
    for oracle in STATIC_ORACLES:
        settings = {
            "oracle": oracle,
            "update_method": "greedy",
            "features": ["bias"],
            "label_features": ["bias"],
        }
        report = fit(create(nlp, "swap_parser", settings), train, epochs=1).report
        counts |= {oracle: report["swaps"], "fallbacks": report["fallbacks"]}
    return counts


def main() -> None:
    parser = argument_parser(__doc__, "oracles")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--words", type=int, default=40_000, help="of training; 0 is all")
    args = parser.parse_args()

    sources = {name: Source(args.assets, args.cache, name, gold_sentences=True) for name in CORPORA}
    jobs: dict[tuple[str, ...], partial[Any]] = {
        (name,): partial(statistics, sources[name]) for name in CORPORA
    }
    for name, search, oracle in product(CORPORA, SEARCHES, ORACLES):
        settings = dissertation.SEARCH | dissertation.search(*SEARCHES[search]) | {"oracle": oracle}
        jobs[name, search, oracle] = partial(
            train_and_score, sources[name], settings, args.words, args.epochs
        )
    results = run_all(jobs, args)

    header = [
        "Training set",
        "Sentences",
        "Non-projective (%)",
        "Swaps: eager",
        "lazy",
        "minimal",
        "Fallbacks",
    ]
    rows = [
        [
            name,
            c["sentences"],
            percent(c["crossing"] / c["sentences"]),
            *(c[key] for key in (*STATIC_ORACLES, "fallbacks")),
        ]
        for name in CORPORA
        for c in [results[name,]]
    ]
    tables = [table(header, rows)]
    columns = list(product(SEARCHES, CORPORA))
    rows = [
        [oracle, *(percent(results[n, s, oracle]["dep_las"]) for s, n in columns)]
        for oracle in ORACLES
    ]
    tables.append(table(["LAS", *(f"{name}, {search}" for search, name in columns)], rows))

    with plot(args.output / "oracles.svg", len(SEARCHES)) as panels:
        for panel, search in zip(panels, SEARCHES):
            las = {
                o: [100 * results[name, search, o]["dep_las"] for name in CORPORA] for o in ORACLES
            }
            grouped_bars(
                panel,
                CORPORA,
                {o: [a - b for a, b in zip(las[o], las["eager"])] for o in ORACLES[1:]},
            )
            panel.set(title=search, ylabel="LAS over the eager oracle")
    write_results(args.output, results, tables)


if __name__ == "__main__":
    main()
