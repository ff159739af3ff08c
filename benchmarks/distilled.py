"""The distilled packages beside their teachers, on text that none of them has learned from."""

import argparse
import html
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from benchmarks import speech
from benchmarks.corpora import GSD, GUM, Treebank
from benchmarks.report import percent, table
from benchmarks.timing import Job, time_jobs
from scripts.repositories import read_files
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.scoring.agreement import score_agreement
from spacy_structpred.scoring.score_names import SCORE_NAMES
from spacy_structpred.text.gaps import Gap

PEER = "en_core_web_sm"


def annotated(model: str, gold: Sequence[Doc], by_sentence: bool) -> list[Doc]:
    """From the gold words, with contractions written out."""
    nlp, docs = spacy.load(model), list[Doc]()
    for words in map(DocWords, gold):
        forms, spaces = words.forms(), [*(words.gaps[1:] != Gap.NONE).tolist(), False]
        starts = (words.sentence_marks() == 1).nonzero()[0].tolist() if by_sentence else [0]
        parts = map(slice, starts, [*starts[1:], len(forms)])
        docs += (Doc(nlp.vocab, forms[part], spaces[part]) for part in parts)
    return list(nlp.pipe(docs, batch_size=8))


def agreement_table(teacher: str, models: Sequence[str], gold: Sequence[Doc]) -> str:
    rows = []
    for shape, by_sentence in ("a Doc a sentence", True), ("whole documents", False):
        theirs = annotated(teacher, gold, by_sentence)
        for model in models:
            scores = score_agreement([*map(Example, annotated(model, gold, by_sentence), theirs)])
            scores.pop("boundary_f", None)
            rows.append([f"{model}, {shape}", *map(percent, scores.values())])
    return table([f"Agreement with {teacher}", *map(SCORE_NAMES.__getitem__, scores)], rows)


def speed_table(
    model: str, other: str, inputs: Mapping[str, tuple[Treebank, str]], args: argparse.Namespace
) -> str:
    rows = []
    for row, (treebank, shape) in inputs.items():
        jobs = {name: Job(name, treebank=treebank, shape=shape) for name in (model, other)}
        ours, theirs = (each.speed for each in time_jobs(jobs, args.data, args.rounds).values())
        speeds = (f"{round(speed, -2):,.0f}" for speed in (ours, theirs))
        rows.append([row, *speeds, f"{ours / theirs:.1f}"])
    return table(["Words/s", model, other, "Times as fast"], rows)


def upos_accuracy(model: str, gold: Sequence[Doc]) -> float:
    truth = [tag.upos for doc in gold for tag in DocWords(doc).tags()]
    found = [word.pos_ for doc in annotated(model, gold, by_sentence=True) for word in doc]
    return sum(map(str.__eq__, truth, found)) / len(truth)


def german_talks(data: Path) -> list[list[speech.Word]]:
    """Each of IWSLT's segments counts as a turn, and so ends with a boundary."""
    return [
        [word for text in talk for word in speech.bare_turn({"word": w} for w in text.split())]
        for talk in _segments_of_talks(data)
    ]


def _segments_of_talks(data: Path) -> Iterator[list[str]]:
    for file in read_files("25125334-bjtu/transformer-iwslt17", data).values():
        for talk in file.decode().split("<doc ")[1:]:
            yield list(map(html.unescape, re.findall(r"<seg .*?>(.*?)</seg>", talk)))


class EditedTalks(Treebank):
    """GSD's dev set is so short that much of the time on it goes into the first use of a model."""

    def read(self, data: Path, split: str, nlp: Language) -> list[Doc]:
        return [nlp.make_doc(" ".join(" ".join(talk).split())) for talk in _segments_of_talks(data)]


def talk_scores(nlp: Language, talks: list[list[speech.Word]]) -> dict[str, float]:
    return speech.scores((words, nlp(speech.as_doc(nlp, words))) for words in talks)


def english(args: argparse.Namespace) -> None:
    model, gold = args.english, GUM.read(args.data, "dev", spacy.blank("en"))
    print(agreement_table("en_core_web_trf", [model, PEER], gold))
    scores = talk_scores(speech.load_with_punctuator(model), [speech.talks(args.data)])
    print(table(["TED talks", *scores], [[model, *map(percent, scores.values())]]))
    inputs = {f"GUM's {shape}": (GUM, shape) for shape in ("documents", "sentences", "text")}
    print(speed_table(model, PEER, inputs, args))


def german(args: argparse.Namespace) -> None:
    model, teacher = args.german, "de_core_news_lg"
    gold, talks = GSD.read(args.data, "dev", spacy.blank("de")), german_talks(args.data)
    print(agreement_table(teacher, [model], gold))
    ours = talk_scores(speech.load_with_punctuator(model), talks)
    theirs = talk_scores(spacy.load(teacher, exclude=["ner", "lemmatizer"]), talks)
    rows = [
        [name, percent(upos_accuracy(name, gold)), *map(percent, scores.values())]
        for name, scores in ((model, ours), (teacher, theirs))
    ]
    print(table(["", "UPOS on GSD", *ours], rows))
    edited = EditedTalks("", "de", gold_sentences=False)
    inputs = {"TED talks": (edited, "documents"), "GSD": (GSD, "documents")}
    print(speed_table(model, teacher, inputs, args))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", default="en_structpred", help="empty to leave it out")
    parser.add_argument("--german", default="de_structpred", help="empty to leave it out")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.english:
        english(args)
    if args.german:
        german(args)


if __name__ == "__main__":
    main()
