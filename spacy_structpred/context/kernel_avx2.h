// The operations of kernel.h for x86-64 CPUs that have AVX2.
#pragma once

#include "kernel.h"
#include "rows_avx2.h"

namespace avx2 {

AVX2 static inline __m256i load(const void* values) {
    return _mm256_loadu_si256((const __m256i*)values);
}

AVX2 static inline void store(void* values, __m256i lanes) {
    _mm256_storeu_si256((__m256i*)values, lanes);
}

// The same four bytes in every 32-bit lane.
AVX2 static inline __m256i repeated(const void* values) {
    return _mm256_set1_epi32(four_bytes(values));
}

// The sums of a block's two halves become its outputs.
AVX2 static inline void store_scaled(const __m256i* sums, const int32_t* scales, int16_t* outputs) {
    __m256i low = _mm256_srai_epi32(_mm256_mullo_epi32(sums[0], load(scales)), SCALE_BITS);
    __m256i high = _mm256_srai_epi32(_mm256_mullo_epi32(sums[1], load(scales + 8)), SCALE_BITS);
    // Packing interleaves the two halves' quarters, and this puts them back in order.
    store(outputs, _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xD8));
}

// Without this, GCC makes all the products before it adds any, and runs out of registers.
AVX2 static inline __m256i computed_now(__m256i lanes) {
    asm("" : "+x"(lanes));
    return lanes;
}

// The products of eight inputs with the weights of half a block, added up in 16 bits.
AVX2 static inline __m256i products_of(const __m256i* fours, const int8_t* weights) {
    __m256i first = _mm256_maddubs_epi16(fours[0], load(weights));
    return computed_now(_mm256_add_epi16(first, _mm256_maddubs_epi16(fours[1], load(weights + 4 * BLOCK))));
}

// The blocks share the work of spreading the inputs over the lanes.
template <int n_blocks>
AVX2 static void multiply_rows(
    const Matrix* matrix, int first, const uint8_t* inputs, int input_stride, int n_rows, int16_t* outputs
) {
    const int n_halves = 2 * n_blocks, n_inputs = matrix->n_inputs, n_outputs = matrix->n_outputs;
    const int32_t *biases = matrix->biases + first, *scales = matrix->scales + first;
    for (int row = 0; row < n_rows; row++, inputs += input_stride, outputs += n_outputs) {
        const int8_t* weights = matrix->weights + first * n_inputs;
        __m256i sums[n_halves];
#pragma GCC unroll 8
        for (int half = 0; half < n_halves; half++) sums[half] = load(biases + 8 * half);
        for (int input = 0; input < n_inputs; input += BLOCK, weights += BLOCK * BLOCK) {
            __m256i fours[4];
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) fours[i] = repeated(inputs + input + 4 * i);
#pragma GCC unroll 8
            for (int half = 0; half < n_halves; half++) {
                const int8_t* own = weights + half / 2 * BLOCK * n_inputs + half % 2 * 32;
                __m256i groups = _mm256_add_epi16(products_of(fours, own), products_of(fours + 2, own + 8 * BLOCK));
                __m256i both = _mm256_madd_epi16(groups, _mm256_set1_epi16(1));
                sums[half] = computed_now(_mm256_add_epi32(sums[half], both));
            }
        }
#pragma GCC unroll 4
        for (int block = 0; block < n_blocks; block++) {
            store_scaled(sums + 2 * block, scales + BLOCK * block, outputs + first + BLOCK * block);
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

AVX2 static inline __m256i gate_at(const int16_t* word_sums, const int16_t* state_sums, int place) {
    return _mm256_adds_epi16(load(word_sums + place), load(state_sums + place));
}

AVX2 static inline void advance_from(
    int first, const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells,
    uint8_t* state
) {
    // In two loops, whose rounds are short enough for the CPU to overlap them.
    for (int i = first; i < width; i += BLOCK) {
        __m256i gates[3];
        for (int n = 0; n < 3; n++) gates[n] = gate_at(word_sums, state_sums, n * width + i);
        __m256i added = _mm256_srai_epi16(gated(gates[0], tanh_of(gates[2])), 4);
        store(cells + i, _mm256_adds_epi16(gated(gates[1], load(cells + i)), added));
    }
    for (int i = first; i < width; i += BLOCK) {
        __m256i gate = gate_at(word_sums, state_sums, 3 * width + i);
        __m256i output = gated(gate, tanh_of(_mm256_srai_epi16(load(cells + i), 2)));
        __m256i units = _mm256_add_epi16(
            _mm256_mulhrs_epi16(output, _mm256_set1_epi16(1 << 8)), _mm256_set1_epi16(128)
        );
        __m128i low = _mm256_castsi256_si128(units), high = _mm256_extracti128_si256(units, 1);
        _mm_storeu_si128((__m128i*)(state + i), _mm_packus_epi16(low, high));
    }
}

AVX2 static void advance(
    const int16_t* word_sums, const int16_t* state_sums, int width, int16_t* cells, uint8_t* state
) {
    advance_from(0, word_sums, state_sums, width, cells, state);
}

AVX2 static inline __m256i widened(const int16_t* values) {
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i*)values));
}

