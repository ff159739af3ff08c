// The operations of kernel.h for x86-64 CPUs that have AVX2.
#pragma once

#include <cstring>

namespace avx2 {

AVX2 static inline __m256i load(const void* values) {
    return _mm256_loadu_si256((const __m256i*)values);
}

AVX2 static inline void store(void* values, __m256i lanes) {
    _mm256_storeu_si256((__m256i*)values, lanes);
}

// The same four bytes in every 32-bit lane.
AVX2 static inline __m256i repeated(const void* values) {
    int32_t four;
    std::memcpy(&four, values, sizeof four);
    return _mm256_set1_epi32(four);
}

// One block of outputs, for as many rows as have their sums in the registers.
template <int n_rows>
AVX2 static inline void multiply_block(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int16_t* outputs
) {
    const int8_t* weights = matrix->weights + first * matrix->n_inputs;
    __m256i sums[n_rows][2];
    for (int row = 0; row < n_rows; row++) {
        for (int half = 0; half < 2; half++) sums[row][half] = load(matrix->biases + first + 8 * half);
    }
    for (int input = 0; input < matrix->n_inputs; input += BLOCK, weights += BLOCK * BLOCK) {
        for (int row = 0; row < n_rows; row++) {
            __m256i groups[2] = {};
            for (int i = 0; i < BLOCK; i += 4) {
                __m256i four = repeated(inputs + row * input_stride + input + i);
                for (int half = 0; half < 2; half++) {
                    __m256i pairs = _mm256_maddubs_epi16(four, load(weights + i * BLOCK + 32 * half));
                    groups[half] = _mm256_add_epi16(groups[half], pairs);
                }
            }
            for (int half = 0; half < 2; half++) {
                __m256i both = _mm256_madd_epi16(groups[half], _mm256_set1_epi16(1));
                sums[row][half] = _mm256_add_epi32(sums[row][half], both);
            }
        }
    }
    for (int row = 0; row < n_rows; row++) {
        for (int half = 0; half < 2; half++) {
            __m256i scaled = _mm256_mullo_epi32(sums[row][half], load(matrix->scales + first + 8 * half));
            sums[row][half] = _mm256_srai_epi32(scaled, SCALE_BITS);
        }
        // Packing interleaves the two halves' quarters, and this puts them back in order.
        __m256i packed = _mm256_packs_epi32(sums[row][0], sums[row][1]);
        store(outputs + row * matrix->n_outputs + first, _mm256_permute4x64_epi64(packed, 0xD8));
    }
}

AVX2 static void multiply(
    const Matrix* matrix, const uint8_t* inputs, int input_stride, int n_rows, bool is_odd,
    int16_t* outputs
) {
    const int n_outputs = matrix->n_outputs, AT_ONCE = 2;
    for (int done = 0; done < n_outputs; done += BLOCK) {
        int first = is_odd ? n_outputs - BLOCK - done : done, row = 0;
        for (; row + AT_ONCE <= n_rows; row += AT_ONCE) {
            const uint8_t* rows = inputs + row * input_stride;
            multiply_block<AT_ONCE>(matrix, first, rows, input_stride, outputs + row * n_outputs);
        }
        for (; row < n_rows; row++) {
            multiply_block<1>(matrix, first, inputs + row * input_stride, 0, outputs + row * n_outputs);
        }
    }
}

AVX2 static inline __m256i look_up(const uint8_t* table, __m256i places) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i*)table));
    // A place with its top bit set gives 0, as the high byte of each lane must.
    return _mm256_shuffle_epi8(twice, _mm256_or_si256(places, _mm256_set1_epi16(-32768)));
}

AVX2 static inline __m256i tanh_of(__m256i values) {
    __m256i sizes = _mm256_min_epu16(_mm256_abs_epi16(values), _mm256_set1_epi16(TANH_LARGEST));
    __m256i steps = _mm256_srli_epi16(sizes, TANH_STEP_BITS);
    __m256i rests = _mm256_and_si256(sizes, _mm256_set1_epi16((1 << TANH_STEP_BITS) - 1));
    __m256i bases = _mm256_slli_epi16(look_up(TANH_VALUES, steps), TANH_STEP_BITS);
    __m256i rises = _mm256_mullo_epi16(look_up(TANH_RISES, steps), rests);
    return _mm256_sign_epi16(_mm256_add_epi16(bases, rises), values);
}

AVX2 static inline __m256i gated(__m256i halves, __m256i values) {
    return _mm256_mulhrs_epi16(_mm256_add_epi16(tanh_of(halves), _mm256_set1_epi16(1 << 14)), values);
}

AVX2 static void advance(
    const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells, uint8_t* state
) {
    for (int i = 0; i < width; i += BLOCK) {
        __m256i gates[4];
        for (int n = 0; n < 4; n++) {
            gates[n] = _mm256_adds_epi16(load(word_sums + n * width + i), load(state_sums + n * width + i));
        }
        __m256i added = _mm256_srai_epi16(gated(gates[0], tanh_of(gates[2])), 4);
        __m256i cell = _mm256_adds_epi16(gated(gates[1], load(cells + i)), added);
        store(cells + i, cell);
        __m256i output = gated(gates[3], tanh_of(_mm256_srai_epi16(cell, 2)));
        __m256i units = _mm256_add_epi16(
            _mm256_mulhrs_epi16(output, _mm256_set1_epi16(1 << 8)), _mm256_set1_epi16(128)
        );
        __m128i low = _mm256_castsi256_si128(units), high = _mm256_extracti128_si256(units, 1);
        _mm_storeu_si128((__m128i*)(state + i), _mm_packus_epi16(low, high));
    }
}

AVX2 static void match(
    const int16_t* wanted, int n_pairs, const int16_t* words, int pair_stride, int n_words,
    int32_t* products
) {
    for (int word = 0; word < n_words; word += 8) {
        __m256i sums = {};
        for (int pair = 0; pair < n_pairs; pair++) {
            __m256i eight = load(words + pair * pair_stride + 2 * word);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(repeated(wanted + 2 * pair), eight));
        }
        store(products + word, sums);
    }
}

const Kernel KERNEL = {"avx2", multiply, advance, match};

}  // namespace avx2
