/* Every vector operation of the kernels, for AVX2, for NEON and in plain C. vectors.pxd says what each does. */
#ifndef PUZZLECORE_VECTORS_H
#define PUZZLECORE_VECTORS_H

#include <string.h>

#include "intrinsics.h"

/* By a mask of four lanes: the numbers of the lanes that are set, first. */
#define PC_PACKINGS(X) \
    X(0,0,0,0) X(0,0,0,0) X(1,0,0,0) X(0,1,0,0) X(2,0,0,0) X(0,2,0,0) X(1,2,0,0) X(0,1,2,0) \
    X(3,0,0,0) X(0,3,0,0) X(1,3,0,0) X(0,1,3,0) X(2,3,0,0) X(0,2,3,0) X(1,2,3,0) X(0,1,2,3)
#if defined(_MSC_VER)
#define PC_ALIGNED __declspec(align(64))
#else
#define PC_ALIGNED __attribute__((aligned(64)))
#endif

#if defined(__AVX2__)
typedef __m256i pc_quad;

#define PC_WORD_LANES(a, b, c, d) {2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1},
#define PC_NUMBER_LANES(a, b, c, d) {a, b, c, d},
static const PC_ALIGNED int32_t pc_word_packings[16][8] = {PC_PACKINGS(PC_WORD_LANES)};
static const PC_ALIGNED int32_t pc_number_packings[16][4] = {PC_PACKINGS(PC_NUMBER_LANES)};

static inline pc_quad pc_quad_load(const uint64_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
static inline void pc_quad_store(void *to, pc_quad a) { _mm256_storeu_si256((__m256i *)to, a); }
static inline pc_quad pc_quad_of(uint64_t word) { return _mm256_set1_epi64x((int64_t)word); }
static inline pc_quad pc_quad_and(pc_quad a, pc_quad b) { return _mm256_and_si256(a, b); }
static inline pc_quad pc_quad_or(pc_quad a, pc_quad b) { return _mm256_or_si256(a, b); }
static inline pc_quad pc_quad_xor(pc_quad a, pc_quad b) { return _mm256_xor_si256(a, b); }
static inline pc_quad pc_quad_equal(pc_quad a, pc_quad b) { return _mm256_cmpeq_epi64(a, b); }
static inline pc_quad pc_quad_swap_halves(pc_quad a) { return _mm256_permute2x128_si256(a, a, 1); }
static inline pc_quad pc_quad_swap_neighbours(pc_quad a) { return _mm256_shuffle_epi32(a, 0x4E); }
static inline uint64_t pc_quad_first(pc_quad a) { return (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(a)); }
static inline size_t pc_quad_lanes(pc_quad a) { return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(a)); }
static inline size_t pc_quad_pack(uint64_t *to, pc_quad a, size_t lanes) {
    pc_quad_store(to, _mm256_permutevar8x32_epi32(a, _mm256_load_si256((const __m256i *)pc_word_packings[lanes])));
    return (size_t)pc_bit_count(lanes);
}
static inline void pc_pack_numbers(int32_t *to, const int32_t *from, size_t lanes) {
    __m128i order = _mm_load_si128((const __m128i *)pc_number_packings[lanes]);
    _mm_storeu_ps((float *)to, _mm_permutevar_ps(_mm_loadu_ps((const float *)from), order));
}

#elif defined(PC_NEON)
typedef struct { uint64x2_t low, high; } pc_quad;

/* NEON shuffles bytes, so a lane is listed as its bytes. */
#define PC_4_BYTES(n) 4 * (n), 4 * (n) + 1, 4 * (n) + 2, 4 * (n) + 3
#define PC_8_BYTES(n) PC_4_BYTES(2 * n), PC_4_BYTES(2 * n + 1)
#define PC_WORD_LANES(a, b, c, d) {PC_8_BYTES(a), PC_8_BYTES(b), PC_8_BYTES(c), PC_8_BYTES(d)},
#define PC_NUMBER_LANES(a, b, c, d) {PC_4_BYTES(a), PC_4_BYTES(b), PC_4_BYTES(c), PC_4_BYTES(d)},
static const PC_ALIGNED uint8_t pc_word_packings[16][32] = {PC_PACKINGS(PC_WORD_LANES)};
static const PC_ALIGNED uint8_t pc_number_packings[16][16] = {PC_PACKINGS(PC_NUMBER_LANES)};
static const uint32_t pc_lane_bits[4] = {1, 2, 4, 8};

