# Patterns of cells with few candidates: the XYZ-wing, and two that rest on the solution being unique.

cdef int spot_xyz_wing(Pencil* p) except -1 nogil:
    cdef int pivot, one, other, value, at
    cdef int[3] cells
    cdef const uint32_t* marks = p.marks
    for pivot in range(p.cells):
        if bit_count(marks[pivot]) != 3:
            continue
        for one in range(p.cells):
            if not is_wing(p, pivot, one):
                continue
            for other in range(one + 1, p.cells):
                if is_wing(p, pivot, other) and marks[one] != marks[other]:
                    value = lowest_bit(marks[one] & marks[other])
                    begin_pattern(p)
                    cells[0], cells[1], cells[2] = pivot, one, other
                    for at in range(3):
                        push(&p.sets, cells[at])
                        push(&p.nodes, cells[at] * p.side + value)
                    if strike_seen(p, XYZ_WING, value):
                        return True
    return False


cdef inline bint is_wing(const Pencil* p, int pivot, int cell) noexcept nogil:
    return cells_see(p, pivot, cell) and not p.marks[cell] & ~p.marks[pivot] and bit_count(p.marks[cell]) == 2


cdef inline uint32_t places_in(const Pencil* p, int house, const int* cells, int count) noexcept nogil:
    cdef uint32_t places = 0
    cdef int place, at
    for place in range(p.side):
        for at in range(count):
            places |= <uint32_t>(house_cell(p, house, place) == cells[at]) << place
    return places


cdef bint could_swap(const Pencil* p, const int* corners) noexcept nogil:
    """Whether every house that has a corner has one side of the rectangle. The corners go round it."""
    cdef int house, at, inside
    for house in range(2 * p.side, p.house_count):
        inside = 0
        for at in range(4):
            inside |= (places_in(p, house, corners + at, 1) != 0) << at
        if inside not in (0, 0b0011, 0b0110, 0b1100, 0b1001, 0b1111):
            return False
    return True


cdef int break_rectangle(Pencil* p, const int* corners, uint32_t pair) except -1 nogil:
    """The corners may not all end up with the pair's values. The nodes are the candidates that could prevent it."""
    cdef int[4] roof
    cdef int at, way, value, house, roofs = 0
    cdef uint32_t extra = 0, left
    begin_pattern(p)
    for at in range(4):
        push(&p.sets, corners[at])
        left = p.marks[corners[at]] & ~pair
        extra |= left
        if left:
            roof[roofs], roofs = corners[at], roofs + 1
        while left:
            push(&p.nodes, corners[at] * p.side + lowest_bit(left))
            left &= left - 1
    if roofs == 1:
        strike(p, UNIQUE_RECTANGLE, roof[0], lowest_bit(pair))
        strike(p, UNIQUE_RECTANGLE, roof[0], highest_bit(pair))
        return True
    if bit_count(extra) == 1 and strike_seen(p, UNIQUE_RECTANGLE, lowest_bit(extra)):
        return True
    for house in range(p.house_count if roofs == 2 and cells_see(p, roof[0], roof[1]) else 0):
        for way in range(2):
            value = highest_bit(pair) if way else lowest_bit(pair)
            left = p.places[house * p.side + value]
            if bit_count(left) == 2 and left == places_in(p, house, roof, 2):
                push(&p.sets, house_set(p, house, value))
                for at in range(2):
                    strike(p, UNIQUE_RECTANGLE, roof[at], lowest_bit(pair ^ 1u << value))
                return True
    return False


cdef int spot_rectangle(Pencil* p) except -1 nogil:
    cdef int[4] corners
    cdef int cell, row, col, side = p.side
    cdef uint32_t pair
    for cell in range(p.cells if p.can_swap else 0):
        pair = p.marks[cell]
        for col in range(side if bit_count(pair) == 2 else 0):
            corners[0], corners[1] = cell, cell - cell % side + col
            if corners[1] == cell or p.marks[corners[1]] & pair != pair:
                continue
            for row in range(side):
                corners[2], corners[3] = row * side + col, row * side + cell % side
                if corners[3] != cell and p.marks[corners[2]] & p.marks[corners[3]] & pair == pair:
                    if could_swap(p, corners) and break_rectangle(p, corners, pair):
                        return True
    return False


cdef int spot_last_triple(Pencil* p) except -1 nogil:
    """BUG+1: but for one candidate, every open set would have two, and solutions would then come in pairs."""
    cdef int cell, value, house, odd = -1, count
    cdef uint32_t places
    for cell in range(p.cells if p.can_swap else 0):
        count = bit_count(p.marks[cell])
        if count == 3 and odd < 0:
            odd = cell
        elif count not in (0, 2):
            return False
    if odd < 0:
        return False
    for value in range(p.side):
        if bit_count(p.places[odd // p.side * p.side + value]) == 3 and p.marks[odd] >> value & 1:
            break
    else:
        return False
    for house in range(p.house_count):
        for count in range(p.side):
            places = p.places[house * p.side + count]
            if bit_count(places & ~places_in(p, house, &odd, count == value)) not in (0, 2):
                return False
    begin_pattern(p)
    for cell in range(p.cells):
        if p.marks[cell]:
            push(&p.sets, cell)
    push(&p.nodes, odd * p.side + value)
    for count in range(p.side):
        if count != value:
            strike(p, LAST_TRIPLE, odd, count)
    return True
