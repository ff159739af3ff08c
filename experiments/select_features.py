"""Greedy forward and backward selection of templates, within the training set (section 3.3.3).

The unit of selection is a line of the `features` setting, which may stand for several templates.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from benchmarks.corpora import TREEBANKS
from benchmarks.report import percent, plot, table
from experiments.inputs import Source, create, fit, predict
from experiments.runner import argument_parser, run_all, write_json, write_results
from spacy_structpred.tasks.coref.links.templates import FEATURES as COREF_FEATURES
from spacy_structpred.tasks.parsing.templates import FEATURES as PARSER_FEATURES
from spacy_structpred.tasks.tagging.templates import FEATURES as TAGGER_FEATURES

# The default templates, the score to raise, and the components that come before.
TASKS = {
    "perceptron_tagger": (TAGGER_FEATURES, "pos_acc", ()),
    "swap_parser": (PARSER_FEATURES, "dep_las", ("perceptron_tagger",)),
    "doc_segparser": (PARSER_FEATURES, "dep_las", ("perceptron_tagger",)),
    "latent_coref": (COREF_FEATURES, "coref_conll", ("perceptron_tagger", "doc_segparser")),
}


def score(
    source: Source, name: str, features: list[str], epochs: int, on_dev: bool = False
) -> float:
    """Train on three quarters of the training set and score the rest, unless `on_dev`."""
    nlp, train, test = source.load()
    if not on_dev:
        train, test = [example for i, example in enumerate(train) if i % 4], train[::4]
    component = fit(create(nlp, name, {"features": features}), train, epochs)
    return component.score(predict(test, component))[TASKS[name][1]]


def toggled(features: list[str], line: str) -> list[str]:
    return [each for each in features if each != line] if line in features else [*features, line]


def select(
    source: Source, start: list[str], pool: list[str], args: argparse.Namespace
) -> list[tuple[str, list[str], float]]:
    """Each round tries to add or remove every line, and keeps the best changes that still help."""

    def score_all(variants: dict[str, list[str]]) -> dict[str, float]:
        job = partial(partial, score, source, args.component, epochs=args.epochs)
        return run_all({key: job(features) for key, features in variants.items()}, args)

    steps = [("start", start, score_all({"start": start})["start"])]
    for _ in range(args.rounds):
        _, features, best = steps[-1]
        scores = score_all(
            {line: toggled(features, line) for line in start + pool if [line] != features}
        )
        for line in sorted(scores, key=scores.__getitem__, reverse=True)[: args.changes]:
            changed = toggled(steps[-1][1], line)
            if changed and (new := score_all({line: changed})[line]) > steps[-1][2]:
                steps.append((f"{'add' if line in changed else 'remove'} `{line}`", changed, new))
        if steps[-1][2] == best:
            break
    return steps


def main() -> None:
    parser = argument_parser(__doc__, "features")
    parser.add_argument("component", choices=TASKS)
    parser.add_argument("corpus", choices=TREEBANKS)
    parser.add_argument("--pool", type=Path, help="a JSON list of lines that may be added")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--final-epochs", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--changes", type=int, default=4, help="at most, in one round")
    args = parser.parse_args()

    start, _, upstream = TASKS[args.component]
    source = Source(args.assets, args.cache, args.corpus, upstream, args.component == "swap_parser")
    pool = json.loads(args.pool.read_text("utf-8")) if args.pool else []
    steps = select(source, start, [line for line in pool if line not in start], args)
    chosen = {"before": start, "after": steps[-1][1]}
    write_json(args.output / "features.json", chosen["after"])

    job = partial(partial, score, source, args.component, epochs=args.final_epochs, on_dev=True)
    on_dev = run_all({(when,): job(features) for when, features in chosen.items()}, args)
    with plot(args.output / "selection.svg") as (panel,):
        panel.plot([100 * held_out for _, _, held_out in steps], "o-", label="held-out quarter")
        panel.set(xlabel="changes made", ylabel="score", xticks=range(len(steps)))
    tables = [
        table(
            ["Change", "Held-out quarter"], ([change, percent(value)] for change, _, value in steps)
        ),
        table(["Templates", "Dev"], ([when, percent(value)] for (when,), value in on_dev.items())),
    ]
    write_results(args.output, on_dev | {("steps",): steps}, tables)


if __name__ == "__main__":
    main()
