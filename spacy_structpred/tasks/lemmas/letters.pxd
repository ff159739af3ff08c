from libc.stdint cimport uint64_t

from spacy_structpred.hashing cimport combine


# How a lemma is written. Only a word like "iPhone" or "McCoys" may be left AS_IT_IS.
cdef enum Case:
    LOWER
    CAPITALISED
    UPPER
    AS_IT_IS


cpdef str composed(str text)
cpdef str folded(str text)
cdef str lowered(str text)
cdef str in_case(str lower, int case)


cdef inline uint64_t with_letters(uint64_t key, str text, int start, int end) noexcept:
    cdef int i
    for i in range(start, end):
        key = combine(key, <Py_UCS4>text[i])
    return key
