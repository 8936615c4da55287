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


cdef int list_links(const Pencil* p, int sort, Link* links) noexcept nogil:
    cdef int first = p.cells if sort in (TURBOT_FISH, COLOURING, X_CHAIN) else 0, count = 0, at, one, other
    cdef int end = p.cells + (0 if sort in (XY_WING, XY_CHAIN) else p.house_count * p.side)
    for at in range(first, end):
        if bit_count(p.marks[at]) == 2:  # `places` follows on from `marks`
            one, other = set_member(p, at, lowest_bit(p.marks[at])), set_member(p, at, highest_bit(p.marks[at]))
            links[count], links[count + 1] = Link(one, other, at, 0, 0, 0), Link(other, one, at, 0, 0, 0)
            count += 2
    return count


cdef inline bint is_strong(const Link* links, int count, int one, int other) noexcept nogil:
    cdef int at
    for at in range(count):
        if links[at].off == one and links[at].on == other:
            return True
    return False


cdef int join_links(Pencil* p, int sort, Link* links, int count, int* cell_of, int* value_of) except -1 nogil:
    cdef int at, other, cell, value
    cdef bint is_next
    cdef const uint8_t* sees
    for at in range(count):
        cell_of[at], value_of[at] = links[at].off // p.side, links[at].off % p.side
    p.scratch.size = 0
    for at in range(count):
        links[at].first_next = p.scratch.size
        cell, value = cell_of[at ^ 1], value_of[at ^ 1]
        sees = p.sees + cell * p.cells
        for other in range(count):
            if value_of[other] == value:
                is_next = sees[cell_of[other]]
            else:
                is_next = cell_of[other] == cell and sort == ALTERNATING_CHAIN
            if not is_next or links[other].off == links[at].off:
                continue
            if sort == W_WING and (links[at].open_set < p.cells) == (links[other].open_set < p.cells):
                continue
            if sort != COLOURING or is_strong(links, count, links[at].on, links[other].off):
                push(&p.scratch, other)
    links[count].first_next = p.scratch.size
    p.e.work += count * count
    return 0


cdef int strike_between(Pencil* p, int sort, int one, int other, bint is_done) except -1 nogil:
    """Whether anything is false because one of these two is true. It is ruled out only if `is_done`."""
    cdef int side = p.side, cell = one // side, value = one % side, its_cell = other // side, its_value = other % side, at
    cdef bint found = False
    if value == its_value:
        for at in range(p.cells):
            if p.marks[at] >> value & 1 and cells_see(p, cell, at) and cells_see(p, its_cell, at):
                if not is_done:
                    return True
                strike(p, sort, at, value)
    elif sort == ALTERNATING_CHAIN and cell == its_cell:
        found = bit_count(p.marks[cell]) > 2
        for at in range(side if is_done else 0):
            if at != value and at != its_value:
                strike(p, sort, cell, at)
    elif sort == ALTERNATING_CHAIN and cells_see(p, cell, its_cell):
        found = p.marks[cell] >> its_value & 1 or p.marks[its_cell] >> value & 1
        if is_done:
            strike(p, sort, cell, its_value)
            strike(p, sort, its_cell, value)
    return found


cdef int search_from(Pencil* p, int sort, Link* links, int* queue, int start, int most) except -2 nogil:
    """The last link of the shortest useful chain of at most `most` links, or -1."""
    cdef int size = 1, head = 0, at, last, other, found = -1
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
            if strike_between(p, sort, links[start].off, links[other].on, False):
                found = other
                break
    for at in range(size):
        links[queue[at]].length = 0
    p.e.work += 100 * size
    return found


cdef int spot_chain(Pencil* p, int sort, int most) except -1 nogil:
    cdef int room = 2 * (p.cells + p.house_count * p.side) + 1, count, start, last, first = -1, end = -1
    cdef Link* links = <Link*>reallocate(NULL, room, sizeof(Link) + 2 * sizeof(int))
    cdef int* spare = <int*>(links + room)
    try:
        count = list_links(p, sort, links)
        join_links(p, sort, links, count, spare, spare + room)
        for start in range(count):
            if sort == W_WING and links[start].open_set >= p.cells:
                continue
            last = search_from(p, sort, links, spare, start, most)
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
        strike_between(p, sort, first, end, True)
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
