// The arithmetic of the context model. It is all in integers, so every CPU gives the same result.
//
// kernel_portable.h is the definition of each operation. A kernel for an instruction set is a file
// that gives exactly the same numbers, and a line in kernels.h.
#pragma once

#include <cstdint>
#include <cstring>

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
    // The biases for a kernel that takes 128 from each input, to multiply signed bytes.
    const int32_t* centred_biases;
};

static inline int32_t four_bytes(const void* values) {
    int32_t four;
    std::memcpy(&four, values, sizeof four);
    return four;
}

// Lists of scores have room up to a multiple of this, so that a kernel needs no loop for the rest.
const int SCORES_AT_ONCE = 8;
// A score and its place in a list are ranked as one key: the score times PLACES, plus the place.
// A score counts as LARGEST_RANKED at most, on either side of 0.
const int PLACES = 256, LARGEST_RANKED = 1 << 20;

// tanh in 1/256 at 0, 0.25, 0.5 and so on, and its rise to the next. Between them it is a line.
const int TANH_STEP_BITS = 6;
const int TANH_LARGEST = (16 << TANH_STEP_BITS) - 1;
const uint8_t TANH_VALUES[16] = {0,   63,  119, 164, 196, 218, 232, 241,
                                 247, 250, 253, 254, 255, 255, 255, 255};
const uint8_t TANH_RISES[16] = {63, 56, 45, 32, 22, 14, 9, 6, 3, 3, 1, 1, 0, 0, 0, 0};

// The words that may be one word's head.
struct Heads {
    int n_words;  // A multiple of SCORES_AT_ONCE.
    int n_pairs, pair_stride;
    const int16_t* vectors;  // By pair of values, then word, then value.
    const uint8_t* kinds;  // Of the arc to each. One is the same as the last, or one more.
};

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

    // The score of each of the Heads for one word, in Q8: the product of its vector with `wanted`,
    // plus the score of its kind of arc. `kind_scores` has room for SCORES_AT_ONCE more.
    void (*match)(
        const int16_t* wanted, const int16_t* kind_scores, const Heads* heads, int32_t* scores
    );

    // The `n_best` largest keys of at least as many scores, best first. The scores are overwritten.
    void (*rank)(int32_t* scores, int n_scores, int n_best, int32_t* best);

    // The same for the two best of at least two outputs.
    void (*rank_outputs)(const int16_t* outputs, int n_outputs, int32_t* best);
};

// A kernel's `multiply` is made of one that gives some blocks of outputs from `first` on, for all rows.
typedef void MultiplyBlocks(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int n_rows, int16_t* outputs
);

// The weights of a strip of `n_blocks` stay in the first-level cache for all the rows. What is left
// after the last whole strip goes two blocks at a time, and then one.
template <int n_blocks, MultiplyBlocks multiply_strip, MultiplyBlocks multiply_two, MultiplyBlocks multiply_one>
static void multiply_in_strips(
    const Matrix* matrix, const uint8_t* inputs, int input_stride, int n_rows, bool is_odd,
    int16_t* outputs
) {
    const int strip = n_blocks * BLOCK, n_in_strips = matrix->n_outputs / strip * strip;
    for (int done = 0; done < n_in_strips; done += strip) {
        int first = is_odd ? n_in_strips - strip - done : done;
        multiply_strip(matrix, first, inputs, input_stride, n_rows, outputs);
    }
    int first = n_in_strips;
    for (; first + 2 * BLOCK <= matrix->n_outputs; first += 2 * BLOCK) {
        multiply_two(matrix, first, inputs, input_stride, n_rows, outputs);
    }
    if (first < matrix->n_outputs) multiply_one(matrix, first, inputs, input_stride, n_rows, outputs);
}
