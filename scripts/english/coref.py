"""Train the bundled coreference in several ways. Their mean is steadier than each."""

import argparse
from pathlib import Path

from spacy_structpred.cli import main as structpred

SETTINGS: dict[str, dict[str, float | str]] = {
    "plain": {},
    "sparse": {"missed_link_cost": 1.5, "feature_dropout": 0.45},
    "violation": {"missed_link_cost": 2.5, "update_method": "max_violation"},
    "less-partial": {"missed_link_cost": 1.5, "partial_share": 0.25},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("output", type=Path, help="any other arguments go to `structpred train`")
    args, others = parser.parse_known_args()
    for name, settings in SETTINGS.items():
        overrides = [f"--components.latent_coref.{key}={value}" for key, value in settings.items()]
        command = ["train", "latent_coref", *others, "-o", str(args.output / name), *overrides]
        structpred(command, standalone_mode=False)


if __name__ == "__main__":
    main()
