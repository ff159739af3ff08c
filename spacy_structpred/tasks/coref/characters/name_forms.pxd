cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.facts cimport Facts
from spacy_structpred.tasks.coref.mentions.description cimport Mention, Mentions
from spacy_structpred.tasks.coref.mentions.tree cimport Tree


cdef enum:
    LONGEST_NAME = 6


# Where a name stands in the text. Its titles come before `first`.
cdef struct Place:
    int first, end
    int title, titled  # A Title, and the Referents that its titles allow.


@cython.final
cdef class NameForm:
    cdef readonly int number, title
    cdef readonly tuple words
    # The Referents that its titles, its first word and a user's table allow, or 0.
    cdef readonly int titled, as_name, told
    cdef readonly int leaning
    cdef readonly bint may_be_surname, ends_in_thing, ends_like_firm
    cdef readonly int count, n_narrated, n_as_subject
    # How often the context model takes it for a person, and is sure that it is something else.
    cdef readonly int n_as_person, n_as_other
    # How often it is a subject, and `he` or `she` is the next person to be mentioned.
    cdef readonly int n_he, n_she

    # Only WholeNames fills in the rest.
    cdef readonly int row  # In the user's cast, from 1.
    cdef readonly bint is_plain_phrase  # It is listed there, and is no name: `the old man`.
    cdef readonly uint32_t title_word  # The title that stands next to the name.
    cdef readonly int as_title, as_noun  # The Title of its last word, and that word's Referents.
    cdef readonly int mention, start, first, end  # One of its uses. Titles come before `first`.
    cdef readonly int article  # The word that stood before it, if any did.
    cdef readonly int n_with_article, n_as_speaker, n_as_plural, n_as_place
    # How often it is called out in a quote, in one beside the narrator's, and in the narrator's.
    cdef readonly int n_called, n_called_to_narrator, n_called_by_narrator
    # For each use twice the number of its sentence, and one more inside a quote. Sorted.
    cdef readonly list sentences


cdef class NameForms:
    cdef readonly list forms
    cdef Mentions mentions
    cdef Tree tree
    cdef Facts knowledge
    cdef vector[int] form_of  # For each mention, or NONE.
    cdef unordered_map[uint64_t, int] numbers

    cdef int read(self) except -1
    cdef bint is_name(self, int index) noexcept
    cdef bint is_title(self, int index) noexcept
    cdef bint is_name_or_title(self, int index) noexcept
    cdef bint is_typed_as_person(self, int index) noexcept
    cdef bint is_part_of_name(self, const Mention* mention, int end_of_latest) noexcept
    cdef bint is_run(self, int first, int end) noexcept
    cdef bint is_particle(self, int index) noexcept
    cdef bint find_place(self, const Mention* mention, Place* place) noexcept
    cdef bint is_description(self, const Mention* mention, const Place* place) noexcept
    cdef bint follows(self, int index, int first) noexcept
    cdef bint is_lower_case(self, int index) noexcept
    cdef bint precedes(self, int index) noexcept
    cdef void read_titles(self, Place* place) noexcept
    cdef void add_title(self, Place* place, uint32_t word) noexcept
    cdef NameForm form_at(self, Place place, uint64_t key)
    cdef int count(self, const Mention* mention, Place place, NameForm form) except -1
    cdef NameForm new_form(self, list words, Place place)
    cdef int count_pronouns(self) except -1
