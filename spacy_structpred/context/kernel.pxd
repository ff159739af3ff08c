# kernel.h explains these.
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t


cdef extern from "context/kernel.h" nogil:
    enum:
        SCORES_AT_ONCE
        PLACES

    struct Matrix:
        int n_inputs, n_outputs
        const int8_t* weights
        const int32_t* biases
        const int32_t* scales
        const int32_t* centred_biases

    struct Heads:
        int n_words, n_pairs, pair_stride
        const int16_t* vectors
        const uint8_t* kinds

    struct Kernel:
        const char* name
        void multiply(const Matrix*, const uint8_t*, int, int, bint, int16_t*) noexcept nogil
        void advance(const int16_t*, const int16_t*, int, int16_t*, uint8_t*) noexcept nogil
        void match(const int16_t*, const int16_t*, const Heads*, int32_t*) noexcept nogil
        void rank(int32_t*, int, int, int32_t*) noexcept nogil
        void rank_outputs(const int16_t*, int, int32_t*) noexcept nogil
