"""All that the bundled weights were made from. docs/english.md has the same list."""

from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    name: str
    url: str
    author: str
    license: str


_GITHUB = "https://github.com"
# Its terms ask that this notice is on every copy, so it goes into the bundle's meta.json whole.
_WORDNET_LICENCE = " ".join(Path(__file__).with_name("wordnet_licence.txt").read_text().split())
SOURCES = [
    Source(
        "UD_English-EWT r2.16",
        f"{_GITHUB}/UniversalDependencies/UD_English-EWT",
        "Silveira, Dozat, Manning, Schneider and others",
        "CC BY-SA 4.0",
    ),
    Source(
        "OntoGUM (GUM V11.1.0), without essay, fiction, letter, podcast and whow",
        f"{_GITHUB}/amir-zeldes/gum",
        "Zeldes, Peng, Zhu and the annotators of GUM",
        "annotations CC BY 4.0; texts by genre, none of them non-commercial",
    ),
    Source(
        "all-MiniLM-L12-v2, the teacher of syntax",
        "https://huggingface.co/sentence-transformers/all-MiniLM-L12-v2",
        "Sentence Transformers, from Microsoft's MiniLM",
        "Apache 2.0",
    ),
    Source(
        "en_core_web_lg 3.8, the context model's teacher of entities, and word classes",
        "https://spacy.io/models/en",
        "Explosion",
        "MIT",
    ),
    Source(
        "en_core_web_trf 3.8, the entity recogniser's teacher",
        "https://spacy.io/models/en",
        "Explosion",
        "MIT",
    ),
    Source("Podcasts", f"{_GITHUB}/thechangelog/transcripts", "Changelog Media", "CC BY-SA 4.0"),
    Source("Earnings-22", f"{_GITHUB}/revdotcom/speech-datasets", "Rev", "CC BY-SA 4.0"),
    Source(
        "AMI and ICSI meetings, from QMSum",
        f"{_GITHUB}/Yale-LILY/QMSum",
        "the AMI and ICSI projects; Zhong and others",
        "MIT; the corpora are reported as CC BY 4.0",
    ),
    Source(
        "Topical-Chat",
        f"{_GITHUB}/alexa/Topical-Chat",
        "Gopalakrishnan and others",
        "CDLA-Sharing 1.0",
    ),
    Source(
        "White House press briefings",
        f"{_GITHUB}/RIstiaque/Country-Counting-from-Press-Briefings",
        "the US government",
        "US government work; the copy has no licence file",
    ),
    Source(
        "Presidential speeches",
        f"{_GITHUB}/kfogel/presidential-speeches",
        "the presidents of the US",
        "public domain",
    ),
    Source(
        "Wikipedia biographies",
        f"{_GITHUB}/sronen/pnlp-final-project",
        "Wikipedia's contributors",
        "CC BY-SA; the copy has no licence file",
    ),
    Source(
        "Wikinews and its coreference, from TNE",
        f"{_GITHUB}/yanaiela/TNE",
        "Wikinews' contributors; Elazar and others",
        "CC BY; MIT",
    ),
    Source("Six textbooks", f"{_GITHUB}/openstax", "OpenStax", "CC BY 4.0 at the pinned commits"),
    Source(
        "Novels and their coreference and speakers, from LitBank",
        f"{_GITHUB}/dbamman/litbank",
        "Project Gutenberg; Bamman and others",
        "public domain; CC BY 4.0",
    ),
    Source(
        "Pronouns and their names, from GAP's development set",
        f"{_GITHUB}/google-research-datasets/gap-coreference",
        "Webster, Recasens, Axelrod and Baldridge; Wikipedia's contributors",
        "Apache 2.0; the text is Wikipedia's, CC BY-SA",
    ),
    Source(
        "First names by sex",
        f"{_GITHUB}/hackerb9/ssa-baby-names",
        "the US Social Security Administration",
        "US government data",
    ),
    Source(
        "Kinds, genders and definitions of nouns, lemmas and irregular forms, from WordNet 3.0",
        "https://wordnet.princeton.edu",
        "Princeton University",
        _WORDNET_LICENCE,
    ),
]
