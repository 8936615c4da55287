# New Hashis: a random network of bridges, changed until it needs just the level that was asked for.
#
# A model is too slow to build for each change, so the rules of the first three levels are repeated here as bounds on
# each span's bridges. They must deduce exactly what readers/bridges.py lets those levels deduce.

cdef enum:  # a cell of a growing network
    WATER
    LAND
    SPANNED


cdef inline bint has_isle(const uint8_t* ground, int rows, int cols, int row, int col) noexcept nogil:
    return 0 <= row < rows and 0 <= col < cols and ground[row * cols + col] == LAND


cdef int reach_out(const uint8_t* ground, int rows, int cols, int start, int step_at, int length) noexcept nogil:
    """Where a bridge would end: on the first land, or on water with no land beside it. -1 if it is blocked."""
    cdef int down = (step_at == 1) - (step_at == 3), across = (step_at == 0) - (step_at == 2)
    cdef int row = start // cols, col = start % cols
    for _ in range(length):
        row, col = row + down, col + across
        if not (0 <= row < rows and 0 <= col < cols) or ground[row * cols + col] == SPANNED:
            return -1
        if ground[row * cols + col] == LAND:
            return row * cols + col
    if has_isle(ground, rows, cols, row + down, col + across) or has_isle(
        ground, rows, cols, row + across, col + down
    ) or has_isle(ground, rows, cols, row - across, col - down):
        return -1
    return row * cols + col


cdef enum:  # levels
    BY_COUNTING
    BY_BOUNDS
    BY_LINKING

cdef enum:
    IDLE_CHANGES = 12


cdef struct Isle:
    int cell
    int number
    int span_count
    int[4] spans
    int visit       # for finding the spans that alone hold the network together
    bint is_waiting


cdef struct Span:
    int[2] ends
    int built
    int low
    int high
    int first_crossing  # crossings[first_crossing:] up to the next span's


cdef struct Archipelago:
    Isle* isles
    Span* spans
    int* crossings
    int* waiting
    int isle_count
    int span_count
    int waiting_count
    int open_count
    int visits


cdef bint grow_network(int rows, int cols, int cycles, uint8_t* ground, int* spare, uint64_t* seed) noexcept nogil:
    """Fills `ground`, then after it the bridges right and down from each cell. Gives whether it reaches every side."""
    cdef int[8] lengths = [2, 2, 2, 2, 3, 3, 4, 5]
    cdef int count = 1, shores = 0, start, end, way, cell
    cdef uint64_t word
    spare[0] = random_below(seed, rows * cols)
    ground[spare[0]] = LAND
    for _ in range(8 * rows * cols):
        word = next_word(seed)
        start, way = spare[(word >> 32) * count >> 32], word & 3
        end = reach_out(ground, rows, cols, start, way, lengths[word >> 2 & 7])
        if end < 0 or ground[end] == LAND and <int>random_below(seed, 100) >= cycles:
            continue
        if ground[end] == WATER:
            ground[end], spare[count] = LAND, end
            count += 1
        start, end = min(start, end), max(start, end)
        ground[rows * cols + 2 * start + (way & 1)] = 1 + (word >> 5 & 1)
        shores |= (start < cols) | (start % cols == 0) << 1
        shores |= (end >= (rows - 1) * cols) << 2 | (end % cols == cols - 1) << 3
        cell = start + (cols if way & 1 else 1)
        while cell < end:
            ground[cell] = SPANNED
            cell += cols if way & 1 else 1
    return shores == 15


