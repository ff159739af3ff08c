"""The GitHub repositories that data comes from, each pinned by its commit and its content."""

import hashlib
import io
import re
import tarfile
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import IO, NamedTuple, cast


class Repository(NamedTuple):
    commit: str
    files: str  # A pattern for the paths that we use.
    digest: str  # Of those files. GitHub's archives of one commit may differ in their bytes.


_MODULES = r"modules/\w+/index\.cnxml"
_SHOWS = "afk|brainscience|founderstalk|friends|podcast|practicalai|spotlight"
# Gutenberg's numbers of LitBank's training novels, but for Emma and A Room with a View, which are
# kept for scoring.
_NOVELS = (
    "11|27|33|36|44|45|60|73|74|76|77|84|95|105|110|113|145|160|171|174|209|215|217|219|233|238|"
    "271|345|351|367|432|434|472|502|541|543|550|599|711|730|766|768|829|876|932|940|969|1023|"
    "1064|1155|1245|1260|1327|1342|1400|1661|1695|2005|2095|2166|2775|2807|2814|2852|2891|3457|"
    "4051|4276|4300|5230|5348|6053|8867|11231|12677|15265|16357|18581|41286"
)
# The books of LitBank's development set. Only their excerpts are used.
_EXCERPTS = "41|62|78|155|514|974|1206|2084|2489|3268"
_PDNC_NOVELS = (
    "AlicesAdventuresInWonderland|DaisyMiller|HardTimes|NorthangerAbbey|TheAwakening|"
    "TheInvisibleMan|TheMysteriousAffairAtStyles|ThePictureOfDorianGray"
)
# The series of AMI meetings whose disfluencies are annotated
_MEETINGS = "ES200[2568]|IS100[139]|TS300[567]"
# These quote a development or test set.
LEFT_OUT = {
    "kfogel/presidential-speeches": (
        "data/1981-01-20-first-inaugural-address.txt",
        "data/1982-01-26-state-union-address.txt",
    ),
    "sronen/pnlp-final-project": (
        "z_v2/featured_articles/en/en/plain/History biographies/Emperor_Norton",
    ),
    "openstax/osbooks-american-government": ("modules/m90378/index.cnxml",),
}
REPOSITORIES = {
    "thechangelog/transcripts": Repository(
        "44a0e16c5919d332e05de481919fbfca90a2c90b",
        rf"({_SHOWS})/[^/]+\.md",
        "eb3645e58915f4ce130f14e1e5af756b",
    ),
    "revdotcom/speech-datasets": Repository(
        "2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078",
        r"earnings22/(transcripts/force_aligned_|subset10/nonverbatim_transcripts/)nlp_references/"
        r".+\.nlp",
        "456934effb328b1aeec582153caa39f9",
    ),
    "Yale-LILY/QMSum": Repository(
        "83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e",
        r"data/(Academic|Product)/(train|val)/\w+\.json",
        "cc9236e66c9134c5eb6e16be936b83a1",
    ),
    "alexa/Topical-Chat": Repository(
        "7c939229cbcf6f55f6977b341a5a2f2fe982d53f",
        r"conversations/(test|valid)_(freq|rare)\.json",
        "7ed0dc875aacdaa42f4f78a86d3fcf2d",
    ),
    "RIstiaque/Country-Counting-from-Press-Briefings": Repository(
        "a6d2e60a670c57ed8efb15ef363510831dff7a50",
        r"pressBriefings/\d+\.html",
        "c0b5a62af0d4a794e167e81262891fde",
    ),
    "kfogel/presidential-speeches": Repository(
        "a4c8b38eeba49703f515a701db03e60417e042e6",
        r"data/(195[1-9]|19[6-9]\d|20\d\d)-(?!.*debate).+\.txt",
        "2b05c73aba07372e304caae52adde59f",
    ),
    "sronen/pnlp-final-project": Repository(
        "6a07356b33aaeb745bffe43c71a9fe08907bbcff",
        r"z_v2/featured_articles/en/en/plain/[^/]+ biographies/[^/]+",
        "c92744bcfd33a696e39da8065d44366c",
    ),
    "yanaiela/TNE": Repository(
        "cf4a605366c29c39270b972c90421e3aeecf425e",
        r"data_interface/train/\d+\.html",
        "4d86c84c8c74b81599a3888879b4921e",
    ),
    # Later commits of these six are for non-commercial use only.
    "openstax/osbooks-world-history": Repository(
        "dbe4cb6de157b506f07fab8c52ffe80704578f69",
        _MODULES,
        "4de424d66ea3c5a237a57971379aafa9",
    ),
    "openstax/osbooks-american-government": Repository(
        "d06237f5a3f18af042cde877e4918ae3826189d4",
        _MODULES,
        "c044fa9393d24ce1d533be2ae5827d0d",
    ),
    "openstax/osbooks-business-ethics": Repository(
        "21122d7c873e27ef0f2f1bf0c395bd175b32d7be",
        _MODULES,
        "4fd11556575786bea1190cf7fc4849bd",
    ),
    "openstax/osbooks-introduction-business": Repository(
        "9d3b8c44e4567d207424bc92d4f7ceffb1a9dcd5",
        _MODULES,
        "000d33e99d29b7da3aa09e693e414bc6",
    ),
    "openstax/osbooks-introduction-political-science": Repository(
        "91f18d9248993ae0bcd44e08562acb61f24a08e8",
        _MODULES,
        "3da81402b866041e2e2a8089a88b7a69",
    ),
    "openstax/osbooks-introduction-philosophy": Repository(
        "ec2804507cf93609bcdd72cc2f2f5aea054a8ae5",
        _MODULES,
        "572f689deaf8ac62df28e1e3be2c1c22",
    ),
    "dbamman/litbank": Repository(
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        rf"original/({_NOVELS})_.+\.txt|quotations/tsv/({_NOVELS}|{_EXCERPTS})_.+\.ann",
        "cc666159eedad5e31f794843806e5391",
    ),
    "google-research-datasets/gap-coreference": Repository(
        "83135f26025cdd705c04f77e940d0c9201116b80",
        r"gap-(development|validation)\.tsv",
        "33791a967be18314fe77c3e0493b89ba",
    ),
    # Every tenth year.
    "hackerb9/ssa-baby-names": Repository(
        "0b1a1316457d55447d1a1f7bfe57ee15e53cc2f0",
        r"raw-data/yob\d+0\.txt",
        "371c8dc2b5613d63957e6c104537d66d",
    ),
    # All of the children's articles, and Wikipedia's on the same subjects from A to H.
    "dennlinger/klexikon": Repository(
        "c909f38794b244c2d55d5b0037755390c56c9610",
        r"data/raw/(klexikon/|wiki/(?=[A-H]))[^/]+\.txt",
        "3c35e90129eda1a027a31706bc61a9aa",
    ),
    "fbaierl/bundeszirkus-data": Repository(
        "8d0b126b06d1140aed1884d9a8be27b2792f83f4",
        r"plenary_minutes/19([01]\d[147]|20[147]|21[14])-data\.xml",
        "360b197032d6817370a9e9d2e5d68537",
    ),
    "COST-ELTeC/ELTeC-deu": Repository(
        "d1eed488bd579ee95151b1a291a0056a90c36fa4",
        r"level1/DEU0[7-9]\d\.xml",
        "c60977b56dabae8c438fd8a751310075",
    ),
    "ColingPaper2018/DialogueAct-Tagger": Repository(
        "4307e9899ed9058e80d0861530de124d4f134317",
        rf"data/AMI/corpus/(disfluency|segments|words)/({_MEETINGS})[a-d]\.[A-D]\.\w+\.xml",
        "7cc30edc476f858240f25ef59edbe2bc",
    ),
    # The next six are for scoring only.
    "Priya22/project-dialogism-novel-corpus": Repository(
        "6fda0a78bda5e9da0854f7befb5dab268abefb7e",
        rf"data/({_PDNC_NOVELS})/(novel_text\.txt|(character|quotation)_info\.csv)",
        "2e855b385459b27b108f49cbc88048ce",
    ),
    "uclanlp/corefBias": Repository(
        "0bce984dd081bbc10b0622f326727a024c607895",
        r"WinoBias/wino/data/(anti|pro)_stereotyped_type[12]\.txt\.dev",
        "467c6e26b86f32bef7ae11dd02b42d3d",
    ),
    "NVIDIA/NeMo-text-processing": Repository(
        "1f1263579fe57ba7ed783cad3dddee710fcc5064",
        r"tests/nemo_text_processing/(de|en)/data_inverse_text_normalization/test_cases_"
        r"(cardinal|date|decimal|measure|money|ordinal|telephone|time)\.txt",
        "9cb61bf6c03508098c3fc5f1bf1a6d8b",
    ),
    "25125334-bjtu/transformer-iwslt17": Repository(
        "84d38bffaaff53eac7056bd4a81732357fbe4136",
        r"data/iwslt17/offical/IWSLT17\.TED\.(dev|tst)2010\.en-de\.de\.xml",
        "cb7ec0b7fa77944d5a0c64d192681e2a",
    ),
    "xashru/punctuation-restoration": Repository(
        "0f32a37cc4db37a818eb22560b31010c67a63a56",
        r"data/en/dev2012",
        "403b6907148a9a8bd68ff6ed24db0805",
    ),
    "UniversalNER/UNER_English-EWT": Repository(
        "8ed072de2fd24022cc62458997fe96a8fe191ea4",
        r"en_ewt-ud-dev\.iob2",
        "36b3ecaf736f73a5b3a92155a27b026d",
    ),
    "tollefj/UD-NARC": Repository(
        "d2779f9759a544be328a22bd8f2ab6d882013fb6",
        r"output/narc/UD_ALIGNED_bokmaal/(train|dev)/.+\.conllu",
        "7e9d7959df77b45075d54e2674e273e2",
    ),
}


