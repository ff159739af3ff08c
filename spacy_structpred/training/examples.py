"""Pair gold Docs with what a pipeline may see of them."""

from functools import partial

from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import GENRE, SPEAKERS
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.doc.span_groups import get_spans, set_spans
from spacy_structpred.doc.unediting import unedit
from spacy_structpred.formats.tokenizing import tokenize_as_composed
from spacy_structpred.pipeline.coref import LatentCoref


def make_example(
    nlp: Language,
    gold: Doc,
    *,
    gold_sentences: bool = False,
    speakers: bool = False,
    raw_text: bool = False,
) -> Example:
    """The input is the gold words, or with `raw_text` what the tokenizer makes of their text."""
    doc = tokenize_as_composed(gold.text, nlp.tokenizer) if raw_text else bare_copy(gold, nlp.vocab)
    if gold_sentences and len(doc):
        marks = gold.to_array(SENT_START)
        if raw_text:
            starts = {token.idx for token in gold if token.is_sent_start}
            marks = doc.to_array(SENT_START)
            marks.view("int64")[:] = [1 if token.idx in starts else -1 for token in doc]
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
    return Doc(vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])


def _mention_keys(nlp: Language) -> list[str]:
    """A component that is given its mentions gets the gold ones."""
    resolvers = (pipe for _, pipe in nlp.components if isinstance(pipe, LatentCoref))
    return [key for pipe in resolvers if (key := pipe.settings.mentions_key)]


def _carry_over(span: Span, doc: Doc) -> Span:
    return doc.char_span(span.start_char, span.end_char, span.label_, alignment_mode="expand")
