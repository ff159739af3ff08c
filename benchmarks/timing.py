"""Time a pipeline in a process of its own, so that every document is new to it."""

import gc
import multiprocessing
import os
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks import udpipe
from benchmarks.corpora import GUM, Treebank
from spacy_structpred.training.examples import bare_copy, make_example


@dataclass(frozen=True)
class Job:
    model: str
    exclude: tuple[str, ...] = ()
    config: Mapping[str, Any] = field(default_factory=dict)
    treebank: Treebank = GUM
    n_docs: int = 1  # Where `shape` is a length
    # "documents", "sentences" (a Doc each), "text" (untokenized), or the length of one Doc
    shape: str | int = "documents"

    def load(self) -> Language:
        if Path(self.model).is_file():
            return udpipe.load(Path(self.model), self.treebank.lang)
        return spacy.load(self.model, exclude=self.exclude, config=dict(self.config))


BASELINE = Job("en_core_web_sm", exclude=("ner", "lemmatizer", "senter"))


@dataclass(frozen=True)
class Timing:
    words: int
    seconds: float
    load_seconds: float
    peak_megabytes: float

    @property
    def speed(self) -> float:
        return self.words / self.seconds


def time_jobs(jobs: Mapping[str, Job], data: Path, rounds: int) -> dict[str, Timing]:
    """The jobs take turns, and each is given its median round."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", BLIS_NUM_THREADS="1")
    timings: dict[str, list[Timing]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                timings[name].append(process.submit(time_job, job, data).result())
    return {
        name: sorted(runs, key=lambda t: t.seconds)[rounds // 2] for name, runs in timings.items()
    }


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_job(job: Job, data: Path) -> Timing:
    spacy.blank(job.treebank.lang)
    start = time.perf_counter()
    nlp = job.load()
    load_seconds = time.perf_counter() - start

    inputs, n_words = _inputs(job, data, nlp)
    gc.collect()  # Of the garbage from reading the corpus.
    start = time.perf_counter()
    for _ in nlp.pipe(inputs):
        pass
    seconds = time.perf_counter() - start
    return Timing(n_words, seconds, load_seconds, peak_megabytes())


def peak_megabytes() -> float:
    """Linux only. `getrusage` would count the peak of the parent process too."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(peak[1]) / 1024 if peak else float("nan")


def _inputs(job: Job, data: Path, nlp: Language) -> tuple[list[Any], int]:
    if isinstance(job.shape, int):
        text = "".join(
            job.treebank.path(data, split).read_text("utf-8") for split in ("dev", "train")
        )
        words = re.findall(r"(?m)^\d+\t([^\t]+)", text)
        parts = [words[i * job.shape : (i + 1) * job.shape] for i in range(job.n_docs)]
        return [Doc(nlp.vocab, part) for part in parts], sum(map(len, parts))
    # For raw text, the pipeline's own vocabulary must not have met the words.
    gold = job.treebank.read(data, "dev", spacy.blank("xx") if job.shape == "text" else nlp)
    n_words = sum(map(len, gold))
    if job.shape == "text":
        return [doc.text for doc in gold], n_words
    if job.shape == "sentences":
        return [bare_copy(sentence, nlp.vocab) for doc in gold for sentence in doc.sents], n_words
    given = job.treebank.gold_sentences
    return [make_example(nlp, doc, gold_sentences=given).predicted for doc in gold], n_words
