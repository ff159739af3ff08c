"""Have a transformer learn disfluencies, and mark them in more speech for the perceptron.

It learns from made-up disfluencies first, and then from AMI's. Its labels are model-labelled data.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from scripts import ami
from scripts.english import cleaning
from scripts.english.disfluency import GOES
from scripts.english.text import VERBATIM_CALLS
from scripts.raw_text import write_text
from scripts.repositories import read_files
from spacy_structpred.lang import language
from spacy_structpred.training.made_up_disfluencies import Said, Stumbler

MADE_UP_WORDS, EPOCHS, RATE = 250_000, 3, 1.5e-4
MEETING_WORDS, CALL_WORDS = 700_000, 350_000
# In the tokenizer's pieces. Of each window that is labelled, only the middle counts.
WINDOW, MARGIN, BATCH = 48, 8, 16
_UNKNOWN = -100  # PyTorch's label for what is not learned from

Labelled = list[tuple[str, int]]


class Teacher:
    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self.network = AutoModelForTokenClassification.from_pretrained(name, num_labels=2)

    def learn(self, lessons: Sequence[Labelled], rng: Random) -> None:
        """Once from each, in this order."""
        batches = [batch for lesson in lessons for batch in self._batches(lesson, rng)]
        optimizer = torch.optim.AdamW(self.network.parameters(), RATE, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, RATE, len(batches), pct_start=0.05, anneal_strategy="linear"
        )
        self.network.train()
        for batch in batches:
            self.network(batch[..., 0], labels=batch[..., 1].contiguous()).loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        self.network.eval()

    @torch.no_grad()
    def are_disfluent(self, words: Sequence[str]) -> list[bool]:
        pieces, stop = self._pieces(words), self._pieces(["."])[0]
        row = torch.tensor(stop * MARGIN + [each for own in pieces for each in own] + stop * WINDOW)
        batches = row.unfold(0, WINDOW, WINDOW - 2 * MARGIN).split(BATCH)
        found = torch.cat([self.network(each).logits[:, MARGIN:-MARGIN] for each in batches])
        labels = found.argmax(-1).flatten().tolist()
        firsts = accumulate(map(len, pieces), initial=0)
        return [bool(own and labels[first]) for own, first in zip(pieces, firsts)]

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        return self._tokenizer(list(words), add_special_tokens=False)["input_ids"]

    def _batches(self, lesson: Labelled, rng: Random) -> Sequence[torch.Tensor]:
        pieces = self._pieces([word for word, _ in lesson])
        rows = [
            (piece, _UNKNOWN if place else label)
            for own, (_, label) in zip(pieces, lesson)
            for place, piece in enumerate(own)
        ]
        windows = torch.tensor(rows[rng.randrange(WINDOW) :]).unfold(0, WINDOW, WINDOW)
        return windows.transpose(1, 2)[torch.randperm(len(windows))].split(BATCH)


def bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word.lower())


def made_up(podcasts: Path, rng: Random) -> Labelled:
    """Only passages that stumble much."""
    words = list(map(Said, podcasts.read_text("utf-8").split()))
    lesson: Labelled = []
    while len(lesson) < MADE_UP_WORDS:
        start = rng.randrange(len(words) - 200)
        passage = list(Stumbler(words[start : start + 200], language("en"), rng).words())
        if sum(word.is_disfluent for word in passage) > 10:
            lesson += [(bare(word.text), int(word.is_disfluent)) for word in passage]
    return lesson


def annotated(turns: Sequence[list[ami.Word]]) -> Labelled:
    return [
        (
            word.text.lower(),
            _UNKNOWN if word.kind is ami.Kind.BROKEN_OFF else int(word.kind in GOES),
        )
        for turn in turns
        for word in turn
    ]


def unlabelled(assets: Path, known: Sequence[str], rng: Random) -> Iterator[tuple[str, list[str]]]:
    """Meetings without annotation, and the calls that no benchmark scores."""
    meetings = read_files("Yale-LILY/QMSum", assets)
    calls = read_files("revdotcom/speech-datasets", assets)
    known = [*known, *(Path(path).stem for path in calls if not path.startswith(VERBATIM_CALLS))]
    for files, clean, n_words in (
        (meetings, cleaning.meeting, MEETING_WORDS),
        (calls, cleaning.call, CALL_WORDS),
    ):
        for path in rng.sample(sorted(files), len(files)):
            if n_words > 0 and (name := Path(path).name.partition(".")[0]) not in known:
                turns = list(filter(None, clean(files[path].decode("utf-8-sig"))))
                n_words -= sum(len(turn.split()) for turn in turns)
                yield name, turns


def marked(turns: list[str], teacher: Teacher) -> Iterator[str]:
    goes = iter(teacher.are_disfluent([bare(word) for turn in turns for word in turn.split()]))
    for turn in turns:
        yield " ".join(f"[-{word}-]" if next(goes) else word for word in turn.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("teacher", help="a Hugging Face encoder")
    parser.add_argument("corpus", type=Path, help="the output of scripts.english.disfluency")
    args, rng = parser.parse_args(), Random(0)
    torch.manual_seed(0)
    meetings, teacher = ami.meetings(args.assets), Teacher(args.teacher)
    scored = *ami.DEV, *ami.HELD_BACK
    real = annotated([turn for name in meetings if name not in scored for turn in meetings[name]])
    teacher.learn([made_up(args.corpus / "train" / "podcasts.txt", rng), *[real] * EPOCHS], rng)
    for name, turns in unlabelled(args.assets, list(meetings), rng):
        write_text(args.corpus / "train" / f"model-labelled-{name}.txt", marked(turns, teacher))


if __name__ == "__main__":
    main()
