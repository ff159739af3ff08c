"""Compare the student with its teacher, on passages that it has not learned from."""

import time
from collections.abc import Sequence
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.scoring.agreement import score_agreement
from spacy_structpred.scoring.score_names import SCORE_NAMES
from spacy_structpred.storage.bundle import SPARE_PUNCTUATOR
from spacy_structpred.training.distilling.teacher import PASSAGES_IN_BATCH
from spacy_structpred.training.evaluation import evaluate_punctuation

# About 25,000 words.
MOST_PASSAGES = 60


def compare(
    student: Language, teacher: Language, passages: Sequence[str], warm_up: Sequence[str]
) -> dict[str, Any]:
    """The result goes into the meta. The student is left with its punctuator enabled."""
    theirs, their_speed = _timed(teacher, passages, warm_up)
    ours, our_speed = _timed(student, passages, warm_up)
    student.enable_pipe(SPARE_PUNCTUATOR)
    restored = evaluate_punctuation(student, theirs)
    return {
        "held_back_words": sum(map(len, ours)),
        "agreement": score_agreement(list(map(Example, ours, theirs))),
        "from_bare_words": {key: restored[key] for key in ("punct_f", "case_f") if key in restored},
        "words_per_second": {"student": round(our_speed), "teacher": round(their_speed)},
    }


def describe(comparison: dict[str, Any]) -> list[str]:
    def listed(scores: dict[str, float]) -> str:
        return ", ".join(f"{SCORE_NAMES[key]} {100 * score:.1f}" for key, score in scores.items())

    ours, theirs = (comparison["words_per_second"][name] for name in ("student", "teacher"))
    return [
        f"Agreement with the teacher on {comparison['held_back_words']:,} held-back words: "
        + listed(comparison["agreement"]),
        f"From the same words without marks and capitals: {listed(comparison['from_bare_words'])}",
        f"Words a second on one core, after tokenizing: {ours:,} against the teacher's {theirs:,} "
        f"({ours / theirs:.1f} times)",
    ]


def _timed(
    nlp: Language, passages: Sequence[str], warm_up: Sequence[str]
) -> tuple[list[Doc], float]:
    n_threads = torch.get_num_threads()
    torch.set_num_threads(1)
    list(nlp.pipe(warm_up))
    docs = list(map(nlp.make_doc, passages))
    start = time.perf_counter()
    docs = list(nlp.pipe(docs, batch_size=PASSAGES_IN_BATCH))
    seconds = time.perf_counter() - start
    torch.set_num_threads(n_threads)
    return docs, sum(map(len, docs)) / seconds
