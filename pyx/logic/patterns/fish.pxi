# Fish: in so many base lines, a value lies in as many cover lines, or else in a fin.

cdef enum:
    MOST_FIN_LINES = 2


cdef struct Fish:
    int sort
    int size
    int spare       # how many more lines than its size the value may lie in
    int value
    int base        # the house of the first base line: 0 for rows, or the side for columns
    uint32_t lines


cdef inline bint is_at_most(uint32_t bits, int most) noexcept nogil:
    for _ in range(most):
        bits &= bits - 1
    return bits == 0


cdef int land_fish(Pencil* p, const Fish* fish, uint32_t cover) except -1 nogil:
    cdef int line, place, cell
    cdef uint32_t places
    begin_pattern(p)
    for line in range(p.side):
        if fish.lines >> line & 1:
            places = p.places[(fish.base + line) * p.side + fish.value]
            if not places & cover:
                return False
            push(&p.sets, house_set(p, fish.base + line, fish.value))
            places &= ~cover
            while places:
                push(&p.nodes, house_cell(p, fish.base + line, lowest_bit(places)) * p.side + fish.value)
                places &= places - 1
    for line in range(p.side):
        places = 0 if fish.lines >> line & 1 else p.places[(fish.base + line) * p.side + fish.value] & cover
        while places:
            place, places = lowest_bit(places), places & (places - 1)
            cell = house_cell(p, fish.base + line, place)
            if sees_nodes(p, cell):
                strike(p, fish.sort, cell, fish.value)
    return p.record >= 0


cdef int grow_fish(Pencil* p, Fish* fish, int line, int lacking, uint32_t reach) except -1 nogil:
    """Add `lacking` base lines from `line` on. `reach` has the cross lines in which the value lies so far."""
    cdef uint32_t places, cover
    cdef int at
    if not lacking:
        p.e.work += 200
        cover = reach if (fish.spare == 0) == (bit_count(reach) == fish.size) else 0
        while cover:
            if bit_count(cover) == fish.size and land_fish(p, fish, cover):
                return True
            cover = (cover - 1) & reach
        return False
    for at in range(line, p.side - lacking + 1):
        places = p.places[(fish.base + at) * p.side + fish.value]
        if places and is_at_most(reach | places, fish.size + fish.spare):
            fish.lines |= 1u << at
            if grow_fish(p, fish, at + 1, lacking - 1, reach | places):
                return True
            fish.lines ^= 1u << at
    return False


cdef int spot_fish(Pencil* p, int sort, int size, bint has_fins) except -1 nogil:
    cdef Fish fish
    cdef int value, way
    for value in range(p.side):
        for way in range(0 if p.barren[sort] >> value & 1 else 2):
            fish = Fish(sort, size, MOST_FIN_LINES * has_fins, value, way * p.side, 0)
            if grow_fish(p, &fish, 0, size, 0):
                return True
        p.barren[sort] |= 1u << value
    return False
