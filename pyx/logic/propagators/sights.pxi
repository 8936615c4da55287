# Lines of sight. `bound` is the number seen.
#
# A line of sight is n cells, each with a literal for each of n heights, which the model makes a permutation. SIGHT
# walks the states (tallest so far, how many were hidden), the second as a bit mask. It lets hidden heights repeat,
# which is cheap, and exact once the line is full. ORDERED_SIGHT walks the sets of heights used, so it is always exact,
# but it explains too little for a search.

cdef enum:
    MAX_SIGHT = 64
    MAX_ORDERED_SIGHT = 12

ctypedef uint64_t[MAX_SIGHT + 1] States  # by 1 + the tallest height so far


cdef inline int side_of(int square) noexcept nogil:
    """The whole square root, or 0."""
    cdef int side = 1
    while side * side < square:
        side += 1
    return side if side * side == square else 0


cdef inline uint64_t only_if(uint64_t word, bint condition) noexcept nogil:
    """The word or 0, with no branch: the walks below would guess half of theirs wrong."""
    return word & -<uint64_t>condition


cdef inline void read_heights(
    const Engine* e, const int* literals, int n, int horizon, uint64_t* heights
) noexcept nogil:
    cdef int cell, height, literal
    cdef uint64_t possible
    for cell in range(n):
        possible = 0
        for height in range(n - 1, -1, -1):
            literal = literals[cell * n + height]
            possible = 2 * possible + ((e.value[literal] >= 0) | (e.causes[literal >> 1].position >= horizon))
        heights[cell] = possible


cdef inline void step_forward(
    const uint64_t* before, uint64_t* after, int n, int cell, uint64_t heights
) noexcept nogil:
    """After a cell, the tallest is at least its number. So only after[cell + 1:] is set, and before[cell:] read."""
    cdef uint64_t lower = before[cell]
    cdef int height
    for height in range(cell, n):
        after[height + 1] = only_if(lower, heights >> height & 1 != 0)
        after[height + 1] |= only_if(before[height + 1] << 1, heights & (bit(height) - 1) != 0)
        lower |= before[height + 1]


cdef inline void walk_back(States* ahead, const uint64_t* heights, int n, int seen) noexcept nogil:
    """ahead[cell][cell:] gets the states before that cell from which the line can end well."""
    cdef uint64_t taller, after
    cdef int cell, height
    ahead[n][n] = bit(n - seen)
    for cell in range(n - 1, -1, -1):
        taller = 0
        for height in range(n - 1, cell - 1, -1):
            after = ahead[cell + 1][height + 1]
            ahead[cell][height + 1] = taller | only_if(after >> 1, heights[cell] & (bit(height) - 1) != 0)
            taller |= only_if(after, heights[cell] >> height & 1 != 0)
        ahead[cell][cell] = taller


cdef inline uint64_t linking_heights(const uint64_t* before, const uint64_t* ahead, int n, int cell) noexcept nogil:
    cdef uint64_t lower = before[cell], linking = 0
    cdef int height
    for height in range(cell, n):
        linking |= only_if(bit(height), lower & ahead[height + 1] != 0)
        linking |= only_if(bit(height) - 1, before[height + 1] << 1 & ahead[height + 1] != 0)
        lower |= before[height + 1]
    return linking


cdef inline void strike_heights(Engine* e, int index, const int* literals, uint64_t heights) noexcept nogil:
    while heights:
        force(e, literals[lowest_bit(heights)] ^ 1, index)
        heights = without_lowest(heights)


cdef int check_sight(Engine* e, int index) except -1 nogil:
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int n = side_of(e.constraints[index].size), cell
    cdef States[MAX_SIGHT + 1] ahead
    cdef States[2] reached
    cdef uint64_t[MAX_SIGHT] heights
    e.work += 8 * n * n
    read_heights(e, literals, n, e.head, heights)
    walk_back(ahead, heights, n, e.constraints[index].bound)
    if not ahead[0][0] & 1:
        fail(e, FALSE, index)
        return 0
    memset(reached[0], 0, (n + 1) * sizeof(uint64_t))
    reached[0][0] = 1
    for cell in range(n):
        if without_lowest(heights[cell]):
            strike_heights(
                e, index, literals + cell * n,
                heights[cell] & ~linking_heights(reached[cell & 1], ahead[cell + 1], n, cell),
            )
        step_forward(reached[cell & 1], reached[~cell & 1], n, cell, heights[cell])
    return 0


