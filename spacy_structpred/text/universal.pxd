from libc.stdint cimport uint32_t


# The parts of speech of Universal Dependencies. Saved weights depend on these numbers.
cpdef enum Pos:
    NO_POS
    ADJ
    ADP
    ADV
    AUX
    CCONJ
    DET
    INTJ
    NOUN
    NUM
    PART
    PRON
    PROPN
    PUNCT
    SCONJ
    SYM
    VERB
    X


# A row of a tag array, which `Tag.columns` makes. `pos` is a Pos, and the others are hashes.
cdef struct TagRow:
    uint32_t pos, tag, morph
    uint32_t case, number, gender, person, verbform, prontype, poss, reflex, definite
