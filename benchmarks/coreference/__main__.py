"""How far a pipeline's coreference can be believed, from two sentences to a whole novel."""

import argparse
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.coreference import (
    cost,
    gap,
    gender_pairs,
    mistakes,
    novels,
    pdnc,
    replacements,
    speakers,
    winobias,
)
from benchmarks.coreference.casts import CASTS
from benchmarks.corpora import TREEBANKS
from benchmarks.report import percent, table
from scripts.english.corpus import NON_COMMERCIAL_GENRES
from scripts.gap import read_passages
from scripts.litbank import read_novels
from spacy_structpred.doc.keys import GENRE
from spacy_structpred.training.evaluation import evaluate

MEASURES = (
    "ontogum mistakes replacements gap pairs winobias novels speakers pdnc pdnc_cast cost"
).split()
REPLACEMENT_MARGINS = (None, 0, 0.5, 0.75, 1.1, 1.5)
LONG_NOVEL = "44_the_song_of_the_lark"


class Tables:
    """Has a method for each of MEASURES, and reads only the data that is asked for."""

    def __init__(self, pipeline: str, data: Path, is_verbose: bool) -> None:
        self._pipeline, self._data, self._is_verbose = pipeline, data, is_verbose

    @cached_property
    def _nlp(self) -> Language:
        return spacy.load(self._pipeline, exclude=["ner"])

    @cached_property
    def _ontogum(self) -> list[Doc]:
        return TREEBANKS["ontogum"].read(self._data, "dev", self._nlp)

    @cached_property
    def _novels(self) -> dict[str, str]:
        return read_novels(self._data)

    def ontogum(self) -> str:
        conll = evaluate(self._nlp, self._ontogum)["coref_conll"]
        return _percentages("Coreference", {"OntoGUM dev": {"CoNLL score": conll}})

    def mistakes(self) -> str:
        return _percentages("Mistakes", {"OntoGUM dev": mistakes.score(self._nlp, self._ontogum)})

    def gap(self) -> str:
        scores = gap.score(self._nlp, read_passages(self._data, "validation"))
        return _percentages("Pronouns", {"GAP validation": scores})

    def pairs(self) -> str:
        return _percentages("Gender pairs", gender_pairs.score(self._nlp))

    def winobias(self) -> str:
        return _percentages("WinoBias", winobias.score(self._nlp, winobias.read_cases(self._data)))

    def pdnc(self) -> str:
        novels = pdnc.read_novels(self._data)
        outcomes = {novel.name: pdnc.judge(self._nlp(novel.text), novel) for novel in novels}
        return _percentages("PDNC", pdnc.summarize(outcomes))

    def pdnc_cast(self) -> str:
        outcomes = {}
        for novel in pdnc.read_novels(self._data):
            with TemporaryDirectory() as folder:
                pdnc.write_cast(novel, cast := Path(folder, "cast.csv"))
                config = {"components.latent_coref.cast": str(cast)}
                nlp = spacy.load(self._pipeline, exclude=["ner"], config=config)
                outcomes[novel.name] = pdnc.judge(nlp(novel.text), novel)
        return _percentages("PDNC, with a cast", pdnc.summarize(outcomes))

    def novels(self) -> str:
        scores = {book: novels.score(self._nlp, self._novels[book], CASTS[book]) for book in CASTS}
        header = ["Novel", "Wrong gender", "In one cluster: mean", "least", "Merged", "Names B³"]
        summary = table(header, ([book, *_summary(each)] for book, each in scores.items()))
        details = [_details(book, each) for book, each in scores.items() if self._is_verbose]
        return "\n".join([summary, *details])

    def speakers(self) -> str:
        excerpts = speakers.read_quotes(self._data)
        name = f"LitBank dev, {sum(len(excerpt.quotes) for excerpt in excerpts)} quotes"
        return _percentages("Speakers", {name: speakers.score(self._nlp, excerpts)})

    def replacements(self) -> str:
        scores = {}
        for margin in REPLACEMENT_MARGINS:
            config = {"components.latent_coref.replacement_margin": margin}
            nlp = spacy.load(self._pipeline, exclude=["ner"], config=config)
            scores[json.dumps(margin)] = replacements.score(nlp, self._ontogum)
        train = TREEBANKS["ontogum"].read(self._data, "train", self._nlp)
        unseen = [doc for doc in train if doc.user_data[GENRE] in NON_COMMERCIAL_GENRES]
        scores["the default, in other genres"] = replacements.score(self._nlp, unseen)
        return _percentages("`replacement_margin`", scores)

    def cost(self) -> str:
        text = self._novels[LONG_NOVEL]
        seconds, peak = cost.measure(self._pipeline, text)
        row = [LONG_NOVEL, f"{len(text.split()):,}", f"{seconds:.1f}", f"{peak:.0f}"]
        return table(["Novel", "Words", "Seconds", "Peak (MB)"], [row])


def _percentages(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    header = [title, *next(iter(rows.values()))]
    return table(header, ([name, *map(percent, row.values())] for name, row in rows.items()))


def _summary(scores: novels.NovelScores) -> list[object]:
    shares = [character.largest_share for character in scores.characters]
    return [
        f"{100 * scores.wrong_gender:.2f}",
        *map(percent, (fmean(shares), min(shares))),
        len(scores.merged),
        percent(scores.names_b_cubed),
    ]


def _details(book: str, scores: novels.NovelScores) -> str:
    rows = (
        [
            each.name,
            len(each.occurrences),
            percent(each.largest_share),
            len(each.shares),
            ", ".join(f"{name} ({n})" for name, n in each.strays.most_common()),
            ", ".join(other for one, other in scores.merged if one == each.name),
        ]
        for each in scores.characters
    )
    return table([book, "Names", "In one cluster", "Clusters", "Elsewhere", "Merged with"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", nargs="?", default="spacy_structpred")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--verbose", action="store_true", help="a row for each character")
    args = parser.parse_args()
    tables = Tables(args.pipeline, args.data, args.verbose)
    for measure in args.only:
        print(getattr(tables, measure)(), flush=True)


if __name__ == "__main__":
    main()
