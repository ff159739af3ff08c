"""One side of a race from file to file. It runs in a release's environment too.

Start-up is left out by timing the same command on a tiny input, and taking that away.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any


def run(job: dict[str, Any], source: str) -> tuple[float, float]:
    """The seconds of CPU time, and those by the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    if job["is_plain_spacy"]:
        from benchmarks.plain_spacy import annotate

        annotate(Path(source), Path(job["output"]), job["format"])
    else:
        from spacy_structpred.cli import main as structpred

        arguments = ["annotate", source, "-o", job["output"], "--format", job["format"]]
        structpred([*arguments, *job["options"]], standalone_mode=False)
    return time.process_time() - cpu, time.perf_counter() - clock


def main() -> None:
    job = json.loads(input())
    if job["cores"]:
        os.sched_setaffinity(0, job["cores"])
    run(job, job["tiny"])  # The imports
    start_up = run(job, job["tiny"])

    print("ready", flush=True)
    input()
    whole = run(job, job["source"])
    json.dump({"cpu": whole[0] - start_up[0], "clock": whole[1] - start_up[1]}, sys.stdout)


if __name__ == "__main__":
    main()
