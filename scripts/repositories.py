"""The files that we use of each repository of raw text. project.yml has its commit."""

import re
import tarfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

_MODULES = r"modules/\w+/index\.cnxml"
_SHOWS = "afk|brainscience|founderstalk|friends|podcast|practicalai|spotlight"
_WANTED = {
    "thechangelog/transcripts": rf"({_SHOWS})/[^/]+\.md",
    "revdotcom/speech-datasets": r"earnings22/transcripts/force_aligned_nlp_references/.+\.nlp",
    "Yale-LILY/QMSum": r"data/(Academic|Product)/(train|val)/\w+\.json",
    "alexa/Topical-Chat": r"conversations/(test|valid)_(freq|rare)\.json",
    "RIstiaque/Country-Counting-from-Press-Briefings": r"pressBriefings/\d+\.html",
    "kfogel/presidential-speeches": r"data/(195[1-9]|19[6-9]\d|20\d\d)-(?!.*debate).+\.txt",
    "sronen/pnlp-final-project": r"z_v2/featured_articles/en/en/plain/[^/]+ biographies/[^/]+",
    "yanaiela/TNE": r"data_interface/train/\d+\.html",
    "openstax/osbooks-world-history": _MODULES,
    "openstax/osbooks-american-government": _MODULES,
    "openstax/osbooks-business-ethics": _MODULES,
    "openstax/osbooks-introduction-business": _MODULES,
    "openstax/osbooks-introduction-political-science": _MODULES,
    "openstax/osbooks-introduction-philosophy": _MODULES,
    "dbamman/litbank": r"original/.+\.txt",
    "xashru/punctuation-restoration": r"data/en/dev2012",
    "tollefj/UD-NARC": r"output/narc/UD_ALIGNED_bokmaal/(train|dev)/.+\.conllu",
}


def read_files(repository: str, assets: Path) -> dict[str, bytes]:
    with (assets / "upstream" / f"{repository.replace('/', '+')}.tar.xz").open("rb") as file:
        return wanted_files(repository, file)


def wanted_files(repository: str, archive: BinaryIO) -> dict[str, bytes]:
    with tarfile.open(fileobj=archive, mode="r|*") as tar:
        return {m.name: tar.extractfile(m).read() for m in tar if m.isfile() and re.fullmatch(_WANTED[repository], m.name)}
