// Sums of weight rows, for any CPU. Widths are multiples of ROW_LANES.
#pragma once

#include <cstdint>

const int ROW_LANES = 8;
const int CACHE_LINE = 64;

static inline void prefetch_row(const char* row, int size) {
#ifdef __GNUC__
    for (int offset = 0; offset < size - 1; offset += CACHE_LINE) __builtin_prefetch(row + offset);
    __builtin_prefetch(row + size - 1);
#endif
}

// Compilers turn the lane loops into the SSE2 or NEON that every 64-bit CPU has.
template <typename Weight>
static void sum_rows_portable(
    const Weight* table, const uint32_t* rows, int n_rows, int width, float scale, float* sums
) {
    for (int column = 0; column < width; column += ROW_LANES) {
        decltype(Weight() + 0) lanes[ROW_LANES] = {};
        for (int i = 0; i < n_rows; i++) {
            const Weight* row = table + rows[i] + column;
            for (int lane = 0; lane < ROW_LANES; lane++) lanes[lane] += row[lane];
        }
        for (int lane = 0; lane < ROW_LANES; lane++) sums[column + lane] = scale * lanes[lane];
    }
}

// Adds up rows that are sums already, and so are few and in the cache.
static inline void add_sums(
    const float* sums, const uint32_t* offsets, int n_sums, int width, float* totals
) {
#ifdef __GNUC__
    typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));
    for (int column = 0; column < width; column += ROW_LANES) {
        Lanes low = {}, high = {};
        for (int i = 0; i < n_sums; i++) {
            const Lanes* row = (const Lanes*)(sums + offsets[i] + column);
            low += row[0];
            high += row[1];
        }
        ((Lanes*)(totals + column))[0] = low;
        ((Lanes*)(totals + column))[1] = high;
    }
#else
    sum_rows_portable(sums, offsets, n_sums, width, 1, totals);
#endif
}
