"""The markup of a Doc's sentences: their mentions, named entities, speakers, times and trees."""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from bisect import bisect_left
from html import escape
from operator import itemgetter

from spacy.attrs import DEP, HEAD, IDX, ORTH, POS
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_structpred.doc.edits import seconds_in
from spacy_structpred.doc.extensions.readable import glyph_after, punctuated
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import DISFLUENT, RESTORED, REWRITTEN, TIMES
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.doc.strings import strings_of

cdef list COLUMNS = [ORTH, DEP, POS, HEAD, IDX]
cdef enum:
    TEXT, LABEL, TAG, TO_HEAD, OFFSET

# Parts of a tree's lines, with their tabs.
cdef dict TAG_FIELDS = {int(tag): f"\t{name}\t" for tag, name in POS_NAMES.items()}
cdef list PLACE_FIELDS = [f"\t{place}" for place in range(200)]


def sentence_blocks(doc, referents):
    """Each referent comes after the attributes that give its number and its colour."""
    page = Page(doc, referents)
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    return [page.block(sentence) for sentence in sentences]


@cython.final
cdef class Page:
    cdef object doc, times
    cdef const uint64_t[:, :] rows
    cdef str whole_text
    cdef list words, labels, turns, elements
    cdef bint has_trees, is_edited
    # Of the sentence at hand: its text, the edits that made it, and how much of it is in `parts`.
    cdef str text
    cdef object edited
    cdef Py_ssize_t start_char, n_written
    cdef list parts

    def __init__(self, doc, referents):
        self.doc, self.whole_text, self.times = doc, text_of(doc), TIMES.get(doc)
        self.rows = doc.to_array(COLUMNS).reshape(-1, len(COLUMNS))
        self.words = strings_of(self.rows[:, TEXT], doc.vocab)
        self.labels = strings_of(self.rows[:, LABEL], doc.vocab)
        self.has_trees = any(self.labels)
        self.is_edited = RESTORED.get(doc) or DISFLUENT.get(doc) or REWRITTEN.get(doc)
        self.turns = sorted({turn.start: turn.label_ for turn in get_spans(doc, SPEAKERS)}.items())
        self.elements = elements_of(doc, referents)

    cdef str block(self, sentence):
        cdef Py_ssize_t start = sentence.start, end = sentence.end
        if not 0 <= start <= end <= len(self.words):
            raise IndexError(f"The sentence from token {start} to {end} is not in its Doc.")
        self.start_char, self.n_written, self.parts = sentence.start_char, 0, []
        self.text = self.whole_text[self.start_char : sentence.end_char]
        for _, speaker in starting_in(self.turns, start, end):
            self.parts.append(f"<h3>{escaped(speaker or '–')}</h3>\n")
        cdef bint has_tree = self.has_trees and self.text.strip()
        if has_tree:
            self.parts.append('<details data-tree="')
            self.write_tree(start, end)
        self.parts.append('"><summary dir="auto">' if has_tree else '<p dir="auto">')
        if self.times and (said := seconds_in(self.times, self.start_char, sentence.end_char)):
            self.parts.append(f"<time>{int(said[0]) // 60}:{int(said[0]) % 60:02}</time> ")
        if self.is_edited:
            self.edited = punctuated(sentence)
            self.text = self.edited.text
        self.write_marked(start, end)
        self.parts.append("</summary></details>\n" if has_tree else "</p>\n")
        return "".join(self.parts)

    cdef write_tree(self, Py_ssize_t start, Py_ssize_t end):
        """A line for each word, with tabs between its text, tag, label and its head's place."""
        cdef vector[Py_ssize_t] places  # -1 for whitespace
        cdef Py_ssize_t i, head, place, n_words = 0
        for i in range(start, end):
            places.push_back(-1 if (<str>self.words[i]).isspace() else n_words)
            n_words += places.back() >= 0
        for i in range(start, end):
            if (place := places[i - start]) < 0:
                continue
            if place:
                self.parts.append("\n")
            head = i + <int64_t>self.rows[i, TO_HEAD]
            if self.rows[i, LABEL] and start <= head < end and places[head - start] >= 0:
                place = places[head - start]
            self.parts.append(as_field(self.words[i]))
            self.parts.append(TAG_FIELDS[self.rows[i, TAG]])
            self.parts.append(as_field(self.labels[i]))
            self.parts.append(PLACE_FIELDS[place] if place < len(PLACE_FIELDS) else f"\t{place}")

    cdef write_marked(self, Py_ssize_t start, Py_ssize_t end):
        """Elements must nest, so each ends at the latest with whatever holds it."""
        cdef Py_ssize_t first, stop
        cdef vector[Py_ssize_t] stops
        cdef list closings = []
        for first, stop, opening, closing in starting_in(self.elements, start, end):
            self.close(stops, closings, first)
            self.write_up_to(self.place_of(self.rows[first, OFFSET]))
            self.parts.append(opening)
            if closing:
                stops.push_back(min(stop, stops.back() if closings else end))
                closings.append(closing)
        self.close(stops, closings, end)
        self.write_up_to(len(self.text))

    cdef close(self, vector[Py_ssize_t]& stops, list closings, Py_ssize_t before):
        while closings and stops.back() <= before:
            self.write_up_to(self.end_of(stops.back() - 1))
            self.parts.append(closings.pop())
            stops.pop_back()

    cdef write_up_to(self, Py_ssize_t place):
        self.parts.append(escaped(self.text[self.n_written : place]))
        self.n_written = place

    cdef Py_ssize_t place_of(self, Py_ssize_t offset):
        return self.edited.offset_of(offset) if self.is_edited else offset - self.start_char

    cdef Py_ssize_t end_of(self, Py_ssize_t i):
        """The place after a token, but before its restored mark."""
        cdef Py_ssize_t start = self.rows[i, OFFSET], end = start + len(self.words[i])
        mark = glyph_after(self.doc[i]) if self.is_edited else ""
        if mark and self.edited.part(start, end).endswith(mark):
            return self.place_of(end) - len(mark)
        return self.place_of(end)


cdef list elements_of(doc, referents):
    """Its first token, the one after its last, and both its tags, in the order of opening."""
    cdef list elements = []
    cdef dict citations = {}
    for of_cluster, referent in referents:
        attributes = f'{of_cluster} title="{escaped(referent.name)}"'
        tag = f"<mark {attributes}>"
        elements += [(start, end, tag, "</mark>") for start, end in referent.extents]
        for quote in referent.quotes:
            citations[quote.start] = f"<cite {attributes}></cite>"
    for named in doc.ents:
        tag = f'<b data-entity="{escaped(named.label_)}">'
        elements.append((named.start, named.end, tag, "</b>"))
    # A citation holds nothing. This end puts it before the other elements at its token.
    elements += [(start, len(doc) + 1, tag, "") for start, tag in citations.items()]
    elements.sort(reverse=True)
    elements.sort(key=itemgetter(0))
    return elements


cdef list starting_in(list rows, start, end):
    return rows and rows[bisect_left(rows, (start,)) : bisect_left(rows, (end,))]


cdef str as_field(str text):
    cdef Py_UCS4 character
    for character in text:
        if character.isspace():
            return escaped(one_line(text))
    return escaped(text)


cpdef str escaped(str text):
    """As `html.escape`, and quick where there is nothing to escape."""
    cdef Py_UCS4 character
    for character in text:
        if character in "&<>\"'":
            return escape(text)
    return text
