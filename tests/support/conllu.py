"""CoNLL-U for tests, written with blanks between the columns."""

import io
import subprocess
import sys

from spacy_structpred.formats import write_conllu


def conllu(text):
    """A row is `id form [upos head deprel [misc]]`."""
    lines = []
    for line in map(str.strip, text.strip().splitlines()):
        if line and not line.startswith("#"):
            number, form, upos, head, label, misc = [*line.split(), *"____"][:6]
            line = "\t".join([number, form, "_", upos, "_", "_", head, label, "_", misc])
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def written(docs):
    write_conllu(docs, file := io.StringIO())
    return file.getvalue()


def assert_valid(text, *options):
    command = [sys.executable, "-m", "udtools.cli", "--lang", "en", "--level", "2", *options]
    result = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert "PASSED" in result.stdout + result.stderr, result.stdout + result.stderr
