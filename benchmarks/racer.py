"""One side of `benchmarks.race`. It runs in a release's environment too, so it uses spaCy alone."""

import gc
import json
import os
import sys
import time

import spacy
from spacy.tokens import Doc


def main() -> None:
    job = json.loads(input())
    os.sched_setaffinity(0, [job["core"]])
    start = time.process_time()
    nlp = spacy.load("spacy_structpred", exclude=job["exclude"])
    for factory in job["add"]:
        if factory not in nlp.pipe_factories.values():
            nlp.add_pipe(factory)
    load_seconds = time.process_time() - start
    docs = [Doc(nlp.vocab, words, spaces) for words, spaces in job["docs"]]
    gc.collect()

    print("ready", flush=True)
    input()
    start = time.process_time()
    for _ in nlp.pipe(docs):
        pass
    json.dump({"annotating": time.process_time() - start, "loading": load_seconds}, sys.stdout)


if __name__ == "__main__":
    main()
