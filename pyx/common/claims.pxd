# The right to use some state, which one thread at a time can hold, with or without a GIL. Zeroed memory is unclaimed.

from libc.stdint cimport int64_t

from atomics cimport atomic_read, atomic_replace


cdef struct Claim:
    int64_t is_held


cdef inline bint try_claim(Claim* claim) noexcept nogil:
    return atomic_replace(&claim.is_held, False, True)


cdef inline void end_claim(Claim* claim) noexcept nogil:
    """The next holder sees all that this one wrote."""
    atomic_replace(&claim.is_held, True, False)


cdef inline bint is_claimed(Claim* claim) noexcept nogil:
    return atomic_read(&claim.is_held)
