"""Cut the inputs of one output into portions, which workers annotate at the same time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.plan import Plan
from spacy_structpred.batch.progress import Part, Progress, parts_of
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats.reading import MANY_DOCS_A_FILE, READERS
from spacy_structpred.formats.writing import SUBTITLE_FORMATS

# Some 5,000 words: enough to be worth sending, and few enough that the last is soon done.
_CHARACTERS_IN_PORTION = 30_000
_OVERHEAD = 100  # What any document costs, in characters.
# A worker returns all of its results at once, so it takes no more of a corpus than this.
_LARGE_FILE = 2_000_000


def can_be_shared(job: Job, plan: Plan) -> bool:
    """Whether the job has several portions, none of which needs more memory than a document."""
    if job.format in SUBTITLE_FORMATS:
        return False
    whole = [path for path in job.inputs.values() if not READERS[plan.format_of(path)].find]
    if len(job.inputs) == 1:
        return not whole
    return not any(plan.format_of(path) in MANY_DOCS_A_FILE and _is_large(path) for path in whole)


def is_worth_sharing(job: Job, plan: Plan) -> bool:
    """Among other jobs. A large `.json` file may well be one transcript."""
    paths = (path for path in job.inputs.values() if plan.format_of(path) != "json")
    return any(map(_is_large, paths)) and can_be_shared(job, plan)


def portions_of(job: Job, plan: Plan, progress: Progress) -> Iterator[list[Part]]:
    portion: list[Part] = []
    size = 0
    for whole in parts_of(job):
        with progress.reading(whole):
            for part, own_size in _cut(whole, plan):
                portion.append(part)
                size += own_size + _OVERHEAD
                if size >= _CHARACTERS_IN_PORTION:
                    yield portion
                    portion, size = [], 0
    if portion:
        yield portion


def _cut(whole: Part, plan: Plan) -> Iterable[tuple[Part, int]]:
    """The parts of a file, each with its size."""
    if not (find := READERS[plan.format_of(whole.path)].find):
        yield whole, _size_of(whole.path)
        return
    for number, pending in enumerate(find(whole.path, ReadOptions(**plan.read_options)), start=1):
        if pending.size is None:
            yield whole, _size_of(whole.path)
        else:
            yield replace(whole, pending=pending, number=number), pending.size


def _is_large(path: Path) -> bool:
    return _size_of(path) > _LARGE_FILE


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
