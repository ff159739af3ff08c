"""How well the disfluency detector finds what an editor deletes, and how little else."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path

import spacy
from spacy.language import Language

from benchmarks.earnings import bare, differences, edited_calls
from benchmarks.report import percent, table
from scripts import ami
from scripts.ami import Kind
from scripts.english.disfluency import N_SCORED_FILES, edited_documents
from scripts.raw_text import first_words
from spacy_structpred.formats import read_corpus
from spacy_structpred.lang import language
from spacy_structpred.storage.bundle import DETECTOR

_WRITTEN = "speeches", "biographies", "news", "textbooks", "novels"
_LONGEST_REPEAT = 3
# For each measure on AMI: the kinds of word that must go, and those that are not scored.
_MEASURES = {
    "Reparanda": ({Kind.REPARANDUM}, {Kind.FILLER, Kind.SLIP, Kind.BROKEN_OFF}),
    "Reparanda and stutters": ({Kind.REPARANDUM, Kind.SLIP}, {Kind.FILLER, Kind.BROKEN_OFF}),
    "Reparanda, with mistakes of grammar": (
        {Kind.REPARANDUM, Kind.ERROR},
        {Kind.FILLER, Kind.SLIP},
    ),
    "All that is to go": ({Kind.REPARANDUM, Kind.SLIP, Kind.FILLER}, {Kind.BROKEN_OFF}),
}


def by_model(nlp: Language, words: Sequence[str]) -> list[bool]:
    doc = nlp(" ".join(words))
    deleted = {place for t in doc if t._.is_disfluent for place in range(t.idx, t.idx + len(t))}
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return [not deleted.isdisjoint(range(at, at + len(word))) for at, word in zip(starts, words)]


def by_rule(words: Sequence[str]) -> list[bool]:
    """Fillers go, and so do up to three words that are at once said again."""
    goes = [bare(word) in language("en").fillers for word in words]
    places = [place for place, is_filler in enumerate(goes) if not is_filler]
    rest = [bare(words[place]) for place in places]
    for size in range(1, _LONGEST_REPEAT + 1):
        for i in range(len(rest) - size):
            if rest[i : i + size] == rest[i + size : i + 2 * size]:
                for place in places[i : i + size]:
                    goes[place] = True
    return goes


def scores(verdicts: Iterable[tuple[bool, bool]]) -> list[str]:
    """Precision, recall and F1, from whether each word had to go and whether it went."""
    gold, found = zip(*verdicts)
    right = sum(map(min, gold, found))
    shares = right / sum(found), right / sum(gold), 2 * right / (sum(gold) + sum(found))
    return list(map(percent, shares))


def on_meetings(nlp: Language, data: Path, names: Sequence[str]) -> Iterator[list[str]]:
    """A meeting is one line of bare words. Nothing shows that a word is cut off."""
    meetings = ami.meetings(data)
    texts = [[word for turn in meetings[name] for word in turn] for name in names]
    spoken = [[word.text.lower() for word in text] for text in texts]
    kinds = [word.kind for text in texts for word in text]
    model = [goes for words in spoken for goes in by_model(nlp, words)]
    rule = [goes for words in spoken for goes in by_rule(words)]
    for measure, (wanted, unscored) in _MEASURES.items():
        own, peer = (
            scores(
                (kind in wanted, goes) for kind, goes in zip(kinds, each) if kind not in unscored
            )
            for each in (model, rule)
        )
        yield [f"AMI: {measure}", *own, peer[-1]]


def on_calls(nlp: Language, data: Path) -> Iterator[list[str]]:
    """Words that the editor rewrote, such as numbers, are not scored."""
    texts, gold = [], []
    for call in edited_calls(data):
        was_deleted: list[bool | None] = [False] * len(call.verbatim)
        for said, edited in differences(*call):
            was_deleted[said.start : said.stop] = [None if edited else True] * len(said)
        texts.append(call.verbatim)
        gold += was_deleted
    rule = [goes for words in texts for goes in by_rule(words)]
    for name, spelled in {
        "bare": [list(map(bare, words)) for words in texts],
        "with marks": texts,
    }.items():
        model = [goes for words in spelled for goes in by_model(nlp, words)]
        own, peer = (
            scores((a, b) for a, b in zip(gold, each) if a is not None) for each in (model, rule)
        )
        yield [f"Earnings-22, {name}", *own, peer[-1]]


def edited_texts(nlp: Language, data: Path) -> Iterator[tuple[str, list[str]]]:
    for name in _WRITTEN:
        documents = islice(edited_documents(name, data), N_SCORED_FILES)
        yield name, ["\n\n".join(first_words(document, 5000)) for document in documents]
    web = read_corpus(data / "UD_English-EWT" / "en_ewt-ud-dev.conllu", nlp)
    yield "web (EWT dev)", [doc.text for doc in web]


def on_edited_text(nlp: Language, data: Path) -> Iterator[list[str]]:
    for name, texts in edited_texts(nlp, data):
        written = [text.split(" ") for text in texts]
        stripped = [[bare(word).strip('"“”()') for word in text.split()] for text in texts]
        n_words = sum(map(len, stripped))
        counts = (sum(sum(by_model(nlp, words)) for words in each) for each in (written, stripped))
        yield [name, f"{n_words:,}", *(f"{2000 * count / n_words:.2f}" for count in counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a pipeline with a detector; by default the bundled one")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()
    nlp = spacy.load(args.model) if args.model else spacy.blank("en")
    if DETECTOR not in nlp.pipe_names:
        nlp.add_pipe(DETECTOR)
    rows = [*on_meetings(nlp, args.data, ami.HELD_BACK), *on_calls(nlp, args.data)]
    print(table(["Words", "Precision", "Recall", "F1", "F1 of the rule"], rows), end="\n\n")
    columns = ["Edited text", "Words", "Deleted in 2,000", "The same, bare"]
    print(table(columns, list(on_edited_text(nlp, args.data))))


if __name__ == "__main__":
    main()
