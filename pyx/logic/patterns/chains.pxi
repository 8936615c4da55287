# Alternating inference chains, by breadth-first search, and the short ones that have names of their own.
#
# An open set with two candidates is a *strong link*: one of them is true. Two candidates that cannot both be true
# have a *weak link*. Where strong and weak links alternate, strong at both ends, one end is true. Here a link is kept
# once in each direction, as "if `off` is false then `on` is true", and the search steps from link to link.

cdef enum:
    MOST_LINKS = 12


cdef struct Link:
    int off
    int on
    int open_set
    int first_next  # the links that can follow it are scratch[first_next:] up to the next link's
    int before      # in the search: the link that it was reached from
    int length
    int cell        # of `off`
    int value
    int same_value  # the next link whose `off` has this value, or -1
    int same_cell


cdef inline bint has_one_value(int sort) noexcept nogil:
    return sort in (TURBOT_FISH, COLOURING, X_CHAIN)


cdef int list_links(const Pencil* p, int sort, Link* links) noexcept nogil:
    cdef int first = p.cells if has_one_value(sort) else 0, count = 0, at, one, other
    cdef int end = p.cells + (0 if sort in (XY_WING, XY_CHAIN) else p.house_count * p.side)
    for at in range(first, end):
        # `places` follows on from `marks`, and a side divides the number of cells.
        if is_at_most(p.marks[at], 2) and not is_at_most(p.marks[at], 1) and not p.barren[sort] >> at % p.side & 1:
            one, other = set_member(p, at, lowest_bit(p.marks[at])), set_member(p, at, highest_bit(p.marks[at]))
            links[count] = Link(one, other, at, 0, 0, 0, one // p.side, one % p.side, 0, 0)
            links[count + 1] = Link(other, one, at, 0, 0, 0, other // p.side, other % p.side, 0, 0)
            count += 2
    return count


cdef inline bint is_strong(const Link* links, int first, int one, int other) noexcept nogil:
    """Among the links of one value, from the first."""
    while first >= 0 and (links[first].off != one or links[first].on != other):
        first = links[first].same_value
    return first >= 0


cdef int join_links(Pencil* p, int sort, Link* links, int count) except -1 nogil:
    cdef int[MAX_PENCIL_SIDE] of_value
    cdef int[MAX_PENCIL_SIDE * MAX_PENCIL_SIDE] of_cell
    cdef int at, other, cell, value
    cdef bint is_next
    memset(of_value, -1, sizeof(of_value))
    memset(of_cell, -1, p.cells * sizeof(int))
    for at in range(count - 1, -1, -1):
        links[at].same_value, links[at].same_cell = of_value[links[at].value], of_cell[links[at].cell]
        of_value[links[at].value] = of_cell[links[at].cell] = at
    p.scratch.size = 0
    for at in range(count):
        links[at].first_next = p.scratch.size
        cell, value = links[at ^ 1].cell, links[at ^ 1].value
        other = of_value[value]
        while other >= 0:
            is_next = cells_see(p, cell, links[other].cell) and links[other].off != links[at].off
            if is_next and sort == W_WING:
                is_next = (links[at].open_set < p.cells) != (links[other].open_set < p.cells)
            if is_next and (sort != COLOURING or is_strong(links, of_value[value], links[at].on, links[other].off)):
                push(&p.scratch, other)
            other = links[other].same_value
        other = of_cell[cell] if sort == ALTERNATING_CHAIN else -1
        while other >= 0:
            if links[other].value != value and links[other].off != links[at].off:
                push(&p.scratch, other)
            other = links[other].same_cell
    links[count].first_next = p.scratch.size
    p.e.work += count * count // p.side
    return 0


cdef int strike_between(Pencil* p, int sort, int one, int other) except -1 nogil:
    """Rule out what is false because one of these two is true."""
    cdef int side = p.side, at
    cdef int cell = one // side, value = one % side, its_cell = other // side, its_value = other % side
    if value == its_value:
        for at in range(p.cells):
            if cells_see(p, cell, at) and cells_see(p, its_cell, at):
                strike(p, sort, at, value)
    elif cell == its_cell:
        for at in range(side):
            if at != value and at != its_value:
                strike(p, sort, cell, at)
    else:
        strike(p, sort, cell, its_value)
        strike(p, sort, its_cell, value)
    return 0


cdef inline bint is_useful(
    const Pencil* p, int sort, const Link* one, const Link* other, const int* rivals, int count
) noexcept nogil:
    """Whether `strike_between` the two `off` would find work. `rivals` see the one's cell and have its value."""
    cdef int at
    if one.value == other.value:
        for at in range(count):
            if cells_see(p, other.cell, rivals[at]):
                return True
    elif sort == ALTERNATING_CHAIN and one.cell == other.cell:
        return not is_at_most(p.marks[one.cell], 2)
    elif sort == ALTERNATING_CHAIN and cells_see(p, one.cell, other.cell):
        return p.marks[one.cell] >> other.value & 1 or p.marks[other.cell] >> one.value & 1
    return False


cdef inline int list_rivals(const Pencil* p, const Link* link, int* rivals) noexcept nogil:
    cdef int row, cell, count = 0
    cdef uint32_t places
    for row in range(p.side):
        places = p.places[row * p.side + link.value]
        while places:
            cell, places = row * p.side + lowest_bit(places), places & (places - 1)
            rivals[count] = cell
            count += cells_see(p, link.cell, cell)
    return count


cdef int search_from(Pencil* p, int sort, Link* links, int* queue, int start, int most) except -2 nogil:
    """The last link of the shortest useful chain of at most `most` links, or -1."""
    cdef int size = 1, head = 0, at, last, other, found = -1
    cdef int[MAX_PENCIL_SIDE * MAX_PENCIL_SIDE] rivals
    cdef int count = list_rivals(p, links + start, rivals)
    queue[0], links[start].length, links[start].before = start, 1, -1
    while head < size and found < 0 and links[queue[head]].length < most:
        last, head = queue[head], head + 1
        for at in range(links[last].first_next, links[last + 1].first_next):
            other = p.scratch.items[at]
            if links[other].length or links[other].on == links[start].off:
                continue
            links[other].length, links[other].before = links[last].length + 1, last
            queue[size], size = other, size + 1
            if sort == W_WING and links[other].open_set >= p.cells:
                continue
            if is_useful(p, sort, links + start, links + (other ^ 1), rivals, count):
                found = other
                break
    for at in range(size):
        links[queue[at]].length = 0
    p.e.work += 100 * size
    return found


cdef int spot_chain(Pencil* p, int sort, int most) except -1 nogil:
    cdef int room = 2 * (p.cells + p.house_count * p.side) + 1, count, start, last, first = -1, end = -1
    cdef Link* links = <Link*>reallocate(NULL, room, sizeof(Link) + sizeof(int))
    cdef int* queue = <int*>(links + room)
    try:
        count = list_links(p, sort, links)
        join_links(p, sort, links, count)
        for start in range(count):
            if sort == W_WING and links[start].open_set >= p.cells:
                continue
            last = search_from(p, sort, links, queue, start, most)
            if last >= 0:
                begin_pattern(p)
                first, end = links[last].on, links[start].off
                while last >= 0:  # a chain reads as well from either end
                    push(&p.sets, links[last].open_set)
                    push(&p.nodes, links[last].on)
                    push(&p.nodes, links[last].off)
                    last = links[last].before
                most = p.sets.size - 1
    finally:
        free(links)
    if first >= 0:
        strike_between(p, sort, first, end)
    elif has_one_value(sort):
        p.barren[sort] = <uint32_t>-1
    return first >= 0


cdef int spot(Pencil* p, int easiest, int hardest) except -1 nogil:
    """Use the easiest pattern of these sorts that rules anything out, and give its sort, or 0. Needs an empty queue."""
    cdef int sort, found = False
    if p.marks == NULL:
        return 0
    read_marks(p)
    for sort in range(easiest, hardest + 1):
        if sort == X_WING or sort == FINNED_X_WING:
            found = spot_fish(p, sort, 2, sort == FINNED_X_WING)
        elif sort == SWORDFISH or sort == FINNED_SWORDFISH:
            found = spot_fish(p, sort, 3, sort == FINNED_SWORDFISH)
        elif sort == JELLYFISH:
            found = spot_fish(p, sort, 4, False)
        elif sort == XYZ_WING:
            found = spot_xyz_wing(p)
        elif sort == UNIQUE_RECTANGLE:
            found = spot_rectangle(p)
        elif sort == LAST_TRIPLE:
            found = spot_last_triple(p)
        else:
            found = spot_chain(p, sort, 2 if sort == TURBOT_FISH else 3 if sort in (XY_WING, W_WING) else MOST_LINKS)
        if found:
            return sort
        if out_of_time(p.e):
            break
    return 0
