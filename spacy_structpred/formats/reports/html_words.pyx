"""The parts of a web page that take a step for each word or tag."""

from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from html import escape

from spacy.attrs import DEP, HEAD, IDX, ORTH, POS
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.strings import strings_of

cdef list COLUMNS = [ORTH, DEP, POS, HEAD, IDX]
cdef enum:
    TEXT, LABEL, TAG, TO_HEAD, OFFSET

# Parts of a tree's lines, with their tabs.
cdef dict TAG_FIELDS = {int(tag): f"\t{name}\t" for tag, name in POS_NAMES.items()}
cdef list PLACE_FIELDS = [f"\t{place}" for place in range(200)]


cdef class Words:
    cdef const uint64_t[:, :] rows
    cdef list texts, labels

    def __init__(self, doc):
        self.rows = doc.to_array(COLUMNS).reshape(-1, len(COLUMNS))
        self.texts = strings_of(self.rows[:, TEXT], doc.vocab)
        self.labels = strings_of(self.rows[:, LABEL], doc.vocab)

    def tree(self, Py_ssize_t start, Py_ssize_t end):
        """A line for each word, with tabs between its text, tag, label and its head's place."""
        cdef vector[Py_ssize_t] places  # -1 for whitespace
        cdef Py_ssize_t i, head, place, n_words = 0
        cdef list parts = []
        self.check(start, end)
        for i in range(start, end):
            places.push_back(-1 if (<str>self.texts[i]).isspace() else n_words)
            n_words += places.back() >= 0
        for i in range(start, end):
            if (place := places[i - start]) < 0:
                continue
            if place:
                parts.append("\n")
            head = i + <int64_t>self.rows[i, TO_HEAD]
            if self.rows[i, LABEL] and start <= head < end and places[head - start] >= 0:
                place = places[head - start]
            parts.append(as_field(self.texts[i]))
            parts.append(TAG_FIELDS[self.rows[i, TAG]])
            parts.append(as_field(self.labels[i]))
            parts.append(PLACE_FIELDS[place] if place < len(PLACE_FIELDS) else f"\t{place}")
        return "".join(parts)

    def tags(self, list elements, Py_ssize_t limit):
        """For each tag in turn: its offset, itself, and the token that it closes after, or -1.

        Elements must nest, so each ends at the latest with whatever holds it, or at `limit`.
        """
        cdef Py_ssize_t start, end
        cdef list tags = [], opened = []
        for start, end, opening, closing in elements:
            self.check(start, start + 1)
            self.close(opened, start, tags)
            tags.append((self.rows[start, OFFSET], opening, -1))
            if closing:
                opened.append((min(end, opened[len(opened) - 1][0] if opened else limit), closing))
        self.close(opened, limit, tags)
        return tags

    cdef close(self, list opened, Py_ssize_t before, list tags):
        cdef Py_ssize_t end
        while opened and opened[len(opened) - 1][0] <= before:
            end, closing = opened.pop()
            self.check(end - 1, end)
            offset = self.rows[end - 1, OFFSET] + len(self.texts[end - 1])
            tags.append((offset, closing, end - 1))

    cdef check(self, Py_ssize_t start, Py_ssize_t end):
        if not 0 <= start <= end <= self.rows.shape[0]:
            raise IndexError(f"The tokens {start} to {end} are not in the Doc.")


def with_tags(str text, Py_ssize_t start, list tags):
    """The escaped text, whose first character has the offset `start`."""
    cdef Py_ssize_t offset, done = 0
    cdef list parts = []
    for offset, tag, _ in tags:
        parts.append(escaped(text[done : offset - start]))
        parts.append(tag)
        done = offset - start
    parts.append(escaped(text[done:]))
    return "".join(parts)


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
