"""Distil a pipeline: ask the teacher, teach the network, train the perceptrons, and compare."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import spacy
from spacy.language import Language

from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.outputs import TRAINED_MARK, check_pipeline_folder
from spacy_structpred.training.distilling import comparison
from spacy_structpred.training.distilling.assembly import assemble, blank_like
from spacy_structpred.training.distilling.job import Job, Shares
from spacy_structpred.training.distilling.network import teach_network
from spacy_structpred.training.distilling.perceptrons import Perceptrons
from spacy_structpred.training.distilling.roles import left_out
from spacy_structpred.training.distilling.teacher import ask_teacher, load_teacher
from spacy_structpred.training.teaching.schooling import Schooling, start_from

_CREDITS = "author", "url", "license"
_PASSAGES_TO_WARM_UP = 4


def distill(job: Job, say: Callable[[str], None]) -> None:
    teacher = load_teacher(job.teacher)
    start = start_from(job.start, teacher.vocab.lang, job.width)
    shards, roles = job.begin(teacher)
    missing = left_out(teacher, roles)
    say(f"The student will have: {', '.join(role.name for role in roles)}")
    if missing:
        say(f"Not carried over: {', '.join(missing)}")

    labelled = ask_teacher(job.teacher, shards, job.folder / "labelled", job.processes)
    shares, work = Shares.of(labelled), job.student_folder(len(shards))
    context = work / "network.context"
    if not context.exists():
        schooling = Schooling(teacher.vocab.lang, job.width, job.passes, start, bool(start))
        teach_network(schooling, teacher.vocab, shares.network, context, job.processes)
    trained = Perceptrons(blank_like(teacher), roles, context, work).train(shares)

    student = blank_like(teacher)
    assemble(student, roles, trained)
    held_back = list(islice(shards.read(0), comparison.MOST_PASSAGES))
    warm_up = list(islice(shards.read(1), _PASSAGES_TO_WARM_UP))
    check_pipeline_folder(job.output)  # Hours may have passed.
    with replacing(job.output) as folder:
        # A copy reads the text, or its words would be saved with the student's vocabulary.
        student.to_disk(folder)
        compared = comparison.compare(spacy.load(folder), teacher, held_back, warm_up)
        student.meta.update(_meta_of(teacher, missing, compared))
        student.to_disk(folder)
    for line in comparison.describe(compared):
        say(line)


def _meta_of(teacher: Language, missing: Sequence[str], compared: dict[str, Any]) -> dict[str, Any]:
    meta = teacher.meta
    name = f"{teacher.lang}_{meta['name']} {meta['version']}"
    credit = {"name": name, **{key: meta.get(key, "") for key in _CREDITS}}
    return {
        "name": f"{meta['name']}_distilled",
        "description": f"Distilled from {name}. All that it learned from is model-labelled.",
        "license": credit["license"],
        "sources": [credit],
        "distillation": {
            "teacher": credit | {"sources": meta.get("sources", [])},
            "not_carried_over": missing,
            **compared,
        },
        TRAINED_MARK: True,
    }
