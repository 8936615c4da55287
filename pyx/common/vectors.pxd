# The vector layer: kernels reach AVX2 and NEON through these names alone.
#
# A Quad is four words: one AVX2 register, two NEON registers, or a plain array.
# Lanes is the widest register, as LANE_WORDS words. It takes &, |, ^ and ~, and no other arithmetic. A kernel that
# uses it is listed in setup.py, because MSVC must compile it as C++.

from libc.stdint cimport int32_t, uint64_t


cdef extern from "vectors.h" nogil:
    ctypedef uint64_t Lanes "pc_lanes"
    const Lanes NO_LANES "PC_NO_LANES"
    enum:
        LANE_WORDS "PC_LANE_WORDS"

    ctypedef struct Quad "pc_quad":
        pass
    Quad load_quad "pc_quad_load"(const uint64_t* words) noexcept
    void store_quad "pc_quad_store"(void* place, Quad quad) noexcept  # at any alignment
    Quad quad_of "pc_quad_of"(uint64_t word) noexcept
    Quad both "pc_quad_and"(Quad a, Quad b) noexcept
    Quad either "pc_quad_or"(Quad a, Quad b) noexcept
    Quad differing "pc_quad_xor"(Quad a, Quad b) noexcept
    Quad where_equal "pc_quad_equal"(Quad a, Quad b) noexcept  # each lane all ones or all zeros
    Quad swap_halves "pc_quad_swap_halves"(Quad quad) noexcept
    Quad swap_neighbours "pc_quad_swap_neighbours"(Quad quad) noexcept
    uint64_t first_lane "pc_quad_first"(Quad quad) noexcept
    size_t lanes_of "pc_quad_lanes"(Quad comparison) noexcept  # a bit for each lane
    # These two move the given lanes to the front. They may write all four places; the first returns how many count.
    size_t pack_words "pc_quad_pack"(uint64_t* to, Quad quad, size_t lanes) noexcept
    void pack_numbers "pc_pack_numbers"(int32_t* to, const int32_t* numbers, size_t lanes) noexcept


cdef inline Quad where_apart(Quad a, Quad b) noexcept nogil:
    """The lanes in which the two share no bit."""
    return where_equal(both(a, b), quad_of(0))


cdef inline uint64_t any_lane(Quad quad) noexcept nogil:
    """The bits that some lane has."""
    quad = either(quad, swap_halves(quad))
    return first_lane(either(quad, swap_neighbours(quad)))
