cimport cython


@cython.final
@cython.no_gc
cdef class Piece:
    cdef readonly str text
    cdef readonly tuple seconds  # Its start and its end, or None
    cdef readonly str speaker
    cdef readonly bint starts_line  # The later words of a line or a segment do not.
    cdef readonly bint starts_turn  # Somebody else speaks from here on, who may have no name.
    cdef readonly bint is_heading  # A title or a remark between the cues, which nobody says.
    cdef readonly object italics

    cdef Piece with_text(self, str text)
