"""Choose the excerpts of the raw text that the teacher of entities is asked about.

The teacher is slow, so excerpts with rare names are likelier to be chosen.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

# Excerpts of each source in a shard.
SHARES = {
    "podcasts": 130,
    "biographies": 100,
    "news": 80,
    "chat": 70,
    "novels": 55,
    "textbooks": 50,
    "calls": 50,
    "briefings": 40,
    "speeches": 20,
    "meetings": 5,
}
# With its punctuation, such an excerpt nearly always fits one window of the teacher.
MAX_WORDS = 80
MAX_WEIGHT = 8

_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])")
_ENDS_SENTENCE = re.compile(r"[.?!][\"”’')]*$")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


def shards_of(folder: Path) -> Iterator[list[str]]:
    """Every shard has the same mix of sources, for as long as each of them lasts."""
    texts = {name: (folder / f"{name}.txt").read_text("utf-8") for name in SHARES}
    ranked = {name: _in_order_of_choice(text) for name, text in texts.items()}
    for number in count():
        parts = (ranked[name][number * n : (number + 1) * n] for name, n in SHARES.items())
        yield [excerpt for part in parts for excerpt in part]


def _in_order_of_choice(text: str) -> list[str]:
    """A weighted sample without replacement, as in Efraimidis and Spirakis (2006)."""
    rng, counts = random.Random(0), Counter(_NAME.findall(text))

    def key(excerpt: str) -> float:
        rarity = sum(max(counts[name], 1) ** -0.5 for name in sorted(set(_NAME.findall(excerpt))))
        return rng.expovariate(min(1 + 4 * rarity, MAX_WEIGHT))

    return sorted(dict.fromkeys(_excerpts(text)), key=key)


def _excerpts(text: str) -> Iterator[str]:
    """Runs of whole sentences. A heading or a list item ends one, and longer sentences are lost."""
    words: list[str] = []
    for paragraph in text.split("\n\n"):
        for sentence in _BETWEEN_SENTENCES.split(paragraph):
            more = sentence.split()
            if words and (len(words + more) > MAX_WORDS or not _ENDS_SENTENCE.search(words[-1])):
                yield " ".join(words)
                words = []
            if len(more) <= MAX_WORDS:
                words += more
