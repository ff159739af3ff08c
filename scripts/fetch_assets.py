"""Fetch assets of project.yml, and fail if one is not as pinned.

`spacy project assets` knows no mirror, joins no files, and keeps one whose checksum is wrong.
"""

import argparse
import hashlib
import re
import sys
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from weasel.util import load_project_config

from scripts.sources import download, read_address
from spacy_structpred.storage.atomic import write_bytes

Asset = dict[str, Any]

ADDRESSES = ("ud", "gum_repository", "litbank_archive")


def fault(asset: Asset, data: bytes) -> str | None:
    if "checksum" in asset:
        checksum = hashlib.md5(data, usedforsecurity=False).hexdigest()
        return None if checksum == asset["checksum"] else f"its MD5 is not {asset['checksum']}"
    counts = [len(re.findall(pattern, data)) for pattern in (rb"(?m)^1\t", rb"(?m)^\d+\t")]
    if counts != [asset["sentences"], asset["words"]]:
        return f"it does not have {asset['sentences']} sentences and {asset['words']} words"
    return None


def fetch(asset: Asset, mirror: Path | None, parts: dict[str, Path]) -> None:
    """`parts` says where `spacy project assets` puts the file from each address."""
    path = Path(asset["dest"])
    if path.exists() and not fault(asset, path.read_bytes()):
        return
    used: list[Path] = []

    def get_part(address: str) -> bytes:
        if address not in parts:
            return read_address(address)
        used.append(part := parts[address])
        if not part.exists():
            write_bytes(part, read_address(address))
        return part.read_bytes()

    copy = mirror / path.relative_to("assets") if mirror else None
    try:
        data = copy.read_bytes() if copy else download(asset, get_part)
        if cause := fault(asset, data):
            raise ValueError(f"{copy or path} is not the pinned file: {cause}.")
    except (ValueError, BadZipFile):
        for part in used:
            part.unlink()  # One of them is damaged, so the next run downloads them again.
        raise
    write_bytes(path, data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="+", help="how the paths under assets/ start")
    parser.add_argument("--mirror", default="", help="a folder laid out like assets/")
    for name in ADDRESSES:
        parser.add_argument(f"--{name}", help="in place of this variable of project.yml")
    args = parser.parse_args()
    addresses = {f"vars.{name}": value for name in ADDRESSES if (value := getattr(args, name))}
    project = load_project_config(Path.cwd(), overrides=addresses)
    parts = {asset["url"]: Path(asset["dest"]) for asset in project["assets"]}
    assets = project["assets"] + project["joined_assets"]
    for prefix in args.prefixes:
        chosen = [asset for asset in assets if asset["dest"].startswith(f"assets/{prefix}")]
        if not chosen:
            sys.exit(f"project.yml has no asset that starts with assets/{prefix}.")
        for asset in chosen:
            try:
                fetch(asset, Path(args.mirror) if args.mirror else None, parts)
            except (OSError, ValueError, BadZipFile) as error:
                sys.exit(f"Could not fetch {asset['dest']}: {error}")
            print(f"Verified {asset['dest']}")


if __name__ == "__main__":
    main()
