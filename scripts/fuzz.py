"""Fuzz the readers, the model loader or the weights, one target after another.

    python -m scripts.fuzz conllu csv -max_total_time=60

Options with one dash go to libFuzzer. Bad input may raise FormatError, SubtitleError,
ModelFileError or SettingError. Anything else is a finding.
"""

import argparse
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

import atheris
import spacy

with atheris.instrument_imports(include=["spacy_structpred"], enable_loader_override=False):
    from scripts.fuzz_readers import READER_TARGETS, SAMPLES, Target
    from scripts.fuzz_weights import fuzz_weights
    from spacy_structpred.pipeline.model_holder import SettingError
    from spacy_structpred.storage import model_file
    from spacy_structpred.storage.model_file import FORMAT_VERSION

_PREAMBLE_SIZE = len(model_file.seal(b""))
_DEFAULTS = ["-max_total_time=60", "-timeout=60"]
# Changing bytes would seldom make these.
_ODD_WORDS = r"\ud800", r"\u0000", "1e999", "NaN", "[]", "{}", "&#0;", "\u2028", "😀", "İ", "²"


def fuzz_loader() -> Target:
    nlp = spacy.load(SAMPLES / "format_1", exclude=["tokenizer"])
    components: list[Any] = [component for _, component in nlp.pipeline]
    originals = {component: component.to_bytes() for component in components}

    def load_and_run(data: bytes) -> None:
        for component, version in product(components, range(1, FORMAT_VERSION + 1)):
            with suppress(model_file.ModelFileError, SettingError):
                # With a right checksum, or nothing would get past that.
                component.from_bytes(model_file.seal(data, version))
                with suppress(ValueError):
                    nlp("Nora bought a kettle she likes it")
                component.from_bytes(originals[component])

    seeds = (path.read_bytes() for path in sorted(SAMPLES.glob("format_*/*/model.bin")))
    return load_and_run, [data[_PREAMBLE_SIZE:] for data in seeds]


TARGETS: dict[str, Callable[[Path], Target]] = {
    **READER_TARGETS,
    "model": lambda scratch: fuzz_loader(),
    "weights": lambda scratch: fuzz_weights(),
}


def fuzz(target: str, scratch: Path, finding: Path | None, options: list[str]) -> None:
    test, seeds = TARGETS[target](scratch)
    (corpus := scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in _ODD_WORDS)
    (words := scratch / "words").write_text("".join(f'"{word}"\n' for word in quoted))
    warnings.simplefilter("ignore", UserWarning)
    atheris.Setup([target, str(finding or corpus), f"-dict={words}", *_DEFAULTS, *options], test)
    atheris.Fuzz()


def passes(target: str, finding: Path | None, options: list[str]) -> bool:
    """libFuzzer ends its process. A forked one need not instrument the package again."""
    print(f"Fuzzing {target}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        # Not with multiprocessing, which skips the exit handler that saves a finding.
        if not (child := os.fork()):
            fuzz(target, Path(scratch), finding, options)
            sys.exit()
        return os.waitpid(child, 0)[1] == 0


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="+", choices=["all", *TARGETS])
    parser.add_argument("--findings", type=Path, default="build/fuzz", help="Where they are saved.")
    parser.add_argument("--again", type=Path, metavar="FINDING", help="Run only this input.")
    arguments, options = parser.parse_known_args()
    arguments.findings.mkdir(parents=True, exist_ok=True)
    failed = []
    for target in TARGETS if "all" in arguments.targets else arguments.targets:
        prefix = f"-artifact_prefix={arguments.findings / target}-"
        if not passes(target, arguments.again, [prefix, *options]):
            failed.append(target)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}. The inputs are in {arguments.findings}.")


if __name__ == "__main__":
    main()
