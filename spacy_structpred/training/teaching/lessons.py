"""The order in which the student reads the shards, and how each is written."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from spacy_structpred.training.teaching.batches import Batch, Vocabulary, batches_of
from spacy_structpred.training.teaching.labelled_text import load_words
from spacy_structpred.training.teaching.numbers import Numbers
from spacy_structpred.training.teaching.variation import MOSTLY_EDITED, TRANSCRIBED


def plan_lessons(
    taught: Sequence[Path],
    untaught: Sequence[Path],
    n_passes: int,
    vocabulary: Vocabulary,
    lang: str,
) -> list[partial[list[Batch]]]:
    """A lesson has one shard that is mostly as it was edited, and one that is like a transcript.

    The shards that the teacher had no time for have worse trees, so they come first. In the passes
    they serve only as transcripts, of which the student's own trees would be worse still.
    """
    numbers, rng = Numbers(lang), Random(0)

    def lesson(edited: Path, transcribed: Path, seed: int) -> list[Batch]:
        shards = (load_words(edited), MOSTLY_EDITED), (load_words(transcribed), TRANSCRIBED)
        return batches_of(shards, vocabulary, numbers, seed)

    pairs, transcripts = _in_pairs(untaught), cycle(untaught)
    for _ in range(n_passes):
        others = islice(transcripts, min(len(taught), len(untaught)))
        pairs += _in_pairs([*rng.sample(taught, len(taught)), *others])
    return [partial(lesson, *pair, seed) for seed, pair in enumerate(pairs)]


def _in_pairs(shards: Sequence[Path]) -> list[tuple[Path, Path]]:
    """One of the first half with one of the second. An odd one in the middle is in both."""
    n_pairs = (len(shards) + 1) // 2
    return list(zip(shards[:n_pairs], shards[len(shards) - n_pairs :]))
