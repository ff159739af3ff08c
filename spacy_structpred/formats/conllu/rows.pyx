"""The lines of one CoNLL-U sentence."""

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libcpp.string cimport string

from spacy_structpred.formats.words.word cimport Word, plain_word

import re

from spacy_structpred.text.multiwords import share_letters

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
cdef dict ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
cdef dict UNESCAPES = {escape: character for character, escape in ESCAPES.items()}
cdef object ESCAPE = re.compile(r"\\(?:[stnr]|u[0-9A-Fa-f]{4})")
cdef object NO_RANGE = range(0)


@cython.final
@cython.no_gc
cdef class Row:
    def __init__(
        self, id, form, lemma="_", upos="_", xpos="_", feats="_", head="_", deprel="_", deps="_",
        misc="_",
    ):
        self.id, self.form, self.lemma, self.upos, self.xpos = id, form, lemma, upos, xpos
        self.feats, self.head, self.deprel, self.deps, self.misc = feats, head, deprel, deps, misc
        self.is_word = self.id.isdigit()

    def __str__(self):
        return lines_of([self])[1:]

    cdef Row copy(self):
        cdef Row row = Row.__new__(Row)
        row.id, row.form, row.lemma, row.is_word = self.id, self.form, self.lemma, self.is_word
        row.upos, row.xpos, row.feats = self.upos, self.xpos, self.feats
        row.head, row.deprel, row.deps, row.misc = self.head, self.deprel, self.deps, self.misc
        return row

    def replace(self, *, id=None, head=None, deps=None):
        """A new id must be of the same kind."""
        cdef Row row = self.copy()
        row.id, row.head, row.deps = id or self.id, head or self.head, deps or self.deps
        return row

    @property
    def is_empty_node(self):
        return "." in self.id

    @property
    def multiword_range(self):
        """The ids of the words in this multiword token; empty for any other row."""
        if self.is_word:
            return NO_RANGE
        first, dash, last = self.id.partition("-")
        return range(int(first), int(last) + 1) if dash else NO_RANGE

    def misc_value(self, str key):
        return value_in(self.misc, key)

    def with_misc(self, dict values):
        """Set these MISC attributes, or with None remove them, and keep the others."""
        cdef Row row = self.copy()
        row.misc = with_values(self.misc, values)
        return row


cdef Row word_row(str id, str form, str misc):
    """Several times as fast as the constructor. The caller sets the tags and the arc."""
    cdef Row row = Row.__new__(Row)
    row.id, row.form, row.lemma, row.deps, row.misc, row.is_word = id, form, "_", "_", misc, True
    return row


cdef str lines_of(list rows):
    """Each has a line break before it."""
    cdef string text
    cdef Row row
    text.reserve(80 * len(rows))
    for row in rows:
        append(text, b"\n", row.id)
        append(text, b"\t", row.form)
        append(text, b"\t", row.lemma)
        append(text, b"\t", row.upos)
        append(text, b"\t", row.xpos)
        append(text, b"\t", row.feats)
        append(text, b"\t", row.head)
        append(text, b"\t", row.deprel)
        append(text, b"\t", row.deps)
        append(text, b"\t", row.misc)
    return text.decode("utf-8")


cdef inline int append(string& text, char separator, str column) except -1:
    cdef Py_ssize_t size
    cdef const char* letters = PyUnicode_AsUTF8AndSize(column, &size)
    text.push_back(separator)
    text.append(letters, size)
    return 0


cdef str value_in(str misc, str key):
    cdef str item, start
    if len(misc) > len(key) and key in misc:
        start = key + "="
        for item in misc.split("|"):
            if item.startswith(start):
                return item[len(start):]
    return None


cdef str with_values(str misc, dict values):
    cdef list items = None
    cdef str item, start
    for key, value in values.items():
        if value != value_in(misc, key):
            if items is None:
                items = [] if misc == "_" else misc.split("|")
            start = key + "="
            items = [item for item in items if not item.startswith(start)]
            if value is not None:
                items.append(start + value)
    return misc if items is None else "|".join(items) or "_"


cdef str space_in(str misc):
    """What follows the token that has this MISC."""
    if misc == "_":
        return " "
    if misc == "SpaceAfter=No":
        return ""
    if escaped := value_in(misc, "SpacesAfter"):
        spaces = ESCAPE.sub(_unescape, escaped)
        if spaces.isspace():
            return spaces
    return "" if value_in(misc, "SpaceAfter") == "No" else " "


