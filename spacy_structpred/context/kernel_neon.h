// The operations of kernel.h for 64-bit ARM CPUs that have NEON's dot products, which came with
// ARMv8.2. Compilers make good NEON of the portable `match` and `rank`.
#pragma once

#include <arm_neon.h>

#include "kernel_portable.h"

#ifdef __ARM_FEATURE_DOTPROD
#define NEON
#else
#define NEON __attribute__((target("arch=armv8.2-a+dotprod")))
#endif

namespace neon {

// A dot product takes two signed bytes, so the inputs are centred on 0.
template <int n_blocks>
NEON static inline void multiply_blocks(
    const Matrix* matrix, int first, const uint8_t* inputs, int16_t* outputs
) {
    const int n_quarters = 4 * n_blocks, n_inputs = matrix->n_inputs;
    const int8_t* weights = matrix->weights + first * n_inputs;
    int32x4_t sums[n_quarters];
    for (int q = 0; q < n_quarters; q++) sums[q] = vld1q_s32(matrix->centred_biases + first + 4 * q);
    for (int input = 0; input < n_inputs; input += BLOCK, weights += BLOCK * BLOCK) {
        int8x16_t centred = vreinterpretq_s8_u8(veorq_u8(vld1q_u8(inputs + input), vdupq_n_u8(128)));
#pragma GCC unroll 16
        for (int q = 0; q < n_quarters; q++) {
            const int8_t* own = weights + q / 4 * BLOCK * n_inputs + q % 4 * 16;
            sums[q] = vdotq_laneq_s32(sums[q], vld1q_s8(own), centred, 0);
            sums[q] = vdotq_laneq_s32(sums[q], vld1q_s8(own + 64), centred, 1);
            sums[q] = vdotq_laneq_s32(sums[q], vld1q_s8(own + 128), centred, 2);
            sums[q] = vdotq_laneq_s32(sums[q], vld1q_s8(own + 192), centred, 3);
        }
    }
    for (int q = 0; q < n_quarters; q++) {
        // Without a sign, because a product may wrap round.
        uint32x4_t scales = vreinterpretq_u32_s32(vld1q_s32(matrix->scales + first + 4 * q));
        int32x4_t scaled = vreinterpretq_s32_u32(vmulq_u32(vreinterpretq_u32_s32(sums[q]), scales));
        vst1_s16(outputs + first + 4 * q, vqshrn_n_s32(scaled, SCALE_BITS));
    }
}

template <int n_blocks>
NEON static void multiply_rows(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int n_rows, int16_t* outputs
) {
    for (int row = 0; row < n_rows; row++, inputs += input_stride, outputs += matrix->n_outputs) {
        multiply_blocks<n_blocks>(matrix, first, inputs, outputs);
    }
}

static inline int16x8_t tanh_of(int16x8_t values) {
    int16x8_t sizes = vminq_s16(vqabsq_s16(values), vdupq_n_s16(TANH_LARGEST));
    uint16x8_t bits = vreinterpretq_u16_s16(sizes);
    uint8x8_t steps = vshrn_n_u16(bits, TANH_STEP_BITS);
    uint8x8_t rests = vand_u8(vmovn_u16(bits), vdup_n_u8((1 << TANH_STEP_BITS) - 1));
    uint16x8_t bases = vshll_n_u8(vqtbl1_u8(vld1q_u8(TANH_VALUES), steps), TANH_STEP_BITS);
    int16x8_t results = vreinterpretq_s16_u16(vmlal_u8(bases, vqtbl1_u8(vld1q_u8(TANH_RISES), steps), rests));
    return vbslq_s16(vcltzq_s16(values), vnegq_s16(results), results);
}

static inline int16x8_t gated(int16x8_t halves, int16x8_t values) {
    return vqrdmulhq_s16(vaddq_s16(tanh_of(halves), vdupq_n_s16(1 << 14)), values);
}

static void advance(
    const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells, uint8_t* state
) {
    for (int i = 0; i < width; i += 8) {
        int16x8_t gates[4];
        for (int n = 0; n < 4; n++) {
            gates[n] = vqaddq_s16(vld1q_s16(word_sums + n * width + i), vld1q_s16(state_sums + n * width + i));
        }
        int16x8_t added = vshrq_n_s16(gated(gates[0], tanh_of(gates[2])), 4);
        int16x8_t cell = vqaddq_s16(gated(gates[1], vld1q_s16(cells + i)), added);
        vst1q_s16(cells + i, cell);
        int16x8_t output = gated(gates[3], tanh_of(vshrq_n_s16(cell, 2)));
        vst1_u8(state + i, vqmovun_s16(vrsraq_n_s16(vdupq_n_s16(128), output, 7)));
    }
}

const Kernel KERNEL = {
    "neon", multiply_in_strips<4, multiply_rows<4>, multiply_rows<2>, multiply_rows<1>>,
    advance, portable::match, portable::rank, portable::rank_outputs,
};

}  // namespace neon
