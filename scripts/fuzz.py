"""Fuzz a reader, the model loader or the weights: python -m scripts.fuzz conllu -max_total_time=60

Bad input may raise FormatError, SubtitleError, ModelFileError or SettingError. Anything else is a
finding.
"""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

import atheris
import spacy

with atheris.instrument_imports(include=["spacy_structpred"], enable_loader_override=False):
    from scripts.fuzz_weights import fuzz_weights
    from spacy_structpred import formats
    from spacy_structpred.formats.gender_table import read_gender_table
    from spacy_structpred.formats.reading import READERS, format_of
    from spacy_structpred.formats.writing import OUTPUT_FORMATS
    from spacy_structpred.pipeline.model_holder import SettingError
    from spacy_structpred.storage import model_file
    from spacy_structpred.storage.model_file import FORMAT_VERSION
    from spacy_structpred.transcripts.subtitles.cues import SubtitleError

SAMPLES = Path(__file__).parent.parent / "tests" / "samples"
_PREAMBLE_SIZE = len(model_file.seal(b""))


def fuzz_reader(format: str, scratch: Path) -> tuple[Callable[[bytes], None], list[bytes]]:
    nlp = spacy.blank("xx")

    def read_and_write(data: bytes) -> None:
        (path := scratch / "input").write_bytes(data)
        with suppress(formats.FormatError, SubtitleError):
            if format == "gender_table":
                list(read_gender_table(path))
                return
            options = {"speaker_lines": len(data) % 2 == 1, "pause": len(data) % 3 or None}
            docs = list(formats.read_docs(path, nlp, format, **options))
            output_format = OUTPUT_FORMATS[sum(data) % len(OUTPUT_FORMATS)]
            formats.write_docs(docs, scratch / "output", output_format)

    samples = [*SAMPLES.glob("*.*"), *SAMPLES.glob("recognisers/*")]
    paths = [path for path in samples if format_of(path, "") == format]
    paths = paths or [SAMPLES / ("names.tsv" if format == "gender_table" else "talk.txt")]
    return read_and_write, [path.read_bytes() for path in paths]


def fuzz_loader() -> tuple[Callable[[bytes], None], list[bytes]]:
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


def main() -> None:
    of_models = {"model": fuzz_loader, "weights": fuzz_weights}
    targets = (*of_models, "gender_table", *(name for name in READERS if name != "spacy"))
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"{__doc__}\nTargets: {', '.join(targets)}")
    with tempfile.TemporaryDirectory() as folder:
        target, scratch = sys.argv[1], Path(folder)
        test, seeds = of_models[target]() if target in of_models else fuzz_reader(target, scratch)
        (scratch / "seeds").mkdir()
        for number, seed in enumerate(seeds):
            (scratch / "seeds" / str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], str(scratch / "seeds"), *sys.argv[2:]], test)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
