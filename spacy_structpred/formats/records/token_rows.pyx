"""What a record says about each token, from arrays and without a Token object for each."""

from libc.stdint cimport int64_t, uint64_t
from libcpp.string cimport string
from libcpp.vector cimport vector

from spacy_structpred.files.json_writing cimport JsonBuffer

from spacy import attrs
from spacy.tokens import Span

from spacy_structpred.doc.strings import strings_of

cdef enum:  # The columns, in the order of NUMBERS
    IS_SPACE, START, LENGTH, HEAD, ENT_IOB, ENT_TYPE

cdef enum:  # spaCy's values of ENT_IOB
    UNKNOWN, INSIDE, OUTSIDE, BEGINS

cdef enum:
    PART_SIZE = 1 << 16  # In bytes
    START_FIELD = -1
    HEAD_FIELD = -2

cdef list NUMBERS = list(
    map(int, [attrs.IS_SPACE, attrs.IDX, attrs.LENGTH, attrs.HEAD, attrs.ENT_IOB, attrs.ENT_TYPE])
)
cdef dict STRING_FIELDS = {
    "text": int(attrs.ORTH),
    "lemma": int(attrs.LEMMA),
    "pos": int(attrs.POS),
    "tag": int(attrs.TAG),
    "morph": int(attrs.MORPH),
    "dep": int(attrs.DEP),
}


cdef class WordFields:
    """Which fields each word is to have."""

    cdef list attributes  # Those that are strings
    cdef vector[int] sources  # For each field: its place among those, START_FIELD or HEAD_FIELD
    cdef vector[string] openings  # For each field: the JSON before its value
    cdef int morph_place

    def __init__(self, names):
        self.attributes, self.morph_place = [], -1
        for name in names:
            opening = ", " if self.sources.size() else "{"
            self.openings.push_back(f'{opening}"{name}": '.encode())
            if name == "morph":
                self.morph_place = self.sources.size()
            if name in STRING_FIELDS:
                self.sources.push_back(len(self.attributes))
                self.attributes.append(STRING_FIELDS[name])
            else:
                self.sources.push_back({"start_char": START_FIELD, "head": HEAD_FIELD}[name])


