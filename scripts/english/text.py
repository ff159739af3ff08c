"""Make the raw text that teaches the bundled context model. Some speech is held back from it."""

import argparse
from pathlib import Path

from scripts.english import cleaning
from scripts.raw_text import ALL, Source, write_sources

TEXTBOOKS = (
    *("world-history", "american-government", "business-ethics"),
    *("introduction-business", "introduction-political-science", "introduction-philosophy"),
)
VERBATIM_CALLS = "earnings22/transcripts/"
SOURCES = {
    "podcasts": Source(["thechangelog/transcripts"], cleaning.podcast, ALL, 7_000, 12),
    "calls": Source(
        ["revdotcom/speech-datasets"], cleaning.call, n_held_back=12, folder=VERBATIM_CALLS
    ),
    "meetings": Source(["Yale-LILY/QMSum"], cleaning.meeting, 700_000),
    "chat": Source(["alexa/Topical-Chat"], cleaning.chat),
    "briefings": Source(
        ["RIstiaque/Country-Counting-from-Press-Briefings"], cleaning.briefing, 1_200_000, 2_000
    ),
    "speeches": Source(["kfogel/presidential-speeches"], cleaning.speech),
    "biographies": Source(["sronen/pnlp-final-project"], cleaning.biography),
    "news": Source(["yanaiela/TNE"], cleaning.news),
    "textbooks": Source([f"openstax/osbooks-{name}" for name in TEXTBOOKS], cleaning.textbook),
    "novels": Source(
        ["dbamman/litbank"], cleaning.novel, max_words_of_file=35_000, folder="original/"
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    write_sources(SOURCES, args.assets, args.output / "text")


if __name__ == "__main__":
    main()
