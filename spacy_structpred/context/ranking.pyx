"""Turn the scores of the network's last layer into hints."""

cimport cython
from libc.limits cimport INT_MIN
from libc.stdint cimport int8_t, int32_t

from spacy_structpred.context.hints cimport LARGEST_SCORE, N_HEADS, STEPS_IN_LOGIT, Guess

from spacy_structpred.context.layout import ARC_KINDS, MAX_CLASSES, REACH

cdef enum:
    ONE = 256  # The outputs are in Q8.
    # A score and its choice are ranked as one number, whose low byte is the choice.
    CHOICES = 256
    WORDS_MATCHED_AT_ONCE = 8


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
        self.n_outputs, self.reach, self.arc_kinds = labels.n_padded_outputs, REACH, ARC_KINDS

    cdef int write(
        self, const Kernel* kernel, const int16_t* outputs, int n_words, int first, int end,
        Hint* hints
    ) except -1 nogil:
        """Of a window's `n_words` rows of outputs, those from `first` to `end` get hints."""
        cdef int n_pairs = (self.as_head.stop - self.as_head.start) // 2
        cdef int pair_stride = 2 * (n_words + WORDS_MATCHED_AT_ONCE)
        cdef int word, pair, leftmost, n_heads
        cdef const int16_t* row
        cdef vector[int16_t] as_heads
        cdef vector[int32_t] products
        as_heads.resize(n_pairs * pair_stride)
        products.resize(2 * self.reach + WORDS_MATCHED_AT_ONCE)
        for word in range(n_words):
            row = outputs + word * self.n_outputs + self.as_head.start
            for pair in range(n_pairs):
                as_heads[pair * pair_stride + 2 * word] = row[2 * pair]
                as_heads[pair * pair_stride + 2 * word + 1] = row[2 * pair + 1]

        for word in range(first, end):
            row = outputs + word * self.n_outputs
            leftmost = max(word - self.reach, 0)
            n_heads = min(word + self.reach + 1, n_words) - leftmost
            kernel.match(
                row + self.wanted_head.start, n_pairs, &as_heads[2 * leftmost], pair_stride,
                n_heads + (-n_heads & WORDS_MATCHED_AT_ONCE - 1), products.data(),
            )
            rank_heads(
                products.data(), n_heads, leftmost - word, row + self.arc_kind.start,
                &self.arc_kinds[leftmost - word + self.reach], &hints[word],
            )
            hints[word].boundary = in_steps(row[self.boundary.start])
            hints[word].tag, hints[word].label = guess(row, self.tag), guess(row, self.label)
            hints[word].mark, hints[word].case = guess(row, self.mark), guess(row, self.case)
            hints[word].entity = guess(row, self.entity)
        return 0


cdef inline void rank_heads(
    const int32_t* products, int n_heads, int first_offset, const int16_t* kind_scores,
    const uint8_t* kinds, Hint* hint
) noexcept nogil:
    """Where there are too few heads, the best is repeated with the largest shortfall."""
    cdef int[N_HEADS] best
    cdef int head, rank, key
    for rank in range(N_HEADS):
        best[rank] = INT_MIN
    for head in range(n_heads):
        key = ranked((products[head] >> 8) + kind_scores[kinds[head]], head)
        # Without a branch, which the CPU could not foresee.
        for rank in range(N_HEADS):
            best[rank], key = max(best[rank], key), min(best[rank], key)
    for rank in range(N_HEADS):
        key = best[rank] if rank < n_heads else best[0]
        hint.heads[rank] = first_offset + choice_of(key)
        hint.shortfalls[rank] = lead(best[0], key) if rank < n_heads else LARGEST_SCORE


cdef inline Guess guess(const int16_t* row, Columns columns) noexcept nogil:
    cdef int column, key, best = INT_MIN, second = INT_MIN
    if columns.stop - columns.start < 2:
        return Guess(0, 0, LARGEST_SCORE)
    for column in range(columns.start, columns.stop):
        key = ranked(row[column], column - columns.start)
        best, second = max(best, key), max(second, min(best, key))
    return Guess(choice_of(best), choice_of(second), lead(best, second))


cdef inline int ranked(int score, int choice) noexcept nogil:
    return min(max(score, -ONE * 4096), ONE * 4096) * CHOICES + choice


cdef inline int choice_of(int key) noexcept nogil:
    return key & CHOICES - 1


cdef inline int8_t lead(int key, int lower_key) noexcept nogil:
    return in_steps((key - choice_of(key) - lower_key + choice_of(lower_key)) // CHOICES)


cdef inline int8_t in_steps(int score) noexcept nogil:
    return min(max(score * STEPS_IN_LOGIT // ONE, -LARGEST_SCORE), LARGEST_SCORE)
