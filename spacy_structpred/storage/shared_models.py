"""The folder in which a saved pipeline keeps the models that its components may share.

A file there is named by its checksum, so a model is stored once however many components save it,
and in whatever order. A component's own file has those checksums in its value `shared`.
"""

from pathlib import Path

from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import (
    MODEL_FILE_NAME,
    ModelFileError,
    checksum_of,
    is_checksum,
    is_model_file,
    read_values,
)

FOLDER_NAME = "shared_models"
SHARED = "shared"


class SharedModels:
    def __init__(self, pipeline: Path) -> None:
        self._pipeline, self._folder = pipeline, pipeline / FOLDER_NAME

    def add(self, data: bytes) -> str:
        """Return the checksum to read it by."""
        checksum = checksum_of(data)
        write_bytes(self.path_of(checksum), data)
        return checksum

    def path_of(self, checksum: str) -> Path:
        if not is_checksum(checksum):
            raise ModelFileError("it names a shared model by something that is no checksum")
        return self._folder / f"{checksum}.bin"

    def of_kind(self, kind: str) -> list[Path]:
        return [
            path for path in sorted(self._folder.glob("*.bin")) if read_values(path).kind == kind
        ]

    def read(self, checksum: str) -> tuple[bytes, str]:
        """The file, and its name for messages."""
        path = self.path_of(checksum)
        if not path.exists():
            raise ModelFileError(f"it needs {path}, which is missing. Copy the whole pipeline")
        data = path.read_bytes()
        if checksum_of(data) != checksum:
            raise ModelFileError(f"{path} is not the model that was saved under that name")
        return data, str(path)

    def remove_unused(self) -> None:
        """Saving over an earlier pipeline may have replaced all that used a model."""
        if not self._folder.exists():
            return
        files = filter(is_model_file, self._pipeline.glob(f"*/{MODEL_FILE_NAME}"))
        try:
            shared = [read_values(file).value(SHARED, dict, {}) for file in files]
        except ModelFileError:
            return  # A damaged file hides what it needs. Saving it anew will clean up.
        used = {checksum for roles in shared for checksum in roles.values()}
        for path in self._folder.glob("*.bin"):
            if is_checksum(path.stem) and path.stem not in used:
                path.unlink()
