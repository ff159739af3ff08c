cimport cython


@cython.final
cdef class Word:
    cdef public str form, space_after, lemma, upos, xpos, feats
    cdef public object head  # An index into the document's words; a root's is its own.
    cdef public str label
    cdef public bint starts_sentence
    cdef public str speaker
    cdef public str entity  # O, or a label after B- or I-. An I- that continues nothing is a B-.
    cdef public bint joins_next  # Both are words of one multiword token.
    cdef public str written  # Its letters in that token, if those are not its form.
    # For one without letters: what it will do once there is a tree.
    cdef public bint depends_on_host


cdef inline Word plain_word(str form, str space_after):
    """Several times as fast as the constructor. The caller sets the lemma, tags and arc."""
    cdef Word word = Word.__new__(Word)
    word.form, word.space_after, word.speaker, word.entity = form, space_after, "", ""
    return word


cdef inline str letters_of(Word word):
    return word.form if word.written is None else word.written
