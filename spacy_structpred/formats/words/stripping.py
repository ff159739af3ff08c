"""Make edited text look like a transcript."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, RECORD
from spacy_structpred.formats.words.document import Document, Word, renumber


def strip(doc: Doc, recase: Callable[[str], str] = str.lower) -> Doc:
    """Copy `doc` in lower case and without PUNCT words, whose dependents move to their head."""
    document = Document.from_doc(doc, with_other_spans=True)
    words = document.words
    n_kept_before = [0, *accumulate(word.upos != "PUNCT" for word in words)]
    kept: list[Word] = []
    for sentence in document.sentences():
        survivors = [i for i in sentence if words[i].upos != "PUNCT"]
        promoted_root = None
        for i in survivors:
            head = _surviving_head(words, i)
            if head is not None and words[head].upos == "PUNCT":
                head = promoted_root = i if promoted_root is None else promoted_root
            is_glued = i + 1 in sentence and words[i + 1].upos != "PUNCT"
            written = words[i].written
            kept.append(
                replace(
                    words[i],
                    form=recase(words[i].form),
                    space_after="" if is_glued and not words[i].space_after else " ",
                    head=None if head is None else n_kept_before[head],
                    starts_sentence=i == survivors[0],
                    joins_next=words[i].joins_next and is_glued,
                    written=written and recase(written),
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


def _surviving_head(words: list[Word], word: int) -> int | None:
    """The nearest ancestor that is not punctuation, or else the root."""
    head = words[word].head
    while head is not None and words[head].upos == "PUNCT" and words[head].head != head:
        head = words[head].head
    return head