cdef str with_space(str misc, str spaces):
    if spaces == space_in(misc):
        return misc
    if misc == "_" and not spaces:
        return "SpaceAfter=No"
    escaped = "".join([ESCAPES.get(c) or f"\\u{ord(c):04X}" for c in spaces])
    return with_values(
        misc,
        {
            "SpaceAfter": None if spaces else "No",
            "SpacesAfter": None if spaces in ("", " ") else escaped,
        },
    )


def _unescape(match):
    return UNESCAPES.get(match[0]) or chr(int(match[0][2:], 16))


@cython.final
cdef class Sentence:
    def __init__(self, list comments, list rows):
        self.comments, self.rows, self.line = comments, rows, 0

    def __str__(self):
        lines = lines_of(self.rows)
        return "\n".join(self.comments) + lines if self.comments else lines[1:]

    def __reduce__(self):
        return parse_sentence, (str(self),)

    @property
    def words(self):
        cdef Row row
        return [row for row in self.rows if row.is_word]

    @property
    def starts_document(self):
        cdef str comment
        for comment in self.comments:
            if "newdoc" in comment and key_of(comment) in ("newdoc", "newdoc id"):
                return True
        return False

    def comment(self, str key):
        """The value of the last comment with this key, which has no blank, or None."""
        cdef str comment
        for comment in reversed(self.comments):
            if has_key(comment, key):
                return split_comment(comment)[1]
        return None

    def remove_comments(self, str key):
        self.comments = [comment for comment in self.comments if not has_key(comment, key)]

    def set_id(self, str name):
        """It goes before the text."""
        self.remove_comments("sent_id")
        cdef Py_ssize_t place = 0
        while place < len(self.comments) and not has_key(self.comments[place], "text"):
            place += 1
        self.comments.insert(place, f"# sent_id = {name}")

    def to_words(self, Py_ssize_t n_before=0, bint spelled_out=False):
        """The words of a multiword token share its letters.

        Docs that earlier releases saved are `spelled_out`: they have *de le* for the file's *du*.
        """
        cdef Row row
        cdef list rows = self.words
        cdef str speaker = self.comment("speaker") or ""
        cdef list words = [word_of(row, n_before, speaker) for row in rows]
        for row in self.rows:
            if not row.is_word and row.multiword_range:
                share_token(row, rows, words, spelled_out)
        return words


def parse_sentence(str text):
    """Read back what `str` wrote."""
    cdef Sentence sentence = Sentence([], [])
    cdef str line
    for line in text.split("\n"):
        if line.startswith("#"):
            sentence.comments.append(line)
        else:
            sentence.rows.append(Row(*line.split("\t")))
    return sentence


cpdef tuple split_comment(str comment):
    """Split `# key = value`."""
    key, _, value = comment[1:].partition("=")
    return " ".join(key.split()), value.strip()


cpdef str key_of(str comment):
    return split_comment(comment)[0]


cdef bint has_key(str comment, str key) except -1:
    cdef Py_ssize_t end = comment.find("=")
    return comment[1:end if end >= 0 else len(comment)].strip() == key


cdef Word word_of(Row row, Py_ssize_t n_before, str speaker):
    cdef Word word = plain_word(row.form, space_in(row.misc))
    word.lemma, word.upos, word.xpos = value_of(row.lemma), value_of(row.upos), value_of(row.xpos)
    word.feats, word.label = value_of(row.feats), value_of(row.deprel)
    if row.head != "_":
        word.head = n_before - 1 + (int(row.head) or int(row.id))
    word.starts_sentence, word.speaker = row.id == "1", speaker
    return word


cdef inline str value_of(str column):
    return "" if column == "_" else column


cdef share_token(Row token, list rows, list words, bint spelled_out):
    cdef Word word = None
    ids = token.multiword_range
    own = words[ids.start - 1:ids.stop - 1]
    forms = [word.form for word in own]
    if not spelled_out or "".join(forms) == token.form:
        pieces = share_letters(token.form, forms)
        if "" in pieces:
            pieces = share_letters(token.form, forms, _heads_among(ids, rows))
        for word, piece in zip(own, pieces):
            word.written = None if piece == word.form else piece
            word.space_after, word.joins_next = "", True
    word = own[len(ids) - 1]
    word.space_after, word.joins_next = space_in(token.misc), False


def _heads_among(ids, list rows):
    """The places in a multiword token of the words that have dependents, the topmost first."""
    heads = {row.head for row in rows} | {row.id for row in rows if row.head == "0"}
    own = {row.id: row for row in rows[ids.start - 1:ids.stop - 1]}
    ranks = [
        (row.head != "0", row.head in own, place)
        for place, row in enumerate(own.values())
        if row.id in heads
    ]
    return [rank[2] for rank in sorted(ranks)]