cdef void chart(Archipelago* a, int rows, int cols, const uint8_t* ground, int* spare) noexcept nogil:
    """List the islands, the spans between them, and which of those cross."""
    cdef int cells = rows * cols, cell, way, at, step, end, index, count = 0
    cdef int* isle_at = spare
    cdef int* over = spare + cells  # by cell and way: the span that passes over it, plus one
    cdef Isle* isle
    memset(over, 0, 2 * cells * sizeof(int))
    for cell in range(cells):
        if ground[cell] == LAND:
            isle_at[cell], a.isles[a.isle_count].cell = a.isle_count, cell
            a.isle_count += 1
    for index in range(2 * a.isle_count):
        cell, way = a.isles[index >> 1].cell, index & 1
        step, end = cols if way else 1, cells if way else cell - cell % cols + cols
        at = cell + step
        while at < end and ground[at] != LAND:
            at += step
        if at < end:
            a.spans[a.span_count].ends[0], a.spans[a.span_count].ends[1] = isle_at[cell], isle_at[at]
            a.spans[a.span_count].built = ground[cells + 2 * cell + way]
            for end in range(2):
                isle = &a.isles[a.spans[a.span_count].ends[end]]
                isle.spans[isle.span_count], isle.span_count = a.span_count, isle.span_count + 1
                isle.number += a.spans[a.span_count].built
            a.span_count += 1
            while at - step > cell:
                at -= step
                over[2 * at + way] = a.span_count
    for index in range(a.span_count):
        a.spans[index].first_crossing = count
        cell, end = a.isles[a.spans[index].ends[0]].cell, a.isles[a.spans[index].ends[1]].cell
        way = end - cell >= cols
        while cell < end:
            if over[2 * cell + 1 - way]:
                a.crossings[count], count = over[2 * cell + 1 - way] - 1, count + 1
            cell += cols if way else 1
    a.spans[a.span_count].first_crossing = count


cdef inline void rouse(Archipelago* a, int isle) noexcept nogil:
    if not a.isles[isle].is_waiting:
        a.isles[isle].is_waiting, a.waiting[a.waiting_count] = True, isle
        a.waiting_count += 1


cdef void narrow(Archipelago* a, int index, int low, int high) noexcept nogil:
    cdef Span* span = &a.spans[index]
    cdef int at
    if span.low == span.high or low <= span.low and high >= span.high:
        return
    span.low, span.high = max(low, span.low), min(high, span.high)
    a.open_count -= span.low == span.high
    rouse(a, span.ends[0])
    rouse(a, span.ends[1])
    for at in range(span.first_crossing, span[1].first_crossing if span.low else 0):
        narrow(a, a.crossings[at], 0, 0)


cdef void bound_spans(Archipelago* a, const Isle* isle, int level) noexcept nogil:
    cdef int at, least = 0, most = 0, undecided = 0, reachable = 0, number = isle.number
    cdef const Span* span
    for at in range(isle.span_count):
        span = &a.spans[isle.spans[at]]
        least, most = least + span.low, most + span.high
        undecided, reachable = undecided + (span.low < span.high), reachable + (span.high > 0)
    for at in range(isle.span_count if undecided else 0):
        span = &a.spans[isle.spans[at]]
        if level > BY_COUNTING or least == number or most == number or undecided == 1:
            narrow(a, isle.spans[at], number - most + span.high, number - least + span.low)
        elif number == 1 or number > 2 and reachable == (number + 1) // 2:
            narrow(a, isle.spans[at], number > 1, min(number, 2))


cdef int build_lone_links(Archipelago* a, int isle, int entered_by) noexcept nogil:
    """Tarjan's search for the spans without which the network falls apart. Gives the earliest visit in reach."""
    cdef int at, index, other, reach, earliest
    a.visits += 1
    a.isles[isle].visit = earliest = a.visits
    for at in range(a.isles[isle].span_count):
        index = a.isles[isle].spans[at]
        other = a.spans[index].ends[0] + a.spans[index].ends[1] - isle
        if index == entered_by or not a.spans[index].high:
            continue
        reach = a.isles[other].visit
        if not reach:
            reach = build_lone_links(a, other, index)
            if reach > a.isles[isle].visit:
                narrow(a, index, 1, 2)
        earliest = min(earliest, reach)
    return earliest


