"""How fast `structpred annotate` is from file to file, beside a plain spaCy script."""

import argparse
import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from spacy.tokens import Doc

from benchmarks import file_inputs
from benchmarks.file_inputs import Input
from benchmarks.limits import in_new_process
from benchmarks.race import race
from benchmarks.report import table
from benchmarks.timing import peak_megabytes
from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job, plan_jobs
from spacy_structpred.batch.plan import Plan
from spacy_structpred.batch.progress import Progress, parts_of
from spacy_structpred.context.network import kernel_names
from spacy_structpred.formats.writing import OUTPUT_FORMATS, SUBTITLE_FORMATS, writer_for
from spacy_structpred.storage.bundle import NAME

RACER = Path(__file__).with_name("file_racer.py")
PYTHON = Path(sys.executable)
N_CALLS, N_SENTENCES = 30, 10_000
TRANSCRIPT_FORMATS = (*SUBTITLE_FORMATS, "transcript")
# What makes the release run the components that this code runs for a format.
SAME_COMPONENTS = {
    "jsonl": ["--entities"],
    "conllu": [],
    "srt": ["--entities", "--nlp.disabled", '["latent_coref"]'],
}


class Task(NamedTuple):
    source: Input
    format: str

    def job(self, name: str, *options: str, is_pinned: bool = True) -> dict[str, Any]:
        """For `file_racer.py`."""
        is_speech = self.format in TRANSCRIPT_FORMATS
        output = self.source.path.with_name(f"{name}-{self.format}")
        return {
            "source": str(self.source.path),
            "tiny": str(self.source.tiny),
            "output": str(output if is_speech else output.with_suffix(f".{self.format}")),
            "format": self.format,
            "options": [*options, *["--punctuate"] * is_speech],
            "is_plain_spacy": name == "spacy",
            "cores": [min(os.sched_getaffinity(0))] * is_pinned,
        }


def ratio_row(task: Task, release: Path | None, n_rounds: int) -> list[str]:
    racers = [(PYTHON, task.job("ours")), (PYTHON, task.job("spacy"))]
    if release:
        racers.append((release, task.job("release", *SAME_COMPONENTS[task.format])))
    rounds = [[each["cpu"] for each in race(RACER, racers)] for _ in range(n_rounds)]
    ratios = (median(each[other] / each[0] for each in rounds) for other in range(1, len(racers)))
    return [f"{ratio:.2f}" for ratio in ratios]


def clock_row(task: Task, n_rounds: int) -> list[str]:
    def seconds(n_threads: int) -> float:
        job = task.job("ours", "--threads", str(n_threads), is_pinned=False)
        return race(RACER, [(PYTHON, job)])[0]["clock"]

    rounds = [(seconds(1), seconds(2)) for _ in range(n_rounds)]
    speed = task.source.n_words / median(one for one, _ in rounds)
    return [f"{round(speed, -3):,.0f}", f"{median(one / two for one, two in rounds):.2f}"]


def writers_share(task: Task) -> float:
    """Of the CPU time of the command, once the pipeline has run."""
    annotator = Annotator(Plan(NAME, punctuate=task.format in TRANSCRIPT_FORMATS))
    writer, other_seconds = writer_for(task.format), 0.0

    def timed(docs: Iterable[Doc]) -> Iterator[Doc]:
        nonlocal other_seconds
        start = time.process_time()
        for doc in docs:
            other_seconds += time.process_time() - start
            yield doc
            start = time.process_time()

    def run(source: Path) -> float:
        start = time.process_time()
        for job in _jobs(source, task.format):
            docs = annotator.annotated(parts_of(job), job.format, Progress(print, int))
            writer.write(map(writer.render, timed(docs)), job.output)
        return time.process_time() - start

    run(task.source.tiny)
    other_seconds = 0.0
    seconds = run(task.source.path)
    return 1 - other_seconds / seconds


def peak_of(task: Task) -> float:
    # A record that looks foreign would load the identifier of languages, whatever their number.
    annotator = Annotator(Plan(NAME, any_language=True))
    for job in _jobs(task.source.path, task.format):
        annotator.run(job, print)
    return peak_megabytes()


def _jobs(source: Path, format: str) -> list[Job]:
    output = source.with_name("each" if format in SUBTITLE_FORMATS else "all.txt")
    return plan_jobs([source], str(output), format)


def memory_table(data: Path, folder: Path) -> str:
    paragraphs = file_inputs.paragraphs(file_inputs.speeches(data))
    tenth = paragraphs[: len(paragraphs) // 10]
    corpora = {"A tenth of the speeches": tenth, "that ten times": 10 * tenth, "all": paragraphs}
    rows = []
    for name, texts in corpora.items():
        records = file_inputs.as_records(texts, folder / "paragraphs.jsonl")
        peak = in_new_process(peak_of, Task(records, "jsonl"))
        rows.append([name, f"{records.n_words:,}", f"{peak:.0f}"])
    return table(["Records to JSON Lines", "Words", "Peak MB"], rows)


def print_tables(data: Path, folder: Path, args: argparse.Namespace) -> None:
    speeches = file_inputs.as_text_files(file_inputs.speeches(data)[::4], folder / "speeches")
    texts = file_inputs.as_text_files(file_inputs.gum_texts(data), folder / "texts")
    sentences = file_inputs.web_sentences(data)[:N_SENTENCES]
    records = file_inputs.as_records(sentences, folder / "sentences.jsonl")
    calls = file_inputs.as_results(file_inputs.calls(data, N_CALLS), folder / "calls")
    tasks = {
        "Speeches to JSON Lines": Task(speeches, "jsonl"),
        "Speeches to CoNLL-U": Task(speeches, "conllu"),
        "GUM's texts to JSON Lines": Task(texts, "jsonl"),
        "GUM's texts to CoNLL-U": Task(texts, "conllu"),
        "Records of one sentence to JSON Lines": Task(records, "jsonl"),
        "A recogniser's JSON to SRT": Task(calls, "srt"),
    }
    if "speed" in args.only:
        header = ["", "Words", "Against plain spaCy"]
        rows = [
            [name, f"{task.source.n_words:,}", *ratio_row(task, args.release, args.rounds)]
            for name, task in tasks.items()
        ]
        print(table(header + ["Against the release"] * bool(args.release), rows))
    if "threads" in args.only:
        rows = [[name, *clock_row(task, args.rounds)] for name, task in tasks.items()]
        print(table(["", "Words/s", "`--threads 2` against one"], rows))
    if "writers" in args.only:
        each = [Task(calls if f in TRANSCRIPT_FORMATS else texts, f) for f in OUTPUT_FORMATS]
        shares = [f"{100 * in_new_process(writers_share, task):.0f}" for task in each]
        print(table(["", *OUTPUT_FORMATS], [["The writer's share, %", *shares]]))
    if "memory" in args.only:
        print(memory_table(data, folder))


def main() -> None:
    measures = ["speed", "threads", "writers", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    parser.add_argument(
        "--release",
        type=Path,
        metavar="PYTHON",
        help="compare with the release that this interpreter has installed too",
    )
    args = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", BLIS_NUM_THREADS="1")
    with TemporaryDirectory() as folder:
        print_tables(args.data, Path(folder), args)
    print(f"The context model ran on the {kernel_names()[-1]} kernel.")


if __name__ == "__main__":
    main()
