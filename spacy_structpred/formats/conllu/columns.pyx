"""Fill the columns of rows from annotated words and their mentions."""

from libcpp.vector cimport vector

from spacy_structpred.formats.conllu.rows cimport (
    Row, Sentence, space_in, with_space, with_values, word_row,
)
from spacy_structpred.formats.words.brackets cimport Bracket, brackets_in_order
from spacy_structpred.formats.words.word cimport Word, letters_of

from functools import lru_cache
from unicodedata import normalize

from spacy_structpred.formats.words.word import multiword_ranges

# The attributes of MISC that name entities. `SplitAnt` is found in some corpora for `SplitAnte`.
ENTITY_ATTRIBUTES = ("Entity", "Bridge", "SplitAnte", "SplitAnt")
cdef dict NO_ENTITY = dict.fromkeys(ENTITY_ATTRIBUTES)
cdef list NUMERALS = [str(number) for number in range(256)]


def annotated_rows(list rows, list words, Py_ssize_t start):
    """The rows of a sentence of the input, with the annotation of the words from `start` on."""
    cdef Py_ssize_t i = start
    cdef Row row
    cdef list annotated = []
    for row in rows:
        if row.is_word:
            if i >= len(words):
                raise ValueError("There are more rows than words.")
            row = row.copy()
            annotate(row, words[i], i, start)
            i += 1
        annotated.append(row)
    return annotated


def fresh_rows(list words, extent, dict old_words, dict old_multiwords):
    """The words and the multiword tokens of a sentence that the input did not have.

    The dictionaries have the rows that it did have, by their first word.
    """
    cdef Py_ssize_t i, start = extent.start, multiword_end = 0
    cdef list own = words[start:extent.stop], rows = []
    cdef dict multiwords = multiword_rows(own, start, old_multiwords)
    cdef Word word
    cdef Row row
    for i in range(start, start + len(own)):
        if multiwords and i in multiwords:
            row = multiwords[i]
            multiword_end = i + len(row.multiword_range)
            row.misc = with_space(row.misc, space_after(words, multiword_end - 1))
            rows.append(row)
        word = words[i]
        misc = (<Row?>old_words[i]).misc if old_words and i in old_words else "_"
        if i < multiword_end:
            form = word.form
        else:
            # What a sentence boundary has cut off a multiword token is written as the text has it.
            form, misc = letters_of(word) or word.form, with_space(misc, space_after(words, i))
        row = word_row(numeral(i - start + 1), one_line(form), misc)
        annotate(row, word, i, start)
        rows.append(row)
    return rows


cdef dict multiword_rows(list words, Py_ssize_t start, dict old_multiwords):
    """For the words of one sentence, by their first word in the document."""
    cdef dict rows = {}
    cdef Py_ssize_t place
    for token in multiword_ranges(words):
        form = one_line("".join([letters_of(word) for word in words[token.start:token.stop]]))
        rows[start + token.start] = Row(f"{token.start + 1}-{token.stop}", form)
    for place in range(len(words) if old_multiwords else 0):
        row = old_multiwords.get(start + place)
        if row is not None and (last := place + len(row.multiword_range)) <= len(words):
            rows[start + place] = row.replace(id=f"{place + 1}-{last}")
    return rows


cdef str space_after(list words, Py_ssize_t i):
    """A document's last word is followed by the next document, not glued to it."""
    cdef Word word = words[i]
    return " " if i == len(words) - 1 and not word.space_after else word.space_after


cdef annotate(Row row, Word word, Py_ssize_t i, Py_ssize_t sentence_start):
    row.lemma = one_line(word.lemma) or row.lemma
    row.upos, row.xpos = word.upos or "_", tag_column(word.xpos)
    row.feats = _features_column(word.feats) if word.feats else "_"
    if word.head is None:
        row.head, row.deprel = "_", "_"
    elif <Py_ssize_t>word.head == i:
        row.head, row.deprel = "0", "root"
    else:
        row.head = numeral(<Py_ssize_t>word.head - sentence_start + 1)
        row.deprel = tag_column(word.label)


@lru_cache(4096)
def _features_column(str feats):
    """spaCy sorts features by code point, CoNLL-U without regard to case."""
    return tag_column("|".join(sorted(feats.split("|"), key=str.lower)))


cdef str tag_column(str tag):
    cdef Py_UCS4 letter
    for letter in tag:
        if letter < 32:
            return one_line(tag) or "_"
    return tag or "_"


cpdef str one_line(str text):
    """CoNLL-U allows no tabs, line breaks or decomposed accents in a value."""
    cdef Py_UCS4 letter
    for letter in text:
        if not 32 < letter < 128:
            return normalize("NFC", " ".join(text.split()))
    return text


cdef inline str numeral(Py_ssize_t number):
    return NUMERALS[number] if 0 <= number < len(NUMERALS) else str(number)


def surface_text(list rows):
    cdef list parts = []
    cdef Py_ssize_t n_covered = 0
    cdef Row row
    for row in rows:
        if row.is_word:
            if n_covered:
                n_covered -= 1
                continue
        elif row.is_empty_node:
            continue
        else:
            n_covered = len(row.multiword_range)
        parts.append(row.form)
        if space_in(row.misc):
            parts.append(" ")
    return "".join(parts).rstrip()


def set_entities(list sentences, list clusters, list heads, list names):
    """Replace all that MISC says of entities. `names` has one for each cluster."""
    cdef vector[Py_ssize_t] places = places_among_nodes(sentences)
    if len(heads) != <Py_ssize_t>places.size() or len(names) != len(clusters):
        raise ValueError("Each word needs a head, and each cluster a name.")
    cdef vector[Bracket] brackets = brackets_in_order(clusters, len(heads))
    cdef size_t n_written = 0
    cdef Py_ssize_t word = 0
    cdef Sentence sentence
    cdef Row row
    cdef str value
    for sentence in sentences:
        for row in sentence.rows:
            value = ""
            while row.is_word and n_written < brackets.size() and brackets[n_written].word == word:
                value += bracket_text(brackets[n_written], names, heads, places)
                n_written += 1
            word += row.is_word
            if row.misc != "_" and row.misc != "SpaceAfter=No":
                row.misc = with_values(row.misc, {**NO_ENTITY, "Entity": value or None})
            elif value:
                row.misc = ("Entity=" if row.misc == "_" else "SpaceAfter=No|Entity=") + value


cdef vector[Py_ssize_t] places_among_nodes(list sentences) except *:
    """For each word. The field that names a mention's head counts its empty nodes too."""
    cdef vector[Py_ssize_t] places
    cdef Py_ssize_t n_empty = 0
    cdef Sentence sentence
    cdef Row row
    for sentence in sentences:
        for row in sentence.rows:
            if row.is_word:
                places.push_back(places.size() + n_empty)
            else:
                n_empty += row.is_empty_node
    return places


cdef str bracket_text(Bracket bracket, list names, list heads, vector[Py_ssize_t]& places):
    cdef str name = names[bracket.cluster], end = ")" if bracket.closes else ""
    if not bracket.opens:
        return name + end
    return f"({name}--{numeral(places[top_word(bracket, heads)] - places[bracket.start] + 1)}{end}"


cdef Py_ssize_t top_word(Bracket bracket, list heads) except -1:
    """The first word of the mention whose head is not another of its words."""
    cdef Py_ssize_t i
    for i in range(bracket.start, bracket.end):
        head = heads[i]
        if head is None or head == i or not bracket.start <= <Py_ssize_t>head < bracket.end:
            return i
    return bracket.start
