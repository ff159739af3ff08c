from libc.stdint cimport uint8_t, uint32_t

from spacy_structpred.context.hints cimport Hint


cdef enum:
    # So many windows are read side by side, each in its own lane. A step of an LSTM is too short
    # to pay for fetching its weights, unless several words share them.
    N_LANES = 4


# A run of words that the network reads as one. Only those from `first` to `end` get hints.
cdef struct Window:
    const uint32_t* spelling
    const uint8_t* gaps
    Hint* hints
    int n_words, first, end
    bint ends_text
