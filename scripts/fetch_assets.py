"""Fetch assets of project.yml, and fail if one is not as pinned.

`spacy project assets` knows no mirror, and keeps a file whose checksum is wrong.
"""

import argparse
import hashlib
import re
import sys
from pathlib import Path
from typing import Any

from weasel.util import load_project_config

from scripts.sources import download
from spacy_structpred.atomic import write_bytes

Asset = dict[str, Any]


def fault(asset: Asset, data: bytes) -> str | None:
    if "checksum" in asset:
        checksum = hashlib.md5(data, usedforsecurity=False).hexdigest()
        return None if checksum == asset["checksum"] else f"its MD5 is not {asset['checksum']}"
    counts = [len(re.findall(pattern, data)) for pattern in (rb"(?m)^1\t", rb"(?m)^\d+\t")]
    if counts != [asset["sentences"], asset["words"]]:
        return f"it does not have {asset['sentences']} sentences and {asset['words']} words"
    return None


def fetch(asset: Asset, mirror: Path | None) -> None:
    path = Path(asset["dest"])
    if path.exists() and not fault(asset, path.read_bytes()):
        return
    copy = mirror / path.relative_to("assets") if mirror else None
    data = copy.read_bytes() if copy else download(asset)
    if cause := fault(asset, data):
        raise ValueError(f"{copy or path} is not the pinned file: {cause}.")
    write_bytes(path, data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="+", help="how the paths under assets/ start")
    parser.add_argument("--mirror", default="", help="a folder laid out like assets/")
    args = parser.parse_args()
    assets = load_project_config(Path.cwd())["assets"]
    for prefix in args.prefixes:
        chosen = [asset for asset in assets if asset["dest"].startswith(f"assets/{prefix}")]
        if not chosen:
            sys.exit(f"project.yml has no asset that starts with assets/{prefix}.")
        for asset in chosen:
            try:
                fetch(asset, Path(args.mirror) if args.mirror else None)
            except (OSError, ValueError) as error:
                sys.exit(f"Could not fetch {asset['dest']}: {error}")
            print(f"Verified {asset['dest']}")


if __name__ == "__main__":
    main()
