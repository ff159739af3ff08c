"""Make the edited text from which the bundled punctuator learns."""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from scripts.arguments import unquoted_path
from scripts.english import cleaning
from scripts.english.text import SOURCES
from scripts.english.wordnet import WordNet
from scripts.raw_text import ALL, documents_of, files_of, first_words, write_text
from spacy_structpred.storage.atomic import write_bytes

# Words of each source. The chat and the meetings are punctuated too carelessly.
SIZES = {
    "podcasts": 2_500_000,
    "briefings": 600_000,
    "speeches": 700_000,
    "biographies": 1_500_000,
    "news": 550_000,
    "textbooks": 900_000,
    "novels": 500_000,
}
MAX_WORDS_OF_FILE = 5_000
# The aligner lost its way in some calls, and their few times would teach nothing true.
LEAST_SHARE_TIMED = 0.8

_COMMON_COUNT = 20
_STARTS_QUOTATION = re.compile(r"(?<=[a-z,] [\"“])[A-Z][a-z]+")
_ENDS_SENTENCE = re.compile(r"[.?!][\"”’')]*$")


def fresh_paragraphs(name: str, assets: Path) -> Iterator[str]:
    """Where the context model has read the start of each file, those that follow.

    Its hints are then as noisy as on new text. Headings and list items are left out.
    """
    source = SOURCES[name]
    for document in islice(documents_of(source, assets), source.n_held_back, None):
        n_read = len(list(first_words(document, source.max_words_of_file)))
        rest = document if source.max_words_of_file == ALL else document[n_read:]
        yield from first_words(filter(_ENDS_SENTENCE.search, rest), MAX_WORDS_OF_FILE)


def with_small_quotations(paragraphs: list[str]) -> list[str]:
    """A transcript has no quotation marks, and without them `I was like Oh` reads as a mistake."""
    counts = Counter(word for paragraph in paragraphs for word in re.findall(r"\w+", paragraph))

    def recased(match: re.Match[str]) -> str:
        return match[0].lower() if counts[match[0].lower()] >= _COMMON_COUNT else match[0]

    return [_STARTS_QUOTATION.sub(recased, paragraph) for paragraph in paragraphs]


def defining_sentences(wordnet: WordNet) -> list[str]:
    """They show that a rare word need not be a name: the other text has few foods or plants."""
    rng, sentences = random.Random(0), []
    for words, meaning in wordnet.definitions():
        is_name = not words[0].islower()
        is_taxon = is_name and re.search(r"\b(genus|genera|family)\b", meaning)
        if not (is_taxon or re.search(r'["`():]', meaning)):
            # A first word would hide its case.
            opening = rng.choice(["So", "And", "But"] if is_name else ["The", "The", "And", "So"])
            subject = ", or ".join(words[:3]) + "," * (len(words) > 1)
            sentences.append(f"{opening} {subject} is {meaning}.")
    rng.shuffle(sentences)
    return sentences


def write_call(path: Path, file: str, least_share_timed: float = 0) -> None:
    """As WhisperX writes it. A call with fewer times than this loses them all."""
    turns = list(cleaning.timed_call(file))
    words = [word for turn in turns for word in turn]
    if sum("start" in word for word in words) < least_share_timed * len(words):
        write_text(path.with_suffix(".txt"), filter(None, cleaning.call(file)))
    else:
        segments = [{"words": turn} for turn in turns]
        write_bytes(path.with_suffix(".json"), json.dumps({"segments": segments}).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument(
        "wordnet", type=unquoted_path, help="the folder with WordNet 3.0's data.noun"
    )
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    train, dev = args.output / "train", args.output / "dev"
    for name, size in SIZES.items():
        paragraphs = list(first_words(fresh_paragraphs(name, args.assets), size))
        if name == "podcasts":  # They quote all the time.
            paragraphs = with_small_quotations(paragraphs)
        write_text(train / f"{name}.txt", paragraphs)
        print(f"Wrote the {name}")
    write_text(train / "definitions.txt", defining_sentences(WordNet(args.wordnet)))

    podcasts, calls = SOURCES["podcasts"], SOURCES["calls"]
    for number, document in zip(range(podcasts.n_held_back), documents_of(podcasts, args.assets)):
        write_text(dev / "podcasts" / f"{number}.txt", document)
    for number, (file, _) in enumerate(files_of(calls, args.assets)):
        if number < calls.n_held_back:
            write_call(dev / "calls" / str(number), file)
        else:
            write_call(train / "calls" / str(number), file, LEAST_SHARE_TIMED)
    print("Wrote the calls")


if __name__ == "__main__":
    main()
