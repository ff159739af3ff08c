"""What a tree says of the places between its words. syntax.pxd explains the atoms."""

from spacy_structpred.hashing cimport bucket
from spacy_structpred.text.universal cimport AUX, PART, VERB

cdef enum:
    NO_WORD = -1


cdef cppclass Edges:
    vector[int] firsts, lasts  # Of each word's phrase.
    vector[int] starting, ending  # The head of the largest phrase that starts or ends with a word.


cdef vector[Syntax] read_syntax(const Forest& forest) noexcept nogil:
    cdef vector[Syntax] rows = vector[Syntax](forest.n_words)
    cdef Edges edges
    find_edges(forest, 1, edges.firsts, edges.starting)
    find_edges(forest, -1, edges.lasts, edges.ending)
    cdef int word, head
    for word in range(forest.n_words):
        rows[word].head_word = forest.spelling[forest.heads[word]].word
        head = edges.ending[word]
        if head != NO_WORD:
            rows[word].ending = phrase_of(forest, head, edges.firsts[head], word)
            if forest.heads[head] == head:
                read_verbs(forest, edges, head, &rows[word])
        head = edges.starting[word]
        if word and head != NO_WORD:
            rows[word - 1].starting = phrase_of(forest, head, word, edges.lasts[head])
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


cdef void read_verbs(const Forest& forest, Edges& edges, int root, Syntax* row) noexcept nogil:
    """The main verb is the root's first auxiliary, or else the root. The last is an auxiliary."""
    cdef int first = edges.firsts[root], last = edges.lasts[root]
    cdef int word, main = root if forest.tags[root].pos in (VERB, AUX) else last
    for word in range(first, last + 1):
        if forest.tags[word].pos == AUX:
            row.last_verb = verb_at(forest, edges, word, first, last)
            if forest.heads[word] == root:
                main = min(main, word)
    row.main_verb = verb_at(forest, edges, main, first, last)


cdef Verb verb_at(const Forest& forest, Edges& edges, int word, int first, int last) noexcept nogil:
    cdef Verb verb = Verb(0, forest.spelling[word].word, 0, 0, 0, 0, 0)
    cdef int head, after = word + 1
    if word > first:
        verb.before, head = forest.spelling[word - 1].word, edges.ending[word - 1]
        if head != NO_WORD:
            verb.before_label = forest.labels[head]
            verb.opening_tag = forest.tags[edges.firsts[head]].tag
    if word < last:
        verb.after, verb.after_tag = forest.spelling[after].word, forest.tags[after].tag
        after += after < last and forest.tags[after].pos == PART
        if edges.starting[after] != NO_WORD:
            verb.after_label = forest.labels[edges.starting[after]]
    return verb
