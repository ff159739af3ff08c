from libcpp.vector cimport vector


cdef struct Bracket:
    Py_ssize_t word, cluster
    Py_ssize_t start, end  # Of its mention.
    bint opens, closes
    Py_ssize_t rank  # Among those on its word.


cdef vector[Bracket] brackets_in_order(list clusters, Py_ssize_t n_words) except *
