"""OntoGUM, LitBank and NARC, tagged and parsed for coreference."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from experiments.inputs import Source, create
from scripts.narc import read_splits
from spacy_structpred.formats import read_corpus
from spacy_structpred.storage.atomic import write_bytes

SYNTAX = ("perceptron_tagger", "doc_segparser")


class BundledSource(Source):
    """English that the bundled components annotate, so that it needs no trees of its own."""

    def _annotate(self, nlp: Language, name: str, train: list[Example], dev: list[Example]) -> None:
        list(create(nlp, name, {}).pipe(example.predicted for example in train + dev))

    def _file(self, name: str) -> Path:
        return self.folder / f"{self.corpus}-bundled" / name


class LitBankSource(BundledSource):
    def _language(self) -> str:
        return "en"

    def _read(self, split: str, nlp: Language) -> list[Doc]:
        return read_corpus(self.assets / "LitBank" / f"litbank-{split}.conll", nlp)


class NarcSource(Source):
    def _language(self) -> str:
        return "nb"

    def _read(self, split: str, nlp: Language) -> list[Doc]:
        file = self._file(f"{split}.conllu")
        if not file.exists():
            write_bytes(file, "".join(read_splits(self.assets)[split]).encode())
        return read_corpus(file, nlp)


CORPORA = {"OntoGUM": BundledSource, "LitBank": LitBankSource, "NARC": NarcSource}


def coref_sources(assets: Path, cache: Path) -> dict[str, Source]:
    return {name: kind(assets, cache, name.lower(), SYNTAX) for name, kind in CORPORA.items()}
