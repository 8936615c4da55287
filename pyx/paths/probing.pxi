# Probing on a sketch, to choose what a hint should suppose. A *fork* is the few places of one number, or the few
# numbers of one cell: one of these options must hold. Each is tried, and all that the sketch then offers is drawn in
# waves. The best fork is the one whose options fail soonest, or else leave least open.

cdef enum:
    MOST_OPTIONS = 9
    MOST_FORKS = 32
    # Efforts, in rough proportion to the words that a hint will need.
    CASE_EFFORT = 8
    WAVE_EFFORT = 4
    OPEN_EFFORT = 150       # an option that does not fail needs a fork of its own,
    BLIND_EFFORT = 3000     # and many if it rules out next to nothing


cdef struct Option:
    int cell, number
    int effort
    bint fails


cdef struct Fork:
    int effort, count
    Option[MOST_OPTIONS] options


cdef struct Ranking:
    int count, room
    int possibilities       # before any option is tried
    const int32_t* answer   # whose options are not tried; or NULL
    Fork[MOST_FORKS + 1] forks


cdef inline unsigned forced_link(const Path* path, int cell) noexcept nogil:
    return path.state[cell * path.stride] >> FORCED & 255


cdef void rub_out(Path* path, size_t point) noexcept nogil:
    cdef int word
    take_back(path, point)
    path.free_count = 0
    for word in range(path.words):
        path.free_count += bit_count(path.unplaced[word])


cdef void enter(Path* path, int cell, int number) noexcept nogil:
    cdef int other
    put(path, cell, number)
    for other in path.free_cells[:path.free_count]:
        if other != cell and has(row_of(path, other), number):
            forbid(path, other, number)


cdef bint draw_forced_links(Path* path) noexcept nogil:
    cdef int cell, direction
    cdef unsigned new
    for cell in range(path.board.size):
        new = forced_link(path, cell) & ~must_link(path, cell)
        if new & ~may_link(path, cell):
            return fail(path, cell)
        while new:
            direction = lowest_bit(new)
            new &= new - 1
            settle_link(path, cell, direction, True)
            enqueue(path, cell)
    return True


cdef int unfold(Path* path) noexcept nogil:
    """Draw all that follows, entries before links. Returns the effort to reach a contradiction, or 0 for none."""
    cdef int effort = CASE_EFFORT, before = path.free_count
    while revise_queue(path, ~0U):
        effort += WAVE_EFFORT
        if not place_singles(path) or (path.queue_head == path.queue_tail and not draw_forced_links(path)):
            break
        if path.queue_head == path.queue_tail:
            return 0
    return effort + before - path.free_count


cdef int count_possibilities(const Path* path) noexcept nogil:
    cdef int cell, count = 0
    for cell in path.free_cells[:path.free_count]:
        count += count_numbers(path, cell)
    return count


cdef void try_option(Path* path, Option* option, int possibilities) noexcept nogil:
    cdef size_t point = path.trail_length
    cdef int64_t left
    new_epoch(path)
    enter(path, option.cell, option.number)
    option.effort = unfold(path)
    option.fails = option.effort != 0
    if not option.fails:
        left = 256 * <int64_t>count_possibilities(path) // possibilities
        option.effort = OPEN_EFFORT + (BLIND_EFFORT * left * left * left * left >> 32)
    rub_out(path, point)


cdef void rank_fork(Path* path, Ranking* ranking, Fork* fork) noexcept nogil:
    """Try its options, unless it is already worse than all that are kept."""
    cdef int index, place = ranking.count
    cdef Option* option
    fork.effort = 0
    for index in range(fork.count):
        option = &fork.options[index]
        if ranking.answer == NULL or ranking.answer[option.number] != option.cell:
            try_option(path, option, ranking.possibilities)
            fork.effort += option.effort
            if place == ranking.room and fork.effort >= ranking.forks[place - 1].effort:
                return
    while place and fork.effort < ranking.forks[place - 1].effort:
        ranking.forks[place] = ranking.forks[place - 1]
        place -= 1
    ranking.forks[place] = fork[0]
    ranking.count = min(ranking.count + 1, ranking.room)


cdef void rank_forks(Path* path, Ranking* ranking, int widest) noexcept nogil:
    """Narrow forks come first. Wider ones are tried while none fails throughout; past `widest`, while there is none."""
    cdef Fork fork
    cdef int width, cell, number
    ranking.count, ranking.possibilities = 0, count_possibilities(path)
    for width in range(2, MOST_OPTIONS + 1):
        for number in range(path.total):
            if must_stop(&path.watch, 3 * path.free_count):
                return
            if has(path.unplaced, number) and count_places(path, number) == width:
                fork.count = 0
                for cell in range(path.board.size):
                    if has(row_of(path, cell), number):
                        fork.options[fork.count] = Option(cell, number, 0, False)
                        fork.count += 1
                rank_fork(path, ranking, &fork)
        for cell in range(path.board.size):
            if count_numbers(path, cell) == width:
                fork.count = 0
                for number in range(path.total):
                    if has(row_of(path, cell), number):
                        fork.options[fork.count] = Option(cell, number, 0, False)
                        fork.count += 1
                rank_fork(path, ranking, &fork)
        if ranking.count and (width >= widest or ranking.forks[0].effort < OPEN_EFFORT):
            return
