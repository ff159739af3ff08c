# Universal tags, and the columns of a tag array. tags.py has their names.
cdef enum:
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
    OTHER_POS
    N_POS


cdef enum:
    POS
    TAG
    MORPH
    CASE
    NUMBER
    GENDER
    PERSON
    VERBFORM
    PRONTYPE
    POSS
    REFLEX
    DEFINITE
    N_TAG_COLUMNS
