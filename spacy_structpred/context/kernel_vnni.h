// The operations of kernel.h for x86-64 CPUs that have AVX-512 VNNI. One instruction multiplies four
// inputs by the weights of a whole block. The operations that take little time are those of AVX2.
#pragma once

#include "kernel_avx2.h"

#ifndef VNNI  // The tests define it, to emulate the instructions on any CPU.
#define VNNI __attribute__((target("avx2,avx512f,avx512vnni")))
#endif

namespace vnni {

// If the sums were __m512i, GCC would copy each to another register and back for every product.
typedef int32_t Sums __attribute__((vector_size(64)));

// A sum waits several cycles for its last addition, so this many are kept going side by side.
const int CHAINS = 4;

// CHAINS rows get a sum each. A single row's inputs are dealt out to CHAINS sums instead.
template <int n_rows, int n_blocks>
VNNI static inline void multiply_blocks(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int16_t* outputs
) {
    const int n_inputs = matrix->n_inputs, sums_per_row = CHAINS / n_rows;
    const int8_t* weights = matrix->weights + first * n_inputs;
    Sums sums[CHAINS][n_blocks] = {};
    for (int input = 0; input < n_inputs; input += 4 * sums_per_row) {
        for (int chain = 0; chain < CHAINS; chain++) {
            int row = chain / sums_per_row, own_input = input + 4 * (chain % sums_per_row);
            __m512i four = _mm512_set1_epi32(four_bytes(inputs + row * input_stride + own_input));
            for (int block = 0; block < n_blocks; block++) {
                __m512i own = _mm512_loadu_si512(weights + BLOCK * (block * n_inputs + own_input));
                sums[chain][block] = Sums(_mm512_dpbusd_epi32(__m512i(sums[chain][block]), four, own));
            }
        }
    }
    for (int row = 0; row < n_rows; row++, outputs += matrix->n_outputs) {
        for (int block = 0; block < n_blocks; block++) {
            int output = first + BLOCK * block;
            __m512i sum = _mm512_loadu_si512(matrix->biases + output);
            for (int chain = row * sums_per_row; chain < (row + 1) * sums_per_row; chain++) {
                sum = _mm512_add_epi32(sum, __m512i(sums[chain][block]));
            }
            __m512i scaled = _mm512_mullo_epi32(sum, _mm512_loadu_si512(matrix->scales + output));
            avx2::store(outputs + output, _mm512_cvtsepi32_epi16(_mm512_srai_epi32(scaled, SCALE_BITS)));
        }
    }
}

template <int n_blocks>
VNNI static void multiply_rows(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int n_rows, int16_t* outputs
) {
    const int n_outputs = matrix->n_outputs;
    int row = 0;
    for (; row + CHAINS <= n_rows; row += CHAINS) {
        const uint8_t* rows = inputs + row * input_stride;
        multiply_blocks<CHAINS, n_blocks>(matrix, first, rows, input_stride, outputs + row * n_outputs);
    }
    for (; row < n_rows; row++) {
        multiply_blocks<1, n_blocks>(matrix, first, inputs + row * input_stride, 0, outputs + row * n_outputs);
    }
}

const Kernel KERNEL = {
    "vnni", multiply_in_strips<multiply_rows<BLOCKS_IN_STRIP>, multiply_rows<1>>,
    avx2::advance, avx2::match, avx2::rank,
};

}  // namespace vnni
