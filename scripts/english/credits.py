"""All that the bundled weights were made from. docs/english.md has the same list."""

from pathlib import Path

from scripts.credit import GITHUB, Credit

# Its terms ask that this notice is on every copy, so it goes into the bundle's meta.json whole.
_WORDNET_LICENCE = " ".join(Path(__file__).with_name("wordnet_licence.txt").read_text().split())
# The raw text, which the English package learns from too.
TEXTS = [
    Credit("Podcasts", f"{GITHUB}/thechangelog/transcripts", "Changelog Media", "CC BY-SA 4.0"),
    Credit("Earnings-22", f"{GITHUB}/revdotcom/speech-datasets", "Rev", "CC BY-SA 4.0"),
    Credit(
        "AMI and ICSI meetings, from QMSum",
        f"{GITHUB}/Yale-LILY/QMSum",
        "the AMI and ICSI projects; Zhong and others",
        "MIT; the corpora are reported as CC BY 4.0",
    ),
    Credit(
        "Topical-Chat",
        f"{GITHUB}/alexa/Topical-Chat",
        "Gopalakrishnan and others",
        "CDLA-Sharing 1.0",
    ),
    Credit(
        "White House press briefings",
        f"{GITHUB}/RIstiaque/Country-Counting-from-Press-Briefings",
        "the US government",
        "US government work; the copy has no licence file",
    ),
    Credit(
        "Presidential speeches",
        f"{GITHUB}/kfogel/presidential-speeches",
        "the presidents of the US",
        "public domain",
    ),
    Credit(
        "Wikipedia biographies",
        f"{GITHUB}/sronen/pnlp-final-project",
        "Wikipedia's contributors",
        "CC BY-SA; the copy has no licence file",
    ),
    Credit(
        "Wikinews, from TNE",
        f"{GITHUB}/yanaiela/TNE",
        "Wikinews' contributors; Elazar and others",
        "CC BY; MIT",
    ),
    Credit("Six textbooks", f"{GITHUB}/openstax", "OpenStax", "CC BY 4.0 at the pinned commits"),
    Credit(
        "Novels, from LitBank",
        f"{GITHUB}/dbamman/litbank",
        "Project Gutenberg; Bamman and others",
        "public domain; CC BY 4.0",
    ),
]
SOURCES = [
    Credit(
        "UD_English-EWT r2.16",
        f"{GITHUB}/UniversalDependencies/UD_English-EWT",
        "Silveira, Dozat, Manning, Schneider and others",
        "CC BY-SA 4.0",
    ),
    Credit(
        "OntoGUM (GUM V11.1.0), without essay, fiction, letter, podcast and whow",
        f"{GITHUB}/amir-zeldes/gum",
        "Zeldes, Peng, Zhu and the annotators of GUM",
        "annotations CC BY 4.0; texts by genre, none of them non-commercial",
    ),
    Credit(
        "all-MiniLM-L12-v2, the teacher of syntax and of disfluencies",
        "https://huggingface.co/sentence-transformers/all-MiniLM-L12-v2",
        "Sentence Transformers, from Microsoft's MiniLM",
        "Apache 2.0",
    ),
    Credit(
        "en_core_web_lg 3.8, the context model's teacher of entities, and word classes",
        "https://spacy.io/models/en",
        "Explosion",
        "MIT",
    ),
    Credit(
        "en_core_web_trf 3.8, the entity recogniser's teacher",
        "https://spacy.io/models/en",
        "Explosion",
        "MIT",
    ),
    *TEXTS,
    Credit(
        "Disfluencies, from the AMI corpus",
        "https://groups.inf.ed.ac.uk/ami/corpus/",
        "the AMI project and its annotators",
        "CC BY 4.0",
    ),
    Credit("Coreference, from TNE", f"{GITHUB}/yanaiela/TNE", "Elazar and others", "MIT"),
    Credit(
        "Coreference and speakers, from LitBank",
        f"{GITHUB}/dbamman/litbank",
        "Bamman and others",
        "CC BY 4.0",
    ),
    Credit(
        "Pronouns and their names, from GAP's development set",
        f"{GITHUB}/google-research-datasets/gap-coreference",
        "Webster, Recasens, Axelrod and Baldridge; Wikipedia's contributors",
        "Apache 2.0; the text is Wikipedia's, CC BY-SA",
    ),
    Credit(
        "First names by sex",
        f"{GITHUB}/hackerb9/ssa-baby-names",
        "the US Social Security Administration",
        "US government data",
    ),
    Credit(
        "Kinds, genders and definitions of nouns, lemmas and irregular forms, from WordNet 3.0",
        "https://wordnet.princeton.edu",
        "Princeton University",
        _WORDNET_LICENCE,
    ),
]
