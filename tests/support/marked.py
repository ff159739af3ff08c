"""Docs whose clusters are marked in their text: `<Ida> lost <a key>2. <She> found <it>2.`"""

import re

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.offset_rows import QUOTE_SPEAKERS
from spacy_structpred.doc.span_groups import set_spans


def marked_doc(nlp, marked):
    text, starts, clusters = "", [], {}
    for part in re.split(r"(<|>\d?)", marked):
        if part == "<":
            starts.append(len(text))
        elif part.startswith(">"):
            clusters.setdefault(part, []).append((starts.pop(), len(text)))
        else:
            text += part
    register_coref_extensions()
    doc = nlp(text)
    spans = ([doc.char_span(*extent) for extent in sorted(c)] for c in clusters.values())
    set_clusters(doc, [[(span.start, span.end) for span in cluster] for cluster in spans])
    return doc


def with_quotes(doc, *speakers):
    """The speaker of each curly quote is the next occurrence of a text after it, or None."""
    quotes = [match.span() for match in re.finditer("“.*?”", doc.text)]
    set_spans(doc, "quotes", [doc.char_span(*quote) for quote in quotes])
    rows = [
        [*quote, start := doc.text.index(speaker, quote[1]), start + len(speaker)]
        for quote, speaker in zip(quotes, speakers)
        if speaker
    ]
    QUOTE_SPEAKERS.set(doc, rows)
    return doc
