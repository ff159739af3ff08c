"""Pair gold Docs with what a pipeline may see of them."""

from functools import partial
from itertools import pairwise

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import GENRE, SPEAKERS
from spacy_structpred.doc.multiwords import get_multiwords, set_multiwords
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.doc.span_groups import get_spans, set_spans
from spacy_structpred.doc.tokenizing import tokenize_as_composed
from spacy_structpred.doc.unediting import unedit
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.pipeline.tokenizer import TreebankTokenizer
from spacy_structpred.text.multiwords import without_annotation


def make_example(
    nlp: Language,
    gold: Doc,
    *,
    gold_sentences: bool = False,
    speakers: bool = False,
    raw_text: bool = False,
) -> Example:
    """The input is the gold words, or with `raw_text` what the tokenizer makes of their text."""
    if raw_text:
        starts = [token.idx for token in gold if token.is_sent_start] if gold_sentences else []
        doc = _tokenized(gold.text, starts, nlp)
        marks = np.where(np.isin(doc.to_array(IDX), starts), 1, -1).astype(np.int64).view(np.uint64)
    else:
        doc, marks = bare_copy(gold, nlp.vocab), gold.to_array(SENT_START)
        if isinstance(nlp.tokenizer, TreebankTokenizer):
            nlp.tokenizer.annotate_implied(doc)
    if gold_sentences and len(doc):
        doc.from_array([SENT_START], marks)
    if speakers and SPEAKERS in gold.spans:
        turns = filter(len, get_spans(gold, SPEAKERS))
        set_spans(doc, SPEAKERS, (_carry_over(turn, doc) for turn in turns))
    for key in _mention_keys(nlp):
        mentions = gold.spans.get(key, [span for spans in get_clusters(gold) for span in spans])
        doc.spans[key] = [_carry_over(mention, doc) for mention in mentions]
    if GENRE in gold.user_data:
        doc.user_data[GENRE] = gold.user_data[GENRE]
    return Example(doc, gold)


def make_transcript(nlp: Language, edited: Doc | Span, keep_marks: bool = False) -> DocPair:
    """Both Docs have the bare words. The reference has what they lost beside them."""
    reference = unedit(edited, partial(tokenize_as_composed, tokenizer=nlp.tokenizer), keep_marks)
    transcript = bare_copy(reference, nlp.vocab)
    TIMES.set(transcript, TIMES.get(reference))
    return DocPair(transcript, reference)


def bare_copy(doc: Doc | Span, vocab: Vocab) -> Doc:
    copy = Doc(vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])
    found = get_multiwords(doc)
    set_multiwords(copy, (each._replace(parts=without_annotation(each.parts)) for each in found))
    return copy


def _tokenized(text: str, starts: list[int], nlp: Language) -> Doc:
    """Sentences that are given are tokenized one by one, as the lines of a file of them are."""
    bounds = pairwise([0, *starts[1:], len(text)])
    parts = [tokenize_as_composed(text[start:end], nlp.tokenizer) for start, end in bounds]
    return Doc.from_docs(parts, ensure_whitespace=False) if starts[1:] else parts[0]


def _mention_keys(nlp: Language) -> list[str]:
    """A component that is given its mentions gets the gold ones."""
    resolvers = (pipe for _, pipe in nlp.components if isinstance(pipe, LatentCoref))
    return [key for pipe in resolvers if (key := pipe.settings.mentions_key)]


def _carry_over(span: Span, doc: Doc) -> Span:
    return doc.char_span(span.start_char, span.end_char, span.label_, alignment_mode="expand")
