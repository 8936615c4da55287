# Solving as a person does: one number at a time, by the simplest rule that places one. Hints and grades use this.

cdef enum Technique:
    BETWEEN         # NEIGHBOURS
    ONLY_NEIGHBOUR
    ONLY_ROUTE      # DISTANCES
    ONLY_NUMBER
    DEAD_END        # LINKS
    TRIAL           # SEARCH


cdef struct Step:
    Technique technique
    int number, cell


cdef int only_neighbour(const Path* path, const int32_t* cell_of, const uint8_t* filled, int number) noexcept nogil:
    """The one free cell beside the placed numbers next to `number`, or -1."""
    cdef int before = cell_of[number - 1] if number else -1
    cdef int after = cell_of[number + 1] if number + 1 < path.total else -1
    cdef int anchor = max(before, after), other = min(before, after), cell, found = -1
    cdef unsigned directions = path.board.moves[anchor] if anchor >= 0 else 0
    while directions:
        cell = anchor + path.board.offset[lowest_bit(directions)]
        directions &= directions - 1
        if not filled[cell] and (other < 0 or touches(&path.board, cell, other)):
            if found >= 0:
                return -1
            found = cell
    return found


cdef void mark_filled(const Path* path, const int32_t* cell_of, uint8_t* filled) noexcept nogil:
    cdef int number
    memset(filled, 0, path.board.size)
    for number in range(path.total):
        if cell_of[number] >= 0:
            filled[cell_of[number]] = True


cdef bint fill_neighbours(Path* path, int32_t* cell_of, uint8_t* filled) noexcept nogil:
    """Place all that the NEIGHBOURS level can, and say whether that is everything."""
    cdef int number, index, placed = 1, hidden = 0, sweeps = 0
    while placed and not must_stop(&path.watch, 10 * path.total):
        placed = hidden = 0
        sweeps += 1
        for index in range(path.total):
            number = index if sweeps & 1 else path.total - 1 - index
            if cell_of[number] < 0:
                cell_of[number] = only_neighbour(path, cell_of, filled, number)
                if cell_of[number] < 0:
                    hidden += 1
                else:
                    filled[cell_of[number]] = True
                    placed += 1
    return not hidden


cdef inline int steps_from_placed(const Path* path, const int32_t* cell_of, int number) noexcept nogil:
    cdef int steps
    for steps in range(1, path.total):
        if number >= steps and cell_of[number - steps] >= 0:
            return steps
        if number + steps < path.total and cell_of[number + steps] >= 0:
            return steps
    return path.total


cdef bint find_single(Path* path, const int32_t* cell_of, Step* step) noexcept nogil:
    """Of the numbers with one cell and the cells with one number, that which is nearest to a placed number."""
    cdef uint64_t* lone = path.scratch + path.words
    cdef uint64_t* row
    cdef int index, cell, word, number, rank, best = 1 << 30
    cdef Technique technique
    find_lone_numbers(path, path.scratch, lone)
    for index in range(path.free_count):
        cell = path.free_cells[index]
        row = row_of(path, cell)
        number, technique = only_one_of(path, row), ONLY_NUMBER
        for word in range(path.words):
            if row[word] & lone[word]:
                number, technique = 64 * word + lowest_bit(row[word] & lone[word]), ONLY_ROUTE
        if number >= 0:
            rank = 2 * steps_from_placed(path, cell_of, number) + 3 * (technique == ONLY_NUMBER)
            if rank < best:
                step[0], best = Step(technique, number, cell), rank
    return best < 1 << 30


cdef int count_places(const Path* path, int number) noexcept nogil:
    cdef int index, count = 0
    for index in range(path.free_count):
        count += has(row_of(path, path.free_cells[index]), number)
    return count


cdef Step next_step(Path* path, const int32_t* cell_of, const uint8_t* filled, const int32_t* answer) noexcept nogil:
    """Some number must be hidden. Where no rule places one, the one with the fewest places is read from `answer`.

    With no `answer`, the step has no number unless distances place one.
    """
    cdef Step step = Step(TRIAL, -1, -1)
    cdef int number, cell, places, fewest = 1 << 30
    must_stop(&path.watch, 10 * path.total)
    for number in range(path.total):
        if cell_of[number] < 0:
            cell = only_neighbour(path, cell_of, filled, number)
            if cell >= 0:
                if 0 < number < path.total - 1 and min(cell_of[number - 1], cell_of[number + 1]) >= 0:
                    return Step(BETWEEN, number, cell)
                return Step(ONLY_NEIGHBOUR, number, cell)
    set_clues(path, cell_of, DISTANCES)
    if revise_queue(path, ~0U) and find_single(path, cell_of, &step) or answer == NULL:
        return step
    path.level = LINKS
    for cell in range(path.board.size):
        if not path.board.hole[cell]:
            enqueue(path, cell)
    if revise_queue(path, ~0U) and find_single(path, cell_of, &step):
        step.technique = DEAD_END
        return step
    for number in range(path.total):
        if cell_of[number] < 0 and not must_stop(&path.watch, 3 * path.free_count):
            places = count_places(path, number)
            if places < fewest:
                step, fewest = Step(TRIAL, number, answer[number]), places
    return step
