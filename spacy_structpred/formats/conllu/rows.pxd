cimport cython


@cython.final
cdef class Row:
    cdef readonly str id, form, lemma, upos, xpos, feats, head, deprel, deps, misc
    cdef readonly bint is_word

    cdef Row copy(self)


@cython.final
cdef class Sentence:
    cdef public list comments, rows
    cdef public object line  # That of its first row, while it is being read from a file.


cdef Row word_row(str id, str form, str misc)
cdef str with_values(str misc, dict values)
cdef str space_in(str misc)
cdef str with_space(str misc, str spaces)
