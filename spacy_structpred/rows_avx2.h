// Sums of weight rows with AVX2, where the CPU has it. They add the same numbers in the same order
// as those of rows.h, so the results are identical.
//
// No .pxd may include this: <immintrin.h> takes as long to read as a small module takes to compile.
#pragma once

#include <cstdlib>

#include "rows.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define ROWS_HAVE_AVX2
#include <immintrin.h>
#endif

#ifdef ROWS_HAVE_AVX2
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline void store_scaled(__m256 lanes, float scale, float* sums) {
    _mm256_storeu_ps(sums, _mm256_mul_ps(lanes, _mm256_set1_ps(scale)));
}

AVX2 static inline void store_scaled(__m128i lanes, float scale, float* sums) {
    store_scaled(_mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(lanes)), scale, sums);
}

template <int n_vectors>
AVX2 static inline void sum_columns(
    const float* table, const uint32_t* rows, int n_rows, float scale, float* sums
) {
    __m256 lanes[n_vectors] = {};
    for (int i = 0; i < n_rows; i++) {
        for (int v = 0; v < n_vectors; v++) {
            lanes[v] = _mm256_add_ps(lanes[v], _mm256_loadu_ps(table + rows[i] + v * ROW_LANES));
        }
    }
    for (int v = 0; v < n_vectors; v++) store_scaled(lanes[v], scale, sums + v * ROW_LANES);
}

// Sixteen bits hold the sum of as many rows as there may be templates. A register then has room for
// two vectors, and an odd one goes into half a register.
template <int n_vectors>
AVX2 static inline void sum_columns(
    const int8_t* table, const uint32_t* rows, int n_rows, float scale, float* sums
) {
    const int n_pairs = n_vectors / 2, pair = 2 * ROW_LANES;
    __m256i pairs[n_pairs + 1] = {};
    __m128i odd = {};
    for (int i = 0; i < n_rows; i++) {
        const int8_t* row = table + rows[i];
        for (int p = 0; p < n_pairs; p++, row += pair) {
            pairs[p] = _mm256_add_epi16(pairs[p], _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i*)row)));
        }
        if (n_vectors % 2) odd = _mm_add_epi16(odd, _mm_cvtepi8_epi16(_mm_loadl_epi64((const __m128i*)row)));
    }
    for (int p = 0; p < n_pairs; p++, sums += pair) {
        store_scaled(_mm256_castsi256_si128(pairs[p]), scale, sums);
        store_scaled(_mm256_extracti128_si256(pairs[p], 1), scale, sums + ROW_LANES);
    }
    if (n_vectors % 2) store_scaled(odd, scale, sums);
}

// Wide rows go seven vectors at a time, as many as stay in registers beside their operands.
// What is left goes three at a time, and then one.
template <typename Weight>
AVX2 static void sum_rows_avx2(
    const Weight* table, const uint32_t* rows, int n_rows, int width, float scale, float* sums
) {
    int column = 0;
    for (; column + 7 * ROW_LANES <= width; column += 7 * ROW_LANES) {
        sum_columns<7>(table + column, rows, n_rows, scale, sums + column);
    }
    for (; column + 3 * ROW_LANES <= width; column += 3 * ROW_LANES) {
        sum_columns<3>(table + column, rows, n_rows, scale, sums + column);
    }
    for (; column < width; column += ROW_LANES) {
        sum_columns<1>(table + column, rows, n_rows, scale, sums + column);
    }
}
#endif

static inline bool must_be_portable() { return std::getenv("STRUCTPRED_PORTABLE"); }

static inline bool can_use_avx2() {
#ifdef ROWS_HAVE_AVX2
    return __builtin_cpu_supports("avx2") && !must_be_portable();
#else
    return false;
#endif
}

template <typename Weight>
static inline void sum_rows(
    bool avx2, const Weight* table, const uint32_t* rows, int n_rows, int width, float scale,
    float* sums
) {
#ifdef ROWS_HAVE_AVX2
    if (avx2) return sum_rows_avx2(table, rows, n_rows, width, scale, sums);
#endif
    sum_rows_portable(table, rows, n_rows, width, scale, sums);
}
