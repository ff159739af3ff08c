// The operations of kernel.h for x86-64 CPUs that have AVX-512 VNNI. One instruction multiplies four
// inputs by the weights of a whole block. The operations that take little time are those of AVX2.
#pragma once

#include "kernel_avx2.h"

#ifndef VNNI  // The tests define it, to emulate the instructions on any CPU.
#define VNNI __attribute__((target("avx2,avx512f,avx512bw,avx512vnni")))
#endif

namespace vnni {

// If the sums were __m512i, GCC would copy each to another register and back for every product.
typedef int32_t Sums __attribute__((vector_size(64)));

const int ROWS_AT_ONCE = 4;

VNNI static inline __m512i load(const void* values) { return _mm512_loadu_si512(values); }

// A sum waits several cycles for its last addition, so many must be kept going side by side.
// The inputs of a single row are therefore dealt out to two sums for each block.
template <int n_rows, int n_blocks>
VNNI static inline void multiply_blocks(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int16_t* outputs
) {
    const int n_chains = n_rows == 1 ? 2 : n_rows, chains_per_row = n_chains / n_rows;
    const int n_inputs = matrix->n_inputs, n_outputs = matrix->n_outputs;
    const int8_t* weights = matrix->weights + first * n_inputs;
    const int32_t *biases = matrix->biases + first, *scales = matrix->scales + first;
    Sums sums[n_chains][n_blocks];
#pragma GCC unroll 24
    for (int i = 0; i < n_chains * n_blocks; i++) {
        const int chain = i / n_blocks, block = i % n_blocks;
        sums[chain][block] = chain % chains_per_row ? Sums{} : Sums(load(biases + BLOCK * block));
    }
    for (int input = 0; input < n_inputs; input += 4 * chains_per_row) {
#pragma GCC unroll 24
        for (int i = 0; i < n_chains * n_blocks; i++) {
            const int chain = i / n_blocks, block = i % n_blocks;
            const int row = chain / chains_per_row, own_input = input + 4 * (chain % chains_per_row);
            __m512i four = _mm512_set1_epi32(four_bytes(inputs + row * input_stride + own_input));
            __m512i own = load(weights + BLOCK * (block * n_inputs + own_input));
            sums[chain][block] = Sums(_mm512_dpbusd_epi32(__m512i(sums[chain][block]), four, own));
        }
    }
#pragma GCC unroll 24
    for (int i = 0; i < n_rows * n_blocks; i++) {
        const int row = i / n_blocks, block = i % n_blocks;
        __m512i sum = __m512i(sums[row][block]);
        if (n_rows == 1) sum = _mm512_add_epi32(sum, __m512i(sums[1][block]));
        __m512i scaled = _mm512_srai_epi32(_mm512_mullo_epi32(sum, load(scales + BLOCK * block)), SCALE_BITS);
        avx2::store(outputs + row * n_outputs + first + BLOCK * block, _mm512_cvtsepi32_epi16(scaled));
    }
}

template <int n_blocks>
VNNI static void multiply_rows(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int n_rows, int16_t* outputs
) {
    const int n_outputs = matrix->n_outputs;
    for (; n_rows >= ROWS_AT_ONCE; n_rows -= ROWS_AT_ONCE) {
        multiply_blocks<ROWS_AT_ONCE, n_blocks>(matrix, first, inputs, input_stride, outputs);
        inputs += ROWS_AT_ONCE * input_stride, outputs += ROWS_AT_ONCE * n_outputs;
    }
    if (n_rows == 3) multiply_blocks<3, n_blocks>(matrix, first, inputs, input_stride, outputs);
    if (n_rows == 2) multiply_blocks<2, n_blocks>(matrix, first, inputs, input_stride, outputs);
    if (n_rows == 1) multiply_blocks<1, n_blocks>(matrix, first, inputs, input_stride, outputs);
}

VNNI static inline __m512i look_up(const uint8_t* table, __m512i places) {
    __m512i entries = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i*)table));
    return _mm512_maskz_shuffle_epi8(0x5555555555555555, entries, places);  // The low bytes alone
}

VNNI static inline __m512i tanh_of(__m512i values) {
    __m512i sizes = _mm512_min_epu16(_mm512_abs_epi16(values), _mm512_set1_epi16(TANH_LARGEST));
    __m512i steps = _mm512_srli_epi16(sizes, TANH_STEP_BITS);
    __m512i rests = _mm512_and_si512(sizes, _mm512_set1_epi16((1 << TANH_STEP_BITS) - 1));
    __m512i bases = _mm512_slli_epi16(look_up(TANH_VALUES, steps), TANH_STEP_BITS);
    __m512i results = _mm512_add_epi16(bases, _mm512_mullo_epi16(look_up(TANH_RISES, steps), rests));
    __m512i negated = _mm512_sub_epi16(_mm512_setzero_si512(), results);
    return _mm512_mask_mov_epi16(results, _mm512_movepi16_mask(values), negated);
}

VNNI static inline __m512i gated(__m512i halves, __m512i values) {
    return _mm512_mulhrs_epi16(_mm512_add_epi16(tanh_of(halves), _mm512_set1_epi16(1 << 14)), values);
}

VNNI static inline __m512i gate_at(const int16_t* word_sums, const int16_t* state_sums, int place) {
    return _mm512_adds_epi16(load(word_sums + place), load(state_sums + place));
}

// As in AVX2, with two blocks at a time.
VNNI static void advance(
    const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells, uint8_t* state
) {
    const int n_in_pairs = width - width % (2 * BLOCK);
    for (int i = 0; i < n_in_pairs; i += 2 * BLOCK) {
        __m512i gates[3];
        for (int n = 0; n < 3; n++) gates[n] = gate_at(word_sums, state_sums, n * width + i);
        __m512i added = _mm512_srai_epi16(gated(gates[0], tanh_of(gates[2])), 4);
        _mm512_storeu_si512(cells + i, _mm512_adds_epi16(gated(gates[1], load(cells + i)), added));
    }
    for (int i = 0; i < n_in_pairs; i += 2 * BLOCK) {
        __m512i gate = gate_at(word_sums, state_sums, 3 * width + i);
        __m512i output = gated(gate, tanh_of(_mm512_srai_epi16(load(cells + i), 2)));
        __m256i bytes = _mm512_cvtsepi16_epi8(_mm512_mulhrs_epi16(output, _mm512_set1_epi16(1 << 8)));
        avx2::store(state + i, _mm256_add_epi8(bytes, _mm256_set1_epi8(-128)));
    }
    avx2::advance_from(n_in_pairs, word_sums, state_sums, width, cells, state);
}

const Kernel KERNEL = {
    "vnni", multiply_in_strips<6, multiply_rows<6>, multiply_rows<2>, multiply_rows<1>>,
    advance, avx2::match, avx2::rank, avx2::rank_outputs,
};

}  // namespace vnni
