// The operations of kernel.h in plain loops. Sums that no sound model reaches wrap around.
#pragma once

#include <algorithm>

#include "kernel.h"

namespace portable {

static inline int16_t saturated(int32_t value) {
    return std::min(std::max(value, -32768), 32767);
}

// The product with a Q15 number, rounded.
static inline int times(int share, int value) { return (share * value + (1 << 14)) >> 15; }

// From Q8 to Q14.
static inline int tanh_of(int value) {
    int size = std::min(value < 0 ? -value : value, TANH_LARGEST);
    int step = size >> TANH_STEP_BITS, rest = size - (step << TANH_STEP_BITS);
    int result = (TANH_VALUES[step] << TANH_STEP_BITS) + TANH_RISES[step] * rest;
    return value < 0 ? -result : result;
}

// From half of a sum in Q8 to Q15.
static inline int sigmoid_of(int half) { return (1 << 14) + tanh_of(half); }

// The products of BLOCK inputs with the weights of one block of outputs. Each of the four lanes of
// an output gets half of a group, so it needs only 16 bits, and compilers make vectors of the loops.
static inline void add_products(const uint8_t* inputs, const int8_t* weights, int32_t* sums) {
    int16_t lanes[4 * BLOCK] = {};
    for (int first = 0; first < BLOCK; first += 4) {
        int16_t repeated[BLOCK];
        for (int i = 0; i < BLOCK; i++) repeated[i] = inputs[first + i % 4];
        for (int lane = 0; lane < 4 * BLOCK; lane += BLOCK, weights += BLOCK) {
            for (int i = 0; i < BLOCK; i++) lanes[lane + i] += repeated[i] * weights[i];
        }
    }
    for (int lane = 0; lane < 4 * BLOCK; lane++) sums[lane] += lanes[lane];
}

static void multiply(
    const Matrix* matrix, const uint8_t* inputs, int input_stride, int n_rows, bool,
    int16_t* outputs
) {
    for (int row = 0; row < n_rows; row++, inputs += input_stride, outputs += matrix->n_outputs) {
        const int8_t* weights = matrix->weights;
        for (int first = 0; first < matrix->n_outputs; first += BLOCK) {
            int32_t sums[4 * BLOCK] = {};
            for (int input = 0; input < matrix->n_inputs; input += BLOCK) {
                add_products(inputs + input, weights, sums);
                weights += BLOCK * BLOCK;
            }
            for (int i = 0; i < BLOCK; i++) {
                uint32_t sum = matrix->biases[first + i];
                for (int lane = 0; lane < 4; lane++) sum += sums[4 * i + lane];
                int32_t scaled = sum * matrix->scales[first + i];
                outputs[first + i] = saturated(scaled >> SCALE_BITS);
            }
        }
    }
}

static void advance(
    const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells, uint8_t* state
) {
    for (int i = 0; i < width; i++) {
        auto gate = [&](int n) {
            return saturated(word_sums[n * width + i] + state_sums[n * width + i]);
        };
        int added = times(sigmoid_of(gate(0)), tanh_of(gate(2))) >> 4;  // From Q14 to Q10.
        cells[i] = saturated(times(sigmoid_of(gate(1)), cells[i]) + added);
        int output = times(sigmoid_of(gate(3)), tanh_of(cells[i] >> 2));
        state[i] = 128 + times(1 << 8, output);  // From Q14 to a unit.
    }
}

static void match(const int16_t* wanted, const int16_t* kind_scores, const Heads* heads, int32_t* scores) {
    const int n_words = heads->n_words;
    const int16_t* vectors = heads->vectors;
    std::fill(scores, scores + n_words, 0);
    for (int pair = 0; pair < heads->n_pairs; pair++, wanted += 2, vectors += heads->pair_stride) {
        for (int word = 0; word < n_words; word++) {
            uint32_t first = wanted[0] * vectors[2 * word], second = wanted[1] * vectors[2 * word + 1];
            scores[word] = uint32_t(scores[word]) + first + second;
        }
    }
    for (int word = 0; word < n_words; word++) {
        scores[word] = (scores[word] >> 8) + kind_scores[heads->kinds[word]];
    }
}

static void rank(int32_t* scores, int n_scores, int n_best, int32_t* best) {
    for (int place = 0; place < n_scores; place++) {
        int32_t score = std::min(std::max(scores[place], -LARGEST_RANKED), LARGEST_RANKED);
        scores[place] = score * PLACES + place;
    }
    // Without a sign, the keys under the bound wrap round to the top, and the others stay low.
    uint32_t bound = INT32_MAX;
    for (int i = 0; i < n_best; i++) {
        uint32_t nearest = 0;
        for (int place = 0; place < n_scores; place++) nearest = std::max(nearest, scores[place] - bound);
        best[i] = bound += nearest;
    }
}

static void rank_outputs(const int16_t* outputs, int n_outputs, int32_t* best) {
    int32_t first = INT32_MIN, second = INT32_MIN;
    for (int place = 0; place < n_outputs; place++) {
        int32_t key = outputs[place] * PLACES + place;
        second = std::max(second, std::min(first, key));
        first = std::max(first, key);
    }
    best[0] = first, best[1] = second;
}

const Kernel KERNEL = {"portable", multiply, advance, match, rank, rank_outputs};

}  // namespace portable