cdef int explain_sight(Engine* e, int index, int literal, int horizon) except -1 nogil:
    """Walk forward, giving back each struck height unless that would open a way to the end."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int n = side_of(e.constraints[index].size), cell, at, target = -1
    cdef States[MAX_SIGHT + 1] ahead
    cdef States[2] reached
    cdef uint64_t[MAX_SIGHT] heights
    cdef uint64_t needed
    e.work += 8 * n * n
    read_heights(e, literals, n, horizon, heights)
    for at in range(n * n):
        if literals[at] == literal ^ 1:
            target = at // n
            heights[target] = bit(at % n)
            break
    walk_back(ahead, heights, n, e.constraints[index].bound)
    memset(reached[0], 0, (n + 1) * sizeof(uint64_t))
    reached[0][0] = 1
    for cell in range(n):
        if cell != target:
            if e.constraints[index].kind == ORDERED_SIGHT:
                needed = ~heights[cell] & ~<uint64_t>0 >> (64 - n)
            else:
                needed = linking_heights(reached[cell & 1], ahead[cell + 1], n, cell) & ~heights[cell]
            heights[cell] = ~needed
            while needed:
                push(&e.why, literals[cell * n + lowest_bit(needed)] ^ 1)
                needed = without_lowest(needed)
        step_forward(reached[cell & 1], reached[~cell & 1], n, cell, heights[cell])
    return 0


cdef int check_ordered_sight(Engine* e, int index) except -1 nogil:
    """`hidden[used]` has a bit for each number hidden among the heights used; it is all zero between calls."""
    cdef const int* literals = e.pool + e.constraints[index].start
    cdef int n = side_of(e.constraints[index].size), cell, at, count = 1
    cdef uint32_t* hidden = <uint32_t*>e.shared[ORDERED_SIGHT]
    cdef uint32_t* good = hidden + (1 << MAX_ORDERED_SIGHT)
    cdef uint32_t* order = good + (1 << MAX_ORDERED_SIGHT)
    cdef uint64_t[MAX_ORDERED_SIGHT] heights, supported
    cdef int[MAX_ORDERED_SIGHT + 1] first
    cdef uint32_t used, options, height, ways, allowed = (2u << (n - e.constraints[index].bound)) - 1
    read_heights(e, literals, n, e.head, heights)
    order[0], hidden[0], first[0] = 0, 1, 0
    for cell in range(n):
        first[cell + 1] = count
        for at in range(first[cell], first[cell + 1]):
            used = order[at]
            options = <uint32_t>heights[cell] & ~used
            while options:
                height = options & (~options + 1)
                options ^= height
                ways = hidden[used] << (height < used) & allowed
                if ways and not hidden[used | height]:
                    order[count] = used | height
                    count += 1
                hidden[used | height] |= ways
    good[(1 << n) - 1] = hidden[(1 << n) - 1] & (allowed // 2 + 1)
    for cell in range(n - 1, -1, -1):
        supported[cell] = 0
        for at in range(first[cell], first[cell + 1]):
            used = order[at]
            options = <uint32_t>heights[cell] & ~used
            while options:
                height = options & (~options + 1)
                options ^= height
                ways = good[used | height] >> (height < used) & hidden[used]
                good[used] |= ways
                supported[cell] |= height if ways else 0
    if not good[0]:
        fail(e, FALSE, index)
    else:
        for cell in range(n):
            strike_heights(e, index, literals + cell * n, heights[cell] & ~supported[cell])
    for at in range(count):
        hidden[order[at]] = good[order[at]] = 0
    e.work += 4 * n * count
    return 0


cdef int attach_ordered_sight(Engine* e, int index) except -1:
    if e.shared[ORDERED_SIGHT] == NULL:
        e.shared[ORDERED_SIGHT] = allocate(3 << MAX_ORDERED_SIGHT, sizeof(uint32_t))
    return 0


cdef int SIGHT = register(Propagator(
    flags=HEARS_FALSE | COSTLY, attach=NULL, notice=NULL, propagate=check_sight, explain=explain_sight, undo=NULL,
    audit=NULL,
))
cdef int ORDERED_SIGHT = register(Propagator(
    flags=HEARS_FALSE | COSTLY | REASONER_ONLY, attach=attach_ordered_sight, notice=NULL,
    propagate=check_ordered_sight, explain=explain_sight, undo=NULL, audit=NULL,
))


cdef int add_sights(Model model, rule, lines, seen, switches, bint ordered) except -1:
    cdef Constraint shared = model.blank(ORDERED_SIGHT if ordered else SIGHT, rule)
    cdef Py_ssize_t number
    for place, line in enumerate(lines):
        number = entry_for(seen, place)
        if number > 0:
            model.read_group(&shared, line, place, switches)
            if not number <= side_of(shared.size) <= (MAX_ORDERED_SIGHT if ordered else MAX_SIGHT):
                raise ValueError("a line of sight is n cells of n heights, within the limit, and sees at most n")
            shared.bound = <int>number
            model.add(&shared)
    return 0
