"""What a tree says of the places between its words. syntax.pxd explains the atoms."""

from spacy_structpred.hashing cimport bucket
from spacy_structpred.text.universal cimport AUX, VERB

cdef enum:
    NO_WORD = -1


cdef vector[Syntax] read_syntax(const Forest& forest) noexcept nogil:
    cdef vector[Syntax] rows = vector[Syntax](forest.n_words)
    cdef vector[int] firsts, lasts, starting, ending
    find_edges(forest, 1, firsts, starting)
    find_edges(forest, -1, lasts, ending)
    cdef int word, head
    for word in range(forest.n_words):
        rows[word].head_word = forest.spelling[forest.heads[word]].word
        head = ending[word]
        if head != NO_WORD:
            rows[word].ending = phrase_of(forest, head, firsts[head], word)
            if forest.heads[head] == head:
                read_verbs(forest, head, firsts[head], word, &rows[word])
        head = starting[word]
        if word and head != NO_WORD:
            rows[word - 1].starting = phrase_of(forest, head, word, lasts[head])
    return rows


cdef void find_edges(
    const Forest& forest, int direction, vector[int]& edges, vector[int]& largest
) noexcept nogil:
    """Find the word that is met first in each word's phrase, when going in this direction.

    `largest` gets the head of the largest phrase of which a word is that edge. A climb stops at
    the first head that has its edge, so the time is linear, and a cycle ends it too.
    """
    edges.assign(forest.n_words, NO_WORD)
    largest.assign(forest.n_words, NO_WORD)
    cdef int step, word, head
    for step in range(forest.n_words):
        head = word = step if direction > 0 else forest.n_words - 1 - step
        while edges[head] == NO_WORD:
            edges[head], largest[word] = word, head
            head = forest.heads[head]


cdef inline Phrase phrase_of(const Forest& forest, int head, int first, int last) noexcept nogil:
    return Phrase(
        label=forest.labels[head],
        pos=forest.tags[head].pos,
        word=forest.spelling[head].word,
        size=bucket(last - first + 1),
        first_word=forest.spelling[first].word,
    )


cdef void read_verbs(
    const Forest& forest, int root, int first, int last, Syntax* row
) noexcept nogil:
    """The main verb is the root's first auxiliary, or else the root. The last is an auxiliary."""
    cdef int word, main = root if forest.tags[root].pos in (VERB, AUX) else last
    for word in range(first, last + 1):
        if forest.tags[word].pos == AUX:
            row.last_verb = verb_at(forest, word, first, last)
            if forest.heads[word] == root:
                main = min(main, word)
    row.main_verb = verb_at(forest, main, first, last)


cdef inline Verb verb_at(const Forest& forest, int word, int first, int last) noexcept nogil:
    return Verb(
        before=forest.spelling[word - 1].word if word > first else 0,
        word=forest.spelling[word].word,
        after=forest.spelling[word + 1].word if word < last else 0,
        after_tag=forest.tags[word + 1].tag if word < last else 0,
    )
