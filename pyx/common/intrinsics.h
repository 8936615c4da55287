/* Compiler intrinsics under one spelling. No search logic belongs here. */
#ifndef PUZZLECORE_INTRINSICS_H
#define PUZZLECORE_INTRINSICS_H

#include <stdint.h>

/* PC_LIKE_MSVC makes GCC take the branches that MSVC takes, where it can, so that they can be run on Linux. */
#if defined(__GNUC__) && !defined(PC_LIKE_MSVC)
#define PC_GNU
#endif

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#include <arm_neon.h>
#define PC_NEON
#endif

#if defined(PC_GNU)
#define pc_bit_count(x) __builtin_popcountll(x)
#elif defined(__AVX2__)
#define pc_bit_count(x) ((int)_mm_popcnt_u64(x))
#elif defined(PC_NEON)
#define pc_bit_count(x) ((int)vaddv_u8(vcnt_u8(vcreate_u8(x))))
#else
/* Sums of pairs, of fours and of bytes; the product adds up the bytes. */
static inline int pc_bit_count(uint64_t x) {
    x -= x >> 1 & UINT64_C(0x5555555555555555);
    x = (x & UINT64_C(0x3333333333333333)) + (x >> 2 & UINT64_C(0x3333333333333333));
    x = (x + (x >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(x * UINT64_C(0x0101010101010101) >> 56);
}
#endif

#if defined(_MSC_VER)
#include <intrin.h>
static inline int pc_lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int pc_highest_bit(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#if defined(_M_X64)
#define pc_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define pc_prefetch(address) ((void)(address))
#endif
#define pc_likely(x) (x)
#define pc_unlikely(x) (x)
static inline int pc_has_avx2(void) {
#if defined(_M_X64)
    enum { POPCNT_AND_OSXSAVE = 1 << 23 | 1 << 27, BMI_AND_AVX2 = 1 << 3 | 1 << 5 | 1 << 8, SAVES_YMM = 6 };
    int leaf0[4], leaf1[4], leaf7[4];
    __cpuid(leaf0, 0);
    __cpuid(leaf1, 1);
    __cpuidex(leaf7, 7, 0);
    return leaf0[0] >= 7 && (leaf1[2] & POPCNT_AND_OSXSAVE) == POPCNT_AND_OSXSAVE
        && (leaf7[1] & BMI_AND_AVX2) == BMI_AND_AVX2 && (_xgetbv(0) & SAVES_YMM) == SAVES_YMM;
#else
    return 0;
#endif
}
#else
#define pc_lowest_bit(x) __builtin_ctzll(x)
#define pc_highest_bit(x) (63 - __builtin_clzll(x))
#define pc_prefetch(address) __builtin_prefetch(address)
#define pc_likely(x) __builtin_expect(!!(x), 1)
#define pc_unlikely(x) __builtin_expect(!!(x), 0)
static inline int pc_has_avx2(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
        && __builtin_cpu_supports("popcnt");
#else
    return 0;
#endif
}
#endif

#endif