cdef class TokenRows:
    cdef object doc
    cdef const int64_t[:, ::1] rows

    def __init__(self, doc):
        self.doc, self.rows = doc, doc.to_array(NUMBERS).view("int64")

    def trimmed(self, sentences):
        """Each span from its first word to its last. One that is all whitespace is left out."""
        cdef Py_ssize_t start, end
        cdef list spans = []
        for span in sentences:
            start, end = self.bounds(span)
            size = end - start
            while start < end and self.rows[start, IS_SPACE]:
                start += 1
            while start < end and self.rows[end - 1, IS_SPACE]:
                end -= 1
            if start < end:
                spans.append(span if end - start == size else Span(self.doc, start, end))
        return spans

    def sentences_json(self, list sentences, dict columns, WordFields fields not None):
        """A JSON array in parts. `columns` has each field but `words`, for all the sentences."""
        cdef JsonBuffer json = JsonBuffer.__new__(JsonBuffer)
        cdef list parts = [], strings = []
        if fields.attributes:
            strings = strings_of(self.doc.to_array(fields.attributes).ravel(), self.doc.vocab)
        json.utf8.push_back(b"[")
        for number, sentence in enumerate(sentences):
            json.utf8.append(<char*>b", {" if number else <char*>b"{")
            json.put_members({name: values[number] for name, values in columns.items()})
            if fields.sources.size():
                json.utf8.append(<char*>b', "words": ' if columns else <char*>b'"words": ')
                self.put_words(json, sentence, fields, strings)
            json.utf8.push_back(b"}")
            if json.utf8.size() > PART_SIZE:
                parts.append(json.take())
        json.utf8.push_back(b"]")
        return [*parts, json.take()]

    cdef int put_words(self, JsonBuffer json, sentence, WordFields fields, list strings) except -1:
        cdef Py_ssize_t start, end, token, n_words = 0, width = len(fields.attributes)
        cdef int field, source
        start, end = self.bounds(sentence)
        cdef vector[Py_ssize_t] numbers  # Of each token as a word. Whitespace has 0.
        for token in range(start, end):
            n_words += not self.rows[token, IS_SPACE]
            numbers.push_back(0 if self.rows[token, IS_SPACE] else n_words)
        json.utf8.push_back(b"[")
        for token in range(start, end):
            if not numbers[token - start]:
                continue
            if numbers[token - start] > 1:
                json.utf8.append(b", ", 2)
            for field in range(<int>fields.sources.size()):
                json.utf8.append(fields.openings[field])
                source = fields.sources[field]
                if source == START_FIELD:
                    json.put_integer(self.rows[token, START])
                elif source == HEAD_FIELD:
                    json.put_integer(self.head_number(token, start, numbers))
                else:
                    value = strings[token * width + source]
                    # spaCy keeps "_" for a word that has no features.
                    json.put_string("" if field == fields.morph_place and value == "_" else value)
            json.utf8.push_back(b"}")
        json.utf8.push_back(b"]")
        return 0

    cdef Py_ssize_t head_number(
        self, Py_ssize_t token, Py_ssize_t start, vector[Py_ssize_t]& numbers
    ) noexcept:
        """That of the nearest word above it, since other parsers may attach words to whitespace."""
        for _ in range(self.rows.shape[0]):  # Heads may form a cycle.
            if not self.rows[token, HEAD]:
                break
            token += self.rows[token, HEAD]
            if not 0 <= token < self.rows.shape[0]:
                break
            if 0 <= token - start < <Py_ssize_t>numbers.size() and numbers[token - start]:
                return numbers[token - start]
        return 0

    cdef (Py_ssize_t, Py_ssize_t) bounds(self, span):
        """A user's hook for `doc.sents` may give any span."""
        cdef Py_ssize_t start = span.start, end = span.end
        if not 0 <= start <= end <= self.rows.shape[0]:
            raise ValueError(f"The sentence from token {start} to {end} is outside its Doc.")
        return start, end

    def has_entities(self):
        """A reader that has blocked some tokens has not annotated the Doc by that."""
        cdef bint is_complete = True
        for token in range(self.rows.shape[0]):
            if self.rows[token, ENT_TYPE] or self.rows[token, ENT_IOB] == OUTSIDE:
                return True
            is_complete &= self.rows[token, ENT_IOB] != UNKNOWN
        return is_complete

    def entities(self, str text not None):
        """Those of `doc.ents`, as a record has them. `text` is the Doc's."""
        cdef Py_ssize_t first = 0, stop
        cdef list found = []
        strings = self.doc.vocab.strings
        while first < self.rows.shape[0]:
            stop = first + 1
            if self.rows[first, ENT_IOB] == INSIDE:
                raise ValueError(f"The token {first} is inside an entity that has no beginning.")
            if self.rows[first, ENT_IOB] == BEGINS and self.rows[first, ENT_TYPE]:
                while stop < self.rows.shape[0] and self.rows[stop, ENT_IOB] == INSIDE:
                    stop += 1
                start, end = self.rows[first, START], self.end_of(stop - 1)
                label = strings[<uint64_t>self.rows[first, ENT_TYPE]]
                found.append(
                    {"text": text[start:end], "label": label, "start_char": start, "end_char": end}
                )
            first = stop
        return found

    def blocked(self):
        """The tokens that a recogniser must keep out of entities, such as code."""
        return [
            (self.rows[token, START], self.end_of(token))
            for token in range(self.rows.shape[0])
            if self.rows[token, ENT_IOB] == BEGINS and not self.rows[token, ENT_TYPE]
        ]

    def unannotated(self):
        """Where a Doc that has entities does not say whether a word is in one."""
        cdef list runs = []
        cdef bint is_open = False
        for token in range(self.rows.shape[0] if self.has_entities() else 0):
            if self.rows[token, IS_SPACE]:
                continue
            if self.rows[token, ENT_IOB] == UNKNOWN:
                start = runs.pop()[0] if is_open else self.rows[token, START]
                runs.append((start, self.end_of(token)))
            is_open = self.rows[token, ENT_IOB] == UNKNOWN
        return runs

    def offsets_among(self, set offsets not None):
        """Those at which a token after the first starts, in order."""
        cdef Py_ssize_t token, size = self.rows.shape[0] if offsets else 0
        return [start for token in range(1, size) if (start := self.rows[token, START]) in offsets]

    cdef int64_t end_of(self, Py_ssize_t token) noexcept:
        return self.rows[token, START] + self.rows[token, LENGTH]
