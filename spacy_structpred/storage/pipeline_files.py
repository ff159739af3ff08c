"""The files that a saved pipeline is made of, and digests of files."""

import hashlib
from pathlib import Path

from spacy.util import get_package_path, is_package, load_config, load_meta

from spacy_structpred.storage import shared_models

COMMON_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab", shared_models.FOLDER_NAME)

_BLANK = "blank:"
_CHUNK_SIZE = 2**20


def files_of_pipeline(model: str) -> list[Path]:
    """`model` is what `spacy.load` takes. One that cannot be found has no files."""
    if not (config := _config_of(model)):
        return []
    components = load_config(config).get("nlp", {}).get("pipeline", [])
    parts = (config.parent / name for name in (*COMMON_PARTS, *components))
    return [file for part in parts for file in (part, *sorted(part.rglob("*"))) if file.is_file()]


def language_of_pipeline(model: str) -> str:
    """Without loading it. Empty for one that cannot be found."""
    if model.startswith(_BLANK):
        return model.removeprefix(_BLANK)
    config = _config_of(model)
    return load_config(config).get("nlp", {}).get("lang", "") if config else ""


def _config_of(model: str) -> Path | None:
    if not is_package(model):
        return next(Path(model).glob("config.cfg"), None)
    # A package may have more pipelines than the one that its meta describes.
    package = get_package_path(model)
    configs = sorted(package.rglob("config.cfg"))
    lang = load_meta(package / "meta.json")["lang"] if len(configs) > 1 else ""
    return min(configs, key=lambda config: config.parent.name != lang, default=None)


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
