"""Make edited text look like a transcript."""

from collections.abc import Callable, Container
from dataclasses import replace
from itertools import accumulate

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, RECORD
from spacy_structpred.formats.words.document import Document, Word, renumber
from spacy_structpred.text.marks import is_punctuation, is_wide


def strip(doc: Doc, recase: Callable[[str], str] = str.lower) -> Doc:
    """Copy `doc` in lower case and without PUNCT words, whose dependents move to their head."""
    return strip_part(doc, range(len(doc)), recase)


def strip_part(
    doc: Doc, part: Container[int], recase: Callable[[str], str] = str.lower, marks: bool = False
) -> Doc:
    """The same for some of its words, given by their numbers. With `marks`, those stay."""
    document = Document.from_doc(doc, with_other_spans=True)
    words = document.words
    is_kept = [marks or i not in part or not _is_mark(word) for i, word in enumerate(words)]
    n_kept_before = [0, *accumulate(is_kept)]
    kept: list[Word] = []
    for sentence in document.sentences():
        survivors = [i for i in sentence if is_kept[i]]
        promoted_root = None
        for i in survivors:
            head = _surviving_head(words, is_kept, i)
            if head is not None and not is_kept[head]:
                head = promoted_root = i if promoted_root is None else promoted_root
            is_glued = i + 1 in sentence and is_kept[i + 1]
            may_touch = is_glued or any(map(_leaves_no_space, words[i + 1 : i + 2]))
            written, own_case = words[i].written, recase if i in part else str
            kept.append(
                replace(
                    words[i],
                    form=own_case(words[i].form),
                    space_after="" if may_touch and not words[i].space_after else " ",
                    head=None if head is None else n_kept_before[head],
                    starts_sentence=i == survivors[0],
                    joins_next=words[i].joins_next and is_glued,
                    written=written and own_case(written),
                )
            )
    spans = {key: renumber(runs, n_kept_before) for key, runs in document.spans.items()}
    clusters = [
        [run[:2] for run in renumber(((*extent, "") for extent in cluster), n_kept_before)]
        for cluster in document.clusters
    ]
    stripped = Document(kept, clusters, spans).to_doc(doc.vocab)
    kept_keys = (key for key in (DOC_ID, GENRE, PARTIAL, RECORD) if key in doc.user_data)
    stripped.user_data = {key: doc.user_data[key] for key in kept_keys}
    return stripped


def _is_mark(word: Word) -> bool:
    return word.upos == "PUNCT" if word.upos else is_punctuation(word.form)


def _leaves_no_space(word: Word) -> bool:
    return _is_mark(word) and is_wide(word.form) and not word.space_after


def _surviving_head(words: list[Word], is_kept: list[bool], word: int) -> int | None:
    """The nearest ancestor that is kept, or else the root."""
    head = words[word].head
    while head is not None and not is_kept[head] and words[head].head != head:
        head = words[head].head
    return head
