"""Our pipelines beside spaCy's parser and UDPipe 1, all trained on the same data.

What is not in the cache is trained first, which takes up to two hours for each peer.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.corpora import TREEBANKS
from benchmarks.report import percent, plot, table
from benchmarks.timing import BASELINE, Job, time_jobs
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.evaluation import evaluate

# UDPipe finds sentences only as part of tokenizing, so it is left out where words are given.
SYSTEMS = {
    "gum-stripped": ("structpred", "spacy"),
    **dict.fromkeys(("ewt", "gothic", "hungarian"), ("structpred", "spacy", "udpipe")),
}
SHAPES = {"documents": "Words/s", "sentences": "a Doc a sentence", "text": "from raw text"}
BEAM_WIDTHS = (1, 2, 4, 8, 16)


def trained_jobs(args: argparse.Namespace) -> dict[str, Job]:
    jobs = {}
    for treebank, systems in SYSTEMS.items():
        for system in systems:
            folder = args.cache / f"{system}-{treebank}"
            if not (folder.exists() or args.cached_only):
                options = ["--data", args.data, "--cache", args.cache]
                command = [sys.executable, "-m", "benchmarks.train", system, treebank, *options]
                subprocess.run(command, check=True)
            if folder.exists():
                jobs[f"{treebank}, {system}"] = Job(
                    str(folder / "model"), treebank=TREEBANKS[treebank]
                )
    return jobs


def measure(job: Job, shapes: list[str], args: argparse.Namespace) -> dict[str, Any]:
    nlp, treebank = job.load(), job.treebank
    result: dict[str, Any] = evaluate(
        nlp, treebank.read(args.data, "dev", nlp), gold_sentences=treebank.gold_sentences
    )
    timings = time_jobs(
        {shape: replace(job, shape=shape) for shape in shapes}, args.data, args.rounds
    )
    result |= {shape: timing.speed for shape, timing in timings.items()}
    result.update(load=timings["documents"].load_seconds, peak=timings["documents"].peak_megabytes)
    training = Path(job.model).with_name("training.json")
    if job.model == BASELINE.model:
        return result | {"dep_las": None}  # Its labels are not UD.
    return result | json.loads(training.read_text())


def make_row(name: str, result: dict[str, Any]) -> list[str]:
    return [
        name,
        *(percent(result.get(key)) for key in ("dep_las", "boundary_f")),
        *(f"{round(result[shape], -2):,.0f}" if shape in result else "" for shape in SHAPES),
        f"{result['cpu_seconds'] / 60:.1f}" if "cpu_seconds" in result else "",
        f"{result['peak']:.0f}",
        f"{result['load']:.2f}",
    ]


def draw(path: Path, beams: dict[int, dict[str, Any]], peer: dict[str, Any] | None) -> None:
    with plot(path) as (panel,):
        points = {width: (r["documents"] / 1000, 100 * r["dep_las"]) for width, r in beams.items()}
        panel.plot(*zip(*points.values()), "o-", label="tagger and parser,\nby beam width")
        for width, point in points.items():
            panel.annotate(str(width), point, (4, 4), textcoords="offset points", fontsize=8)
        if peer:
            panel.plot(
                peer["documents"] / 1000,
                100 * peer["dep_las"],
                "s",
                label="spaCy's parser,\nsame data",
            )
        panel.set(xlabel="thousand words a second", ylabel="LAS, stripped GUM", xlim=(0, None))
        panel.margins(0.15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--cache", type=Path, default=Path("trained/benchmarks"))
    parser.add_argument("--output", type=Path, default=Path("results/benchmarks"))
    parser.add_argument("--cached-only", action="store_true", help="leave out what is not trained")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    baseline = replace(BASELINE, treebank=TREEBANKS["gum-stripped"])
    jobs = {"gum-stripped, en_core_web_sm": baseline, **trained_jobs(args)}
    results = {
        name: measure(job, ["documents"] if job.treebank.gold_sentences else list(SHAPES), args)
        for name, job in jobs.items()
    }
    beams = {}
    if ours := jobs.get("gum-stripped, structpred"):
        for width in BEAM_WIDTHS:
            config = {"components.doc_segparser.beam_width": width}
            beams[width] = measure(replace(ours, config=config), ["documents"], args)
        draw(args.output / "beam_widths.svg", beams, results.get("gum-stripped, spacy"))

    header = [
        "",
        "LAS",
        "Boundary F1",
        *SHAPES.values(),
        "Training (CPU min)",
        "Peak (MB)",
        "Load (s)",
    ]
    text = table(header, (make_row(name, result) for name, result in results.items()))
    write_bytes(args.output / "table.md", text.encode())
    write_bytes(
        args.output / "results.json", json.dumps(results | {"beams": beams}, indent=1).encode()
    )
    print(text)


if __name__ == "__main__":
    main()