def path_in_assets(name: str) -> Path:
    return Path("upstream", f"{name.replace('/', '+')}.tar.xz")


def name_of(path: PurePath) -> str:
    """The repository that is kept at this path in assets/."""
    return path.name.removesuffix(".tar.xz").replace("+", "/")


def read_files(name: str, assets: Path, prefix: str = "") -> dict[str, bytes]:
    """Those of the repository's files whose paths start with `prefix`."""
    with (assets / path_in_assets(name)).open("rb") as archive:
        files = wanted_files(name, archive)
    return {path: data for path, data in files.items() if path.startswith(prefix)}


def wanted_files(name: str, archive: IO[bytes], has_top_folder: bool = False) -> dict[str, bytes]:
    files = files_in(archive, REPOSITORIES[name].files, has_top_folder)
    return {path: data for path, data in files.items() if path not in LEFT_OUT.get(name, ())}


def files_in(archive: IO[bytes], pattern: str, has_top_folder: bool) -> dict[str, bytes]:
    """GitHub puts all of a repository into one folder of its archive."""
    files = {}
    with tarfile.open(fileobj=archive, mode="r|*") as tar:
        for member in tar:
            path = member.name.partition("/")[2] if has_top_folder else member.name
            if member.isfile() and re.fullmatch(pattern, path):
                files[path] = cast(IO[bytes], tar.extractfile(member)).read()
    return files


def as_archive(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:xz", preset=1) as tar:
        for path, data in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return archive.getvalue()


def digest_of(files: Mapping[str, bytes]) -> str:
    digests = (path.encode() + hashlib.sha256(files[path]).digest() for path in sorted(files))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:32]
