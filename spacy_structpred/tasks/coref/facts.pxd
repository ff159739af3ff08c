from libc.stdint cimport uint8_t, uint32_t


# A set of bits.
cpdef enum Role:
    SAYS = 1
    SPEAKER = 2  # I
    HEARER = 4  # you
    NEEDS_NO_SUBJECT = 8  # It rains.
    PRESENTS_CLAUSE = 16  # It seems that
    MARKS_OBJECT = 32  # In "Nora listened to her", `her` is somebody else.
    ORGANIZATION = 64


cpdef enum NamePart:
    OTHER_PART
    PARTICLE  # de, van
    SUFFIX  # Jr.
    SURNAME  # A first name that is often a surname.


# Any higher number is a title that differs from all others.
cpdef enum Title:
    NO_TITLE
    OPEN_TITLE  # One that its bearer may have beside another: President, Aunt, Ms.
    MAIDEN_TITLE  # Miss
    PLAIN_TITLE  # Mr.


# What is known of a word, with 0 for nothing. The first five fields are sets of Referent.
cdef struct Fact:
    uint8_t as_noun, as_pronoun, as_title, as_name
    uint8_t leaning  # The gender that most people with this name have.
    uint8_t title, role, name_part
    uint8_t sense  # The broad class of a noun's meaning.
    uint8_t told  # The usage, as in agreement.py, that a user's table gives it.


cdef class Facts:
    cdef readonly bint has_pronouns
    cdef const uint32_t[::1] word_view
    cdef const uint8_t[:, ::1] fact_view
    cdef const int[::1] starts  # Where the words with each value of the highest bits start.

    cdef Fact of(self, uint32_t word) noexcept nogil


cdef int told_referents(Fact fact) noexcept nogil
