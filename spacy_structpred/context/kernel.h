// The arithmetic of the context model. It is all in integers, so every CPU gives the same result.
//
// kernel_portable.h is the definition of each operation. A kernel for an instruction set is a file
// that gives exactly the same numbers, and a line in `choose_kernel`.
#pragma once

#include <cstdint>

// A Qn number is an integer that stands for itself divided by 2 to the n.
// A unit is a byte that stands for (itself - 128) / 128, as a word's vector and a state are made of.

// A matrix's numbers of inputs and of outputs, and a state's width, are multiples of this.
const int BLOCK = 16;
const int SCALE_BITS = 15;

// An output is (bias + the sum of each input byte times its weight) * scale >> SCALE_BITS, in Q8.
//
// Of the weights of BLOCK inputs, those at 0, 1, 4, 5, 8, 9, 12, 13 are one group and the rest
// another. A group's positive weights add up to 128 at most, and so do its negative ones. A kernel
// can therefore add up a group's products in 16 bits.
struct Matrix {
    int n_inputs, n_outputs;
    // By block of outputs, then four inputs, then output within the block, then input of the four.
    const int8_t* weights;
    const int32_t *biases, *scales;
};

// tanh in 1/256 at 0, 0.25, 0.5 and so on, and its rise to the next. Between them it is a line.
const int TANH_STEP_BITS = 6;
const int TANH_LARGEST = (16 << TANH_STEP_BITS) - 1;
const uint8_t TANH_VALUES[16] = {0,   63,  119, 164, 196, 218, 232, 241,
                                 247, 250, 253, 254, 255, 255, 255, 255};
const uint8_t TANH_RISES[16] = {63, 56, 45, 32, 22, 14, 9, 6, 3, 3, 1, 1, 0, 0, 0, 0};

struct Kernel {
    const char* name;

    // For `n_rows` rows of inputs, each `input_stride` bytes after the last. A kernel may read the
    // weights backwards if `is_odd`, so that those that the last call left in the cache come first.
    void (*multiply)(
        const Matrix* matrix, const uint8_t* inputs, int input_stride, int n_rows, bool is_odd,
        int16_t* outputs
    );

    // One step of an LSTM. Both sums have `width` values for each gate: input, forget, candidate
    // and output. The sums of the three sigmoid gates are halved. `cells` is in Q10.
    void (*advance)(
        const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells,
        uint8_t* state
    );

    // The products of `wanted`, which has `n_pairs` pairs of values, with the vectors of `n_words`
    // words, which is a multiple of 8. `words` is by pair, then word, then value of the pair.
    void (*match)(
        const int16_t* wanted, int n_pairs, const int16_t* words, int pair_stride, int n_words,
        int32_t* products
    );
};

#include "kernel_portable.h"
#include "rows.h"
#ifdef ROWS_HAVE_AVX2
#include "kernel_avx2.h"
#endif

static inline const Kernel* choose_kernel(bool is_portable) {
#ifdef ROWS_HAVE_AVX2
    if (!is_portable && can_use_avx2()) return &avx2::KERNEL;
#endif
    return &portable::KERNEL;
}
