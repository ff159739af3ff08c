cimport cython


@cython.final
@cython.no_gc
cdef class Word:
    cdef public str text
    cdef public str italicised  # The text with ITALIC_ON and ITALIC_OFF, if it has any italics
    cdef public str speaker
    cdef readonly Py_ssize_t start_char, end_char
    cdef public Py_ssize_t first, last  # The numbers of its tokens
    cdef public bint follows_space
    cdef public bint starts_sentence
    cdef public bint starts_paragraph  # A turn starts, or the source has a blank line.
    cdef readonly bint starts_unnamed_turn
    cdef readonly bint is_heading  # It stands between the cues of a transcript, and nobody says it.
    # In seconds. `timed_passages` finds them.
    cdef public double start, end
    cdef readonly double given_start, given_end  # The source's times of the word or its cue
    cdef bint has_given_times
