from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.text.spelling cimport Spelling
from spacy_structpred.text.universal cimport TagRow


# A word with all that hangs from it.
cdef struct Phrase:
    uint32_t label, pos, word  # Of its head.
    uint32_t size, first_word


# A verb with its neighbours, whose order tells a question from a statement.
cdef struct Verb:
    uint32_t before, word, after, after_tag
    uint32_t before_label, after_label  # Of the whole phrases beside it, past any "not".
    uint32_t opening_tag  # Of the first word of the phrase before it.


# What the tree says of a word, and of the place after it.
cdef struct Syntax:
    uint32_t head_word
    Phrase ending, starting  # The largest that end with the word, and that start with the next.
    Verb main_verb, last_verb  # Only at the end of a sentence.


# A run of whole sentences. The pointers have a row for each word.
cdef struct Forest:
    int n_words
    const int* heads
    const uint32_t* labels
    const Spelling* spelling
    const TagRow* tags


cdef vector[Syntax] read_syntax(const Forest& forest) noexcept nogil
