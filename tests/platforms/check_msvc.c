/* Uses each macro that has a branch for MSVC, because a compiler does not look inside an unused one. */
#include "atomics.h"
#include "vectors.h"

#if !defined(_MSC_VER) || defined(PC_GNU) || PC_LANE_WORDS != EXPECTED_WORDS
#error "these are not the branches that MSVC should take"
#endif

int64_t use_macros(int64_t *counter, uint64_t word) {
    pc_prefetch(counter);
    pc_spin_pause();
    if (pc_likely(pc_atomic_replace(counter, 0, 1)) || pc_unlikely(pc_atomic_read(counter))) return 0;
    return pc_atomic_add(counter, pc_bit_count(word));
}

#if defined(__cplusplus)
pc_lanes use_lanes(pc_lanes a, pc_lanes b) { return (a & ~b) | (a ^ PC_NO_LANES); }
#endif
