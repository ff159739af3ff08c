"""Turn the scores of the network's last layer into hints."""

cimport cython
from libc.stdint cimport int8_t, int32_t
from libc.string cimport memcpy

from spacy_structpred.context.hints cimport LARGEST_SCORE, N_HEADS, STEPS_IN_LOGIT, Guess, Hint
from spacy_structpred.context.kernel cimport PLACES, SCORES_AT_ONCE, Heads

from spacy_structpred.context.layout import ARC_KINDS, MAX_CLASSES, REACH

cdef enum:
    ONE = 256  # The outputs are in Q8.


@cython.final
cdef class Ranking:
    def __init__(self, labels):
        if max(map(len, labels)) > MAX_CLASSES:
            raise ValueError(f"it has over {MAX_CLASSES} classes of one kind")
        columns = {name: Columns(c.start, c.stop) for name, c in labels.outputs().items()}
        self.wanted_head, self.as_head = columns["wanted_head"], columns["as_head"]
        self.arc_kind, self.boundary = columns["arc_kind"], columns["boundary"]
        self.tag, self.label, self.entity = columns["tag"], columns["label"], columns["entity"]
        self.mark, self.case = columns["mark"], columns["case"]
        self.n_outputs, self.reach = labels.n_padded_outputs, REACH
        self.arc_kinds = [*ARC_KINDS, *SCORES_AT_ONCE * [ARC_KINDS.max()]]

    cdef int write(
        self, const Kernel* kernel, const int16_t* outputs, const Window* window
    ) except -1 nogil:
        """`outputs` has a row for each word of the window, and room for SCORES_AT_ONCE more."""
        cdef int n_words = window.n_words
        cdef int n_pairs = (self.as_head.stop - self.as_head.start) // 2
        cdef int pair_stride = 2 * (n_words + SCORES_AT_ONCE)
        cdef int word, pair, leftmost, n_heads
        cdef const int16_t* row
        cdef Hint* hint
        cdef int32_t[PLACES] scores
        cdef Heads heads = Heads(0, n_pairs, pair_stride, NULL, NULL)
        cdef vector[int16_t] as_heads
        as_heads.resize(n_pairs * pair_stride)
        for word in range(n_words):
            row = outputs + word * self.n_outputs + self.as_head.start
            for pair in range(n_pairs):
                memcpy(&as_heads[pair * pair_stride + 2 * word], row + 2 * pair, 2 * sizeof(row[0]))

        for word in range(window.first, window.end):
            row = outputs + word * self.n_outputs
            leftmost = max(word - self.reach, 0)
            n_heads = min(word + self.reach + 1, n_words) - leftmost
            heads.n_words = n_heads + (-n_heads & SCORES_AT_ONCE - 1)
            heads.vectors = &as_heads[2 * leftmost]
            heads.kinds = &self.arc_kinds[leftmost - word + self.reach]
            kernel.match(row + self.wanted_head.start, row + self.arc_kind.start, &heads, scores)
            hint = &window.hints[word]
            rank_heads(kernel, scores, n_heads, leftmost - word, hint)
            hint.boundary = in_steps(row[self.boundary.start])
            hint.entity = guess(kernel, row, self.entity)
            hint.tag, hint.label = guess(kernel, row, self.tag), guess(kernel, row, self.label)
            hint.mark, hint.case = guess(kernel, row, self.mark), guess(kernel, row, self.case)
        return 0


cdef inline void rank_heads(
    const Kernel* kernel, int32_t* scores, int n_heads, int first_offset, Hint* hint
) noexcept nogil:
    """Where there are too few heads, the best is repeated with the largest shortfall."""
    cdef int32_t[N_HEADS] best
    cdef int rank, key
    kernel.rank(scores, n_heads, min(n_heads, N_HEADS), best)
    for rank in range(N_HEADS):
        key = best[rank] if rank < n_heads else best[0]
        hint.heads[rank] = first_offset + place_of(key)
        hint.shortfalls[rank] = lead(best[0], key) if rank < n_heads else LARGEST_SCORE


cdef inline Guess guess(const Kernel* kernel, const int16_t* row, Columns columns) noexcept nogil:
    cdef int32_t[2] best
    cdef int n_classes = columns.stop - columns.start
    if n_classes < 2:
        return Guess(0, 0, LARGEST_SCORE)
    kernel.rank_outputs(row + columns.start, n_classes, best)
    return Guess(place_of(best[0]), place_of(best[1]), lead(best[0], best[1]))


cdef inline int place_of(int key) noexcept nogil:
    return key & PLACES - 1


cdef inline int8_t lead(int key, int lower_key) noexcept nogil:
    return in_steps((key - place_of(key) - lower_key + place_of(lower_key)) // PLACES)


cdef inline int8_t in_steps(int score) noexcept nogil:
    return min(max(score * STEPS_IN_LOGIT // ONE, -LARGEST_SCORE), LARGEST_SCORE)
