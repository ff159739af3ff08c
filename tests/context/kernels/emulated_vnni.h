// QEMU has no AVX-512, so the library SIMDe stands in for those instructions, with AVX2.
#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define VNNI AVX2

// Not every version of SIMDe has this one.
#undef _mm512_srai_epi32
#define _mm512_srai_epi32(lanes, bits) simde__m512i(__v16si(lanes) >> (bits))
