from spacy_structpred.features cimport StateReader
from spacy_structpred.tasks.parsing.tokens cimport Tokens


cdef class ParserReader(StateReader):
    cdef Tokens tokens
    cdef bint reads_surroundings
