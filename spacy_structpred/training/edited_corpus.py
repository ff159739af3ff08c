"""The corpus of a punctuator: edited text, which is turned into transcripts as it is read."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import registry

from spacy_structpred.doc.arrays.typography import Typography
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import ORIGINAL
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.reading import INPUT_FORMATS, files_in, read_docs
from spacy_structpred.storage.errors import naming
from spacy_structpred.training.corpus import Corpus
from spacy_structpred.training.examples import make_transcript
from spacy_structpred.training.jackknife import annotate_in_turn

EDITED_CORPUS = "structpred.EditedCorpus.v1"
DISFLUENT_CORPUS = "structpred.DisfluentCorpus.v1"
WORDS_IN_PASSAGE = 1000
# A word's count is held out for so many passages together, because names come in bursts.
PASSAGES_IN_DOCUMENT = 10


@dataclass(frozen=True)
class EditedCorpus(Corpus):
    annotated_by: Sequence[str] = ()  # Frozen components, which run over the transcripts once.
    # One passage in so many loses only its capitals, so that case is learned beside marks too.
    keep_marks_every: int = 0

    def read(self, nlp: Language) -> list[DocPair]:
        pairs: list[DocPair] = []
        keeps_marks = one_in_every(self.keep_marks_every)
        for file in edited_files(self.location):
            passages = passages_of(file, nlp, encoding=self.encoding, text_column=self.text_column)
            for number, passage in enumerate(passages):
                pairs.append(make_transcript(nlp, passage, next(keeps_marks)))
                document = f"{file} {number // PASSAGES_IN_DOCUMENT}"
                pairs[-1].reference.user_data[ORIGINAL] = document
        if not pairs:
            raise FormatError(self.location, None, "there is no text in it")
        return pairs

    def annotate(self, nlp: Language, pairs: Sequence[DocPair]) -> None:
        annotate_in_turn(nlp, self.annotated_by, pairs, folds=0)  # Transcripts are not jackknifed.


make_edited_corpus = registry.readers(EDITED_CORPUS)(EditedCorpus)


def one_in_every(count: int) -> Iterator[bool]:
    """With 0, none."""
    return cycle([False] * (count - 1) + [count > 0])


def passages_of(file: Path, nlp: Language, **read_options: Any) -> Iterator[Span]:
    for doc in whole_docs(file, nlp, **read_options):
        yield from _cut_at_sentences(doc)


def whole_docs(file: Path, nlp: Language, **read_options: Any) -> Iterator[Doc]:
    # A corpus may be one file, and no component meets more than a passage of it.
    read_options["max_length"] = sys.maxsize
    with naming(file):
        yield from read_docs(file, nlp, **read_options)


def reads_edited_text(section: dict[str, Any]) -> bool:
    """Of a corpus in a config."""
    return section.get("@readers") in (EDITED_CORPUS, DISFLUENT_CORPUS)


def edited_files(path: Path) -> list[Path]:
    return files_in(path, INPUT_FORMATS) if path.is_dir() else [path]


def _cut_at_sentences(doc: Doc) -> list[Span]:
    words = DocWords(doc)
    if not len(words):
        return []
    cuts = [0]
    for start in words.positions[Typography(words).starts_after_marks()].tolist():
        if start - cuts[-1] >= WORDS_IN_PASSAGE:
            cuts.append(start)
    return [doc[start:end] for start, end in pairwise([*cuts, len(doc)])]
