"""Read a Doc as arrays, with its whitespace tokens out of sight."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, MORPH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.joined import JoinedDocs, by_doc, docs_in
from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.doc.keys import MULTIWORDS, SPEAKERS
from spacy_structpred.doc.multiwords import get_multiwords
from spacy_structpred.doc.offset_rows import UNSPOKEN
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.doc.strings import strings_of
from spacy_structpred.tasks.parsing.gold import MISSING
from spacy_structpred.text.gaps import Gap, gap_of
from spacy_structpred.text.multiwords import is_spelled_out, token_forms
from spacy_structpred.text.spelling import SPELLING_COLUMNS, Mark, spell
from spacy_structpred.text.tags import Tag
from spacy_structpred.text.universal import TAG_COLUMNS
from spacy_structpred.text.words import Words

_FORM, _MARK = map(SPELLING_COLUMNS.index, ("form", "mark"))
_WHITESPACE = np.uint32(Mark.WHITESPACE)
# Keyed by spaCy's string hashes, which are the same in every Vocab.
_TAG_ROWS = RowCache(len(TAG_COLUMNS))


def read_text(doc: Doc | JoinedDocs) -> np.ndarray:
    """ORTH and SPACY of each token, as if contractions were written out: *du* as *de le*."""
    text = doc.to_array([ORTH, SPACY])
    for each, rows in _with_multiwords(doc, text):
        for multiword in get_multiwords(each):
            if not is_spelled_out(multiword.parts):
                tokens = slice(multiword.start, multiword.end)
                rows[tokens, 0] = list(map(each.vocab.strings.add, token_forms(multiword.parts)))
                rows[tokens, 1][:-1] = True
    return text


@dataclass(frozen=True)
class Trees:
    """The arrays have a row for each word."""

    heads: np.ndarray  # A root is its own head. A word without one has MISSING.
    labels: np.ndarray  # spaCy's hashes, which are keys of `strings`.
    starts: np.ndarray
    strings: Mapping[int, str]

    def arc_labels(self) -> list[str]:
        """A root has none."""
        hashes = (self.labels * (self.heads != np.arange(len(self.heads)))).tolist()
        names = {label: self.strings[label] if label else "" for label in set(hashes)}
        return [names[label] for label in hashes]


class DocWords:
    """The words of a Doc. Every array has a row for each word, not for each token.

    Of JoinedDocs, only the arrays can be read. `lemmas` needs real tokens.
    """

    def __init__(
        self,
        doc: Doc | JoinedDocs,
        spelling: np.ndarray | None = None,
        text: np.ndarray | None = None,
    ) -> None:
        """The `spelling` and `read_text` of all the Doc's tokens may be known already."""
        self.doc: Doc = doc
        self._text = read_text(doc) if text is None else text
        if spelling is None:
            bounds = doc.bounds if isinstance(doc, JoinedDocs) else None
            spelling = spell(self._text[:, 0], doc.vocab.strings, bounds)
        self.is_word = spelling[:, _MARK] != _WHITESPACE
        self.positions = self.is_word.nonzero()[0]
        self.has_whitespace = len(self.positions) < len(doc)
        self.spelling = self._of_words(spelling)

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def n_words_before(self) -> np.ndarray:
        """For each token, and for the end of the Doc."""
        return np.concatenate([[0], np.cumsum(self.is_word)])

    @cached_property
    def character_bounds(self) -> np.ndarray:
        """Where each word starts, and the last one ends, in the text without its whitespace."""
        strings = self.doc.vocab.strings
        texts = (strings[each] for each in self.array(ORTH)[:, 0].tolist())
        return np.cumsum([0, *(len("".join(text.split())) for text in texts)])

    @property
    def continues_token(self) -> np.ndarray:
        """Whether each word is in a multiword token, and not its first."""
        continues = np.zeros(len(self.doc), bool)
        for each, own in _with_multiwords(self.doc, continues):
            for multiword in get_multiwords(each):
                own[multiword.start + 1 : multiword.end] = True
        return self._of_words(continues)

    @cached_property
    def docs(self) -> list[slice]:
        """The words of each Doc that has any. There are several only in JoinedDocs."""
        if not isinstance(self.doc, JoinedDocs):
            return [slice(0, len(self))] if len(self) else []
        bounds = self.n_words_before[self.doc.bounds].tolist()
        return [slice(start, end) for start, end in pairwise(bounds)]

    @cached_property
    def starts_doc(self) -> np.ndarray:
        """Whether each word is the first of its Doc."""
        is_first = np.zeros(len(self), bool)
        is_first[[words.start for words in self.docs]] = True
        return is_first

    @cached_property
    def gaps(self) -> np.ndarray:
        """The Gap before each word."""
        gaps = np.empty(len(self), np.uint8)
        gaps[1:] = self._of_words(self._text[:, 1])[:-1]
        if self.has_whitespace:
            whitespace = self._whitespace_before_words()
            kinds = {text: int(gap_of(text)) for text in set(whitespace.values())}
            gaps[list(whitespace)] = [kinds[text] for text in whitespace.values()]
        gaps[self.starts_doc] = Gap.BLANK_LINE
        return gaps

    def _whitespace_before_words(self) -> dict[int, str]:
        """The text of any whitespace tokens, by the number of the word after them."""
        tokens = (~self.is_word).nonzero()[0]
        texts = strings_of(self._text[tokens, 0], self.doc.vocab)
        found: dict[int, str] = {}
        for word, text in zip((tokens - np.arange(len(tokens))).tolist(), texts):
            found[word] = found.get(word, "") + text
        found.pop(len(self), None)
        return found

    @property
    def hashes(self) -> np.ndarray:
        """Of the words' forms, as spaCy's strings have them."""
        return self._of_words(self._text[:, 0])

    @cached_property
    def token_tags(self) -> np.ndarray:
        """TAG, POS and MORPH of each token, as they were when first asked for."""
        return self._token_array([TAG, POS, MORPH])

    @cached_property
    def token_arcs(self) -> np.ndarray:
        """The same for HEAD and DEP."""
        return self._token_array([HEAD, DEP])

    def forms(self) -> list[str]:
        strings = self.doc.vocab.strings
        return [strings[each] for each in self.hashes.tolist()]

    def lemmas(self) -> list[str]:
        return [self.doc[position].lemma_ for position in self.positions.tolist()]

    def has_same_words(self, other: "DocWords") -> bool:
        return np.array_equal(self.spelling[:, _FORM], other.spelling[:, _FORM])

    def array(self, *attributes: int) -> np.ndarray:
        return self._of_words(self._token_array(attributes))

    def tags(self) -> list[Tag]:
        rows = list(map(tuple, self._of_words(self.token_tags).tolist()))
        tags = {row: _make_tag(self.doc.vocab.strings, *row) for row in set(rows)}
        return [tags[row] for row in rows]

    def tagged_words(self) -> Words:
        describe = partial(_describe_tag, self.doc.vocab.strings)
        return Words(self.spelling, _TAG_ROWS.lookup(self._of_words(self.token_tags), describe))

    def sentence_marks(self, marks: np.ndarray | None = None) -> np.ndarray:
        """1 where a sentence starts, -1 where none does, and 0 where it is not known.

        `marks` is for each token, and by default the Doc's own. A start on whitespace
        passes to the next word.
        """
        if marks is None:
            marks = self.doc.to_array(SENT_START).view(np.int64)
        word_marks = self._of_words(marks).astype(np.int8)
        if self.has_whitespace:
            starts = self.n_words_before[:-1][marks == 1]
            word_marks[starts[starts < len(self)]] = 1
        return word_marks

    def sentence_presets(self) -> np.ndarray:
        """`sentence_marks`, and where those say nothing, a start at each speaker's turn."""
        marks = self.sentence_marks()
        turns = self.n_words_before[[turn.start for turn in get_spans(self.doc, SPEAKERS)]]
        turns = turns[turns < len(self)]
        marks[turns[marks[turns] == 0]] = 1
        return marks

    def unspoken(self) -> list[int]:
        """The numbers of the words in sounds such as [Music], and in speakers' labels."""
        if not (rows := UNSPOKEN.get(self.doc)):
            return []
        extents = np.searchsorted(self.array(IDX)[:, 0].astype(int), rows)
        return [word for start, end in extents.tolist() for word in range(start, end)]

    def trees(self) -> Trees:
        return Trees(*self.arcs(), self.sentence_marks() == 1, self.doc.vocab.strings)

    def arcs(self) -> tuple[np.ndarray, np.ndarray]:
        """Each word's head, which is MISSING if it has none, and the hash of its label."""
        arcs = self.token_arcs
        heads = np.arange(len(self.doc)) + arcs[:, 0].view(np.int64)
        if self.has_whitespace:
            heads = self._skip_whitespace_heads(heads)
        labels = self._of_words(arcs[:, 1])
        return np.where(labels != 0, heads, MISSING).astype(np.int32), labels

    def _skip_whitespace_heads(self, heads: np.ndarray) -> np.ndarray:
        """Other parsers may hang words from whitespace: take the nearest word above."""
        above = np.where(self.is_word, np.arange(len(heads)), heads)
        for _ in range(len(heads).bit_length()):  # Each round doubles how far up `above` sees.
            above = above[above]
        heads = above[heads[self.positions]]
        return self.n_words_before[np.where(self.is_word[heads], heads, self.positions)]

    def _token_array(self, attributes: Sequence[int]) -> np.ndarray:
        return self.doc.to_array(list(attributes)).reshape(len(self.doc), len(attributes))

    def _of_words(self, rows: np.ndarray) -> np.ndarray:
        return rows.take(self.positions, axis=0) if self.has_whitespace else rows


def _with_multiwords(doc: Doc | JoinedDocs, rows: np.ndarray) -> Iterable[tuple[Doc, np.ndarray]]:
    """As `by_doc`, but nothing if no Doc has any, as most often."""
    has_any = any(MULTIWORDS in each.spans for each in docs_in(doc))
    return by_doc(doc, rows) if has_any else ()


def _make_tag(strings: StringStore, xpos: int, upos: int, morph: int) -> Tag:
    feats = strings[int(morph)]
    return Tag(strings[int(xpos)], strings[int(upos)], "" if feats == "_" else feats)


def _describe_tag(strings: StringStore, xpos: int, upos: int, morph: int) -> list[int]:
    return _make_tag(strings, xpos, upos, morph).columns()
