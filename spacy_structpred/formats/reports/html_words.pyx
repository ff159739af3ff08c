"""The parts of a web page that take a step for each word or tag."""

from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from html import escape

from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LENGTH, ORTH, POS
from spacy.parts_of_speech import NAMES as POS_NAMES

from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.strings import strings_of

COLUMNS = [ORTH, DEP, POS, HEAD, IS_SPACE, IDX, LENGTH]
cdef enum:
    TEXT, LABEL, TAG, TO_HEAD, IS_BLANK, OFFSET, SIZE


cdef class Words:
    cdef const uint64_t[:, :] rows
    cdef list texts, labels

    def __init__(self, doc):
        self.rows = rows = doc.to_array(COLUMNS).reshape(-1, len(COLUMNS))
        self.texts = strings_of(rows[:, TEXT], doc.vocab)
        self.labels = strings_of(rows[:, LABEL], doc.vocab)

    def tree(self, Py_ssize_t start, Py_ssize_t end):
        """A line for each word, with tabs between its text, tag, label and its head's place."""
        cdef vector[Py_ssize_t] places
        cdef Py_ssize_t i, head, n_words = 0
        cdef list parts = []
        self.check(start, end)
        for i in range(start, end):
            places.push_back(n_words)
            n_words += not self.rows[i, IS_BLANK]
        for i in range(start, end):
            if self.rows[i, IS_BLANK]:
                continue
            head = i + <int64_t>self.rows[i, TO_HEAD]
            if not (self.rows[i, LABEL] and start <= head < end) or self.rows[head, IS_BLANK]:
                head = i
            text, label = as_field(self.texts[i]), as_field(self.labels[i])
            tag = POS_NAMES[self.rows[i, TAG]]
            parts.append(f"{text}\t{tag}\t{label}\t{places[head - start]}")
        return "\n".join(parts)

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
            tags.append((self.rows[end - 1, OFFSET] + self.rows[end - 1, SIZE], closing, end - 1))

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
            return escape(one_line(text))
    return escaped(text)


cdef str escaped(str text):
    cdef Py_UCS4 character
    for character in text:
        if character in "&<>\"'":
            return escape(text)
    return text
