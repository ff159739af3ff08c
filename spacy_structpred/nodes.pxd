from libcpp.vector cimport vector

from spacy_structpred.task cimport Node, Task


cdef class NodePool:
    cdef Task task
    cdef size_t node_size
    cdef vector[void*] blocks
    # Unused nodes, chained through `parent`.
    cdef Node* spare

    cdef Node* start(self) except NULL nogil
    cdef Node* successor(self, Node* parent, int move, double score) except NULL nogil
    cdef void release(self, Node* node) noexcept nogil
    cdef Node* take(self) except NULL nogil
