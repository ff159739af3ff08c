"""The treebanks that the benchmarks use, in a folder laid out like `assets/`."""

from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats import read_corpus, strip


@dataclass(frozen=True)
class Treebank:
    stem: str
    lang: str
    gold_sentences: bool
    stripped: bool = False

    def path(self, data: Path, split: str) -> Path:
        return data / f"{self.stem}-{split}.conllu"

    def read(self, data: Path, split: str, nlp: Language) -> list[Doc]:
        docs = read_corpus(self.path(data, split), nlp)
        return [strip(doc) for doc in docs] if self.stripped else docs


GUM = Treebank("UD_English-GUM/en_gum-ud", "en", gold_sentences=False)
GSD = Treebank("UD_German-GSD/de_gsd-ud", "de", gold_sentences=True)
TREEBANKS = {
    "gum": GUM,
    "gum-stripped": Treebank(GUM.stem, "en", gold_sentences=False, stripped=True),
    "ewt": Treebank("UD_English-EWT/en_ewt-ud", "en", gold_sentences=True),
    "gothic": Treebank("UD_Gothic-PROIEL/got_proiel-ud", "xx", gold_sentences=True),
    "hungarian": Treebank("UD_Hungarian-Szeged/hu_szeged-ud", "hu", gold_sentences=True),
    "ontogum": Treebank("OntoGUM/ontogum", "en", gold_sentences=False),
}
SPOKEN_GENRES = ("conversation", "court", "interview", "podcast", "speech", "vlog")
