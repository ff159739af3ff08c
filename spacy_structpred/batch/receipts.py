"""What an output was made from.

A receipt is an extended attribute of its output, so that a folder holds nothing but outputs.
Where the system has no room for it there, it is a hidden file beside the output.
"""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from spacy_structpred.storage.atomic import hidden_sibling, write_bytes
from spacy_structpred.storage.pipeline_files import digest_of_file

_ATTRIBUTE = "user.structpred.receipt"
_NO_ATTRIBUTE = (OSError, AttributeError)  # Python has the functions on Linux only.

# The id and the digest of an input. One that cannot be read twice, such as a pipe, has no digest.
Source = list[str | None]


@dataclass(frozen=True)
class Receipt:
    recipe: str  # A digest of the model, the options and the versions.
    sources: list[Source]  # The inputs that went into the output without an error.
    output: str  # The output's own digest, so that a receipt cannot outlive it.

    @classmethod
    def of(cls, output: Path) -> "Receipt | None":
        """None unless `output` is still the file that its receipt was written for."""
        try:
            receipt = cls(**json.loads(_read(output)))
            is_current = output.is_file() and receipt.output == digest_of_file(output)
        except (OSError, ValueError, TypeError):
            return None
        return receipt if is_current else None

    def attach(self, draft: Path, output: Path) -> None:
        """Call before `draft` takes the place of `output`."""
        data = json.dumps(asdict(self)).encode()
        try:
            os.setxattr(draft, _ATTRIBUTE, data)
        except _NO_ATTRIBUTE:
            write_bytes(_file_for(output), data)
        else:
            _file_for(output).unlink(missing_ok=True)

    def covers(self, other: "Receipt") -> bool:
        """Whether every input that is whole in the other output is whole in this one too."""
        return {name for name, _ in other.sources} <= {name for name, _ in self.sources}


def _read(output: Path) -> bytes:
    try:
        return os.getxattr(output, _ATTRIBUTE)
    except _NO_ATTRIBUTE:
        return _file_for(output).read_bytes()


def _file_for(output: Path) -> Path:
    return hidden_sibling(output.resolve(), "receipt")
