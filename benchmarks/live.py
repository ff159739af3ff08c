"""What a live stream loses against the whole text, and what an update costs."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from spacy.language import Language

from benchmarks.limits import megabytes
from benchmarks.report import percent, table
from benchmarks.speech import Word, as_doc, load_with_punctuator, transcripts_by_kind
from spacy_structpred import Stream
from spacy_structpred.storage.bundle import DETECTOR, PUNCTUATOR

DELAYS = 2, 4, 6, 10
WORDS_IN_HOUR = 10_000
N_WORDS_TIMED, N_ROUNDS = 5_000, 5


def live_words(nlp: Language, words: Sequence[Word], delay: int) -> list[str]:
    stream = Stream(nlp, delay)
    times = (word.times or {} for word in words)
    updates = [stream.feed(w.text, t.get("start"), t.get("end")) for w, t in zip(words, times)]
    return [word.text for update in (*updates, stream.flush()) for word in update.words]


def f_scores(words: Sequence[Word], shown: Sequence[str]) -> list[str]:
    """Of boundaries and of marks, as far as the text shows them."""
    pairs = [
        (word.mark, text[len(word.text) :])
        for word, text in zip(words, shown, strict=True)
        if not word.text.endswith(".")
    ]
    ends = [(gold in (".", "?"), found in (".", "?")) for gold, found in pairs]
    return [
        percent(2 * sum(a == b for a, b in each if a) / sum(bool(a) + bool(b) for a, b in each))
        for each in (ends, pairs)
    ]


def accuracy(
    nlp: Language, kinds: dict[str, list[list[Word]]], n_words: int
) -> Iterator[list[str]]:
    for kind, whole in kinds.items():
        texts = [[word for word in words[: n_words // len(whole)] if word.text] for words in whole]
        words = [word for text in texts for word in text]
        batch = [word for text in texts for word in nlp(as_doc(nlp, text))._.readable.split()]
        runs = ([word for text in texts for word in live_words(nlp, text, d)] for d in DELAYS)
        yield [kind, *(" / ".join(f_scores(words, shown)) for shown in (batch, *runs))]


def cost(nlp: Language, words: Sequence[str]) -> list[str]:
    """The two take turns, so that they meet the same noise. Both go from text to text."""
    stream, updates, batches = Stream(nlp), [], []
    for first in range(0, (1 + N_ROUNDS) * N_WORDS_TIMED, N_WORDS_TIMED):
        own = words[first : first + N_WORDS_TIMED]
        start = perf_counter()
        _ = nlp(" ".join(own))._.readable
        batches.append((perf_counter() - start) / len(own))
        for word in own:
            start = perf_counter()
            stream.feed(word)
            updates.append(perf_counter() - start)
    batch, updates = median(batches[1:]), sorted(updates[N_WORDS_TIMED:])
    seconds = batch, median(updates), mean(updates), updates[len(updates) * 99 // 100]
    ratios = (f"{each / batch:.1f}" for each in seconds[1:3])
    return [*(f"{1e6 * each:.0f}" for each in seconds), *ratios]


def growth(nlp: Language, words: Sequence[str]) -> float:
    """In megabytes, from the first hour to the tenth."""
    stream, sizes = Stream(nlp), []
    for number, word in enumerate(islice(cycle(words), 10 * WORDS_IN_HOUR), start=1):
        stream.feed(word, 0.36 * number, 0.36 * number + 0.3)
        sizes += [megabytes()] if number % WORDS_IN_HOUR == 0 else []
    return sizes[-1] - sizes[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--held-back", type=Path, default=Path("corpus/english-punctuation/dev"))
    parser.add_argument("--words", type=int, default=50_000, help="of each kind of speech")
    args = parser.parse_args()
    nlp, kinds = (
        load_with_punctuator("spacy_structpred"),
        transcripts_by_kind(args.data, args.held_back),
    )
    nlp.remove_pipe("perceptron_lemmatizer")  # A stream has no use for it.
    columns = ["Boundary F1 / punctuation F1", "Whole text", *(f"Delay {d}" for d in DELAYS)]
    print(table(columns, list(accuracy(nlp, kinds, args.words))), end="\n\n")

    words = [word.text for text in kinds["Held-back calls"] for word in text]
    rows = [["marks and capitals", *cost(nlp, words)]]
    nlp.add_pipe(DETECTOR, before=PUNCTUATOR)
    nlp.replace_pipe(PUNCTUATOR, PUNCTUATOR, config={"numbers": True})
    rows.append(["with a clean read and numbers", *cost(nlp, words)])
    times = ["Batch, µs a word", "Median update, µs", "Mean", "99th percentile"]
    print(table(["Stream", *times, "Median / batch", "Mean / batch"], rows), end="\n\n")
    print(f"From the first hour to the tenth, the process grows by {growth(nlp, words):.1f} MB.")


if __name__ == "__main__":
    main()