static inline pc_quad pc_join(uint64x2_t low, uint64x2_t high) { pc_quad r; r.low = low; r.high = high; return r; }
#define PC_EACH_HALF(operation) return pc_join(operation(a.low, b.low), operation(a.high, b.high));
static inline pc_quad pc_quad_load(const uint64_t *from) { return pc_join(vld1q_u64(from), vld1q_u64(from + 2)); }
static inline void pc_quad_store(void *to, pc_quad a) {
    vst1q_u8((uint8_t *)to, vreinterpretq_u8_u64(a.low));
    vst1q_u8((uint8_t *)to + 16, vreinterpretq_u8_u64(a.high));
}
static inline pc_quad pc_quad_of(uint64_t word) { return pc_join(vdupq_n_u64(word), vdupq_n_u64(word)); }
static inline pc_quad pc_quad_and(pc_quad a, pc_quad b) { PC_EACH_HALF(vandq_u64) }
static inline pc_quad pc_quad_or(pc_quad a, pc_quad b) { PC_EACH_HALF(vorrq_u64) }
static inline pc_quad pc_quad_xor(pc_quad a, pc_quad b) { PC_EACH_HALF(veorq_u64) }
static inline pc_quad pc_quad_equal(pc_quad a, pc_quad b) { PC_EACH_HALF(vceqq_u64) }
static inline pc_quad pc_quad_swap_halves(pc_quad a) { return pc_join(a.high, a.low); }
static inline pc_quad pc_quad_swap_neighbours(pc_quad a) {
    return pc_join(vextq_u64(a.low, a.low, 1), vextq_u64(a.high, a.high, 1));
}
static inline uint64_t pc_quad_first(pc_quad a) { return vgetq_lane_u64(a.low, 0); }
static inline size_t pc_quad_lanes(pc_quad a) {
    uint32x4_t narrowed = vuzp1q_u32(vreinterpretq_u32_u64(a.low), vreinterpretq_u32_u64(a.high));
    return vaddvq_u32(vandq_u32(narrowed, vld1q_u32(pc_lane_bits)));
}
static inline size_t pc_quad_pack(uint64_t *to, pc_quad a, size_t lanes) {
    uint8x16x2_t bytes;
    bytes.val[0] = vreinterpretq_u8_u64(a.low);
    bytes.val[1] = vreinterpretq_u8_u64(a.high);
    vst1q_u64(to, vreinterpretq_u64_u8(vqtbl2q_u8(bytes, vld1q_u8(pc_word_packings[lanes]))));
    vst1q_u64(to + 2, vreinterpretq_u64_u8(vqtbl2q_u8(bytes, vld1q_u8(pc_word_packings[lanes] + 16))));
    /* Hex digit n is the bit count of n, which spares a trip to the vector registers and back. */
    return (size_t)(UINT64_C(0x4332322132212110) >> 4 * lanes & 7);
}
static inline void pc_pack_numbers(int32_t *to, const int32_t *from, size_t lanes) {
    uint8x16_t bytes = vreinterpretq_u8_s32(vld1q_s32(from));
    vst1q_s32(to, vreinterpretq_s32_u8(vqtbl1q_u8(bytes, vld1q_u8(pc_number_packings[lanes]))));
}

#else
typedef struct { uint64_t lane[4]; } pc_quad;

