// Holds each operation of pyx/common/vectors.h, and the bit count, to its meaning. Prints the first that is wrong.
#include <stdio.h>

#include "vectors.h"

#define REQUIRE(condition) if (!(condition)) return printf("line %d: %s\n", __LINE__, #condition), 1
#define REQUIRE_LANES(quad, expected) \
    pc_quad_store(got, quad); \
    for (int i = 0; i < 4; i++) REQUIRE(got[i] == (expected))

static uint64_t draw() {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 29;
}

// a and b are equal in the given lanes. In the others they differ by one bit.
static int check_quads(const uint64_t *a, const uint64_t *b, size_t lanes) {
    pc_quad x = pc_quad_load(a), y = pc_quad_load(b);
    uint64_t got[4];
    REQUIRE_LANES(pc_quad_of(a[1]), a[1]);
    REQUIRE_LANES(pc_quad_and(x, y), a[i] & b[i]);
    REQUIRE_LANES(pc_quad_or(x, y), a[i] | b[i]);
    REQUIRE_LANES(pc_quad_xor(x, y), a[i] ^ b[i]);
    REQUIRE_LANES(pc_quad_equal(x, y), a[i] == b[i] ? UINT64_MAX : 0);
    REQUIRE_LANES(pc_quad_swap_halves(x), a[i ^ 2]);
    REQUIRE_LANES(pc_quad_swap_neighbours(x), a[i ^ 1]);
    REQUIRE(pc_quad_first(x) == a[0]);
    REQUIRE(pc_quad_lanes(pc_quad_equal(x, y)) == lanes);

    int32_t numbers[4], packed[4];
    memcpy(numbers, b, sizeof numbers);
    pc_pack_numbers(packed, numbers, lanes);
    size_t count = pc_quad_pack(got, x, lanes), at = 0;
    for (int i = 0; i < 4; i++) {
        if (!(lanes >> i & 1)) continue;
        REQUIRE(got[at] == a[i] && packed[at] == numbers[i]);
        at++;
    }
    REQUIRE(count == at);
    return 0;
}

static int check_lanes(const uint64_t *a, const uint64_t *b) {
    pc_lanes x, y;
    memcpy(&x, a, sizeof x);
    memcpy(&y, b, sizeof y);
    pc_lanes results[5] = {x & y, x | y, x ^ y, ~x, PC_NO_LANES};
    uint64_t got[5][PC_LANE_WORDS];
    memcpy(got, results, sizeof got);
    for (int i = 0; i < PC_LANE_WORDS; i++) {
        REQUIRE(got[0][i] == (a[i] & b[i]) && got[1][i] == (a[i] | b[i]) && got[2][i] == (a[i] ^ b[i]));
        REQUIRE(got[3][i] == ~a[i] && got[4][i] == 0);
    }
    return 0;
}

int main() {
    static_assert(PC_LANE_WORDS == EXPECTED_WORDS, "this build has lost its vectors");
    for (int round = 0; round < 1024; round++) {
        uint64_t a[4], b[4];
        size_t lanes = round % 16;
        for (int i = 0; i < 4; i++) {
            a[i] = draw();
            b[i] = a[i] ^ (uint64_t)(~lanes >> i & 1) << round / 16;
        }
        if (check_quads(a, b, lanes) || check_lanes(a, b)) return 1;
        int count = 0;
        for (uint64_t rest = a[0]; rest; rest &= rest - 1) count++;
        REQUIRE(pc_bit_count(a[0]) == count);
        REQUIRE(pc_bit_count(UINT64_MAX >> round % 64) == 64 - round % 64);
    }
    return 0;
}
