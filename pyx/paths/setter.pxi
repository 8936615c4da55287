# Choosing the clues for a tour: hide, solve, reveal a number where the solver is left with a choice, then thin.

cdef struct Setter:
    Path path
    Tree tree
    int32_t* answer     # each number's cell
    int32_t* clues      # the same, or -1
    int32_t* known      # a copy to solve on
    int32_t* order      # the clues' numbers, shuffled
    uint8_t* filled


cdef bint is_deducible(Setter* setter, Level level) noexcept nogil:
    cdef Path* path = &setter.path
    if level == NEIGHBOURS:
        memcpy(setter.known, setter.clues, 4 * path.total)
        mark_filled(path, setter.known, setter.filled)
        return fill_neighbours(path, setter.known, setter.filled)
    set_clues(path, setter.clues, level)
    return deduce(path) and not path.free_count


cdef inline bint is_undecided(const Setter* setter, Level level, int number) noexcept nogil:
    return setter.known[number] < 0 if level == NEIGHBOURS else has(setter.path.unplaced, number)


cdef int pick_undecided(Setter* setter, Level level) noexcept nogil:
    """A number near the middle of the longest run that is undecided, where a clue says most."""
    cdef int number, length = 0, longest = 0, last = 0
    for number in range(setter.path.total):
        length = length + 1 if is_undecided(setter, level, number) else 0
        if length > longest:
            longest, last = length, number
    return last - longest // 3 - random_below(&setter.path.random, longest - 2 * (longest // 3))


cdef void reveal(Setter* setter, Level level, int spacing) noexcept nogil:
    """Show both ends and about one number in `spacing`; then more, until the level's rules give the rest."""
    cdef Path* path = &setter.path
    cdef int number = 0
    cdef bint solved
    memset(setter.clues, -1, 4 * path.total)
    while number < path.total:
        setter.clues[number] = setter.answer[number]
        number += 2 + random_below(&path.random, 2 * spacing - 3)
    setter.clues[path.total - 1] = setter.answer[path.total - 1]
    solved = is_deducible(setter, level)
    while not solved and not path.watch.stopped:
        number = pick_undecided(setter, level)
        setter.clues[number] = setter.answer[number]
        if level == NEIGHBOURS:
            setter.known[number] = setter.answer[number]
            setter.filled[setter.answer[number]] = True
            solved = fill_neighbours(path, setter.known, setter.filled)
        else:
            put(path, setter.answer[number], number)
            solved = not deduce(path) or not path.free_count


cdef int has_rival(Setter* setter, int number, int64_t most_nodes) except -1 nogil:
    """An Outcome: whether the clues allow a solution with `number` elsewhere."""
    plant(&setter.tree, &setter.path, setter.clues, INT64_MAX)
    forbid(&setter.path, setter.answer[number], number)
    return next_solution(&setter.tree, &setter.path, setter.tree.nodes + most_nodes)


cdef int shuffle_clues(Setter* setter, bint with_ends) noexcept nogil:
    """List the shown numbers in `order`, and return how many there are."""
    cdef int number, other, count = 0
    for number in range(setter.path.total):
        if setter.clues[number] >= 0 and (with_ends or 0 < number < setter.path.total - 1):
            other = random_below(&setter.path.random, count + 1)
            setter.order[count] = setter.order[other]
            setter.order[other] = number
            count += 1
    return count


cdef void thin_range(Setter* setter, int first, int end) noexcept nogil:
    """Hide each of order[first:end] in turn that the rules can do without. The state follows from all other clues.

    Halving shares the deductions between the tests, and keeps the recursion shallow.
    """
    cdef Path* path = &setter.path
    cdef int half, index, free_count = path.free_count
    cdef size_t trail_length = path.trail_length
    cdef int[3] bounds = [first, (first + end) // 2, end]
    if not free_count:
        for index in range(first, end):
            setter.clues[setter.order[index]] = -1
    elif end - first > 1:
        for half in range(2):
            new_epoch(path)
            for index in range(bounds[1 - half], bounds[2 - half]):
                if setter.clues[setter.order[index]] >= 0:
                    put(path, setter.answer[setter.order[index]], setter.order[index])
            if not deduce(path):
                return
            thin_range(setter, bounds[half], bounds[half + 1])
            take_back(path, trail_length)
            path.free_count = free_count


cdef void thin_by_rules(Setter* setter) noexcept nogil:
    cdef int last = setter.path.total - 1
    memset(setter.known, -1, 4 * setter.path.total)
    setter.known[0], setter.known[last] = setter.answer[0], setter.answer[last]
    set_clues(&setter.path, setter.known, LINKS)
    if deduce(&setter.path):
        thin_range(setter, 0, shuffle_clues(setter, False))


cdef int thin_by_search(Setter* setter, int64_t most_nodes) except -1 nogil:
    """Hide each clue in turn that uniqueness can do without.

    Returns how many stay because `most_nodes` did not decide them. After the first, the rest get far fewer nodes.
    """
    cdef Path* path = &setter.path
    cdef int count = shuffle_clues(setter, True), index, number, outcome, undecided = 0
    set_guide(&setter.tree, path, setter.answer)
    for index in range(count):
        number = setter.order[index]
        setter.clues[number] = -1
        path.watch.progress = <double>index / count
        outcome = has_rival(setter, number, most_nodes // 32 + path.total if undecided else most_nodes)
        if outcome != EXHAUSTED:
            setter.clues[number] = setter.answer[number]
        if path.watch.stopped:
            break
        undecided += outcome == PAUSED
    return undecided


include "spreading.pxi"


def hide(tuple shape, bytes tour, int level, int spacing, int64_t most_nodes, int fewest, int most, uint64_t seed, run):
    """(Clues that leave `tour` the one solution, the level that they need, how many may be needless).

    The level needed is at most `level`. `most_nodes` bounds the search that tests each clue. The number of clues is
    brought as near to the range from `fewest` to `most` as the level allows.
    """
    cdef Setter setter
    cdef Path* path = &setter.path
    cdef int needed = level, undecided = 0
    memset(&setter, 0, sizeof(setter))
    try:
        open_path(path, shape, run)
        if not NEIGHBOURS <= level <= SEARCH or not 2 <= spacing <= MAX_SIZE or not 0 <= most_nodes < 1LL << 40:
            raise ValueError("the level, the spacing or the budget is out of range")
        setter.answer = <int32_t*>allocate(5 * path.board.size, 4)
        setter.clues = setter.answer + path.board.size
        setter.known = setter.clues + path.board.size
        setter.order = setter.known + path.board.size
        setter.filled = <uint8_t*>(setter.order + path.board.size)
        read_tour(path, tour, setter.answer)
        path.random = seed
        with nogil:
            reveal(&setter, <Level>min(level, <int>LINKS), spacing)
            if level >= LINKS:
                open_tree(&setter.tree, path)
                thin_by_rules(&setter)
            if level == SEARCH:
                undecided = thin_by_search(&setter, most_nodes)
            if level == NEIGHBOURS:
                ease(&setter)
            if level < LINKS:
                hide_down_to(&setter, <Level>level, most)
            if show_up_to(&setter, <Level>level, fewest):
                undecided = 0
            while needed and is_deducible(&setter, <Level>(needed - 1)):
                needed -= 1
        if path.out_of_memory:
            raise MemoryError()
        return cells_to_bytes(path, setter.clues), needed, undecided
    finally:
        free(setter.answer)
        close_tree(&setter.tree)
        close_path(path)