#define PC_EACH_LANE(value) pc_quad r; for (int i = 0; i < 4; i++) r.lane[i] = (value); return r;
static inline pc_quad pc_quad_load(const uint64_t *from) { PC_EACH_LANE(from[i]) }
static inline void pc_quad_store(void *to, pc_quad a) { memcpy(to, &a, sizeof a); }
static inline pc_quad pc_quad_of(uint64_t word) { PC_EACH_LANE(word) }
static inline pc_quad pc_quad_and(pc_quad a, pc_quad b) { PC_EACH_LANE(a.lane[i] & b.lane[i]) }
static inline pc_quad pc_quad_or(pc_quad a, pc_quad b) { PC_EACH_LANE(a.lane[i] | b.lane[i]) }
static inline pc_quad pc_quad_xor(pc_quad a, pc_quad b) { PC_EACH_LANE(a.lane[i] ^ b.lane[i]) }
static inline pc_quad pc_quad_equal(pc_quad a, pc_quad b) { PC_EACH_LANE(0 - (uint64_t)(a.lane[i] == b.lane[i])) }
static inline pc_quad pc_quad_swap_halves(pc_quad a) { PC_EACH_LANE(a.lane[i ^ 2]) }
static inline pc_quad pc_quad_swap_neighbours(pc_quad a) { PC_EACH_LANE(a.lane[i ^ 1]) }
static inline uint64_t pc_quad_first(pc_quad a) { return a.lane[0]; }
static inline size_t pc_quad_lanes(pc_quad a) {
    return (size_t)((a.lane[0] & 1) | (a.lane[1] & 2) | (a.lane[2] & 4) | (a.lane[3] & 8));
}
static inline size_t pc_quad_pack(uint64_t *to, pc_quad a, size_t lanes) {
    size_t count = 0;
    for (int i = 0; i < 4; i++) { to[count] = a.lane[i]; count += lanes >> i & 1; }
    return count;
}
static inline void pc_pack_numbers(int32_t *to, const int32_t *from, size_t lanes) {
    size_t count = 0;
    for (int i = 0; i < 4; i++) { to[count] = from[i]; count += lanes >> i & 1; }
}
#endif

/* One register with &, |, ^ and ~. GCC and Clang have such types. MSVC needs C++, and setup.py gives it that. */
#if defined(__AVX2__)
#define PC_LANE_WORDS 4
#define PC_REGISTER __m256i
#define PC_BITWISE(x86, arm) _mm256##x86##si256
#define PC_ALL_ONES _mm256_set1_epi32(-1)
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define PC_LANE_WORDS 2
#define PC_REGISTER __m128i
#define PC_BITWISE(x86, arm) _mm##x86##si128
#define PC_ALL_ONES _mm_set1_epi32(-1)
#elif defined(PC_NEON)
#define PC_LANE_WORDS 2
#define PC_REGISTER uint64x2_t
#define PC_BITWISE(x86, arm) arm
#define PC_ALL_ONES vdupq_n_u64(UINT64_MAX)
#else
#define PC_LANE_WORDS 1
#endif

#if PC_LANE_WORDS == 1
typedef uint64_t pc_lanes;
#define PC_NO_LANES UINT64_C(0)
#elif defined(PC_GNU)
typedef uint64_t pc_lanes __attribute__((vector_size(8 * PC_LANE_WORDS)));
static const pc_lanes PC_NO_LANES = {0};
#elif defined(__cplusplus)
struct pc_lanes { PC_REGISTER bits; };
static inline pc_lanes operator&(pc_lanes a, pc_lanes b) { return {PC_BITWISE(_and_, vandq_u64)(a.bits, b.bits)}; }
static inline pc_lanes operator|(pc_lanes a, pc_lanes b) { return {PC_BITWISE(_or_, vorrq_u64)(a.bits, b.bits)}; }
static inline pc_lanes operator^(pc_lanes a, pc_lanes b) { return {PC_BITWISE(_xor_, veorq_u64)(a.bits, b.bits)}; }
static inline pc_lanes operator~(pc_lanes a) { return a ^ pc_lanes{PC_ALL_ONES}; }
#define PC_NO_LANES pc_lanes()
#endif

#endif
