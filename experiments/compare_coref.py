"""Local against non-local coreference over several seeds, and the curve of `link_threshold`."""

from dataclasses import replace
from functools import partial
from statistics import mean

from benchmarks.report import percent, table
from experiments.inputs import Source, create, fit, predict
from experiments.runner import argument_parser, run_all, write_results

THRESHOLDS = (-2.0, -1.0, 0.0, 1.0, 2.0)
SEEDS = range(3)
EPOCHS = 15


def train_and_score(source: Source, non_local: bool, seed: int) -> dict[str, dict[str, float]]:
    nlp, train, dev = source.load()
    coref = fit(create(nlp, "latent_coref", {"non_local": non_local}), train, EPOCHS, seed)
    scores = {}
    for threshold in THRESHOLDS:
        coref.settings = replace(coref.settings, link_threshold=threshold)
        scores[str(threshold)] = coref.score(predict(dev, coref))
    return scores


def main() -> None:
    args = argument_parser(__doc__, "coref").parse_args()
    source = Source(args.assets, args.cache, "ontogum", ("perceptron_tagger", "doc_segparser"))
    models = {"local": False, "non-local": True}
    jobs = {
        (m, seed): partial(train_and_score, source, models[m], seed)
        for m in models
        for seed in SEEDS
    }
    results = run_all(jobs, args)

    by_seed = {m: [results[m, seed]["0.0"]["coref_conll"] for seed in SEEDS] for m in models}
    rows = ([model, *map(percent, [*scores, mean(scores)])] for model, scores in by_seed.items())
    keys = ("coref_muc_p", "coref_muc_r", "coref_conll")
    curve = (
        [
            t,
            *(
                percent(mean(results["non-local", seed][str(t)][key] for seed in SEEDS))
                for key in keys
            ),
        ]
        for t in THRESHOLDS
    )
    tables = [
        table(["CoNLL score", *(f"seed {seed}" for seed in SEEDS), "mean"], rows),
        table(["`link_threshold`", "MUC precision", "MUC recall", "CoNLL score"], curve),
    ]
    write_results(args.output, results, tables)


if __name__ == "__main__":
    main()
