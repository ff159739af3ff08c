"""Update methods on whole documents (table 3.1; figures 3.6 to 3.9 and 5.6 to 5.8)."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.report import percent, plot, table
from experiments import dissertation
from experiments.dissertation import METHODS
from experiments.inputs import Source, create, fit, predict, sample
from experiments.runner import argument_parser, run_all, write_results
from spacy_structpred.scoring.score_names import SCORE_NAMES

SCORES = {"doc_segparser": ("dep_las", "boundary_f"), "latent_coref": ("coref_conll",)}
Curve = list[dict[str, float]]


def learning_curve(
    source: Source, name: str, settings: dict[str, Any], n_words: int, dev_words: int, epochs: int
) -> Curve:
    nlp, train, dev = source.load()
    train, dev = sample(train, n_words), sample(dev, dev_words)
    component = fit(create(nlp, name, settings), train, epochs=0)
    curve = []
    for epoch in range(1, epochs + 1):
        component.report.clear()
        component.update(train)
        curve.append({"epoch": epoch, **component.report.diagnostics()})
        if epoch in (2, 5, epochs) or epoch % max(epochs // 6, 1) == 0:
            scores = component.score(predict(dev, component))
            curve[-1] |= {key: scores[key] for key in SCORES[name]}
    return curve


def draw(path: Path, name: str, curves: Mapping[tuple[str, int], Curve]) -> None:
    keys = [*SCORES[name], "data_used"]
    colours = {method: f"C{i}" for i, method in enumerate(dict.fromkeys(m for m, _ in curves))}
    with plot(path, len(keys)) as panels:
        for panel, key in zip(panels, keys):
            for (method, width), curve in curves.items():
                points = [(point["epoch"], 100 * point[key]) for point in curve if key in point]
                style = "--" if width > 20 else "-"
                panel.plot(
                    *zip(*points), style, color=colours[method], label=f"{method}, beam {width}"
                )
            panel.set(xlabel="epoch", ylabel=SCORE_NAMES.get(key, "training data used (%)"))


def summarize(name: str, curves: Mapping[tuple[str, int], Curve]) -> str:
    """The last epoch, and the peak of the main score, which is what table 3.1 reports."""
    keys = SCORES[name]
    names = [SCORE_NAMES[key] for key in keys]
    header = ["Update", "Beam", *names, f"Best {names[0]}", "Data used (%)"]
    rows = []
    for search, curve in curves.items():
        best = max(point[keys[0]] for point in curve if keys[0] in point)
        figures = [*(curve[-1][key] for key in keys), best, curve[-1]["data_used"]]
        rows.append([*search, *map(percent, figures)])
    return table(header, rows)


def main() -> None:
    parser = argument_parser(__doc__, "updates")
    parser.add_argument("--epochs", type=int, default=60)
    parser.add_argument("--parser-words", type=int, default=12_000, help="of training; 0 is all")
    parser.add_argument("--parser-dev-words", type=int, default=10_000)
    parser.add_argument("--coref-words", type=int, default=45_000)
    parser.add_argument("--wide", nargs="*", default=["early", "max_violation"], choices=METHODS)
    args = parser.parse_args()

    parsed = Source(args.assets, args.cache, "ontogum", ("perceptron_tagger", "doc_segparser"))
    tagged = Source(args.assets, args.cache, "gum-stripped")
    tasks = {
        "doc_segparser": (
            tagged,
            dissertation.JOINT_PARSER,
            args.parser_words,
            args.parser_dev_words,
        ),
        "latent_coref": (parsed, dissertation.COREF, args.coref_words, 0),
    }
    searches = [("greedy", 1), *((m, 20) for m in METHODS), *((m, 100) for m in args.wide)]
    jobs = {}
    for name, (source, settings, words, dev_words) in tasks.items():
        variants = {search: dissertation.search(*search) for search in searches}
        if name == "latent_coref":
            variants["local", 1] = dissertation.search("dlaso", 1) | {"non_local": False}
        for search, variant in variants.items():
            jobs[(name, *search)] = partial(
                learning_curve, source, name, settings | variant, words, dev_words, args.epochs
            )
    results = run_all(jobs, args)

    tables = []
    for name in SCORES:
        curves = {key[1:]: curve for key, curve in results.items() if key[0] == name}
        draw(args.output / f"{name}.svg", name, curves)
        tables.append(summarize(name, curves))
    write_results(args.output, results, tables)


if __name__ == "__main__":
    main()
