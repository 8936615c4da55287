# Bridges between islands: their model.
#
# A cell is row * cols + col. It has four variables: a first and a second bridge to the right, and the same downwards.
# So a span's second bridge is the literal two after its first.

cdef inline int facing(const Ints* islands, int cols, int cell, int way) noexcept nogil:
    """The next island to the right, down, to the left or up; or -1."""
    cdef int step = (cols if way & 1 else 1) * (-1 if way & 2 else 1)
    cdef int low = 0 if way & 1 else cell - cell % cols
    cdef int high = islands.size if way & 1 else low + cols
    cell += step
    while low <= cell < high and not islands.items[cell]:
        cell += step
    return cell if low <= cell < high else -1


cdef inline int first_bridge(int first, int cell, int way) noexcept nogil:
    return 2 * (first + 4 * cell + 2 * (way & 1))


cdef int read_islands(Model model, Ints* islands, int first, int cols, clues) except -1:
    read_clues(islands, cols, clues)
    if not 0 < first <= model.traits.size - 4 * islands.size:
        raise ValueError("these are not variables of this model")
    return 0


cdef int add_spans(Model model, rule, int first, int cols, clues) except -1:
    cdef Ints islands = Ints(NULL, 0, 0)
    cdef Counter in_order = counter_of(model, rule)
    cdef int[2] pair
    cdef int cell, way, one
    try:
        read_islands(model, &islands, first, cols, clues)
        for cell in range(islands.size):
            for way in range(2):
                one = first_bridge(first, cell, way)
                if islands.items[cell] and facing(&islands, cols, cell, way) >= 0:
                    pair[0], pair[1] = one ^ 1, one + 2
                    add_count(model, &in_order, cell, pair, 2, 0, 1, TRUE)
                else:
                    push(&model.givens, one ^ 1)
                    push(&model.givens, (one + 2) ^ 1)
    finally:
        free(islands.items)
    return 0


cdef enum:  # the rules of a network, in the order in which they are given
    ISLAND
    SINGLE
    LAST_WAY
    NO_DOUBLE
    NEIGHBOURS
    AT_LEAST_ONE
    CROSSING
    LONE_PAIR
    ONE_NETWORK


cdef int add_island(Model model, const Counter* rules, int cell, int number, const int* ones, int spans) except -1:
    cdef int[8] both
    cdef int at
    for at in range(spans):
        both[2 * at], both[2 * at + 1] = ones[at], ones[at] + 2
        if number == 1:
            add_count(model, &rules[<int>SINGLE], cell, &both[2 * at + 1], 1, 0, 0, TRUE)
    add_count(model, &rules[<int>ISLAND], cell, both, 2 * spans, number, number, TRUE)
    add_count(model, &rules[<int>NEIGHBOURS], cell, ones, spans, (number + 1) // 2 * (number > 2), spans, TRUE)
    add_ways(model, rules[<int>LAST_WAY].shared, OTHERS_ARE_SETTLED, cell, both, spans, number)
    add_ways(model, rules[<int>NO_DOUBLE].shared, NO_ROOM_FOR_TWO, cell, both, spans, number)
    return add_ways(model, rules[<int>AT_LEAST_ONE].shared, OTHERS_FALL_SHORT, cell, both, spans, number)


cdef int add_network(Model model, rules, int first, int cols, clues) except -1:
    cdef Ints islands = Ints(NULL, 0, 0)
    cdef Counter[ONE_NETWORK] counters
    cdef int[4] ones
    cdef int[2] pair
    cdef int* node = NULL
    cdef int* across  # the first bridge that would pass over each cell from left to right
    cdef int cell, way, other, spans, at, number, count = 0
    cdef list ends = [], links = []
    for at in range(ONE_NETWORK):
        counters[at] = counter_of(model, entry_for(rules, at))
    try:
        read_islands(model, &islands, first, cols, clues)
        node = <int*>allocate(2 * islands.size, sizeof(int))
        across = node + islands.size
        for cell in range(islands.size):
            if islands.items[cell]:
                node[cell], count = count, count + 1
                for at in range(cell + 1, facing(&islands, cols, cell, 0)):
                    across[at] = first_bridge(first, cell, 0)
        for cell in range(islands.size):
            number, spans = islands.items[cell], 0
            for way in range(4 if number else 0):
                other = facing(&islands, cols, cell, way)
                if other < 0:
                    continue
                ones[spans] = pair[0] = first_bridge(first, min(cell, other), way)
                spans += 1
                if other < cell:
                    continue
                ends.append((node[cell], node[other]))
                links.append(pair[0] >> 1)
                at = cell + cols
                while way and at < other:
                    if across[at]:
                        pair[1] = across[at]
                        add_count(model, &counters[<int>CROSSING], at, pair, 2, 0, 1, TRUE)
                    at += cols
                if 0 < number <= 2 < count and islands.items[other] == number:
                    pair[0] += 2 * (number - 1)
                    add_count(model, &counters[<int>LONE_PAIR], cell, pair, 1, 0, 0, TRUE)
            if number > 0:
                add_island(model, counters, cell, number, ones, spans)
    finally:
        free(islands.items)
        free(node)
    return add_connected(model, entry_for(rules, ONE_NETWORK), [0] * count, ends, links)
