// Which kernels this compiler can build, and which of those this CPU can run.
#pragma once

#include <vector>

#include "kernel_portable.h"
#include "rows_avx2.h"

#ifdef ROWS_HAVE_AVX2
#include "kernel_avx2.h"
#include "kernel_vnni.h"
#elif defined(__aarch64__) && defined(__ARM_FEATURE_DOTPROD)  // As for Apple's CPUs
#include "kernel_neon.h"
#define HAS_DOT_PRODUCTS true
#elif defined(__aarch64__) && defined(__linux__) && !defined(__clang__)
#include <sys/auxv.h>
#include "kernel_neon.h"
#define HAS_DOT_PRODUCTS (getauxval(AT_HWCAP) & HWCAP_ASIMDDP)
#endif

// The fastest comes last.
static inline std::vector<const Kernel*> usable_kernels() {
    std::vector<const Kernel*> kernels = {&portable::KERNEL};
    if (must_be_portable()) return kernels;
#ifdef ROWS_HAVE_AVX2
    if (can_use_avx2()) kernels.push_back(&avx2::KERNEL);
    bool has_vnni = __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw");
    if (can_use_avx2() && has_vnni) kernels.push_back(&vnni::KERNEL);
#elif defined(HAS_DOT_PRODUCTS)
    if (HAS_DOT_PRODUCTS) kernels.push_back(&neon::KERNEL);
#endif
    return kernels;
}
