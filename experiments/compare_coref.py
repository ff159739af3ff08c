"""Local against non-local features on the plain latent-tree model (tables 3.1 and 3.2)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from statistics import mean
from typing import Any, NamedTuple, cast

from spacy.training import Example

from benchmarks.report import percent, table
from experiments import dissertation
from experiments.coref_inputs import CORPORA, coref_sources
from experiments.inputs import Source, create, predict, sample
from experiments.right_clusters import predict_from_right_clusters
from experiments.runner import argument_parser, run_all, write_results
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.scoring.coref_scorer import score_clusters
from spacy_structpred.scoring.significance import p_value
from spacy_structpred.tasks.coref.gold import CorefGold
from spacy_structpred.tasks.coref.links.templates import FEATURES, local_templates
from spacy_structpred.templates import parse_templates

SCORE = "coref_conll"
SIGNIFICANT = 0.05
KINDS = ("local", "non-local")
RIGHT_CLUSTERS = "dlaso, given the right clusters"
PLAIN = {"rules": False}
Settings = dict[str, Any]
Run = dict[str, Any]


class System(NamedTuple):
    settings: Settings
    n_words: int = 0  # Of training; 0 is all.


def local(method: str = "dlaso") -> Settings:
    """A beam of one is exact here."""
    return {"non_local": False, **dissertation.search(method, 1)}


def without_atoms(*unwanted: str) -> list[str]:
    templates = parse_templates(FEATURES)
    return [str(template) for template in templates if set(unwanted).isdisjoint(template.atoms)]


def both(settings: Settings, n_words: int = 0) -> tuple[System, System]:
    return System(local() | settings, n_words), System(settings, n_words)


def with_method(method: str) -> tuple[System, System]:
    """In an exact search, the latest violation is also the largest."""
    exact = "max_violation" if method == "latest" else method
    return System(local(exact)), System({"update_method": method})


# Each row of a table is a local and a non-local system.
LOCAL, NON_LOCAL = with_method("dlaso")
UPDATES = {
    **{method: with_method(method) for method in dissertation.METHODS},
    "max_violation, against local dlaso": (LOCAL, with_method("max_violation")[1]),
    RIGHT_CLUSTERS: (LOCAL, NON_LOCAL),
}
# The ways in which the dissertation's experiment differs from ours.
CAUSES = {
    "our settings": (LOCAL, NON_LOCAL),
    "its non-local templates": (
        LOCAL,
        System({"features": [*local_templates(FEATURES), *dissertation.CLUSTER_FEATURES]}),
    ),
    "its search": (LOCAL, System(dissertation.COREF_SEARCH)),
    "its training": both(dissertation.COREF_TRAINING),
    "no ranks or repeats": both(
        {"features": without_atoms("rank", "subject_rank", "m.seen", "a.repeats")}
    ),
    "a quarter of the data": both({}, 45_000),
}


@cache
def read_golds(source: Source, n_words: int) -> list[CorefGold]:
    """They are the same for every system, and reading them takes as long as an epoch."""
    nlp, examples, _ = source.load()
    return list(map(create(nlp, "latent_coref", PLAIN).read_gold, sample(examples, n_words)))


def train(source: Source, system: System, epochs: int, seed: int) -> LatentCoref:
    coref = cast(LatentCoref, create(source.load()[0], "latent_coref", PLAIN | system.settings))
    golds = read_golds(source, system.n_words)
    coref.begin(golds)
    coref.seed(seed)
    for _ in range(epochs):
        coref.report.clear()
        coref.learn(golds)
    return coref


def scores_of(examples: Sequence[Example]) -> Run:
    documents = (score_clusters([example])[SCORE] for example in examples)
    return {
        SCORE: score_clusters(examples)[SCORE],
        "documents": [score for score in documents if score is not None],
    }


def train_and_score(source: Source, system: System, epochs: int, seed: int) -> Run:
    coref = train(source, system, epochs, seed)
    data_used = coref.report.diagnostics()["data_used"]
    return scores_of(predict(source.load()[2], coref)) | {"data_used": data_used}


def score_from_right_clusters(source: Source, system: System, epochs: int, seed: int) -> Run:
    coref = train(source, system, epochs, seed)
    return scores_of([predict_from_right_clusters(coref, dev) for dev in source.load()[2]])


def mean_score(runs: Sequence[Run]) -> float:
    return mean(run[SCORE] for run in runs)


def by_document(runs: Sequence[Run]) -> list[dict[str, float]]:
    """Each document's mean over the seeds."""
    return [{SCORE: mean(scores)} for scores in zip(*(run["documents"] for run in runs))]


def gain(runs: Sequence[Run], baseline: Sequence[Run]) -> str:
    """With a star if it is significant."""
    p = p_value(by_document(runs), by_document(baseline), SCORE)
    star = r"\*" if p is not None and p < SIGNIFICANT else ""
    return f"{100 * (mean_score(runs) - mean_score(baseline)):+.1f}{star}"


def comparison(
    runs: Mapping[tuple[str, str, str], list[Run]], rows: Iterable[str], corpora: Sequence[str]
) -> str:
    def cell(corpus: str, row: str) -> str:
        first, second = (runs[corpus, row, kind] for kind in KINDS)
        return (
            f"{percent(mean_score(first))}, {percent(mean_score(second))} ({gain(second, first)})"
        )

    lines = ([row, *(cell(corpus, row) for corpus in corpora)] for row in rows)
    return table(["Local, non-local (gain)", *corpora], lines)


def main() -> None:
    parser = argument_parser(__doc__, "coref")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--corpora", nargs="+", default=list(CORPORA), choices=CORPORA, help="causes use the first"
    )
    args = parser.parse_args()
    sources, first = coref_sources(args.assets, args.cache), args.corpora[0]

    jobs, seeds = {}, range(args.seeds)
    for corpus in args.corpora:
        for row, systems in (UPDATES | CAUSES if corpus == first else UPDATES).items():
            for (kind, system), seed in product(zip(KINDS, systems), seeds):
                is_given = row == RIGHT_CLUSTERS and system is NON_LOCAL
                score = score_from_right_clusters if is_given else train_and_score
                job = partial(score, sources[corpus], system, args.epochs, seed)
                jobs[corpus, row, kind, seed] = job
    results = run_all(jobs, args)
    runs = {key[:3]: [results[(*key[:3], seed)] for seed in seeds] for key in jobs}
    tables = [comparison(runs, UPDATES, args.corpora), comparison(runs, CAUSES, [first])]
    write_results(args.output, results, tables)


if __name__ == "__main__":
    main()