// Eight words in a row have at most eight kinds in a row, whose scores fit in one vector.
AVX2 static inline __m256i scores_of_kinds(const int16_t* kind_scores, const uint8_t* kinds) {
    __m256i own = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i*)kinds));
    __m256i places = _mm256_sub_epi32(own, _mm256_set1_epi32(kinds[0]));
    return _mm256_permutevar8x32_epi32(widened(kind_scores + kinds[0]), places);
}

template <int n_vectors>
AVX2 static inline void match_from(
    int first, const int16_t* wanted, const int16_t* kind_scores, const Heads* heads, int32_t* scores
) {
    const int16_t* vectors = heads->vectors + 2 * first;
    __m256i sums[n_vectors] = {};
    for (int pair = 0; pair < heads->n_pairs; pair++, vectors += heads->pair_stride) {
        __m256i both = repeated(wanted + 2 * pair);
        for (int v = 0; v < n_vectors; v++) {
            sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(both, load(vectors + 16 * v)));
        }
    }
    for (int v = 0; v < n_vectors; v++, first += 8) {
        __m256i of_kinds = scores_of_kinds(kind_scores, heads->kinds + first);
        store(scores + first, _mm256_add_epi32(_mm256_srai_epi32(sums[v], 8), of_kinds));
    }
}

AVX2 static void match(const int16_t* wanted, const int16_t* kind_scores, const Heads* heads, int32_t* scores) {
    int word = 0;
    for (; word + 6 * 8 <= heads->n_words; word += 6 * 8) match_from<6>(word, wanted, kind_scores, heads, scores);
    for (; word < heads->n_words; word += 8) match_from<1>(word, wanted, kind_scores, heads, scores);
}

AVX2 static inline __m256i largest_in_all_lanes(__m256i lanes) {
    lanes = _mm256_max_epu32(lanes, _mm256_permute2x128_si256(lanes, lanes, 1));
    lanes = _mm256_max_epu32(lanes, _mm256_shuffle_epi32(lanes, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_max_epu32(lanes, _mm256_shuffle_epi32(lanes, _MM_SHUFFLE(2, 3, 0, 1)));
}

AVX2 static inline __m256i places_from(int first) {
    return _mm256_add_epi32(_mm256_set1_epi32(first), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

AVX2 static inline __m256i keys_of(__m256i scores, __m256i places) {
    static_assert(PLACES == 1 << 8);
    return _mm256_add_epi32(_mm256_slli_epi32(scores, 8), places);
}

AVX2 static void rank(int32_t* scores, int n_scores, int n_best, int32_t* best) {
    const __m256i least = _mm256_set1_epi32(-LARGEST_RANKED), most = _mm256_set1_epi32(LARGEST_RANKED);
    __m256i bound = _mm256_set1_epi32(INT32_MAX);
    for (int first = 0; first < n_scores; first += 8) {
        __m256i eight = _mm256_min_epi32(_mm256_max_epi32(load(scores + first), least), most);
        // The room after the last score gets a key that is never under the bound.
        __m256i is_score = _mm256_cmpgt_epi32(_mm256_set1_epi32(n_scores), places_from(first));
        store(scores + first, _mm256_blendv_epi8(bound, keys_of(eight, places_from(first)), is_score));
    }
    for (int i = 0; i < n_best; i++) {
        __m256i nearest = {};
        for (int first = 0; first < n_scores; first += 8) {
            nearest = _mm256_max_epu32(nearest, _mm256_sub_epi32(load(scores + first), bound));
        }
        bound = _mm256_add_epi32(bound, largest_in_all_lanes(nearest));
        best[i] = _mm256_cvtsi256_si32(bound);
    }
}

AVX2 static void rank_outputs(const int16_t* outputs, int n_outputs, int32_t* best) {
    // With this added, the keys have no sign, and 0 is below them all.
    const int32_t offset = -INT16_MIN * PLACES + 1;
    __m256i firsts = {}, seconds = {};
    for (int first = 0; first < n_outputs; first += 8) {
        __m256i keys = keys_of(widened(outputs + first), places_from(first + offset));
        keys = _mm256_and_si256(keys, _mm256_cmpgt_epi32(_mm256_set1_epi32(n_outputs), places_from(first)));
        seconds = _mm256_max_epu32(seconds, _mm256_min_epu32(firsts, keys));
        firsts = _mm256_max_epu32(firsts, keys);
    }
    __m256i top = largest_in_all_lanes(firsts);
    __m256i others = _mm256_blendv_epi8(firsts, seconds, _mm256_cmpeq_epi32(firsts, top));
    best[0] = _mm256_cvtsi256_si32(top) - offset;
    best[1] = _mm256_cvtsi256_si32(largest_in_all_lanes(others)) - offset;
}

const Kernel KERNEL = {
    "avx2", multiply_in_strips<4, multiply_rows<4>, multiply_rows<2>, multiply_rows<1>>,
    advance, match, rank, rank_outputs,
};

}  // namespace avx2
