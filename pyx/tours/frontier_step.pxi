# One step of the sweep: a cell chooses its links in every state, and leaves the frontier.

cdef inline int sign_of(const Board* board, int cell) noexcept nogil:
    return 1 - 2 * colour_of(board, cell) if board.two_coloured and not board.hole[cell] else 0


cdef inline int links_wanted(uint8_t end) noexcept nogil:
    return 2 * (end == BARE) + (end > FULL)


cdef inline int slots_with(const Frontier* front, const uint8_t* ends, uint8_t value) noexcept nogil:
    cdef int slot, count = 0
    for slot in range(front.slots):
        count += ends[slot] == value
    return count


cdef inline bint is_hopeless(const Frontier* front, const uint8_t* ends) noexcept nogil:
    """Whether colours or missing moves leave the later cells short of more links than the tour has ends left."""
    cdef int spare = 0 if front.goal == CLOSED_TOURS else 2 - slots_with(front, ends, ANCHORED)
    cdef int surplus = front.surplus, index, move, short_by
    cdef const Scarce* scarce
    if front.goal == OPEN_TOURS:
        for index in range(front.slots):
            surplus -= front.sign[index] * (2 - links_wanted(ends[index]))
        if abs(surplus) > spare:
            return True
    for index in range(front.scarce_count):
        scarce = &front.scarce[index]
        short_by = (links_wanted(ends[scarce.slot]) if scarce.slot >= 0 else 2) - scarce.beyond
        for move in range(scarce.count):
            short_by -= ends[scarce.slots[move]] != FULL
        spare -= max(short_by, 0)
    return spare < 0


cdef void look_ahead(Frontier* front) noexcept nogil:
    """Describe the cells after the leaving one, for is_hopeless."""
    cdef const Board* board = front.board
    cdef int cell, other, direction, frontier_end = front.cell + front.slots
    cdef Scarce* scarce
    front.scarce_count = 0
    front.surplus -= 2 * sign_of(board, front.cell)
    memset(front.sign, 0, front.slots)
    for cell in range(front.cell + 1, min(frontier_end + front.slots, board.size)):
        if board.hole[cell]:
            continue
        scarce = &front.scarce[front.scarce_count]
        scarce.slot, scarce.beyond, scarce.count = -1, 0, 0
        if cell < frontier_end:
            scarce.slot = cell % front.slots
            front.sign[scarce.slot] = sign_of(board, cell)
        for direction in range(board.directions):
            other = cell + board.offset[direction]
            if not board.moves[cell] >> direction & 1 or other <= front.cell:
                continue
            if other >= frontier_end:
                scarce.beyond += 1
            else:
                scarce.slots[scarce.count] = other % front.slots
                scarce.count += 1
        front.scarce_count += scarce.beyond < 2


cdef inline int keep(Frontier* front, uint64_t* state, const uint64_t* count, int links) except -1 nogil:
    """Pass a state on, unless it is ruled out. `links` has a bit for each forward move that the leaving cell took."""
    cdef uint8_t* ends = <uint8_t*>state
    cdef const Gate* gate = front.gates
    cdef int at
    if front.goal != LOOPS and is_hopeless(front, ends):
        return 0
    while gate.cell == front.cell:
        at = ends[gate.place] << (front.board.directions >> 1) | links
        if at >= gate.size or gate.table[at] == BROKEN:
            return 0
        ends[gate.place] = gate.table[at]
        gate += 1
    return enqueue(front, state, count)


cdef inline int far_end(const uint8_t* ends, int slot) noexcept nogil:
    return PAIRED + slot if ends[slot] == BARE else ends[slot]


cdef inline void join(uint8_t* ends, int one, int other) noexcept nogil:
    """Make two far ends the ends of one strand."""
    if one >= PAIRED:
        ends[one - PAIRED] = other
    if other >= PAIRED:
        ends[other - PAIRED] = one


cdef inline int strand_ends(const Frontier* front, const uint8_t* ends) noexcept nogil:
    cdef int slot, count = 0
    for slot in range(front.slots):
        count += ends[slot] > FULL
    return count


cdef int extend(
    Frontier* front, const uint64_t* state, const uint64_t* count, int move, int links
) except -1 nogil:
    """Give the leaving cell the rest of its links, from `move` on. It recurses once, for a cell that takes two."""
    cdef uint64_t changed[MAX_WORDS]
    cdef uint8_t* ends = <uint8_t*>changed
    cdef const uint8_t* old = <const uint8_t*>state
    cdef int here = front.slot, there, ours = far_end(old, here), theirs, taken
    cdef bint is_first = old[here] == BARE
    if front.goal == OPEN_TOURS and not is_first:
        # The tour may end here.
        copy_state(front, changed, state)
        ends[here] = BARE
        if ours == ANCHORED:
            if slots_with(front, ends, FULL) == front.later_cells:
                add_count(front, front.total, count)
        elif slots_with(front, ends, ANCHORED) < 2:
            join(ends, ours, ANCHORED)
            keep(front, changed, count, links)
    while move < front.moves - (is_first and front.goal != OPEN_TOURS):
        there, taken = front.targets[move], links | front.link_bits[move]
        move += 1
        if old[there] == FULL:
            continue
        theirs = far_end(old, there)
        copy_state(front, changed, state)
        ends[here], ends[there] = BARE, FULL
        if ours != PAIRED + there and not ours == theirs == ANCHORED:
            join(ends, ours, theirs)
            if is_first:
                extend(front, changed, count, move, taken)
            else:
                keep(front, changed, count, taken)
        elif front.goal == LOOPS:
            if not strand_ends(front, ends):
                memset(ends, BARE, front.slots)
                ends[front.slots] = True
                keep(front, changed, count, taken)
        elif (ours == ANCHORED) == (front.goal == OPEN_TOURS) and slots_with(front, ends, FULL) == front.later_cells:
            add_count(front, front.total, count)
    return 0


cdef inline int leave(Frontier* front, const uint64_t* state) except -1 nogil:
    cdef uint64_t changed[MAX_WORDS]
    cdef const uint8_t* old = <const uint8_t*>state
    cdef uint8_t end = old[front.slot]
    if end == FULL or (end == BARE and front.goal == LOOPS):
        copy_state(front, changed, state)
        (<uint8_t*>changed)[front.slot] = BARE
        keep(front, changed, state + front.words, 0)
        if end == FULL or (front.goal == LOOPS and old[front.slots]):
            return 0
    return extend(front, state, state + front.words, 0, 0)


cdef inline bint is_over(const Frontier* front) noexcept nogil:
    return front.too_wide or front.watch.stopped or not front.after.count or not front.later_cells


cdef int step(Frontier* front) except -1 nogil:
    cdef const Board* board = front.board
    cdef size_t index
    cdef int direction
    front.cell += 1
    while board.hole[front.cell]:
        front.cell += 1
    while front.gates.cell < front.cell:
        front.gates += 1
    front.slot, front.moves = front.cell % front.slots, 0
    front.later_cells -= 1
    for direction in range(0, board.directions, 2):
        if board.moves[front.cell] >> direction & 1:
            front.targets[front.moves] = (front.cell + board.offset[direction]) % front.slots
            front.link_bits[front.moves] = 1 << (direction >> 1)
            front.moves += 1
    if front.goal != LOOPS:
        look_ahead(front)
    begin_layer(front)
    for index in range(front.before.count):
        if front.too_wide or must_stop(front.watch, 100 + 4 * front.after.limbs):
            break
        leave(front, front.before.entries + index * (front.words + front.before.limbs))
    return empty_queue(front)
