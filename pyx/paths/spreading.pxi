# How many clues a puzzle shows, and where: new ones go where there are fewest, along the path and on the board.

cdef enum:
    OPEN_STEPS = 4      # that an easy puzzle offers at once
    LAST_STEPS = 6      # which may come one by one
    EASY_PERCENT = 40   # of the numbers, at least


cdef int count_clues(const Setter* setter) noexcept nogil:
    cdef int number, count = 0
    for number in range(setter.path.total):
        count += setter.clues[number] >= 0
    return count


cdef int bareness(const Setter* setter, int cell) noexcept nogil:
    """How many in 64 of the nine cells about this one have no clue. `filled` marks the clues."""
    cdef const Board* board = &setter.path.board
    cdef int row, col, cells = 0, bare = 0, down = cell // board.width, across = cell % board.width
    for row in range(max(down - 1, 0), min(down + 2, board.height)):
        for col in range(max(across - 1, 0), min(across + 2, board.width)):
            if not board.hole[row * board.width + col]:
                cells += 1
                bare += not setter.filled[row * board.width + col]
    return 64 * bare // cells


cdef int loneliest(Setter* setter, const int32_t* passed) noexcept nogil:
    """The hidden number that is farthest from company, of those with a negative entry in `passed`; or -1."""
    cdef Path* path = &setter.path
    cdef int number, score, best = -1, found = -1
    must_stop(&path.watch, 40 * path.total)
    mark_filled(path, setter.clues, setter.filled)
    for number in range(path.total):
        if setter.clues[number] < 0 and passed[number] < 0:
            score = bareness(setter, setter.answer[number]) + 8 * steps_from_placed(path, setter.clues, number)
            score = 16 * score + random_below(&path.random, 16)
            if score > best:
                best, found = score, number
    return found


cdef bint show_up_to(Setter* setter, Level level, int fewest) noexcept nogil:
    """Show numbers until there are so many, but none that lets an easier level finish. Says whether it showed any."""
    cdef int number, before = count_clues(setter), count = before
    cdef int32_t* tried = setter.order
    memset(tried, -1, 4 * setter.path.total)
    while count < fewest and not setter.path.watch.stopped:
        number = loneliest(setter, tried)
        if number < 0:
            break
        tried[number] = setter.clues[number] = setter.answer[number]
        if level != NEIGHBOURS and is_deducible(setter, <Level>(level - 1)):
            setter.clues[number] = -1
        else:
            count += 1
    return count > before


cdef void hide_down_to(Setter* setter, Level level, int most) noexcept nogil:
    cdef int index, number, count = count_clues(setter)
    if count > most:
        for index in range(shuffle_clues(setter, False)):
            number = setter.order[index]
            setter.clues[number] = -1
            if is_deducible(setter, level):
                count -= 1
            else:
                setter.clues[number] = setter.answer[number]
            if count == most or setter.path.watch.stopped:
                break


cdef bint has_narrow_round(Setter* setter) noexcept nogil:
    """Solve in rounds, each of all the steps that are open. Where they are too few, stop and leave `known` so."""
    cdef Path* path = &setter.path
    cdef int number, count, hidden = path.total - count_clues(setter)
    memcpy(setter.known, setter.clues, 4 * path.total)
    while hidden > LAST_STEPS and not must_stop(&path.watch, 10 * path.total):
        mark_filled(path, setter.known, setter.filled)
        count = 0
        for number in range(path.total):
            if setter.known[number] < 0 and only_neighbour(path, setter.known, setter.filled, number) >= 0:
                setter.order[count] = number
                count += 1
        if count < OPEN_STEPS:
            return True
        for number in setter.order[:count]:
            setter.known[number] = setter.answer[number]
        hidden -= count
    return False


cdef void ease(Setter* setter) noexcept nogil:
    """Show plenty of numbers, and more wherever a solver would have to hunt for the next step."""
    cdef int number
    show_up_to(setter, NEIGHBOURS, setter.path.total * EASY_PERCENT // 100)
    while has_narrow_round(setter):
        number = loneliest(setter, setter.known)
        setter.clues[number] = setter.answer[number]
