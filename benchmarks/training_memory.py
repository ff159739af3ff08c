"""The peak memory of `structpred train` on a treebank that is repeated ten times."""

import argparse
import os
import re
import string
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.corpora import TREEBANKS

# The first epoch reads and encodes. The second shows whether anything keeps growing.
EPOCHS = 2
_NAME = re.compile(r"^(\d+\t[^\t]+)(?=\t[^\t]+\tPROPN\t)", re.MULTILINE)
_TEXT_COMMENT = re.compile(r"^# text = .*\n", re.MULTILINE)
_WORD = re.compile(r"^\d+\t", re.MULTILINE)


def write_copies(source: Path, n_copies: int, output: Path) -> int:
    """Each copy spells the names differently, so that training cannot see it as a repeat.

    Return the number of words.
    """
    text = _TEXT_COMMENT.sub("", source.read_text("utf-8"))
    with output.open("w", encoding="utf-8") as file:
        for ending in string.ascii_lowercase[:n_copies]:
            file.write(_NAME.sub(rf"\1{ending}", text))
    return n_copies * len(_WORD.findall(text))


def peak_megabytes(command: list[str]) -> float:
    process = subprocess.Popen(command, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("Training failed.")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("component", help="what to train, such as doc_segparser")
    parser.add_argument("treebank", choices=TREEBANKS)
    parser.add_argument("--copies", type=int, choices=range(1, 27), default=10, metavar="N")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()

    treebank = TREEBANKS[args.treebank]
    with tempfile.TemporaryDirectory() as scratch:
        train, dev = Path(scratch, "train.conllu"), treebank.path(args.data, "dev")
        n_words = write_copies(treebank.path(args.data, "train"), args.copies, train)
        command = [sys.executable, "-m", "spacy_structpred", "train", args.component, train, dev]
        command += ["-o", Path(scratch, "model"), "--lang", treebank.lang, "--epochs", EPOCHS]
        command += ["--corpora.train.fold_epochs", 1]
        peak = peak_megabytes(list(map(str, command)))
    print(f"{args.component}, {n_words:,} words: {peak:,.0f} MB at the peak")


if __name__ == "__main__":
    main()