cdef int bridge_by(Archipelago* a, int level) noexcept nogil:
    """Go on from the bounds so far. Gives how many spans stay open."""
    cdef int at, number
    cdef Isle* isle
    for at in range(a.span_count if level == BY_LINKING and a.isle_count > 2 else 0):
        number = a.isles[a.spans[at].ends[0]].number
        if number <= 2 and number == a.isles[a.spans[at].ends[1]].number:
            narrow(a, at, 0, number - 1)
    for at in range(a.isle_count):
        rouse(a, at)
    while a.waiting_count:
        a.waiting_count -= 1
        isle = &a.isles[a.waiting[a.waiting_count]]
        isle.is_waiting = False
        bound_spans(a, isle, level)
        if level == BY_LINKING and a.open_count and not a.waiting_count:
            for at in range(a.isle_count):
                a.isles[at].visit = 0
            a.visits = 0
            build_lone_links(a, 0, -1)
    return a.open_count


cdef int shortfall(Archipelago* a, int level) noexcept nogil:
    """0 where the puzzle needs just this level. It is less the nearer it is: too easy comes before too hard."""
    cdef int at, hindered
    for at in range(a.span_count):
        a.spans[at].low, a.spans[at].high = 0, 2
    a.open_count = a.span_count
    if level > BY_COUNTING:
        hindered = bridge_by(a, BY_COUNTING)
        if not hindered or level == BY_LINKING and not bridge_by(a, BY_BOUNDS):
            return a.span_count + 1 - hindered
    return bridge_by(a, level) * (a.span_count + 2)


cdef inline void turn_over(Archipelago* a, int index) noexcept nogil:
    cdef Span* span = &a.spans[index]
    cdef int more = 3 - 2 * span.built if span.built else 0
    span.built += more
    a.isles[span.ends[0]].number += more
    a.isles[span.ends[1]].number += more


cdef bint steer_bridges(Archipelago* a, int level, uint64_t* seed) noexcept nogil:
    cdef int best = shortfall(a, level), idle = 0, index = 0, score, at
    cdef bint is_stuck = a.open_count
    while best and idle < IDLE_CHANGES + a.isle_count // 2:
        for at in range(4 * a.span_count):  # near where the last try got stuck, if it did
            index = random_below(seed, a.span_count)
            if a.spans[index].built and not (is_stuck and a.spans[index].low == a.spans[index].high):
                break
        turn_over(a, index)
        score, idle = shortfall(a, level), idle + 1
        is_stuck = a.open_count and score <= best
        if score > best:
            turn_over(a, index)
        elif score < best:
            best, idle = score, 0
    return best == 0


def bridge_network(int rows, int cols, int cycles, int level, uint64_t seed):
    cdef int cells = rows * cols, at
    if not (0 < rows <= LONGEST_SIDE and 0 < cols <= LONGEST_SIDE and cells <= 10_000 and level <= BY_LINKING):
        raise ValueError("the board is empty or too large, or there is no such level")
    cdef Archipelago a
    memset(&a, 0, sizeof(Archipelago))
    a.isles = <Isle*>allocate(cells + 1, sizeof(Isle) + 2 * sizeof(Span) + 6 * sizeof(int) + 3)
    a.spans = <Span*>(a.isles + cells)
    a.crossings = <int*>(a.spans + 2 * cells + 1)
    a.waiting = a.crossings + 2 * cells
    cdef int* spare = a.waiting + cells
    cdef uint8_t* ground = <uint8_t*>(spare + 3 * cells)
    try:
        if not grow_network(rows, cols, cycles, ground, spare, &seed):
            return None
        chart(&a, rows, cols, ground, spare)
        if level >= 0 and not steer_bridges(&a, level, &seed):
            return None
        return [
            (a.isles[a.spans[at].ends[0]].cell, a.isles[a.spans[at].ends[1]].cell, a.spans[at].built)
            for at in range(a.span_count)
            if a.spans[at].built
        ]
    finally:
        free(a.isles)
