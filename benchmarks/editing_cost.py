"""What `--clean --numbers` adds to the time of `--punctuate`, without start-up."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from spacy.language import Language

from benchmarks.report import table
from benchmarks.speech import call
from benchmarks.timing import seconds_of
from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.plan import Plan
from spacy_structpred.storage.bundle import NAME

N_CALLS, N_ROUNDS = 4, 7


def ratio(plain: Callable[[], object], edited: Callable[[], object]) -> str:
    """The two take turns. The first round loads the weights."""
    rounds = [(seconds_of(plain), seconds_of(edited)) for _ in range(1 + N_ROUNDS)]
    return f"{median(second / first for first, second in rounds[1:]):.2f}"


def run_command(annotator: Annotator, inputs: list[Path], format: str) -> None:
    for path in inputs:
        annotator.run(Job({path.stem: path}, path.with_suffix(".out"), format), print)


def run_pipeline(nlp: Language, texts: list[str]) -> list[str]:
    return [doc._.readable for doc in nlp.pipe(texts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-back", type=Path, default=Path("corpus/english-punctuation/dev"))
    files = sorted((parser.parse_args().held_back / "calls").iterdir())[:N_CALLS]
    calls = list(map(call, files))
    both = [Annotator(Plan(NAME, punctuate=True, clean=on, numbers=on)) for on in (False, True)]
    rows = []
    with TemporaryDirectory() as folder:
        texts = [" ".join(word.text for word in words) for words in calls]
        for suffix, formats in {".txt": ["text"], ".json": ["transcript", "srt"]}.items():
            inputs = [Path(folder, f"{number}{suffix}") for number in range(len(calls))]
            for path, words, text in zip(inputs, calls, texts):
                timed = [{"word": word.text, **(word.times or {})} for word in words]
                path.write_text(text if suffix == ".txt" else json.dumps({"result": timed}))
            for format in formats:
                runs = (partial(run_command, each, inputs, format) for each in both)
                rows.append([f"`annotate`, from `{suffix}` to `{format}`", ratio(*runs)])
    piped = (partial(run_pipeline, each.nlp, texts) for each in both)
    rows.append(["`nlp.pipe` and `readable`", ratio(*piped)])
    print(table(["Verbatim calls", "Time against `--punctuate`"], rows))


if __name__ == "__main__":
    main()
