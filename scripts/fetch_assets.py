"""Fetch assets of project.yml and of repositories.py, and fail if one is not as pinned.

`spacy project assets` knows no mirror, opens no archive, and succeeds with a wrong checksum.
"""

import argparse
import hashlib
import io
import re
import sys
import zlib
from lzma import LZMAError
from pathlib import Path
from tarfile import TarError
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile

from weasel.util import download_file, load_project_config

from scripts.arguments import unquoted
from scripts.repositories import REPOSITORIES, digest_of, name_of, path_in_assets, wanted_files
from scripts.sources import unpack
from spacy_structpred.storage.atomic import write_bytes

Asset = dict[str, Any]  # As in project.yml

ASSETS = Path("assets")
ADDRESSES = ("ud", "gum_repository", "litbank_archive", "github_archives")
DAMAGE = (ValueError, KeyError, EOFError, TarError, BadZipFile, zlib.error)


def fingerprint(path: str, data: bytes, pin: str | dict[str, int]) -> str | dict[str, int]:
    """What the pin would be for this data."""
    if isinstance(pin, dict):
        patterns = {"sentences": rb"(?m)^1\t", "words": rb"(?m)^\d+\t"}
        return {name: len(re.findall(pattern, data)) for name, pattern in patterns.items()}
    if not path.startswith("upstream/"):
        return hashlib.md5(data, usedforsecurity=False).hexdigest()
    try:
        return digest_of(wanted_files(name_of(Path(path)), io.BytesIO(data)))
    except (TarError, LZMAError):
        return "damage"


def is_there(path: str, pin: str | dict[str, int]) -> bool:
    return (ASSETS / path).exists() and fingerprint(path, (ASSETS / path).read_bytes(), pin) == pin


def keep_if_pinned(files: dict[str, bytes], asset: Asset) -> None:
    for path, data in files.items():
        pin = asset["gives"][path]
        if (found := fingerprint(path, data, pin)) != pin:
            raise ValueError(f"{path} is not the pinned file: it has {found}, and not {pin}.")
        write_bytes(ASSETS / path, data)


def fetch(asset: Asset, mirror: Path | None = None) -> None:
    missing = [path for path, pin in asset["gives"].items() if not is_there(path, pin)]
    if not missing:
        return
    if mirror:
        return keep_if_pinned({path: (mirror / path).read_bytes() for path in missing}, asset)
    ASSETS.mkdir(exist_ok=True)
    # The archives are far larger than what we take from them, so we do not keep ours.
    with TemporaryDirectory(dir=ASSETS) as folder:
        archive = Path(folder, "archive")
        if "dest" in asset and Path(asset["dest"]).exists():
            archive = Path(asset["dest"])  # `spacy project assets` has downloaded it.
        else:
            download_file(asset["url"], archive)
        try:
            keep_if_pinned(unpack(archive, missing), asset)
        except DAMAGE as error:
            archive.unlink()  # So that the next run downloads it again.
            cause = f"It lacks {error}." if isinstance(error, KeyError) else error
            raise ValueError(f"The archive is wrong or damaged. {cause}") from error


def repository_assets(archives: str) -> list[Asset]:
    return [
        {
            "url": f"{archives}/{name}/tar.gz/{repository.commit}",
            "gives": {path_in_assets(name).as_posix(): repository.digest},
        }
        for name, repository in REPOSITORIES.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="+", help="how the paths under assets/ start")
    parser.add_argument("--mirror", type=unquoted, help="a folder laid out like assets/")
    for name in ADDRESSES:
        parser.add_argument(
            f"--{name}", type=unquoted, help="in place of this variable of project.yml"
        )
    args = parser.parse_args()
    addresses = {f"vars.{name}": value for name in ADDRESSES if (value := getattr(args, name))}
    project = load_project_config(Path.cwd(), overrides=addresses)
    assets = project["assets"] + repository_assets(project["vars"]["github_archives"])
    for prefix in args.prefixes:
        chosen = [each for each in assets if any(p.startswith(prefix) for p in each["gives"])]
        if not chosen:
            sys.exit(f"project.yml has no asset that gives a file of assets/{prefix}.")
        for asset in chosen:
            try:
                fetch(asset, Path(args.mirror) if args.mirror else None)
            except Exception as error:  # Each version of weasel has its own for a failed download.
                sys.exit(f"Could not fetch from {args.mirror or asset['url']}: {error}")
            print(*(f"Verified assets/{path}" for path in asset["gives"]), sep="\n")


if __name__ == "__main__":
    main()
