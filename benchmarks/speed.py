"""How fast a pipeline is beside en_core_web_sm, on long documents and on two threads."""

import argparse
from dataclasses import replace
from pathlib import Path

import spacy

from benchmarks.timing import BASELINE, Job, time_jobs, time_side_by_side

SHORT, LONG = 20_000, 200_000
NO_LEMMAS = ("perceptron_lemmatizer",)  # The baseline has none either.


def make_jobs(model: str) -> dict[str, Job]:
    syntax = Job(model, exclude=(*NO_LEMMAS, "latent_coref"))
    jobs = {"en_core_web_sm": BASELINE, "tagger and parser": syntax}
    if "latent_coref" in spacy.load(model).pipe_names:
        jobs["with latent_coref"] = Job(model, exclude=NO_LEMMAS)
        jobs["latent_coref alone"] = Job(model, first_timed="latent_coref")
    return jobs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a pipeline with perceptron_tagger and doc_segparser")
    parser.add_argument("--greedy", help="a pipeline that was trained with the greedy config")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    jobs = make_jobs(args.model)
    if args.greedy:
        jobs["greedy"] = Job(args.greedy, exclude=NO_LEMMAS)
    timings = time_jobs(jobs, args.data, args.rounds)
    for name, timing in timings.items():
        ratio = timing.speed / timings["en_core_web_sm"].speed
        print(f"{name:<22}{timing.speed:>9,.0f} words/s {ratio:>6.1f} times en_core_web_sm")

    for name in sorted(jobs.keys() & {"tagger and parser", "latent_coref alone"}):
        sized = {str(length): replace(jobs[name], shape=length) for length in (SHORT, LONG)}
        short, long = time_jobs(sized, args.data, args.rounds).values()
        print(
            f"{name}: one Doc of {long.words:,} words takes "
            f"{long.seconds / short.seconds:.1f} times as long as one of {short.words:,}"
        )

    one = replace(jobs["tagger and parser"], shape=1000, n_docs=200)
    config = {f"components.{name}.n_threads": 2 for name in ("perceptron_tagger", "doc_segparser")}
    threads = time_jobs({"1": one, "2": replace(one, config=config)}, args.data, args.rounds)
    by_threads = threads["2"].speed / threads["1"].speed
    by_processes = time_side_by_side(one, args.data) / threads["1"].speed
    print(f"Over one thread: two threads {by_threads:.2f} times, two processes {by_processes:.2f}")


if __name__ == "__main__":
    main()
