"""Docs with times, for the tests of the writers."""

from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import RESTORED, TIMES
from spacy_structpred.doc.span_groups import set_spans


def timed_doc(nlp, *pieces):
    """A piece is a text, its start and end or two Nones, and perhaps its speaker."""
    doc = nlp.make_doc(" ".join(piece[0] for piece in pieces))
    rows, turns, offset = [], [], 0
    for text, start, end, *speaker in pieces:
        extent = offset, offset + len(text)
        if start is not None:
            rows.append([*extent, start, end])
        turns += [doc.char_span(*extent, name, alignment_mode="expand") for name in speaker]
        offset += len(text) + 1
    TIMES.set(doc, rows)
    set_spans(doc, SPEAKERS, turns)
    return doc


def spoken(text, start=0.0, *speaker):
    """A piece for each word, at three words a second."""
    words = enumerate(text.split())
    return [(word, start + i / 3, start + (i + 1) / 3, *speaker) for i, word in words]


def restore(doc, readable):
    """Do as a punctuator would that found this text."""
    rows = []
    for token, word in zip(doc, readable.split(), strict=True):
        size = len(token)
        rows.append([token.idx, token.idx + size, word[:size], word[size:]])
    RESTORED.set(doc, rows)
    return doc
