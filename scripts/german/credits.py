"""The text that the German package learned from. Its README has the same list."""

from scripts.credit import GITHUB, Credit

TEXTS = [
    Credit(
        "Articles of Klexikon and of the German Wikipedia",
        f"{GITHUB}/dennlinger/klexikon",
        "their contributors; collected by Aumiller and Gertz",
        "CC BY-SA",
    ),
    Credit(
        "Speeches in the Bundestag",
        f"{GITHUB}/fbaierl/bundeszirkus-data",
        "the German Bundestag",
        "official works; the copy has no licence file",
    ),
    Credit(
        "Novels, from ELTeC-deu",
        f"{GITHUB}/COST-ELTeC/ELTeC-deu",
        "the COST Action Distant Reading",
        "CC BY 4.0",
    ),
]
