"""Read LitBank's excerpts, which come as bare tokens, with the spacing of ordinary text."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path, PurePosixPath

from spacy.language import Language
from spacy.tokens import Doc

from scripts.repositories import read_files
from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.formats import read_conll2012
from spacy_structpred.formats.words.document import Document, Word

REPOSITORY = "dbamman/litbank"
_SEAM_WIDTH = 12
_OPENING = re.compile(r"[(\[“‘$]+")
_CLOSING = re.compile(r"[,.;:?!)\]”’]+|['’](s|ll|ve|m|d|re)|n['’]t", re.I)
_DASH = re.compile(r"-+|—")
# These look the same at both ends. Underscores mark italics.
_SYMMETRIC = ('"', "'", "_")


def read_excerpts(assets: Path, split: str, nlp: Language) -> Iterator[Doc]:
    """With their sentences and clusters, singletons included. An id is the name of its book."""
    for bare in read_conll2012(assets / f"LitBank/litbank-{split}.conll", nlp):
        document = Document.from_doc(bare)
        for word, has_space in zip(document.words, spaces_after(document.words)):
            word.space_after = " " * has_space
        doc = document.to_doc(nlp.vocab)
        doc.user_data[DOC_ID] = bare.user_data[DOC_ID].removesuffix("_brat")
        yield doc


def read_novels(assets: Path) -> dict[str, str]:
    """The whole text of each training book that is not kept for scoring, by its name."""
    files = read_files(REPOSITORY, assets, "original/")
    return {PurePosixPath(path).stem: data.decode("utf-8-sig") for path, data in files.items()}


def paragraph_starts(excerpt: Doc, novel: str) -> set[int]:
    """The offsets of the excerpt's sentences that start a paragraph in the whole book."""
    paragraphs = ["".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", novel)]
    sentences = list(excerpt.sents)
    own = _seams(["".join(sentence.text.split()) for sentence in sentences])
    in_novel = set(_seams(paragraphs))
    return {sentence.start_char for sentence, seam in zip(sentences[1:], own) if seam in in_novel}


def _seams(parts: Sequence[str]) -> list[tuple[str, str]]:
    """The characters on both sides of each place where two parts meet."""
    text = "".join(parts)
    places = accumulate(map(len, parts[:-1]))
    return [(text[max(i - _SEAM_WIDTH, 0) : i], text[i : i + _SEAM_WIDTH]) for i in places]


def spaces_after(words: Sequence[Word]) -> list[bool]:
    spaces = [True] * len(words)
    is_open = dict.fromkeys(_SYMMETRIC, False)
    for i, word in enumerate(words):
        if word.form in is_open:
            opens = is_open[word.form] = _opens(words, i, is_open[word.form])
            closes = not opens
        else:
            opens, closes = (bool(mark.fullmatch(word.form)) for mark in (_OPENING, _CLOSING))
        is_dash = _DASH.fullmatch(word.form)
        if opens or is_dash:
            spaces[i] = False
        if (closes or is_dash) and i:
            spaces[i - 1] = False
    return spaces


def _opens(words: Sequence[Word], i: int, is_open: bool) -> bool:
    """Marks alternate, but a quote may run over paragraphs, so the neighbours come first."""
    if i + 1 == len(words) or words[i + 1].starts_sentence or _CLOSING.fullmatch(words[i + 1].form):
        return False
    if i == 0 or words[i].starts_sentence:
        return True
    is_possessive = words[i].form == "'" and words[i - 1].form.endswith("s")
    return not (is_open or is_possessive)
