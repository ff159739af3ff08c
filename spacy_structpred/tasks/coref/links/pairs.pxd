from libc.stdint cimport uint32_t

from spacy_structpred.tasks.coref.links.candidates cimport Candidate
from spacy_structpred.tasks.coref.mentions.description cimport Mentions


# What templates can ask of an anaphor and an antecedent. Where an atom holds several small
# values, the factors between them only keep them apart.
cdef struct PairAtoms:
    uint32_t distance, sentences, rank, match, overlap, contains, names, numerals
    uint32_t nested, route, parallel, agreement, speakers, quotes
    uint32_t subject_rank, characters, speech, is_ahead, likeness


cdef void compare(
    Mentions mentions, int anaphor, Candidate candidate, PairAtoms* atoms
) noexcept nogil
