// Sums of weight rows, with AVX2 where the CPU has it.
//
// Both paths add the same numbers in the same order, so their results are identical.
// Widths are multiples of ROW_LANES.
#pragma once

#include <cstdint>
#include <cstdlib>

#if defined(__GNUC__) && defined(__x86_64__)
#define ROWS_HAVE_AVX2
#include <immintrin.h>
#endif

const int ROW_LANES = 8;

static inline void prefetch_row(const void* row) {
#ifdef __GNUC__
    __builtin_prefetch(row);
#endif
}

// Compilers turn the lane loops into the SSE2 or NEON that every 64-bit CPU has.
template <typename Weight, typename Sum>
static void sum_rows_portable(
    const Weight* table, const uint32_t* rows, int n_rows, int width, float* sums
) {
    for (int column = 0; column < width; column += ROW_LANES) {
        Sum lanes[ROW_LANES] = {};
        for (int i = 0; i < n_rows; i++) {
            const Weight* row = table + rows[i] + column;
            for (int lane = 0; lane < ROW_LANES; lane++) lanes[lane] += row[lane];
        }
        for (int lane = 0; lane < ROW_LANES; lane++) sums[column + lane] = (float)lanes[lane];
    }
}

#ifdef ROWS_HAVE_AVX2
#define AVX2 __attribute__((target("avx2")))

// Eight int16 weights add up as exact floats: no sum of ours nears 2^24.
AVX2 static inline __m256 load_lanes(const int16_t* weights) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i*)weights)));
}

AVX2 static inline __m256 load_lanes(const float* weights) { return _mm256_loadu_ps(weights); }

template <int n_vectors, typename Weight>
AVX2 static inline void sum_columns(
    const Weight* table, const uint32_t* rows, int n_rows, float* sums
) {
    __m256 lanes[n_vectors];
    for (int v = 0; v < n_vectors; v++) lanes[v] = _mm256_setzero_ps();
    for (int i = 0; i < n_rows; i++) {
        for (int v = 0; v < n_vectors; v++) {
            lanes[v] = _mm256_add_ps(lanes[v], load_lanes(table + rows[i] + v * ROW_LANES));
        }
    }
    for (int v = 0; v < n_vectors; v++) _mm256_storeu_ps(sums + v * ROW_LANES, lanes[v]);
}

template <typename Weight>
AVX2 static void sum_rows_avx2(
    const Weight* table, const uint32_t* rows, int n_rows, int width, float* sums
) {
    int column = 0;
    for (; column + 4 * ROW_LANES <= width; column += 4 * ROW_LANES) {
        sum_columns<4>(table + column, rows, n_rows, sums + column);
    }
    for (; column < width; column += ROW_LANES) {
        sum_columns<1>(table + column, rows, n_rows, sums + column);
    }
}
#endif

static inline bool can_use_avx2() {
#ifdef ROWS_HAVE_AVX2
    return __builtin_cpu_supports("avx2") && !std::getenv("STRUCTPRED_PORTABLE");
#else
    return false;
#endif
}

template <typename Weight>
static inline void sum_rows(
    bool avx2, const Weight* table, const uint32_t* rows, int n_rows, int width, float* sums
) {
#ifdef ROWS_HAVE_AVX2
    if (avx2) return sum_rows_avx2(table, rows, n_rows, width, sums);
#endif
    sum_rows_portable<Weight, decltype(Weight() + 0)>(table, rows, n_rows, width, sums);
}
