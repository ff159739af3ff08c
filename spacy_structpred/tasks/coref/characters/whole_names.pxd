from libcpp.unordered_map cimport unordered_map
from libcpp.unordered_set cimport unordered_set
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.characters.name_forms cimport NameForm, NameForms, Place
from spacy_structpred.tasks.coref.mentions.description cimport Mention


# A name, and the one mention that stands for it.
cdef struct Use:
    Place place
    int start  # Of its titles or its article.
    int mention
    int form  # NONE until its words have been looked up.


cdef class WholeNames(NameForms):
    cdef vector[Use] uses
    cdef vector[int] use_at  # For each word, or NONE.
    cdef unordered_map[int, int] types  # The NameType of some forms.
    cdef unordered_set[int] dropped

    cdef int read_mistagged(self) except -1
    cdef void mend_first_person(self, Mention* mention) noexcept
    cdef int add_use(self, int mention, Place place, int start, int form) except -1
    cdef void contest(self, Use* use, int mention) noexcept
    cdef bint is_cut_off_title(self, const Mention* mention) noexcept
    cdef bint read_name(self, const Mention* mention, Place* place) noexcept
    cdef bint read_description(self, const Mention* mention, Place* place) noexcept
    cdef void complete(self, Place* place) noexcept
    cdef int start_of(self, Place place) noexcept
    cdef bint is_capitalised(self, int index) noexcept
    cdef bint is_abbreviation(self, int index) noexcept
    cdef bint is_article(self, int index) noexcept
    cdef bint is_sayer(self, const Mention* mention) noexcept
    cdef bint has_idle_title(self, const Use* use) noexcept
    cdef int count_use(self, Use* use) except -1
