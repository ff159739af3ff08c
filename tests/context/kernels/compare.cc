// Give a kernel and the portable one the same random inputs, and name those that agree on all.
// It needs no Python, so it can be built for another CPU and run in an emulator.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#ifdef EMULATE_VNNI
#include "emulated_vnni.h"
#endif
#include "context/kernels.h"

using std::vector;

static std::mt19937 generator;

static int between(int64_t least, int64_t most) {
    return std::uniform_int_distribution<int64_t>(least, most)(generator);
}

// A quarter of the values are at the ends of the range, where saturation and signs go wrong.
template <typename Value>
static vector<Value> random_values(int count, int64_t least, int64_t most) {
    vector<Value> values(count);
    for (Value& value : values) {
        value = between(0, 3) ? between(least, most) : between(0, 1) ? least : most;
    }
    return values;
}

// In some blocks of inputs all weights are small, and in others one has all that its group may.
static vector<int8_t> random_weights(int count) {
    vector<int8_t> weights = random_values<int8_t>(count, -16, 16);
    for (int first = 0; first < count; first += BLOCK * BLOCK) {
        if (between(0, 3)) continue;
        std::fill_n(&weights[first], BLOCK * BLOCK, 0);
        auto large = random_values<int8_t>(4 * BLOCK, -128, 127);
        for (int i = 0; i < 4 * BLOCK; i += 2) weights[first + 4 * BLOCK * between(0, 3) + i] = large[i];
    }
    return weights;
}

static bool multiplies_alike(const Kernel* kernel) {
    int n_inputs = BLOCK * between(1, 15), n_outputs = BLOCK * between(1, 20), n_rows = between(1, 11);
    int stride = n_inputs + between(0, 20), largest = between(0, 1) ? 4000 : INT32_MAX;
    auto weights = random_weights(n_inputs * n_outputs);
    auto biases = random_values<int32_t>(n_outputs, -largest, largest), centred = biases;
    auto scales = random_values<int32_t>(n_outputs, -largest, largest);
    for (int i = 0; i < n_inputs * n_outputs; i++) {
        int32_t& bias = centred[i / (BLOCK * n_inputs) * BLOCK + i / 4 % BLOCK];
        bias = uint32_t(bias) + 128 * weights[i];
    }
    Matrix matrix = {n_inputs, n_outputs, weights.data(), biases.data(), scales.data(), centred.data()};
    auto inputs = random_values<uint8_t>(stride * (n_rows - 1) + n_inputs, 0, 255);
    vector<int16_t> found(n_rows * n_outputs), expected = found;
    kernel->multiply(&matrix, inputs.data(), stride, n_rows, between(0, 1), found.data());
    portable::multiply(&matrix, inputs.data(), stride, n_rows, false, expected.data());
    return found == expected;
}

static bool advances_alike(const Kernel* kernel) {
    int width = BLOCK * between(1, 8), largest = between(0, 1) ? 600 : INT16_MAX;
    auto of_word = random_values<int16_t>(4 * width, -largest - 1, largest);
    auto of_state = random_values<int16_t>(4 * width, -largest - 1, largest);
    auto cells = random_values<int16_t>(width, -largest - 1, largest), expected_cells = cells;
    vector<uint8_t> state(width), expected_state = state;
    kernel->advance(of_word.data(), of_state.data(), width, cells.data(), state.data());
    portable::advance(of_word.data(), of_state.data(), width, expected_cells.data(), expected_state.data());
    return cells == expected_cells && state == expected_state;
}

static bool matches_alike(const Kernel* kernel) {
    int n_pairs = between(1, 24), n_words = SCORES_AT_ONCE * between(1, 13);
    int stride = 2 * (n_words + between(0, 9));
    auto wanted = random_values<int16_t>(2 * n_pairs, INT16_MIN, INT16_MAX);
    auto words = random_values<int16_t>(stride * (n_pairs - 1) + 2 * n_words, INT16_MIN, INT16_MAX);
    vector<uint8_t> kinds(n_words, between(0, 9));
    for (int word = 1; word < n_words; word++) kinds[word] = kinds[word - 1] + between(0, 1);
    auto kind_scores = random_values<int16_t>(kinds.back() + 1 + SCORES_AT_ONCE, INT16_MIN, INT16_MAX);
    Heads heads = {n_words, n_pairs, stride, words.data(), kinds.data()};
    vector<int32_t> found(n_words), expected = found;
    kernel->match(wanted.data(), kind_scores.data(), &heads, found.data());
    portable::match(wanted.data(), kind_scores.data(), &heads, expected.data());
    return found == expected;
}

static bool ranks_alike(const Kernel* kernel) {
    int n_scores = between(1, 100), n_best = between(1, std::min(n_scores, 4));
    int room = n_scores + (-n_scores & (SCORES_AT_ONCE - 1)), largest = INT32_MAX >> between(0, 30);
    auto scores = random_values<int32_t>(room, -largest, largest), copy = scores;
    vector<int32_t> found(n_best), expected = found;
    kernel->rank(scores.data(), n_scores, n_best, found.data());
    portable::rank(copy.data(), n_scores, n_best, expected.data());
    return found == expected;
}

static bool ranks_outputs_alike(const Kernel* kernel) {
    int n_outputs = between(2, 64), largest = INT16_MAX >> between(0, 14);
    auto outputs = random_values<int16_t>(n_outputs + (-n_outputs & (SCORES_AT_ONCE - 1)), -largest - 1, largest);
    vector<int32_t> found(2), expected = found, scores(outputs.begin(), outputs.end());
    kernel->rank_outputs(outputs.data(), n_outputs, found.data());
    portable::rank(scores.data(), n_outputs, 2, expected.data());
    return found == expected;
}

int main(int, char** arguments) {
    vector<const Kernel*> kernels = usable_kernels();
#ifdef EMULATE_VNNI
    kernels = {&vnni::KERNEL};
#endif
    for (const Kernel* kernel : kernels) {
        for (int round = 0; round < std::atoi(arguments[1]); round++) {
            bool computes_alike = multiplies_alike(kernel) && advances_alike(kernel) && matches_alike(kernel);
            if (!(computes_alike && ranks_alike(kernel) && ranks_outputs_alike(kernel))) {
                std::fprintf(stderr, "%s differs in round %d.\n", kernel->name, round);
                return 1;
            }
        }
        std::puts(kernel->name);
    }
}
