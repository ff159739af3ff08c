"""The files that a saved pipeline is made of, and digests of files."""

import hashlib
from pathlib import Path

from spacy.util import get_package_path, is_package, load_config

from spacy_structpred.storage import shared_models

COMMON_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab", shared_models.FOLDER_NAME)

_CHUNK_SIZE = 2**20


def files_of_pipeline(model: str) -> list[Path]:
    """`model` is what `spacy.load` takes. One that cannot be found has no files."""
    if is_package(model):
        configs = sorted(get_package_path(model).rglob("config.cfg"))
    else:
        configs = list(Path(model).glob("config.cfg"))
    if not configs:
        return []
    components = load_config(configs[0]).get("nlp", {}).get("pipeline", [])
    parts = (configs[0].parent / name for name in (*COMMON_PARTS, *components))
    return [file for part in parts for file in (part, *sorted(part.rglob("*"))) if file.is_file()]


def digest_of_pipeline(model: str) -> str:
    """It follows the pipeline's content, wherever that is kept."""
    digests = [digest_of_file(file) for file in files_of_pipeline(model)]
    return hashlib.sha256(" ".join(digests or [model]).encode()).hexdigest()


def digest_of_file(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_SIZE):
            digest.update(chunk)
    return digest.hexdigest()
