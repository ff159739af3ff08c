"""Read CoNLL-U files into Docs."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, numbered_lines
from spacy_structpred.formats.conllu.blocks import Block, documents_in
from spacy_structpred.formats.conllu.corefud import read_entities
from spacy_structpred.formats.conllu.rows import COLUMNS, Row, Sentence, split_comment
from spacy_structpred.formats.conllu.source import keep_source
from spacy_structpred.formats.words.document import Document
from spacy_structpred.formats.words.word import Word, running_text
from spacy_structpred.text.trees import find_cycle

_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_SMALL_NUMBERS = frozenset(map(str, range(256)))
_ID = re.compile(f"{_NUMBER}(?:[-.]{_NUMBER})?")
_HEAD = re.compile(f"_|{_NUMBER}")
_FEATS = re.compile(r"[^=|]+=[^=|]+(?:\|[^=|]+=[^=|]+)*")


def read_conllu(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each `# newdoc`; without that or coreference, for every 50 sentences."""
    path, chosen = Path(path), ReadOptions(**options)
    for blocks in documents_in(numbered_lines(path, chosen.encoding), path, chosen.max_length):
        sentences = [_parse_sentence(block, path) for block in blocks]
        _remove_placeholder_heads(sentences)
        for sentence in sentences:
            _check(sentence, path)
        n_before = accumulate((len(sentence.words) for sentence in sentences), initial=0)
        words = list(map(Sentence.to_words, sentences, n_before))
        # Only now is it known what `SpacesAfter` adds. The last word's blank does not count.
        if sum(len(running_text(own)) for own in words) > chosen.max_length + 1:
            raise FormatError(path, blocks[0].first_line, too_long(chosen.max_length))
        blocks.clear()
        doc = _make_doc(sentences, words, path, nlp.vocab)
        # No component annotates a word that has no token. A trained tokenizer does.
        if annotate_implied := getattr(nlp.tokenizer, "annotate_implied", None):
            annotate_implied(doc)
        yield doc


def _parse_sentence(block: Block, path: Path) -> Sentence:
    sentence = Sentence([], [])
    for number, line in enumerate(block.lines, start=block.first_line):
        if line.startswith("#"):
            if sentence.rows:
                raise FormatError(path, number, "a blank line must come before this comment")
            sentence.comments.append(line)
        elif line.strip():
            sentence.rows.append(_parse_row(line, path, number))
            sentence.line = sentence.line or number
    return sentence


def _parse_row(line: str, path: Path, number: int) -> Row:
    columns = list(map(str.strip, line.split("\t")))
    if len(columns) != len(COLUMNS):
        raise FormatError(path, number, f"expected 10 tab-separated columns, found {len(columns)}")
    row = Row(*columns)
    if not all(columns):
        cause = f"the {COLUMNS[columns.index('')]} column is empty; write _ for no value"
    elif row.id not in _SMALL_NUMBERS and not _ID.fullmatch(row.id):
        cause = f"ID {row.id!r} is not a number, a range like 2-3 or an empty node like 4.1"
    elif row.head not in _SMALL_NUMBERS and not _HEAD.fullmatch(row.head):
        cause = f"HEAD {row.head!r} is neither a number nor _"
    elif row.upos != "_" and row.upos not in UNIVERSAL_TAGS:
        cause = f"UPOS {row.upos!r} is not a universal part-of-speech tag"
    elif row.feats != "_" and not _FEATS.fullmatch(row.feats):
        cause = f"FEATS {row.feats!r} is not of the form Name=Value|Name=Value"
    else:
        return row
    raise FormatError(path, number, cause)


def _remove_placeholder_heads(sentences: list[Sentence]) -> None:
    """Tools such as Udapi write HEAD 0 and no labels for a sentence that has no tree."""
    has_trees = any(row.head not in ("0", "_") for sentence in sentences for row in sentence.rows)
    for sentence in sentences:
        words = sentence.words
        is_tree_of_one = has_trees and len(words) == 1
        if not is_tree_of_one and all((row.head, row.deprel) == ("0", "_") for row in words):
            sentence.rows = [row.replace(head="_") for row in sentence.rows]


def _check(sentence: Sentence, path: Path) -> None:
    n_words = len(sentence.words)
    if not n_words:
        raise FormatError(path, sentence.line, "the sentence has no words")
    heads: list[int] = []
    multiword_end, has_root = 0, False
    for line, row in enumerate(sentence.rows, start=sentence.line):
        next_id = len(heads) + 1
        if "-" in row.id:
            ids = row.multiword_range
            if not multiword_end < ids.start == next_id < ids.stop - 1 <= n_words:
                raise FormatError(path, line, f"range {row.id} does not fit the words that follow")
            multiword_end = ids[-1]
        elif row.is_word:
            if int(row.id) != next_id:
                raise FormatError(path, line, f"expected word ID {next_id}, found {row.id}")
            if row.head != "_" and int(row.head) > n_words:
                raise FormatError(path, line, f"HEAD {row.head} is past the last word, {n_words}")
            if row.head == row.id:
                raise FormatError(path, line, f"word {row.id} is its own head, which is a cycle")
            if row.head == "0" and has_root:
                raise FormatError(path, line, "a second root; a sentence has one word with HEAD 0")
            has_root = has_root or row.head == "0"
            heads.append(int(row.id if row.head in ("_", "0") else row.head) - 1)
    if (word := find_cycle(heads)) is not None:
        line = sentence.line + sentence.rows.index(sentence.words[word])
        raise FormatError(path, line, f"the heads form a cycle through word {word + 1}")


def _make_doc(sentences: list[Sentence], words: list[list[Word]], path: Path, vocab: Vocab) -> Doc:
    doc = Document(list(chain.from_iterable(words)), read_entities(sentences, path)).to_doc(vocab)
    metadata = dict(map(split_comment, sentences[0].comments))
    for key, comment in ((DOC_ID, "newdoc id"), (GENRE, "genre"), (GENRE, "meta::genre")):
        if metadata.get(comment):
            doc.user_data[key] = metadata[comment]
    keep_source(doc, zip(sentences, words))
    return doc
